// R: a package has a DESCRIPTION, and an application has only a renv.lock. Most jobs are expressions for Rscript.
import type { Plan } from "../commands/plan.ts";
import type { Run } from "../commands/run.ts";
import type { Job, Tool } from "../commands/tool.ts";
import type { Description } from "../commands/workbench.ts";
import { command } from "../core/command.ts";
import { type Fact, fact } from "../core/facts.ts";
import { unique } from "../core/lists.ts";
import type { Dependency, RuntimeNeed } from "../core/manifest.ts";
import { child, dirname, relative } from "../core/paths.ts";
import type { Repo } from "../core/repo.ts";
import type { Doc } from "../formats/document.ts";
import { type Field, itemsOf, readFields, topValue } from "../formats/fields.ts";
import { readJson } from "../formats/json.ts";
import type { Leaf } from "../tasks/follow.ts";
import { managerOfLockfile, managerOfManifest, toolShownBy } from "./describing.ts";
import type { Ecosystem, Unit } from "./ecosystem.ts";
import { NO_FLAGS } from "./row-parts.ts";

const SCOPES = new Map<string, Dependency["scope"]>([
  ["depends", "runtime"],
  ["imports", "runtime"],
  ["linkingto", "runtime"],
  ["suggests", "dev"],
]);
// deno-fmt-ignore
const PARTS_OF_R = ["R", "base", "compiler", "graphics", "grDevices", "grid", "methods", "parallel", "splines", "stats", "stats4", "tcltk", "tools", "utils"];
const SOURCES = [".R", ".r"];

/** A job that is one expression. `goal` knows the others that do it. */
function evaluating(expression: string, goal: RegExp, more: Partial<Job> = {}): Job {
  return { call: ["Rscript", "-e", expression], alsoCalled: [["R"]], goal, flags: NO_FLAGS, ...more };
}

// deno-fmt-ignore
const TOOLS: readonly Tool[] = [
  { id: "r-cmd", name: "R CMD", category: "package-manager", jobs: {
    install: evaluating("pak::local_install_dev_deps()", /\b(?:local_install_dev_deps|install_(?:dev_)?deps)\(/),
  } },
  { id: "renv", name: "renv", category: "package-manager", jobs: { install: evaluating("renv::restore()", /\brenv::restore\(/) } },
  { id: "r-build", name: "R CMD", category: "build-tool", isBuiltIn: true, jobs: {
    build: { call: ["R", "CMD", "build"], operands: ["."], flags: NO_FLAGS },
  } },
  { id: "testthat", name: "testthat", category: "test-runner", jobs: {
    test: evaluating("testthat::test_local()", /\b(?:devtools::test|test_(?:local|dir|file|package))\(/, { select: { endings: SOURCES, takesOnlyOne: true, name: (name, paths) => [name, ...paths] } }),
  } },
  { id: "r-cmd-check", name: "R CMD check", category: "test-runner", jobs: {
    test: { call: ["R", "CMD", "check"], ensures: ["--no-manual"], except: ["--no-tests"], flags: NO_FLAGS },
  } },
  { id: "lintr", name: "lintr", category: "linter", isOnMachine: true, files: [".lintr", ".lintr.R"], jobs: {
    lint: evaluating("lintr::lint_package()", /\blint_(?:package|dir)\(/),
  } },
  { id: "air-r", name: "Air", category: "formatter", isOnMachine: true, programs: ["posit-dev/setup-air"], jobs: {
    format: { call: ["air", "format"], operands: ["."], unless: ["--check"], flags: { switches: ["--check"] }, select: { endings: SOURCES } },
    lint: { call: ["air", "format"], operands: ["."], needs: ["--check"], isMinor: true, flags: { switches: ["--check"] }, select: { endings: SOURCES } },
  } },
  { id: "styler", name: "styler", category: "formatter", isOnMachine: true, packages: { r: ["styler"] }, jobs: {
    format: evaluating("styler::style_pkg()", /\bstyle_(?:pkg|dir)\(/),
  } },
  { id: "roxygen2", name: "roxygen2", category: "code-generator", jobs: {
    codegen: evaluating("roxygen2::roxygenise()", /\b(?:roxygeni[sz]e|devtools::document)\(/),
  } },
  { id: "shiny", name: "Shiny", category: "framework", shipped: { r: ["shiny"] } },
  { id: "plumber", name: "Plumber", category: "framework", shipped: { r: ["plumber"] } },
];

/** What stands in for a package's expression in an application. */
const IN_APPLICATION = new Map([
  ["testthat", 'testthat::test_dir("tests/testthat")'],
  ["lintr", "lintr::lint_dir()"],
  ["styler", "styler::style_dir()"],
]);

function passesOnFailure({ args }: Run): boolean {
  return args.some((word) => word.includes("devtools::test(") && !/stop_on_failure ?= ?T/.test(word));
}

function checksUnbuiltArchive(leaves: readonly Leaf[]): boolean {
  const callsOf = (verb: string): Leaf[] => leaves.filter(({ args }) => args[args.indexOf("CMD") + 1] === verb);
  return callsOf("build").length === 0 &&
    callsOf("check").some(({ args }) => args.some((word) => word.endsWith(".gz")));
}

/** The file and the name are the script's arguments, so that neither is ever read as code. */
function forOneFile(plan: Plan, packageName: string | null): Plan | null {
  const { files = [], name } = plan.selection ?? {};
  if (files.length === 0) return null;
  const settings = [
    name === undefined ? "commandArgs(TRUE)" : "commandArgs(TRUE)[2], desc = commandArgs(TRUE)[1]",
    ...packageName ? ['load_package = "source"'] : [],
    "stop_on_failure = TRUE",
  ];
  return { ...plan, operands: [`testthat::test_file(${settings.join(", ")})`, ...plan.operands.slice(1)] };
}

function describe(repo: Repo, path: string, manifests: readonly string[], name: string | null): Description {
  const lockfile = manifests.find((file) => file.endsWith("renv.lock"));
  const testthatFile = repo.find(path, SOURCES.map((ending) => `tests/testthat/test*${ending}`));
  const testScript = name && repo.find(path, SOURCES.map((ending) => `tests/*${ending}`));
  const [runner, file] = testthatFile ? ["testthat", testthatFile] : ["r-cmd-check", testScript];
  const archive = `${name}_*.tar.gz`;

  function refine(plan: Plan): Plan | null {
    const { tool, kind, cwd } = plan;
    if (tool.id === "testthat" && plan.selection) return forOneFile(plan, name);
    if (tool.id === "r-cmd-check" && runner !== tool.id) return null;
    // Checking the folder itself fails on a DESCRIPTION that has only Authors@R.
    if (tool.id === "r-cmd-check") {
      return { ...plan, before: command(cwd, ["R", "CMD", "build", "."]), operands: [archive] };
    }
    if (!name && (kind === "build" || kind === "codegen")) return null;
    const expression = name ? null : IN_APPLICATION.get(tool.id);
    const env = tool.id === "lintr" ? { ...plan.env, LINTR_ERROR_ON_LINT: "true" } : plan.env;
    return { ...plan, env, operands: expression ? [expression] : plan.operands };
  }

  return {
    manager: lockfile ? managerOfLockfile("renv", lockfile) : managerOfManifest("r-cmd", manifests[0]),
    tools: (found) => [...found, ...toolShownBy(TOOLS, runner, file)],
    obstacleIn: (run) => passesOnFailure(run) ? "it passes when a test fails" : null,
    obstacleAmong: (leaves) => checksUnbuiltArchive(leaves) ? "it checks an archive that it does not build" : null,
    refine,
    start: (step) => step.argv.includes(archive) ? { ...step, globs: [archive] } : step,
    collects: (_, test) => /^tests\/testthat\/test[^/]*$/.test(relative(path, test)),
  };
}

function declaredIn(fields: readonly Field[]): Dependency[] {
  return fields.flatMap((field) => {
    const scope = SCOPES.get(field.name);
    return itemsOf(field).flatMap(({ text, evidence }) => {
      const [, name, range] = /^([A-Za-z][\w.]{0,99}) *(?:\(([^)]{1,80})\))?/.exec(text) ?? [];
      return scope && name ? [{ name, range: range?.replace(/\s+/g, "") ?? null, scope, evidence }] : [];
    });
  });
}

/** A lockfile lists indirect packages too, so of an application's only the frameworks are taken as its own. */
function frameworksIn(lock: Doc | null): Dependency[] {
  return TOOLS.flatMap(({ shipped }) => shipped?.r ?? []).flatMap((name): Dependency[] =>
    lock?.has("Packages", name) ? [{ name, range: null, scope: "runtime", evidence: lock.cite("Packages", name) }] : []
  );
}

function versionAt(lock: Doc | null, ...path: string[]): Fact<string> | null {
  const version = lock?.string(...path, "Version");
  return lock && version ? fact(version, lock.cite(...path, "Version")) : null;
}

function runtimesOf(lock: Doc | null, declared: readonly Dependency[]): RuntimeNeed[] {
  const pin = versionAt(lock, "R");
  const { range, evidence } = pin
    ? { range: pin.value, evidence: pin.evidence[0] }
    : declared.find(({ name }) => name === "R") ?? {};
  return range && evidence ? [{ runtime: "r", range, evidence }] : [];
}

function readUnit(repo: Repo, path: string): Unit | null {
  const [file, lockfile] = [child(path, "DESCRIPTION"), child(path, "renv.lock")];
  const fields = repo.has(file) ? readFields(repo, file) : [];
  const name = /^[A-Za-z][\w.]{0,99}$/.exec(topValue(fields, "package")?.text ?? "")?.[0] ?? null;
  const lock = repo.has(lockfile) ? readJson(repo, lockfile) : null;
  // Octave's packages, among others, have a DESCRIPTION too.
  const manifests = [...name || repo.faultIn(file) ? [file] : [], ...lock ? [lockfile] : []];
  if (manifests.length === 0) return null;
  const declared = declaredIn(fields);
  const roxygen = topValue(fields, "roxygennote") ?? topValue(fields, "config/roxygen2/version");
  const airFile = repo.find(path, ["air.toml", ".air.toml"]);
  return {
    path,
    name,
    manifests,
    dependencies: declared.length > 0 ? declared.filter(({ name }) => !PARTS_OF_R.includes(name)) : frameworksIn(lock),
    runtimes: runtimesOf(lock, declared),
    // Go's reloader has the same name and files as Air, so they show it only here.
    technologies: () => [
      ...roxygen ? [fact("roxygen2", roxygen.evidence)] : [],
      ...airFile ? [fact("air-r", { file: airFile })] : [],
    ],
    lockedVersion: (dependency) => versionAt(lock, "Packages", dependency),
    describe: () => describe(repo, path, manifests, name),
  };
}

export const r: Ecosystem = {
  id: "r",
  page: "others",
  languages: ["r"],
  alsoBuilds: ["c", "fortran"],
  programs: ["R", "Rscript", "r-lib"],
  manifests: /^(?:DESCRIPTION|renv\.lock)$/,
  tools: TOOLS,
  read: (repo, manifests) => unique(manifests.map(dirname)).flatMap((path) => readUnit(repo, path) ?? []),
};
