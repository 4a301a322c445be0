// Meson projects. `meson test` builds first, but passes when the option for tests is off.
import type { Plan } from "../../commands/plan.ts";
import type { Description } from "../../commands/workbench.ts";
import { command } from "../../core/command.ts";
import { unique } from "../../core/lists.ts";
import type { Dependency, RuntimeNeed } from "../../core/manifest.ts";
import { once } from "../../core/memo.ts";
import { child, dirname, isWithin, join, segmentsOf, selfAndParents } from "../../core/paths.ts";
import type { Repo } from "../../core/repo.ts";
import { readManifestText } from "../../formats/document.ts";
import { citeOffset, codeOnly, expressionEnd, stringLiterals, withoutComments } from "../../formats/source-code.ts";
import type { Context, Project, Unit } from "../ecosystem.ts";
import { describeBuild } from "./describe.ts";
import { buildFolderIn, isDrivenByPython, outermost, submoduleStep, testSwitchesAmong } from "./project.ts";

interface FunctionCall {
  /** The variable that gets its result. */
  readonly variable: string | undefined;
  readonly args: string;
  readonly offset: number;
}

const LONGEST_CALL = 4000;

function textOf(repo: Repo, file: string): string {
  return withoutComments(readManifestText(repo, file), "hash");
}

function callsOf(text: string, name: string): FunctionCall[] {
  const code = codeOnly(text, "hash");
  return [...code.matchAll(new RegExp(String.raw`(?:\b(\w{1,80}) ?= ?)?(?<![\w.])${name} ?\(`, "g"))].map((match) => {
    const start = match.index + match[0].length;
    const length = expressionEnd(code.slice(start, start + LONGEST_CALL), 0);
    return { variable: match[1], args: text.slice(start, start + length), offset: match.index };
  });
}

/** The first argument, if it is one whole string. */
function nameIn({ args }: FunctionCall): string | undefined {
  return /^\s*'([^'\n]+)'\s*(?:,|$)/.exec(args)?.[1];
}

function hasTests(repo: Repo, files: readonly string[]): boolean {
  return files.some((file) => callsOf(textOf(repo, file), "test").length > 0);
}

/** The flag that turns the tests on, if they are off by default. */
function testFlags(repo: Repo, { path, name }: Unit): string[] {
  const file = repo.find(path, ["meson.options", "meson_options.txt"]);
  const options = new Map(
    callsOf(file ? textOf(repo, file) : "", "option").map((call) => [nameIn(call) ?? "", call.args]),
  );
  const switches = testSwitchesAmong(options.keys(), name ?? "");
  const [option] = switches.filter(({ isPlain, name }) => isPlain || (switches.length === 1 && /tests$/.test(name)));
  const value = option && /\bvalue *: *'?(\w+)/.exec(options.get(option.name) as string)?.[1];
  const opposite = option?.isNegative ? { true: "false" } : { false: "true", disabled: "enabled", no: "yes" };
  const wanted = Object.entries(opposite).find(([off]) => off === value)?.[1];
  return wanted ? [`-D${option.name}=${wanted}`] : [];
}

/** The tests whose program is made from a file, where the nearest meson.build spells both names out. */
function testsIn(repo: Repo, file: string): string[] {
  const script = selfAndParents(dirname(file)).map((folder) => child(folder, "meson.build")).find((path) =>
    repo.has(path)
  );
  if (!script) return [];
  const text = textOf(repo, script);
  const namesFile = ({ args }: FunctionCall): boolean =>
    stringLiterals(args).some((source) => join(dirname(script), source) === file);
  const programs = callsOf(text, "executable");
  return callsOf(text, "test").filter((test) => {
    const variable = /^[^,]*,\s*(\w+)/.exec(test.args)?.[1];
    const program = programs.findLast((call) => call.variable === variable && call.offset < test.offset);
    return namesFile(program ?? test);
  }).flatMap((test) => nameIn(test) ?? []);
}

function describe({ repo }: Context, project: Project, scripts: readonly string[]): Description {
  const { path, unit } = project;
  const folder = buildFolderIn(repo, path);
  // Before 1.3, a second `meson setup` ignores its options, so every command gives the same ones.
  const setup = once(() => ["meson", "setup", folder, ...testFlags(repo, unit)]);
  const configuring = once(() => [...submoduleStep(repo, path), ...command(path, setup())]);
  const isTested = once(() => hasTests(repo, scripts));
  function refine(plan: Plan): Plan | null {
    const { kind, selection } = plan;
    if (kind === "install") return { ...plan, before: submoduleStep(repo, path), head: setup() };
    if (kind === "test" && !isTested()) return null;
    const isByFile = selection && !selection.isTemplate && selection.name === undefined;
    const operands = isByFile ? unique(selection.files.flatMap((file) => testsIn(repo, file))) : plan.operands;
    return { ...plan, before: configuring(), flags: [["-C", folder], ...plan.flags], operands };
  }
  return {
    ...describeBuild(repo, project, { refine, compileCommands: () => ({ steps: configuring(), folder }) }),
    collects: (_, file) => testsIn(repo, file).length > 0,
    obstacleAmong: (leaves, kind) =>
      (kind === "build" || (kind === "test" && isTested())) &&
        !leaves.some(({ program, args }) => program === "meson" && args[0] !== "test" && args[0] !== "compile")
        ? "it does not set the Meson build up"
        : null,
  };
}

export function read(repo: Repo, manifests: readonly string[]): Unit[] {
  return outermost(manifests).flatMap((file): Unit[] => {
    const path = dirname(file);
    const text = textOf(repo, file);
    const [declaration] = callsOf(text, "project");
    const scripts = manifests.filter((other) => isWithin(path, other) && !segmentsOf(other).includes("subprojects"));
    if ((!declaration && path !== ".") || (isDrivenByPython(repo, path) && !hasTests(repo, scripts))) return [];
    const runtimeIn = (runtime: string, pattern: RegExp): RuntimeNeed[] => {
      const match = pattern.exec(text);
      return match
        ? [{ runtime, range: match[1].replaceAll(" ", ""), evidence: citeOffset(file, text, match.index) }]
        : [];
    };
    const dependencies = callsOf(text, "dependency").flatMap((call): Dependency[] => {
      const [name, range = null] = [nameIn(call), /\bversion *: *'([^'@\n]+)'/.exec(call.args)?.[1]];
      const scope = /\brequired *:(?! *true)/.test(call.args) ? "optional" : "runtime";
      return name ? [{ name, range, scope, evidence: citeOffset(file, text, call.offset) }] : [];
    });
    return [{
      path,
      name: (declaration && nameIn(declaration)) ?? null,
      manifests: [file],
      dependencies,
      runtimes: [
        ...runtimeIn("meson", /\bmeson_version *: *'([<>=\d. ]+)'/),
        ...runtimeIn("c", /'c_std=(?:c|gnu)(\d\d)/),
        ...runtimeIn("cpp", /'cpp_std=(?:c|gnu)\+\+(\d\d)/),
      ],
      describe: (context, project) => describe(context, project, scripts),
    }];
  });
}
