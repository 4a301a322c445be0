// The tests for all the changed files together.
import { LIMITS } from "../core/limits.ts";
import { groupBy } from "../core/lists.ts";
import type { Change } from "./change.ts";
import type { SearchedCodebase } from "./codebase.ts";
import { isCode, isMedia } from "./file-kinds.ts";
import { relatedTests, type Via } from "./related.ts";
import { isNamedAsTest } from "./test-files.ts";

/** Less likely tests only fill a plan up to this many, so that a few changes do not add up to the suite. */
const ROOM_FOR_LONG_SHOTS = 30;

export interface SelectedTest {
  readonly file: string;
  /** The changed file that calls for it. */
  readonly because: string;
  readonly via: Via;
  /** It is worth a run only while the plan is short. */
  readonly isLongShot?: boolean;
}

export interface TestSelection {
  /** Likeliest first. A test is listed once for each change that calls for it. */
  readonly tests: readonly SelectedTest[];
  readonly searched: readonly Change[];
  /** Changes in projects that have too many of them to look at one by one. */
  readonly unsearched: readonly Change[];
}

function mayHaveTests({ path, kind, isDeleted }: Change): boolean {
  if (kind === "settings" || kind === "lockfile" || kind === "document") return false;
  if (kind === "other") return !isMedia(path) && !path.startsWith(".");
  return !isDeleted || !isCode(path) || !isNamedAsTest(path);
}

/** The projects with the fewest changes are searched, as far as the limit allows. */
function withinLimit(changes: readonly Change[]): Set<Change> {
  const searched = new Set<Change>();
  for (const group of [...groupBy(changes, ({ owners }) => owners[0]).values()].sort((a, b) => a.length - b.length)) {
    if (searched.size + group.length <= LIMITS.searchedChanges) { for (const change of group) searched.add(change); }
  }
  return searched;
}

export function selectTests(codebase: SearchedCodebase, changes: readonly Change[]): TestSelection {
  const testable = changes.filter(mayHaveTests);
  const searched = withinLimit(testable);
  const ranked = testable.filter((change) => searched.has(change)).flatMap(({ path }) => {
    const { matches, passedOver } = relatedTests(codebase, path);
    if (passedOver > 0) {
      codebase.repo.note(`${passedOver} less likely tests use it too, and were left out`, { file: path });
    }
    return matches.map(({ file, via, isLongShot }, rank) => ({ test: { file, because: path, via, isLongShot }, rank }));
  });
  const isChanged = ({ test }: { test: SelectedTest }): number => Number(test.via === "changed");
  // Each change's best test comes before any change's second.
  ranked.sort((a, b) => a.rank - b.rank || isChanged(b) - isChanged(a));
  const files = new Set(ranked.filter(({ test }) => !test.isLongShot).map(({ test }) => test.file));
  for (const { test } of ranked) if (files.size < ROOM_FOR_LONG_SHOTS) files.add(test.file);
  return {
    tests: ranked.map(({ test }) => test).filter(({ file }) => files.has(file)),
    searched: testable.filter((change) => searched.has(change)),
    unsearched: testable.filter((change) => !searched.has(change) && change.kind !== "other"),
  };
}
