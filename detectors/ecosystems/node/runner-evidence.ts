// What shows a test runner when no script starts one: dependencies, configuration files and the tests' imports.
import { matchDependencies, matchFiles } from "../../catalog/match.ts";
import { type Evidence, type Fact, fact } from "../../core/facts.ts";
import { firstOf, words } from "../../core/lists.ts";
import { oncePer } from "../../core/memo.ts";
import { basename, child, isWithin, relative } from "../../core/paths.ts";
import { isTestName } from "../../core/roles.ts";
import { citeOffset } from "../../formats/source-code.ts";
import { callOf } from "../../tasks/calls.ts";
import { isEndToEnd, RUNNERS } from "../all.ts";
import { angularTests } from "./angular.ts";
import { dependencyOf, ownDependency } from "./package.ts";
import type { Site } from "./site.ts";
import { asTestRun, type TestRun } from "./test-run.ts";
import { TEST_TOOLS, type TestTool } from "./test-tools.ts";

const END_TO_END_PATH = /(?:^|\/)(?:cypress|playwright|e2e|features)\/|\.(?:cy|e2e)\.\w+$/;
const FILES_SAMPLED = 3;

/** The test files of a package, and of the packages under it. */
const testFilesOf = oncePer(({ tracer, pkg, project }: Site): readonly string[] =>
  pkg.members.length === 0 && project.sources.code > 0 ? project.sources.testFiles : tracer.context.projects
    .filter(({ ecosystem, path }) => ecosystem === "node" && isWithin(pkg.path, path))
    .flatMap(({ sources }) => sources.testFiles)
);

/** Whether there are files for a runner of this kind. A run in another package is taken on trust. */
export function hasTestsFor(site: Site, { tool, leaf }: TestRun): boolean {
  const files = testFilesOf(site);
  if (leaf.pkg !== site.pkg) return true;
  return files.some((file) => isEndToEnd(tool.runner) || !END_TO_END_PATH.test(relative(site.pkg.path, file)));
}

/** The tool that a test file's imports name. */
export function toolImportedBy(site: Site, file: string): Fact<TestTool> | null {
  const text = site.repo.text(file) ?? "";
  return firstOf(TEST_TOOLS, (tool) => {
    const match = tool.imports?.exec(text);
    return match ? fact(tool, citeOffset(file, text, match.index)) : null;
  });
}

/** Runners with no package of their own show only in the tests. */
function importedTools(site: Site): Fact<TestTool>[] {
  const files = site.project.sources.testFiles;
  const named = files.filter((file) => isTestName(basename(file)));
  return (named.length > 0 ? named : files).slice(0, FILES_SAMPLED).flatMap((file) => toolImportedBy(site, file) ?? []);
}

/** Arguments without which a runner called with no script finds nothing or may not run. */
function directArgs({ repo, pkg, project, tracer }: Site, tool: TestTool): string[] | null {
  if (tool.runner === "wdio") {
    const config = repo.find(pkg.path, ["wdio.conf.*"]);
    return config ? ["run", basename(config)] : null;
  }
  if (tool.runner === "tape") return repo.hasFolder(child(pkg.path, "test")) ? ["test/**/*.js"] : null;
  if (tool.runner === "node-test") {
    return project.stack === "typescript" && dependencyOf(pkg, "tsx") ? ["--import", "tsx"] : [];
  }
  if (tool.runner !== "deno-test") return [];
  const { usage } = tracer.context;
  const seen = [...usage.ciCalls(), ...usage.docCalls()].find(({ program, args }) =>
    program === "deno" && args[0] === "test"
  );
  return seen?.args.filter((word) => /^(?:-[ARWNES]|--allow-[\w=,./:-]+|--unstable[\w-]*)$/.test(word)) ?? [];
}

/** A tool as if a script called it with no arguments of its own. */
export function bareRun(site: Site, tool: TestTool, evidence: Evidence): TestRun | null {
  const args = directArgs(site, tool);
  if (!args) return null;
  const argv = [...words(tool.call), ...args];
  const call = callOf({ cwd: site.pkg.path, env: {}, argv });
  return asTestRun(site.repo, { ...call, evidence, pkg: site.pkg, scripts: [], takesArgs: false });
}

/** Every test tool that the package sets up, best first. */
export const declaredRuns: (site: Site) => TestRun[] = oncePer((site: Site) => {
  const { repo, pkg } = site;
  const plain = ({ value, evidence }: Fact<string>): Fact<TestTool>[] =>
    TEST_TOOLS.filter(({ runner, dependency }) => runner === value && !dependency).map((tool) => fact(tool, evidence));
  const inOrder = (found: Fact<TestTool>[]): Fact<TestTool>[] =>
    found.sort((a, b) => TEST_TOOLS.indexOf(a.value) - TEST_TOOLS.indexOf(b.value));
  const frontEnds = TEST_TOOLS.flatMap((tool) => {
    const dependency = tool.dependency && ownDependency(pkg, tool.dependency);
    const evidence = dependency && (tool.call === "ng test" ? angularTests(repo, pkg)?.evidence : dependency.evidence);
    return evidence ? [fact(tool, evidence)] : [];
  });
  const configured = inOrder(matchFiles(RUNNERS, repo, pkg.path).flatMap(plain));
  // A member's tests usually run from the root's configuration, unless it has one of its own.
  const isRunFromRoot = pkg.root !== null && matchFiles(RUNNERS, repo, pkg.root.path).length > 0;
  const installed = isRunFromRoot ? [] : inOrder(matchDependencies(RUNNERS, "node", pkg.dependencies).flatMap(plain));
  const imported = importedTools(site).filter(({ value }) => value.isBuiltIn);
  const isHidden = ({ value }: Fact<TestTool>): boolean =>
    frontEnds.some((front) => front.value.runner === value.runner);
  const all = [...frontEnds, ...[...configured, ...imported, ...installed].filter((found) => !isHidden(found))];
  return [...new Map(all.toReversed().map((found) => [found.value, found])).values()]
    .sort((a, b) => all.indexOf(a) - all.indexOf(b))
    .flatMap(({ value, evidence }) => bareRun(site, value, evidence[0]) ?? []);
});
