// The tests that one changed file calls for.
import { basename, dirname, isWithin, stemOf } from "../core/paths.ts";
import type { SearchedCodebase } from "./codebase.ts";
import { dialectOf } from "./dialects/all.ts";
import { isCode, isTestData } from "./file-kinds.ts";
import { fixtureUsers, snapshotOwner } from "./fixtures.ts";
import { scoreOf, signalsOf } from "./likelihood.ts";
import { type Link, linksOf } from "./links.ts";
import { type Neighbours, neighboursOf } from "./neighbours.ts";
import { type Candidate, likeliestFirst, shortlist } from "./shortlist.ts";
import type { SourceFile } from "./source-file.ts";
import { areaOf, holdsTests, isNamedAsTest, mayBeTest } from "./test-files.ts";
import { usersOf } from "./users.ts";

export type Via = Link | "changed" | "inline" | "snapshot" | "fixture" | "helper";

export interface Match {
  readonly file: string;
  readonly via: Via;
  readonly isLongShot?: boolean;
}

export interface Related {
  /** Likeliest first. */
  readonly matches: readonly Match[];
  /** How many more tests use the file directly. */
  readonly passedOver: number;
}

function all(files: readonly string[], via: Via): Related {
  return { matches: files.map((file) => ({ file, via })), passedOver: 0 };
}

function ranked(codebase: SearchedCodebase, changed: SourceFile, neighbours: Neighbours, isHelper: boolean): Related {
  const { tests, others } = neighbours;
  const uses = usersOf(codebase, changed, [...tests, ...others]);
  const linkOf = linksOf(codebase, changed, neighbours, uses);
  const scores = signalsOf(codebase, changed, neighbours, uses).map(scoreOf);
  const linked = tests.flatMap((test, index): Candidate[] => {
    const via = linkOf(test);
    return via ? [{ file: test.path, via, score: scores[index], distance: uses.get(test)?.distance ?? null }] : [];
  });
  const users = linked.filter(({ distance }) => distance !== null);
  if (isHelper && users.length > 0) return all(likeliestFirst(users).map(({ file }) => file), "helper");
  const matches = shortlist(linked, tests.length);
  const countDirect = (some: readonly Candidate[]): number => some.filter(({ distance }) => distance === 1).length;
  return { matches, passedOver: countDirect(linked) - countDirect(matches) };
}

/** A test runs itself, and the tests that import it or inherit from it. */
function forTest(codebase: SearchedCodebase, changed: SourceFile): Related {
  const lendsNothing = codebase.declaredIn(changed).length === 0;
  const uses = lendsNothing ? [] : [...usersOf(codebase, changed, neighboursOf(codebase, changed.path).tests)];
  const borrowers = uses.filter(([user, { distance, via }]) =>
    distance === 1 && (via !== "namespace" || user.mentions(stemOf(changed.path)))
  );
  const { matches } = all(borrowers.map(([{ path }]) => path), "helper");
  return { matches: [{ file: changed.path, via: "changed" }, ...matches], passedOver: 0 };
}

function testsBelow(codebase: SearchedCodebase, helper: string): string[] {
  const files = dialectOf(helper).endings.flatMap((ending) => codebase.repo.withExtension(ending));
  return files.filter((path) => isWithin(dirname(helper), path) && mayBeTest(path) && isNamedAsTest(path));
}

function isFolderHelper(path: string): boolean {
  return dialectOf(path).folderHelpers?.includes(basename(path)) ?? false;
}

/** For a file that tests read rather than import. */
function forTestData(codebase: SearchedCodebase, path: string, { tests, others }: Neighbours): Related {
  const owner = snapshotOwner(codebase, path, tests);
  if (owner) return all([owner], "snapshot");
  const users = fixtureUsers(codebase, path, tests);
  if (users.length > 0) return all(users.map((user) => user.path), "fixture");
  const loaders = fixtureUsers(codebase, path, others.filter((other) => mayBeTest(other.path)));
  const behindLoaders = loaders.flatMap((loader) =>
    isFolderHelper(loader.path)
      ? testsBelow(codebase, loader.path)
      : [...usersOf(codebase, loader, tests).keys()].map((user) => user.path)
  );
  return all([...new Set(behindLoaders)], "fixture");
}

export function relatedTests(codebase: SearchedCodebase, path: string): Related {
  const changed = codebase.file(path);
  const isOwnTest = isCode(path) && holdsTests(changed);
  if (isOwnTest && mayBeTest(path)) return forTest(codebase, changed);
  if (isFolderHelper(path)) return all(testsBelow(codebase, path), "helper");
  const neighbours = neighboursOf(codebase, path);
  const area = areaOf(dirname(path));
  if (isTestData(path)) {
    const found = forTestData(codebase, path, neighbours);
    if (found.matches.length > 0) return found;
  }
  const found = ranked(codebase, changed, neighbours, area !== "product" || isNamedAsTest(path));
  if (isOwnTest) return { ...found, matches: [{ file: path, via: "inline" }, ...found.matches] };
  return found.matches.length === 0 && area === "test" ? forTestData(codebase, path, neighbours) : found;
}
