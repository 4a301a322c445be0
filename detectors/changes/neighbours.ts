// Chooses, by paths alone, the files that are worth reading for one changed file.
import { once, oncePerKey } from "../core/memo.ts";
import { child, dirname, isWithin, stemOf } from "../core/paths.ts";
import type { SearchedCodebase } from "./codebase.ts";
import { dialectOf } from "./dialects/all.ts";
import { isCode } from "./file-kinds.ts";
import { subjectOf, topicWordsIn } from "./names.ts";
import { sharedDepth } from "./nearness.ts";
import type { SourceFile } from "./source-file.ts";
import { areaOf, holdsTests, isNamedAsTest, mayBeTest } from "./test-files.ts";
import { hashOf } from "./word-counts.ts";

interface Budget {
  readonly files: number;
  readonly characters: number;
}

const FOR_TESTS: Budget = { files: 400, characters: 5_000_000 };
const FOR_SOURCES: Budget = { files: 300, characters: 2_000_000 };

export interface Neighbours {
  readonly tests: readonly SourceFile[];
  /** Sources and test helpers, through which a test may reach the changed file. */
  readonly others: readonly SourceFile[];
  /** For each of the changed file's identifiers, the tests that have it too, as indexes. */
  sharing(): ReadonlyMap<string, readonly number[]>;
}

function readNearest(
  codebase: SearchedCodebase,
  paths: readonly string[],
  nearness: (path: string) => number,
  budget: Budget,
): SourceFile[] {
  const nearestFirst = paths.map((path) => ({ path, nearness: nearness(path) })).sort((a, b) =>
    b.nearness - a.nearness
  );
  const files: SourceFile[] = [];
  let characters = 0;
  for (const { path } of nearestFirst.slice(0, budget.files)) {
    if (characters > budget.characters) break;
    files.push(codebase.file(path));
    characters += codebase.file(path).text.length;
  }
  return files;
}

/** The files that can refer to this one. Any code can use a file of data. */
function candidatesFor(codebase: SearchedCodebase, changed: string): string[] {
  const { repo } = codebase;
  const kin = dialectOf(changed).endings.flatMap((ending) => repo.withExtension(ending));
  const isData = !isCode(changed) || areaOf(dirname(changed)) === "fixture";
  const files = !isData && kin.some(mayBeTest) ? kin : [...repo.filesUnder(".")].filter(isCode);
  // An example that is a member of the workspace is tested against the product as it is now.
  const isElsewhereAnExample = (folder: string): boolean =>
    !isWithin(folder, changed) && folder !== "." &&
    codebase.projectsIn(folder).every(({ role, unit }) => role === "example" && !unit.workspace);
  // Tests in a folder such as `.github` are those of the repository's own tooling.
  const isHidden = (folder: string): boolean => /^\.[^./]/.test(folder) && !changed.startsWith(".");
  const isWorthReading = oncePerKey((folder) =>
    areaOf(folder) !== "fixture" && !isHidden(folder) &&
    !isElsewhereAnExample(codebase.projectFolderOf(child(folder, "any")))
  );
  return files.filter((path) => path !== changed && isWorthReading(dirname(path)));
}

function sharedIdentifiers({ identifiers }: SourceFile, tests: readonly SourceFile[]): Map<string, number[]> {
  const hashes = Int32Array.from(identifiers, hashOf);
  const having = identifiers.map((): number[] => []);
  tests.forEach(({ words }, test) => {
    for (let index = 0; index < hashes.length; index++) if (words.of(hashes[index]) > 0) having[index].push(test);
  });
  return new Map(identifiers.map((identifier, index) => [identifier, having[index]]));
}

export function neighboursOf(codebase: SearchedCodebase, changed: string): Neighbours {
  const [subject, file] = [subjectOf(changed), codebase.file(changed)];
  const pathWords = new Set([...topicWordsIn(dirname(changed)), ...subject]);
  const inPath = (words: readonly string[]): number => words.filter((word) => pathWords.has(word)).length;
  const folderNearness = oncePerKey((folder) => {
    const words = [...new Set(topicWordsIn(folder))];
    return sharedDepth(folder, changed) + inPath(words) - (words.length - inPath(words)) / 4;
  });
  const nearness = (path: string): number => {
    const words = subjectOf(path);
    const asTopics = words.reduce((sum, word) => sum + file.dwellsOn(word), 0) / (words.length || 1);
    const inName = words.filter((word) => subject.includes(word)).length;
    return folderNearness(dirname(path)) + inPath(words) + 2 * inName + 3 * asTopics;
  };
  const asTest = (path: string): number => nearness(path) + (isNamedAsTest(path) ? 2 : 0);
  const asSource = (path: string): number => {
    const mayBeBarrel = isWithin(dirname(path), changed) && topicWordsIn(stemOf(path)).length === 0;
    return nearness(path) + (mayBeBarrel ? 100 : 0);
  };
  const candidates = candidatesFor(codebase, changed);
  const files = [
    ...readNearest(codebase, candidates.filter(mayBeTest), asTest, FOR_TESTS),
    ...readNearest(codebase, candidates.filter((path) => !mayBeTest(path)), asSource, FOR_SOURCES),
  ];
  const tests = files.filter(holdsTests);
  return {
    tests,
    others: files.filter((file) => !holdsTests(file)),
    sharing: once(() => sharedIdentifiers(codebase.file(changed), tests)),
  };
}
