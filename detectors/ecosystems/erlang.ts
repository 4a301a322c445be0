// Erlang, built with rebar3 or erlang.mk. erlang.mk writes a rebar.config for other projects' sake, so it comes first.
import type { Plan } from "../commands/plan.ts";
import type { Tool } from "../commands/tool.ts";
import type { Description, PresentTool } from "../commands/workbench.ts";
import { command } from "../core/command.ts";
import { type Fact, fact } from "../core/facts.ts";
import { unique, words } from "../core/lists.ts";
import type { Dependency } from "../core/manifest.ts";
import { once } from "../core/memo.ts";
import { basename, child, dirname, isWithin, selfAndParents } from "../core/paths.ts";
import type { Repo } from "../core/repo.ts";
import { readScriptManifest } from "../formats/script-manifest.ts";
import { citeOffset, codeOnly, expressionEnd, readUncommented } from "../formats/source-code.ts";
import { managerOfManifest, toolShownBy } from "./describing.ts";
import type { Context, Ecosystem, Project, Unit } from "./ecosystem.ts";
import { NO_FLAGS } from "./row-parts.ts";

const MOST_SOURCES_READ = 200;
/** What a key of rebar.config shows that the project uses. */
const CONFIGURED_BY = /\{\s*(dialyzer|xref)(?:_checks)?\s*,/g;

function moduleOf(file: string): string {
  return basename(file).replace(/\.erl$/, "");
}

// rebar3's tasks may follow `as PROFILE` or `do`, hence the goals.
// deno-fmt-ignore
const TOOLS: readonly Tool[] = [
  { id: "rebar3", name: "rebar3", category: "package-manager", programs: ["rebar3"], jobs: {
    install: { call: ["rebar3", "get-deps"], flags: NO_FLAGS },
    build: { call: ["rebar3", "compile"], flags: NO_FLAGS },
  } },
  { id: "make", name: "Make", category: "package-manager", isOnlyAtHome: true, jobs: {
    install: { call: ["make", "deps"], flags: NO_FLAGS },
    build: { call: ["make", "app"], flags: NO_FLAGS },
  } },
  { id: "common-test", name: "Common Test", category: "test-runner", jobs: { test: {
    call: ["rebar3", "ct"], goal: /^ct,?$/, flags: { keep: [], special: ["--suite", "--case", "--group"] },
    select: { endings: ["_SUITE.erl"], files: (paths) => ["--suite", paths.join(",")], name: (name, paths) => ["--case", name, ...paths.flatMap((path) => ["--suite", path])] },
  } } },
  { id: "eunit", name: "EUnit", category: "test-runner", jobs: { test: {
    call: ["rebar3", "eunit"], goal: /^eunit,?$/, flags: { keep: [], special: ["--module", "--file"] },
    select: { endings: [".erl"], takes: "<module>", files: (paths) => ["--module", paths.map(moduleOf).join(",")] },
  } } },
  { id: "elvis", name: "Elvis", category: "linter", packages: { erlang: ["rebar3_lint"] }, jobs: {
    lint: { call: ["rebar3", "lint"], goal: /^lint,?$/, flags: NO_FLAGS },
  } },
  { id: "xref", name: "Xref", category: "linter", isOnMachine: true, jobs: {
    lint: { call: ["rebar3", "xref"], goal: /^xref,?$/, flags: NO_FLAGS },
  } },
  { id: "dialyzer", name: "Dialyzer", category: "type-checker", isOnMachine: true, jobs: {
    typecheck: { call: ["rebar3", "dialyzer"], goal: /^dialyzer,?$/, flags: NO_FLAGS },
  } },
  { id: "erlfmt", name: "erlfmt", category: "formatter", packages: { erlang: ["erlfmt"] }, jobs: {
    format: { call: ["rebar3", "fmt"], ensures: ["--write"], unless: ["--check", "-c"], flags: NO_FLAGS, select: { endings: [".erl", ".hrl"] } },
    lint: { call: ["rebar3", "fmt"], needs: ["--check", "-c"], unless: ["--write", "-w"], isMinor: true, flags: NO_FLAGS },
  } },
  { id: "rebar3-format", name: "rebar3_format", category: "formatter", packages: { erlang: ["rebar3_format"] }, jobs: {
    format: { call: ["rebar3", "format"], unless: ["--verify"], flags: NO_FLAGS },
    lint: { call: ["rebar3", "format"], needs: ["--verify"], isMinor: true, flags: NO_FLAGS },
  } },
  { id: "cowboy", name: "Cowboy", category: "framework", shipped: { erlang: ["cowboy"] } },
];

/** erlang.mk's target for each tool. */
const MAKE_TARGETS = new Map([["common-test", "ct"], ["eunit", "eunit"], ["dialyzer", "dialyze"], ["xref", "xref"]]);

/** The top-level `deps` ship. Plugins, and the lists inside profiles, are for development. */
function dependenciesInConfig(file: string, text: string): Dependency[] {
  const code = codeOnly(text, "percent");
  const found: Dependency[] = [];
  let end = 0;
  for (const list of code.matchAll(/\{\s{0,80}(deps|plugins|project_plugins)\s{0,80},\s{0,80}\[/g)) {
    if (list.index < end) continue;
    const scope = list[1] === "deps" && (code[list.index - 1] ?? "\n") === "\n" ? "runtime" : "dev";
    end = list.index + list[0].length - 1;
    do {
      const start = end + 1;
      end = expressionEnd(code, start, ",");
      const item = /^[\s{']*([a-z]\w{0,99})'?(?:\s*,\s*"([^"]{1,80})")?/d.exec(text.slice(start, end));
      const evidence = citeOffset(file, text, start + (item?.indices?.[1]?.[0] ?? 0));
      if (item) found.push({ name: item[1], range: item[2] ?? null, scope, evidence });
    } while (code[end] === ",");
  }
  return found;
}

function dependenciesInMakefile(file: string, text: string): Dependency[] {
  return [...text.matchAll(/^(TEST_|BUILD_|DOC_)?DEPS *[+:?]?=(.*)/gm)].flatMap(({ 1: purpose, 2: names, index }) =>
    words(names).filter((name) => /^[a-z][\w.]*$/.test(name)).map((name): Dependency => (
      { name, range: null, scope: purpose ? "dev" : "runtime", evidence: citeOffset(file, text, index) }
    ))
  );
}

function lockedVersion(repo: Repo, file: string, name: string): Fact<string> | null {
  const text = repo.has(file) ? repo.text(file) ?? "" : "";
  const entry = [...text.matchAll(/\{<<"(\w{1,99})">>,\s{0,40}\{pkg,<<"\w{1,99}">>,<<"([\w.+-]{1,80})">>/g)]
    .find((match) => match[1] === name);
  return entry ? fact(entry[2], citeOffset(file, text, entry.index + entry[0].length)) : null;
}

function hasEunitTests(repo: Repo, file: string): boolean {
  return file.endsWith("_tests.erl") || /^\w{1,200}_test_?\(\) *->/m.test(repo.text(file) ?? "");
}

/** Both frameworks come with Erlang, and pass when they find nothing, so only their tests show them. */
function testFrameworksIn(repo: Repo, path: string): PresentTool[] {
  const files = repo.withExtension(".erl").filter((file) => isWithin(path, file));
  const isSuite = (file: string): boolean => file.endsWith("_SUITE.erl");
  const others = files.filter((file) => !isSuite(file));
  const eunitFile = others.find((file) => file.endsWith("_tests.erl")) ??
    others.slice(0, MOST_SOURCES_READ).find((file) => hasEunitTests(repo, file));
  return [...toolShownBy(TOOLS, "common-test", files.find(isSuite)), ...toolShownBy(TOOLS, "eunit", eunitFile)];
}

function inMakeTerms(plan: Plan, hasBoth: boolean): Plan | null {
  const { tool, kind, selection } = plan;
  if (tool.id === "make") return plan;
  const target = kind === "test" && hasBoth ? "tests" : MAKE_TARGETS.get(tool.id);
  if (!selection) return target ? { ...plan, head: ["make", target], flags: [], operands: [] } : null;
  if (selection.isTemplate || selection.files.length !== 1 || kind !== "test") return null;
  const module = moduleOf(selection.files[0]).replace(/_SUITE$/, "");
  const { name } = selection;
  const operands = tool.id === "eunit" ? ["eunit", `t=${module}`] : [`ct-${module}`, ...name ? [`c=${name}`] : []];
  return { ...plan, head: ["make"], flags: [], operands };
}

function describe({ repo }: Context, { path, unit }: Project, usesMake: boolean): Description {
  const program = repo.has(child(path, "rebar3")) ? "./rebar3" : "rebar3";
  const testFrameworks = once(() => testFrameworksIn(repo, path));
  function refine(plan: Plan): Plan | null {
    const hasBoth = plan.kind === "test" && testFrameworks().length > 1;
    if (usesMake) return inMakeTerms(plan, hasBoth);
    if (!hasBoth || plan.selection) return plan;
    return { ...plan, before: command(plan.cwd, [program, "eunit"]), operands: ["ct"] };
  }
  return {
    manager: managerOfManifest(usesMake ? "make" : "rebar3", unit.manifests[0]),
    tools: (found) => [...found, ...testFrameworks()],
    refine,
    start: (step) => step.argv[0] === "rebar3" ? { ...step, argv: [program, ...step.argv.slice(1)] } : step,
    collects: ({ tool }, file) => tool.id === "eunit" ? hasEunitTests(repo, file) : file.endsWith("_SUITE.erl"),
    groupOf: (file) => usesMake ? file : "",
    objection: ({ tool }) =>
      testFrameworks().length > 0 && !usesMake && tool.id === "common-test" &&
        !testFrameworks().some((found) => found.tool === tool)
        ? "this project has no Common Test suite, so it would pass without running a test"
        : null,
  };
}

function readUnit(repo: Repo, path: string, workspace: string | null): Unit {
  const makefile = child(path, "Makefile");
  const makeText = repo.has(makefile) ? readUncommented(repo, makefile, "hash") : "";
  const usesMake = /^-?include .{0,200}\berlang\.mk\b/m.test(makeText) || !repo.has(child(path, "rebar.config"));
  const file = usesMake ? repo.find(path, ["Makefile", "erlang.mk"]) as string : child(path, "rebar.config");
  const config = usesMake ? "" : readScriptManifest(repo, file, "percent");
  const least = /\{minimum_otp_vsn, *"R?(\d[\d.]{0,20})/.exec(config);
  const application = repo.find(path, ["src/*.app.src"]);
  return {
    path,
    name: /^PROJECT *= *(\w+)/m.exec(makeText)?.[1] ?? (application && basename(application).split(".")[0]),
    manifests: [file],
    dependencies: usesMake ? dependenciesInMakefile(file, makeText) : dependenciesInConfig(file, config),
    workspace,
    runtimes: least
      ? [{ runtime: "erlang", range: `>=${least[1]}`, evidence: citeOffset(file, config, least.index) }]
      : [],
    technologies: () =>
      [...config.matchAll(CONFIGURED_BY)].map(({ 1: id, index }) => fact(id, citeOffset(file, config, index))),
    lockedVersion: (name) => lockedVersion(repo, child(workspace ?? path, "rebar.lock"), name),
    describe: (context, project) => describe(context, project, usesMake),
  };
}

function read(repo: Repo, manifests: readonly string[]): Unit[] {
  const folders = unique(manifests.map(dirname));
  const isUmbrellaOf = (root: string, path: string): boolean =>
    folders.includes(root) && ["apps", "lib"].some((name) => dirname(path) === child(root, name));
  return folders.map((path) =>
    readUnit(repo, path, selfAndParents(path).slice(1).find((root) => isUmbrellaOf(root, path)) ?? null)
  );
}

export const erlang: Ecosystem = {
  id: "erlang",
  page: "others",
  languages: ["erlang"],
  alsoBuilds: ["c"],
  programs: ["rebar3"],
  manifests: /^(?:rebar\.config|erlang\.mk)$/,
  tools: TOOLS,
  read,
};
