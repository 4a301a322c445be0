// Which test projects a contributor runs, and the steps that run them.
import { isEndToEndName } from "../../commands/task-names.ts";
import type { Command } from "../../core/command.ts";
import { unique } from "../../core/lists.ts";
import type { Repo } from "../../core/repo.ts";
import type { DotnetProject } from "./project.ts";
import { isLegacy, type Site, type Target } from "./target.ts";
import { refusesClassicMode, runsWithSolution, testLegacy, testProject, testSolution } from "./test-platform.ts";

const DRIVES_MORE_THAN_CODE = /^(?:Testcontainers|Microsoft\.Playwright|Selenium\.|Appium\.|Aspire\.Hosting\.Testing)/i;
/** Past this many projects, naming each is worse than running the solution. */
const MOST_NAMED = 3;

export interface Suites {
  readonly unit: readonly DotnetProject[];
  /** They need Docker, a browser or a device, and `unit` leaves them out. */
  readonly endToEnd: readonly DotnetProject[];
}

function isEndToEnd({ name, hasPackage }: DotnetProject): boolean {
  return hasPackage(DRIVES_MORE_THAN_CODE) &&
    (isEndToEndName(name) || /(?:UI|Ui|Playwright|Browser|EndToEnd|E2E)/.test(name));
}

/** `isRunWhole`: a guide tells people to test the whole solution. */
export function suitesOf({ solutions }: Site, { tests }: Target, isRunWhole: boolean): Suites {
  const light = tests.filter((test) => !isEndToEnd(test));
  const unit = !isRunWhole && light.length > 0 && light.length <= MOST_NAMED ? light : tests;
  const known = unique([...tests, ...solutions.flatMap(({ projects }) => projects)]);
  const endToEnd = known.filter((project) => project.isTest && isEndToEnd(project) && !unit.includes(project));
  return { unit, endToEnd: endToEnd.length <= MOST_NAMED ? endToEnd : [] };
}

export function stepsTesting(repo: Repo, target: Target, tests: readonly DotnetProject[]): Command {
  const { file, isSolution, projects } = target;
  const eachOf = (some: readonly DotnetProject[]): Command => some.flatMap((test) => testProject(repo, test));
  const isWhole = isSolution && projects.includes(tests[0]) && target.tests.every((test) => tests.includes(test));
  if (!isWhole) return eachOf(tests);
  if (tests.every((test) => test.isLegacy)) return testLegacy(file, tests);
  const apart = tests.filter((test) => !runsWithSolution(repo, test));
  const isRefused = isLegacy(target) || apart.length === tests.length ||
    apart.some((test) => refusesClassicMode(repo, test));
  return isRefused ? eachOf(tests) : [...testSolution(repo, file), ...eachOf(apart)];
}
