// The fewest commands that run the selected tests.
import { LIMITS } from "../core/limits.ts";
import { groupBy, unique } from "../core/lists.ts";
import { commonFolder, isWithin } from "../core/paths.ts";
import type { Job, Jobs } from "./jobs.ts";
import { named } from "./notes.ts";
import type { SelectedTest } from "./selection.ts";
import { isTooLong, type Step } from "./steps.ts";

/** Each command has a start-up to pay for, so less likely tests get one of their own only in a plan this short. */
const COMMANDS_WITH_LONG_SHOTS = 3;

/** The tests' folder if the runner takes one, else the whole suite. */
function widened(jobs: Jobs, job: Job): Job {
  const folder = commonFolder(job.files) ?? ".";
  const isInside = folder !== job.project.path && isWithin(job.project.path, folder);
  const [forFolder] = isInside ? jobs.forFiles(job.project, "test", [folder]) : [];
  const wider = (forFolder?.tool === job.tool ? forFolder : null) ?? jobs.whole(job.project, job.kind);
  return wider ? { ...wider, files: job.files } : job;
}

/** Commands for test files of one project. The projects above it get those that it cannot run. */
function jobsFor(jobs: Jobs, files: readonly string[]): Job[] {
  const owners = jobs.ownersOf(files[0]);
  const found: Job[] = [];
  let left = files;
  for (const project of owners) {
    if (left.length > 0) found.push(...jobs.forFiles(project, "test", left));
    const taken = new Set(found.flatMap((job) => job.files));
    left = left.filter((file) => !taken.has(file));
  }
  // A runner that cannot be narrowed still runs them, with all the others.
  const [nearest] = owners;
  const suite = found.length === 0 && nearest && !jobs.takesFiles(nearest, "test") ? jobs.whole(nearest, "test") : null;
  return suite ? [{ ...suite, files }] : found;
}

/** Tests of several members that fell to the project above them share its commands. */
function merged(jobs: Jobs, found: readonly Job[]): Job[] {
  return [...groupBy(found, ({ project }) => project)].flatMap(([project, own]) => {
    const together = own.length > 1 ? jobs.forFiles(project, "test", own.flatMap(({ files }) => files)) : [];
    return together.length > 0 ? together : own;
  });
}

/** In the order of each command's likeliest test. A test that no command runs is in none of them. */
export function selectedTestSteps(jobs: Jobs, tests: readonly SelectedTest[]): Step[] {
  const byFile = groupBy(tests, ({ file }) => file);
  const ranks = new Map([...byFile.keys()].map((file, rank) => [file, rank]));
  const rankOf = ({ files }: Job): number => Math.min(...files.map((file) => ranks.get(file) ?? 0));
  const byOwner = [...groupBy(byFile.keys(), (file) => jobs.ownersOf(file)[0]).values()];
  const isLongShot = ({ files }: Job): boolean =>
    files.every((file) => byFile.get(file)?.every((test) => test.isLongShot));
  const found = merged(jobs, byOwner.flatMap((files) => jobsFor(jobs, files)))
    .map((job) => job.files.length > LIMITS.testsInACommand || isTooLong(job) ? widened(jobs, job) : job)
    .sort((a, b) => rankOf(a) - rankOf(b))
    .filter((job, index, [best]) => !isLongShot(job) || (index < COMMANDS_WITH_LONG_SHOTS && job.kind === best.kind));
  return [...groupBy(found, ({ line }) => line).values()].map((same) => {
    const files = unique(same.flatMap((job) => job.files));
    const causes = files.flatMap((file) => byFile.get(file) ?? []);
    const count = `${files.length} test file${files.length === 1 ? "" : "s"}`;
    const reason = causes.every(({ via }) => via === "changed")
      ? `${named(files)} changed`
      : `${count} related to ${named(causes.map(({ because }) => because))}`;
    return { kind: "test", job: { ...same[0], files }, reason };
  });
}
