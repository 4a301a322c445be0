// A package's test files, and a pattern that fits most of them.
import { type Fact, fact } from "../../core/facts.ts";
import { pathMatcher } from "../../core/glob.ts";
import { groupBy, maxBy, sortedUnique } from "../../core/lists.ts";
import { oncePer } from "../../core/memo.ts";
import { basename, child, dirname, extension, join, relative, segmentsOf } from "../../core/paths.ts";
import { isTestName, roleOfName, roleOfPath } from "../../core/roles.ts";
import type { Project } from "../ecosystem.ts";
import type { Site } from "./site.ts";

const MARK = /(?:\.[a-z]*test|[._-](?:test|spec|cy))(?=\.\w+$)/;
/** A folder is named in the pattern if it holds this share of the tests. */
const NEARLY_ALL = 0.85;

/** The files that are named as tests; where none is, all that lie in test folders. */
export const testsOf: (project: Project) => readonly string[] = oncePer(({ sources: { testFiles } }: Project) => {
  const named = testFiles.filter((file) => isTestName(basename(file)));
  return named.length > 0 ? named : testFiles;
});

interface PlacedTest {
  readonly file: string;
  /** Its package's folder; for a member seen from the root, with `*` for the member's name. */
  readonly base: string;
  /** The first folder inside the package, or "" for none. */
  readonly top: string;
}

function placedTests({ pkg, projectOf }: Site): PlacedTest[] {
  return [pkg, ...pkg.members].flatMap((owner) => {
    const project = projectOf(owner);
    if (!project || (owner !== pkg && !["product", "test"].includes(project.role))) return [];
    const base = owner === pkg || dirname(owner.path) === pkg.path ? owner.path : child(dirname(owner.path), "*");
    const hasNames = project.sources.testFiles.some((file) => isTestName(basename(file)));
    return (owner === pkg || hasNames ? testsOf(project) : []).map((file) => {
      const [top, ...rest] = segmentsOf(relative(owner.path, file));
      return { file, base, top: rest.length > 0 ? top : "" };
    });
  });
}

function commonest<T>(items: readonly T[], keyOf: (item: T) => string): [string, T[]] {
  return maxBy(groupBy(items, keyOf), ([, group]) => group.length) ?? ["", []];
}

/** Whether patterns fit most tests. Those that we cannot evaluate, such as regular expressions, are believed. */
export function fitsMostTests(site: Site, patterns: readonly string[]): boolean {
  if (patterns.some((pattern) => /[(\\$]/.test(pattern))) return true;
  const tests = placedTests(site).filter(({ file }) => roleOfPath(dirname(file)) !== "fixture");
  const fits = pathMatcher(patterns.flatMap((pattern) => [pattern, `${pattern}/**`]));
  return tests.filter(({ file }) => fits(file)).length * 2 >= tests.length;
}

/** The keys that more than a few of the items have. */
function usualKeys<T>(items: readonly T[], keyOf: (item: T) => string): string[] {
  const groups = [...groupBy(items, keyOf)].filter(([, group]) => group.length >= items.length * (1 - NEARLY_ALL));
  return sortedUnique(groups.map(([key]) => key));
}

function anyOf(words: readonly string[]): string {
  return words.length > 1 ? `{${words.join(",")}}` : words[0];
}

/** The pattern that most of the existing tests follow. */
export function observedPattern(site: Site): Fact<string[]> | null {
  const all = placedTests(site);
  const markOf = ({ file }: PlacedTest): string => MARK.exec(basename(file))?.[0] ?? "";
  const [commonMark] = commonest(all, markOf);
  const marks = commonMark ? usualKeys(all, markOf).filter(Boolean) : [""];
  const tests = all.filter((test) => marks.includes(markOf(test)));
  const endings = usualKeys(tests, ({ file }) => extension(file).slice(1));
  if (tests.length * 2 <= all.length || endings.length === 0) return null;
  const shared = (keyOf: (test: PlacedTest) => string): string | null => {
    const [key, group] = commonest(tests, keyOf);
    return group.length >= tests.length * NEARLY_ALL ? key : null;
  };
  const [base, top] = [shared(({ base }) => base), shared(({ top }) => top)];
  // With no mark in the name, only a folder tells tests from sources.
  if (!commonMark && roleOfName(top ?? "") !== "test") return null;
  const folder = base === null ? join(site.pkg.path, "**") : top === "" ? base : join(base, top ?? "", "**");
  return fact([child(folder, `*${anyOf(marks)}.${anyOf(endings)}`)], { file: tests[0].file });
}
