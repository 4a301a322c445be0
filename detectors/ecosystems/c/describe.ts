// The part of a description that is the same whatever builds the project: its test framework and the clang tools.
import { matchDependencies } from "../../catalog/match.ts";
import type { Plan } from "../../commands/plan.ts";
import type { Run } from "../../commands/run.ts";
import type { Description } from "../../commands/workbench.ts";
import type { Command } from "../../core/command.ts";
import { type Choice, choose } from "../../core/facts.ts";
import { firstOf, sortedUnique } from "../../core/lists.ts";
import { dirname, extension, isWithin, relative, segmentsOf } from "../../core/paths.ts";
import type { Repo } from "../../core/repo.ts";
import { roleOfPath } from "../../core/roles.ts";
import { citeOffset } from "../../formats/source-code.ts";
import type { Project } from "../ecosystem.ts";
import { C_TOOLS, SOURCE_ENDINGS } from "./tools.ts";

const FRAMEWORK_HEADERS: readonly (readonly [id: string, header: RegExp])[] = [
  ["googletest", /(?:^|\/)g(?:test|mock)\.h$/],
  ["catch2", /^catch2\/|(?:^|\/)catch(?:_amalgamated)?\.hpp$/],
  ["doctest-cpp", /(?:^|\/)doctest(?:_\w+)?\.h$/],
  ["boost-test", /^boost\/test\//],
  ["cmocka", /^cmocka\.h$/],
  ["unity-test", /(?:^|\/)unity\.h$/],
];
const TEST_FILES_READ = 12;
const MOST_PATTERNS = 12;
/** Beside these names in a folder of sources, what is in them is somebody else's. */
const COPIED_FOLDER = /^(?:deps?|extern(?:als?)?|3rd.*|third.*|subprojects|contrib|bundled|unity|gtest|googletest)$/i;

function frameworkOf(repo: Repo, { sources, ecosystem, unit }: Project, runs: readonly Run[]): Choice<string> | null {
  const included = firstOf(sources.testFiles.slice(0, TEST_FILES_READ), (file) => {
    const text = repo.text(file) ?? "";
    return firstOf(text.matchAll(/^# ?include ?[<"]([^>"\n]{1,100})/gm), ({ 1: name, index }) => {
      const [id] = FRAMEWORK_HEADERS.find(([, header]) => header.test(name)) ?? [];
      return id ? choose(id, "the tests include its header", citeOffset(file, text, index)) : null;
    });
  });
  const [declared] = matchDependencies(C_TOOLS, ecosystem, unit.dependencies);
  const run = runs.find(({ runner }) => runner);
  return included ?? (declared && choose(declared.value, "the project depends on it", declared.evidence)) ??
    (run ? choose(run.runner as string, "it runs the suite", run.leaf.evidence) : null);
}

/** clang-format takes no folders, so it gets a pattern for each kind of file in each folder of the project's own. */
function sourcePatterns(repo: Repo, folder: string): string[] {
  const isOwn = (path: string): boolean =>
    ["product", "test"].includes(roleOfPath(dirname(path))) &&
    !segmentsOf(dirname(path)).some((name) => COPIED_FOLDER.test(name) || !/^\w[\w.-]*$/.test(name));
  const files = SOURCE_ENDINGS.flatMap((ending) => repo.withExtension(ending)).filter((file) => isWithin(folder, file));
  return sortedUnique(
    files.map((file) => relative(folder, file)).filter(isOwn)
      .map((path) => `${path.slice(0, path.lastIndexOf("/") + 1)}*${extension(path)}`),
  );
}

function formatting(repo: Repo, plan: Plan): Plan | null {
  if (plan.selection) return plan;
  const patterns = sourcePatterns(repo, plan.cwd);
  if (patterns.length <= MOST_PATTERNS) return patterns.length > 0 ? { ...plan, operands: patterns } : null;
  // This formats the lines changed since the last commit. As a check, it would pass having read nothing.
  return plan.kind === "format" ? { ...plan, head: ["git", "clang-format"], flags: [["--force"]], operands: [] } : null;
}

export interface Build {
  /** Corrects a call of the build system's own rows. */
  refine(plan: Plan): Plan | null;
  /** The steps that write compile_commands.json, and its folder. Without it, clang-tidy cannot read the sources. */
  compileCommands?(): { readonly steps: Command; readonly folder: string };
}

export function describeBuild(repo: Repo, project: Project, build: Build): Description {
  function tidying(plan: Plan): Plan | null {
    const database = build.compileCommands?.();
    return database ? { ...plan, before: database.steps, flags: [["-p", database.folder], ...plan.flags] } : null;
  }
  return {
    // A second build beside the first is common, and is no mistake to use.
    managerIsCertain: false,
    refine(written) {
      const plan = { ...written, env: {} };
      if (plan.tool.id === "clang-format") return formatting(repo, plan);
      return plan.tool.id === "clang-tidy" ? tidying(plan) : build.refine(plan);
    },
    start: (step, { selection }) => ({
      ...step,
      globs: selection ? [] : step.argv.filter((word) => word.includes("*")),
    }),
    testFramework: (runs) => frameworkOf(repo, project, runs),
  };
}
