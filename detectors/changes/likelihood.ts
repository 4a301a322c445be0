// Scores how likely each test is to be the one that covers a changed file.
import { oncePerKey } from "../core/memo.ts";
import { dirname } from "../core/paths.ts";
import type { SearchedCodebase } from "./codebase.ts";
import { spellingsOf, subjectOf, topicWordsIn } from "./names.ts";
import type { Neighbours } from "./neighbours.ts";
import type { SourceFile } from "./source-file.ts";
import type { Use } from "./users.ts";
import { hashOf } from "./word-counts.ts";

/**
 * Each signal lies between 0 and 1, and a score is their weighted sum: one point more makes a test about e times as
 * likely. The weights are a softmax regression on commits that changed one source file and one test.
 */
const WEIGHTS = {
  usesIt: 2.4,
  usesAUser: 1.9,
  usesItFromAfar: 1.2,
  sharesRareIdentifiers: 4.4,
  mentionsItsName: 0.7,
  itsNameIsInTestPath: 1.1,
  itsFolderIsInTestPath: 1,
  testNameIsInItsPath: 0.8,
  testFolderIsInItsPath: 0.6,
  testNameIsInItsText: 1.2,
  inSameProject: 0.8,
};

export type Signals = Record<keyof typeof WEIGHTS, number>;

/** Keeps a test of a few lines from looking like a close match. */
const SHORT_TEST_WORDS = 30;

/** 1 for what no test has, falling to 0 for what all have. */
function rarity(having: number, all: number): number {
  return Math.log((all + 1) / (having + 0.5)) / Math.log((all + 1) / 0.5);
}

function scaledToBest(values: readonly number[]): number[] {
  const best = Math.max(...values);
  return values.map((value) => best > 0 ? value / best : 0);
}

function identifierOverlap({ tests, sharing }: Neighbours): number[] {
  const sums = tests.map(() => 0);
  for (const having of sharing().values()) {
    const weight = rarity(having.length, tests.length) ** 2;
    for (const index of having) sums[index] += weight;
  }
  return scaledToBest(sums.map((sum, index) => sum / Math.sqrt(tests[index].words.distinct + SHORT_TEST_WORDS)));
}

function nameMentions(changed: SourceFile, tests: readonly SourceFile[]): number[] {
  const hashes = spellingsOf(changed.path).map(hashOf);
  return scaledToBest(tests.map(({ words }) => Math.log1p(hashes.reduce((sum, hash) => sum + words.of(hash), 0))));
}

export function signalsOf(
  codebase: SearchedCodebase,
  changed: SourceFile,
  neighbours: Neighbours,
  uses: ReadonlyMap<SourceFile, Use>,
): Signals[] {
  const { tests } = neighbours;
  const wordsOfFolder = oncePerKey((folder) => [...new Set(topicWordsIn(folder))]);
  const wordsOf = ({ path }: SourceFile): { name: readonly string[]; folder: string[]; all: Set<string> } => {
    const [name, folder] = [subjectOf(path), wordsOfFolder(dirname(path))];
    return { name, folder, all: new Set([...name, ...folder]) };
  };
  const [own, theirs] = [wordsOf(changed), tests.map(wordsOf)];
  const testsWith = new Map<string, number>();
  for (const { all } of theirs) for (const word of all) testsWith.set(word, (testsWith.get(word) ?? 0) + 1);
  const weightOf = oncePerKey((word) => rarity(testsWith.get(word) ?? 0, tests.length));
  /** The share of some words that is found, rare ones counting most. */
  const share = (words: readonly string[], found: (word: string) => boolean | number): number =>
    words.reduce((sum, word) => sum + weightOf(word) * Number(found(word)), 0) /
    (words.reduce((sum, word) => sum + weightOf(word), 0) || 1);
  const [overlap, mentions] = [identifierOverlap(neighbours), nameMentions(changed, tests)];
  return tests.map((test, index) => {
    const { name, folder, all } = theirs[index];
    const distance = uses.get(test)?.distance ?? 0;
    return {
      usesIt: Number(distance === 1),
      usesAUser: Number(distance === 2),
      usesItFromAfar: Number(distance > 2),
      sharesRareIdentifiers: overlap[index],
      mentionsItsName: mentions[index],
      itsNameIsInTestPath: share(own.name, (word) => all.has(word)),
      itsFolderIsInTestPath: share(own.folder, (word) => all.has(word)),
      testNameIsInItsPath: share(name, (word) => own.all.has(word)),
      testFolderIsInItsPath: folder.length === 0 ? 1 : share(folder, (word) => own.all.has(word)),
      testNameIsInItsText: share(name, (word) => changed.dwellsOn(word)),
      inSameProject: Number(codebase.projectFolderOf(test.path) === codebase.projectFolderOf(changed.path)),
    };
  });
}

export function scoreOf(signals: Signals): number {
  return Object.entries(WEIGHTS).reduce((sum, [signal, weight]) => sum + weight * signals[signal as keyof Signals], 0);
}
