// The tests that changes call for: the related ones, and whole suites where none can be picked.
import { LIMITS } from "../core/limits.ts";
import { groupBy } from "../core/lists.ts";
import type { Change } from "./change.ts";
import { openCodebase } from "./codebase.ts";
import type { Jobs } from "./jobs.ts";
import { noteOnFiles } from "./notes.ts";
import { type SelectedTest, selectTests } from "./selection.ts";
import { type Need, needOf, reconfigured, type Step, wholeSteps } from "./steps.ts";
import { selectedTestSteps } from "./test-steps.ts";

export interface TestPlan {
  readonly steps: readonly Step[];
  readonly tests: readonly SelectedTest[];
  readonly unmatched: readonly string[];
}

/** `suitesNeeded` are needs that the caller has found. */
export function testPlan(jobs: Jobs, changes: readonly Change[], suitesNeeded: readonly Need[]): TestPlan {
  const { repo, projects } = jobs.context;
  const codebase = openCodebase(repo, projects, changes.map(({ path }) => path));
  const { tests: related, searched, unsearched } = selectTests(codebase, changes);
  const narrow = selectedTestSteps(jobs, related);
  const run = new Set(narrow.flatMap(({ job }) => job.files));
  const tests = related.filter(({ file }) => run.has(file));
  const tested = new Set(tests.map(({ because }) => because));
  const untested = searched.filter(({ path }) => !tested.has(path));
  const unmatched = untested.filter(({ kind }) => kind === "source");
  const unused = untested.filter(({ kind, isDeleted }) => kind === "test-data" && !isDeleted);
  const { steps: suites, unmet } = wholeSteps(jobs, "test", [
    ...reconfigured(jobs, changes, "test"),
    ...reconfigured(jobs, changes, "e2e"),
    ...suitesNeeded,
    ...unsearched.map((change) => needOf(change, "test", "changed, too many to pick tests for")),
    ...[...unmatched, ...unused].map((change) =>
      needOf(change, "test", "changed, and no test could be picked: the suite")
    ),
  ]);

  const notRun = related.filter(({ because }) => !tested.has(because)).map(({ file }) => file);
  noteOnFiles(repo, notRun, "related, but no command for it alone is known");
  const limit = `not searched for tests: past the limit of ${LIMITS.searchedChanges} changed files`;
  noteOnFiles(repo, unsearched.map(({ path }) => path), limit);
  noteOnFiles(repo, unmet.map(({ file }) => file), "no test command is known for it");

  const isInASuite = ({ job }: Step): boolean =>
    suites.some((suite) => suite.job.project === job.project && suite.job.kind === job.kind);
  return {
    steps: [...narrow.filter((step) => !isInASuite(step)), ...suites],
    tests: [...groupBy(tests, ({ file }) => file).values()].map(([likeliest]) => likeliest),
    unmatched: unmatched.map(({ path }) => path),
  };
}
