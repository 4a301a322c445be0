// Meson projects. `meson test` builds first, but passes when the option for tests is off.
import type { Plan } from "../../../commands/plan.ts";
import type { Description } from "../../../commands/workbench.ts";
import { command } from "../../../core/command.ts";
import { unique } from "../../../core/lists.ts";
import type { Dependency, RuntimeNeed } from "../../../core/manifest.ts";
import { once } from "../../../core/memo.ts";
import { dirname, isWithin, segmentsOf } from "../../../core/paths.ts";
import type { Repo } from "../../../core/repo.ts";
import { readScriptManifest } from "../../../formats/script-manifest.ts";
import { citeOffset } from "../../../formats/source-code.ts";
import type { Context, Project, Unit } from "../../ecosystem.ts";
import { describeBuild, isByFile } from "../describe.ts";
import { buildFolderIn, isDrivenByPython, outermost, startsExcept, submoduleStep } from "../project.ts";
import { callsOf, nameIn } from "./calls.ts";
import { hasTests, testFlags, testsIn } from "./tests.ts";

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
    const operands = isByFile(selection)
      ? unique(selection.files.flatMap((file) => testsIn(repo, file)))
      : plan.operands;
    return { ...plan, cwd: path, before: configuring(), flags: [["-C", folder], ...plan.flags], operands };
  }
  return {
    ...describeBuild(repo, project, { refine, compileCommands: () => ({ steps: configuring(), folder }) }),
    collects: (_, file) => testsIn(repo, file).length > 0,
    obstacleAmong: (leaves, kind) =>
      (kind === "build" || (kind === "test" && isTested())) &&
        !startsExcept(leaves, "meson", ["test", "compile"])
        ? "it does not set the Meson build up"
        : null,
  };
}

export function read(repo: Repo, manifests: readonly string[]): Unit[] {
  return outermost(manifests).flatMap((file): Unit[] => {
    const path = dirname(file);
    const text = readScriptManifest(repo, file, "hash");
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
