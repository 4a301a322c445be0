// what-to-run's JSON.
import { sortedUnique } from "../core/lists.ts";
import { dirname, relative } from "../core/paths.ts";
import type { FileSource } from "../core/source.ts";
import { Jobs } from "./jobs.ts";
import { locate, placeOf } from "./locate.ts";
import { planFor } from "./plan.ts";
import type { SelectedTest } from "./selection.ts";
import type { StepKind } from "./steps.ts";
import { areaOf } from "./test-files.ts";

/** What to run after some files were changed. Paths and commands start in the folder that was asked. */
export interface ChangeReport {
  readonly files: readonly string[];
  /** In the order to run them. */
  readonly steps: readonly {
    readonly kind: StepKind;
    readonly cmd: string;
    readonly project: string;
    readonly reason: string;
    /** Why a person should agree before it is run. */
    readonly warning?: string;
  }[];
  /** The test files that the steps run for these changes, likeliest first. */
  readonly tests: readonly Omit<SelectedTest, "isLongShot">[];
  /** Changed source files for which no test was found. Their project's suite is a step. */
  readonly unmatched: readonly string[];
  readonly notes: readonly string[];
}

/** Fixtures are often broken on purpose. A note starts with its file. */
function isAboutOtherFixture(note: string, changed: readonly string[]): boolean {
  const [file] = note.split(/[: ]/, 1);
  return areaOf(dirname(file)) === "fixture" && !changed.includes(file);
}

export async function changeReport(folder: string | FileSource, given: readonly string[]): Promise<ChangeReport> {
  const place = await placeOf(folder);
  const { analysis, here } = place;
  const files = locate(place, given);
  const jobs = await Jobs.open(analysis, here);
  const { steps, tests, unmatched } = planFor(jobs, files);
  const shown = (path: string): string => relative(here, path);
  return {
    files: sortedUnique(files.map(shown)),
    steps: steps.map(({ kind, job, reason }) => {
      const warning = jobs.warningOn(job);
      return { kind, cmd: job.line, project: shown(job.project.path), reason, ...warning && { warning } };
    }),
    tests: tests.map(({ file, because, via }) => ({ file: shown(file), because: shown(because), via })),
    unmatched: unmatched.map(shown),
    notes: analysis.repo.notes().filter((note) => !isAboutOtherFixture(note, files)),
  };
}
