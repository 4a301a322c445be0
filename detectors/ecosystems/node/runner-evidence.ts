// What shows a tool beside a package's own dependencies: the workspace's, configuration files and the tests' imports.
import { matchDependencies, matchFiles } from "../../catalog/match.ts";
import type { Run } from "../../commands/run.ts";
import type { Tool } from "../../commands/tool.ts";
import type { PresentTool } from "../../commands/workbench.ts";
import { type Fact, fact } from "../../core/facts.ts";
import { firstOf } from "../../core/lists.ts";
import { oncePer } from "../../core/memo.ts";
import { isWithin, relative } from "../../core/paths.ts";
import { citeOffset } from "../../formats/source-code.ts";
import { angularTests } from "./angular.ts";
import { dependencyOf, type Package } from "./package.ts";
import { RUNNER_ROWS } from "./rows/runners.ts";
import type { Site } from "./site.ts";
import { testsOf } from "./test-files.ts";
import { toolNamed, TOOLS } from "./tools.ts";

const END_TO_END_PATH = /(?:^|\/)(?:cypress|playwright|e2e|features)\/|\.(?:cy|e2e)\.\w+$/;
const FILES_SAMPLED = 3;
/** They come with the runtime, so only the tests' imports show them. */
const BUILT_IN_RUNNERS = ["node-test", "bun-test", "deno-test"];

/** How a test file for each runner begins. A mere mention of its name does not count. */
const IMPORTS: readonly (readonly [string, RegExp])[] = [
  ["vitest", /(?:from |require\(|import\(?) ?["'](?:vitest|vite-plus\/test)["']/],
  ["jest", /(?:from |require\()["']@jest\/globals["']/],
  ["rstest", /(?:from |require\()["']@rstest\/core["']/],
  ["ava", /(?:from |require\()["']ava["']/],
  ["node-test", /(?:from |require\(|import\(?) ?["']node:test["']/],
  ["bun-test", /(?:from |require\()["']bun:test["']/],
  ["deno-test", /\bDeno\.test\b|@std\/testing/],
  ["playwright", /(?:from |require\()["']@playwright\/test["']/],
  ["cypress", /\bcy\.(?:visit|get|mount|request)\(/],
  ["wdio", /(?:from |require\()["']@wdio\/globals["']/],
];

/** The test files of a package, and of the packages under it. */
const testFilesOf = oncePer(({ context, pkg, project }: Site): readonly string[] =>
  pkg.root || (pkg.members.length === 0 && project.sources.code > 0) ? project.sources.testFiles : context.projects
    .filter(({ ecosystem, path }) => ecosystem === "node" && isWithin(pkg.path, path))
    .flatMap(({ sources }) => sources.testFiles)
);

/** Whether there are files for a runner of this kind. */
export function findsTests(site: Site, { tool }: Pick<Run, "tool">): boolean {
  return testFilesOf(site).some((file) => tool.endToEnd || !END_TO_END_PATH.test(relative(site.pkg.path, file)));
}

/** The runner that a test file's imports name. */
export function runnerImportedBy({ repo }: Site, file: string): Fact<string> | null {
  const text = repo.has(file) ? repo.text(file) ?? "" : "";
  return firstOf(IMPORTS, ([id, pattern]) => {
    const match = pattern.exec(text);
    return match ? fact(id, citeOffset(file, text, match.index)) : null;
  });
}

function builtInRunners(site: Site): PresentTool[] {
  const { pkg, project, projectOf } = site;
  // `deno test` at the root of a workspace tests every member.
  const members = pkg.deno ? pkg.members.flatMap((member) => projectOf(member) ?? []) : [];
  return [project, ...members].flatMap(testsOf).slice(0, FILES_SAMPLED)
    .flatMap((file) => runnerImportedBy(site, file) ?? [])
    .filter(({ value }) => BUILT_IN_RUNNERS.includes(value))
    .map(({ value, evidence }) => ({ tool: toolNamed(value), evidence: evidence[0] }));
}

const idsDeclaredBy = oncePer((root: Package) => matchDependencies(TOOLS, "node", root.dependencies));

/** Tools that a member configures, or compiles with, and that the workspace's root installs. */
function rootTools({ repo, pkg }: Site): PresentTool[] {
  if (!pkg.root) return [];
  const configured = matchFiles(TOOLS, repo, pkg.path);
  return idsDeclaredBy(pkg.root).flatMap(({ value, evidence }) => {
    const config = configured.find((found) => found.value === value);
    const tool = toolNamed(value);
    return config || tool.jobs?.tsc
      ? [{ tool, evidence: (config?.evidence ?? evidence)[0], isConfigured: !!config }]
      : [];
  });
}

/** The package's tools. Of test tools, front ends come first, then configured runners, then merely installed ones. */
export function toolsOf(site: Site, found: readonly PresentTool[]): PresentTool[] {
  const { repo, pkg } = site;
  const isRunner = (tool: Tool): boolean => tool.category === "test-runner";
  const configured = matchFiles(RUNNER_ROWS, repo, pkg.path)
    .map(({ value, evidence }) => ({ tool: toolNamed(value), evidence: evidence[0], isConfigured: true }));
  // A member's tests usually run from the root's configuration, unless it has one of its own.
  const isRunFromRoot = pkg.root !== null && matchFiles(RUNNER_ROWS, repo, pkg.root.path).length > 0;
  const isUsable = ({ tool }: PresentTool): boolean => {
    if (tool.id === "angular") return angularTests(repo, pkg) !== null && dependencyOf(pkg, "@angular/cli") !== null;
    if (tool.id === "vue-cli") return pkg.dependencies.some(({ name }) => name.startsWith("@vue/cli-plugin-unit"));
    return !isRunner(tool);
  };
  const ranked = [
    ...[...found, ...rootTools(site)].filter(isUsable),
    ...RUNNER_ROWS.flatMap((tool) => configured.filter((other) => other.tool === tool)),
    ...builtInRunners(site),
    ...(isRunFromRoot ? [] : found.filter(({ tool }) => isRunner(tool))),
  ];
  return ranked.filter((present) => ranked.find(({ tool }) => tool === present.tool) === present);
}
