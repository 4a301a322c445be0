// Julia. Only `Pkg.test()` loads the packages that tests alone need, and only `--project` points it at this folder.
import type { Plan } from "../commands/plan.ts";
import type { Run } from "../commands/run.ts";
import type { Job, Tool } from "../commands/tool.ts";
import type { Description } from "../commands/workbench.ts";
import { type Fact, fact } from "../core/facts.ts";
import { firstOf, groupBy } from "../core/lists.ts";
import type { Dependency } from "../core/manifest.ts";
import { basename, child, dirname } from "../core/paths.ts";
import type { Repo } from "../core/repo.ts";
import type { Doc } from "../formats/document.ts";
import type { Ecosystem, Unit } from "./ecosystem.ts";
import { NO_FLAGS } from "./row-parts.ts";

type TomlReader = (repo: Repo, file: string) => Doc;

const PROJECT_FILES = ["JuliaProject.toml", "Project.toml"];
const TEST_SCRIPT = "test/runtests.jl";

function inProject(call: string, goal: RegExp): Job {
  return { call: ["julia", "--project", "-e", `using Pkg; Pkg.${call}()`], goal, flags: NO_FLAGS };
}

// deno-fmt-ignore
const TOOLS: readonly Tool[] = [
  { id: "julia-pkg", name: "Pkg", category: "package-manager", jobs: {
    install: inProject("instantiate", /\bPkg\.instantiate\(/),
    build: inProject("precompile", /\bPkg\.(?:precompile|build)\(/),
  } },
  { id: "julia-test", name: "Test", category: "test-runner", isBuiltIn: true, jobs: { test: inProject("test", /\bPkg\.test\(|\bruntests\.jl$/) } },
  { id: "juliaformatter", name: "JuliaFormatter", category: "formatter", files: [".JuliaFormatter.toml"], programs: ["julia-actions/julia-format"], jobs: {
    format: { call: ["julia", "-e", 'using JuliaFormatter; format(".")'], goal: /^(?![^]*overwrite ?= ?false)[^]*JuliaFormatter[^]{0,400}format\(/, flags: NO_FLAGS },
    lint: { call: ["julia", "-e", 'using JuliaFormatter; exit(!format(".", overwrite = false))'], goal: /JuliaFormatter[^]{0,400}overwrite ?= ?false/, isMinor: true, flags: NO_FLAGS },
  } },
  { id: "runic", name: "Runic", category: "formatter", isOnMachine: true, programs: ["runic", "fredrikekre/runic-action"], jobs: {
    format: { call: ["runic"], needs: ["--inplace", "-i"], unless: ["--check", "-c"], operands: ["."], select: { endings: [".jl"] } },
    lint: { call: ["runic"], needs: ["--check", "-c"], unless: ["--inplace", "-i"], operands: ["."], isMinor: true, select: { endings: [".jl"] } },
  } },
  { id: "genie", name: "Genie", category: "framework", shipped: { julia: ["Genie"] } },
];

function lacksProject({ args, leaf }: Run): boolean {
  return !("JULIA_PROJECT" in leaf.env) && args.some((word) => word.includes("Pkg.test()")) &&
    !args.some((word) => word.startsWith("--project") || word.includes("activate"));
}

function describe(repo: Repo, path: string, isPackage: boolean): Description {
  function refine(plan: Plan): Plan | null {
    if (plan.kind !== "test") return plan;
    if (!repo.has(child(path, TEST_SCRIPT))) return null;
    // Pkg tests only a package.
    return isPackage ? plan : { ...plan, flags: [["--project"]], operands: [TEST_SCRIPT] };
  }
  return {
    refine,
    objection: (run) => lacksProject(run) ? "without --project, Pkg does not test this package" : null,
  };
}

/** A bare version means the same as one with a caret. */
function rangeOf(doc: Doc, name: string): string | null {
  return doc.string("compat", name)?.split(",").map((part) => part.trim().replace(/^(?=[\d.]+$)/, "^")).join(" || ") ??
    null;
}

function dependenciesIn(doc: Doc, table: string, scope: Dependency["scope"]): Dependency[] {
  return doc.entries(table).map(([name]) => (
    {
      name,
      range: rangeOf(doc, name),
      scope,
      internal: doc.has("sources", name, "path"),
      evidence: doc.cite(table, name),
    }
  ));
}

function readUnit(repo: Repo, file: string, readToml: TomlReader): Unit {
  const [doc, path] = [readToml(repo, file), dirname(file)];
  const name = doc.string("name");
  const testFile = repo.find(child(path, "test"), PROJECT_FILES);
  const declared = [
    ...dependenciesIn(doc, "deps", "runtime"),
    ...dependenciesIn(doc, "weakdeps", "optional"),
    ...dependenciesIn(doc, "extras", "dev"),
    ...testFile ? dependenciesIn(readToml(repo, testFile), "deps", "dev") : [],
  ];
  const range = rangeOf(doc, "julia");
  function lockedVersion(dependency: string): Fact<string> | null {
    const lockfile = repo.find(path, ["JuliaManifest.toml", "Manifest.toml"]);
    const lock = lockfile ? readToml(repo, lockfile) : null;
    // The first format has no `deps` table around the packages.
    return firstOf([["deps", dependency, 0, "version"], [dependency, 0, "version"]], (key) => {
      const version = lock?.string(...key);
      return lock && version ? fact(version, lock.cite(...key)) : null;
    });
  }
  return {
    path,
    name,
    manifests: testFile ? [file, testFile] : [file],
    dependencies: [...groupBy(declared, (dependency) => dependency.name).values()].map(([first]) => first)
      .filter((dependency) => dependency.name !== name),
    runtimes: range ? [{ runtime: "julia", range, evidence: doc.cite("compat", "julia") }] : [],
    lockedVersion,
    describe: () => describe(repo, path, name !== null && doc.has("uuid")),
  };
}

async function read(repo: Repo, manifests: readonly string[]): Promise<Unit[]> {
  const { readToml } = await import("../formats/toml.ts");
  const isForTests = (folder: string): boolean =>
    basename(folder) === "test" && repo.find(dirname(folder), PROJECT_FILES) !== null;
  return manifests.filter((file) => repo.find(dirname(file), PROJECT_FILES) === file && !isForTests(dirname(file)))
    .map((file) => readUnit(repo, file, readToml));
}

export const julia: Ecosystem = {
  id: "julia",
  page: "others",
  languages: ["julia"],
  manifests: /^(?:Julia)?Project\.toml$/,
  tools: TOOLS,
  read,
};
