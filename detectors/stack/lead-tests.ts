// Whose tests the top-level commands run, when the lead project has none or is only a workspace's root.
import { decide } from "../commands/choose.ts";
import type { Toolchain } from "../commands/toolchain.ts";
import { oncePer } from "../core/memo.ts";
import { basename } from "../core/paths.ts";
import { isTestName } from "../core/roles.ts";
import type { Context, Project } from "../ecosystems/ecosystem.ts";
import { toolchainOf } from "./toolchain.ts";

/** The lead project, and the projects that may lend it a command. */
export interface Circle {
  readonly project: Project;
  readonly members: readonly Project[];
  /** Its ecosystem's products that no workspace holds, itself among them. */
  readonly tops: readonly Project[];
  /** Its ecosystem's products in folders below it. */
  readonly below: readonly Project[];
  /** Projects that hold only tests. */
  readonly suites: readonly Project[];
}

export interface Tested {
  /** The project whose tests the top-level commands run: the lead, or a member when the lead has none. */
  readonly tested: Project;
  /** The project whose files the top-level one-file command takes. */
  readonly testedByFile: Project;
}

/** A package with less than this share of the most tested one's tests is a side package. */
const MAIN_PACKAGE_SHARE = 0.5;

/** Snapshots and helpers also lie in test folders, so files that are named as tests count first. */
const countTests = oncePer(({ sources }: Project): number =>
  sources.testFiles.filter((file) => isTestName(basename(file))).length || sources.tests
);

/** The test project, if any, in which the whole of a project's test command runs. */
function soleSuiteOf(context: Context, project: Project, suites: readonly Project[]): Project[] {
  const bench = suites.length > 0 ? context.workbenchOf(project) : null;
  const runs = (bench && decide(bench, "test").chosen?.runs) ?? [];
  return runs.length > 0 ? suites.filter(({ path }) => runs.every(({ leaf }) => leaf.cwd === path)) : [];
}

/** The lead, then those that could stand in for it, the most tested of each group first. */
export function testCandidates(context: Context, { project, members, below, suites }: Circle): Project[] {
  const groups = [members, toolchainOf(context, project).test ? below : [], suites];
  return [project, ...groups.flatMap((group) => group.toSorted((a, b) => countTests(b) - countTests(a)))];
}

export function chooseTested(context: Context, circle: Circle): Tested {
  const { project, suites } = circle;
  const firstWith = (key: keyof Toolchain, projects: readonly Project[]): Project =>
    projects.find((other) => toolchainOf(context, other)[key]) ?? project;
  const candidates = testCandidates(context, circle);
  const tested = firstWith("test", candidates);
  if (tested !== project) return { tested, testedByFile: tested };
  // A side package's one-file command would fail on the files that people mostly change.
  const mostTests = candidates.reduce(
    (most, other) => other.role === "product" ? Math.max(most, countTests(other)) : most,
    0,
  );
  const mainPackages = candidates.filter((other) => countTests(other) >= mostTests * MAIN_PACKAGE_SHARE);
  return {
    tested,
    testedByFile: firstWith("testOne", [project, ...soleSuiteOf(context, project, suites), ...mainPackages]),
  };
}
