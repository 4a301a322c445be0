// Scores how likely each test is to be the one that covers a changed file.
import { oncePerKey } from "../core/memo.ts";
import { dirname } from "../core/paths.ts";
import type { SearchedCodebase } from "./codebase.ts";
import { spellingsOf, subjectOf, topicWordsIn, wordsIn } from "./names.ts";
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
/** A word that the file has this often is plainly one of its topics. */
const TOPIC_COUNT = 20;

/** 1 for what no test has, falling to 0 for what all have. */
function rarity(having: number, all: number): number {
  return Math.log((all + 1) / (having + 0.5)) / Math.log((all + 1) / 0.5);
}

function scaledToBest(values: readonly number[]): number[] {
  const best = Math.max(...values);
  return values.map((value) => best > 0 ? value / best : 0);
}

function identifierOverlap(changed: SourceFile, tests: readonly SourceFile[]): number[] {
  const vocabularies = tests.map(({ words }) => words);
  const sums = tests.map(() => 0);
  for (const identifier of changed.identifiers) {
    const hash = hashOf(identifier);
    const having: number[] = [];
    for (let index = 0; index < vocabularies.length; index++) if (vocabularies[index].of(hash) > 0) having.push(index);
    const weight = rarity(having.length, tests.length) ** 2;
    for (const index of having) sums[index] += weight;
  }
  return scaledToBest(sums.map((sum, index) => sum / Math.sqrt(vocabularies[index].distinct + SHORT_TEST_WORDS)));
}

function nameMentions(changed: SourceFile, tests: readonly SourceFile[]): number[] {
  const hashes = spellingsOf(changed.path).map(hashOf);
  return scaledToBest(tests.map(({ words }) => Math.log1p(hashes.reduce((sum, hash) => sum + words.of(hash), 0))));
}

/** How much each word, alone or as part of an identifier, is a topic of the file. */
export function topicsOf(file: SourceFile): (word: string) => number {
  const counts = new Map<string, number>();
  for (const identifier of file.identifiers) {
    const count = file.words.of(hashOf(identifier));
    for (const word of wordsIn(identifier)) counts.set(word, (counts.get(word) ?? 0) + count);
  }
  return (word) => Math.min(1, Math.log1p(counts.get(word) ?? 0) / Math.log(TOPIC_COUNT));
}

export function signalsOf(
  codebase: SearchedCodebase,
  changed: SourceFile,
  tests: readonly SourceFile[],
  uses: ReadonlyMap<SourceFile, Use>,
): Signals[] {
  const wordsOfFolder = oncePerKey((folder) => [...new Set(topicWordsIn(folder))]);
  const wordsOf = ({ path }: SourceFile): { name: string[]; folder: string[]; all: Set<string> } => {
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
  const [overlap, mentions, topics] = [
    identifierOverlap(changed, tests),
    nameMentions(changed, tests),
    topicsOf(changed),
  ];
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
      testNameIsInItsText: share(name, topics),
      inSameProject: Number(codebase.projectFolderOf(test.path) === codebase.projectFolderOf(changed.path)),
    };
  });
}

export function scoreOf(signals: Signals): number {
  return Object.entries(WEIGHTS).reduce((sum, [signal, weight]) => sum + weight * signals[signal as keyof Signals], 0);
}
