// Whether a test has anything to do with a changed file. The score only orders the tests that do.
import type { Dependency } from "../core/manifest.ts";
import { oncePerKey } from "../core/memo.ts";
import { basename, dirname, isWithin } from "../core/paths.ts";
import type { SearchedCodebase } from "./codebase.ts";
import { dialectOf } from "./dialects/all.ts";
import { isCompound, subjectOf, topicWordsIn } from "./names.ts";
import type { Neighbours } from "./neighbours.ts";
import type { SourceFile } from "./source-file.ts";
import { areaOf } from "./test-files.ts";
import type { Use } from "./users.ts";

export type Link = Use["via"] | "indirect" | "name" | "identifier" | "folder" | "similar";

/** An identifier is rare when at most one test in this many has it. */
const RARE_AMONG = 20;
const QUOTED = /["'`]([^"'`\n]{1,200})["'`]/g;

/** The tests that have one of these identifiers, of those that few tests have. */
function testsSharing(identifiers: Iterable<string>, { tests, sharing }: Neighbours, most: number): Set<SourceFile> {
  const rare = [...identifiers].filter(isCompound).map((identifier) => sharing().get(identifier) ?? [])
    .filter((having) => having.length <= most);
  return new Set(rare.flat().map((index) => tests[index]));
}

/** What the file declares or quotes. Its other identifiers may be any library's. */
function ownIdentifiers(codebase: SearchedCodebase, file: SourceFile): Set<string> {
  const quoted = file.captures(QUOTED).filter((text) => !/[/:]/.test(text)).flatMap((text) => text.split(/\W+/));
  return new Set([...codebase.declaredIn(file), ...quoted]);
}

/** Two projects of the product side by side, of which the first does not depend on the second. */
function areStrangers(codebase: SearchedCodebase, folder: string, other: string): boolean {
  if (isWithin(folder, other) || isWithin(other, folder)) return false;
  const names = [basename(other), ...codebase.projectsIn(other).flatMap(({ unit }) => unit.name ?? [])];
  const isOther = ({ name }: Dependency): boolean => names.some((own) => name === own || name.endsWith(`:${own}`));
  return codebase.projectsIn(folder).every(({ role, unit }) => role === "product" && !unit.dependencies.some(isOther));
}

export function linksOf(
  codebase: SearchedCodebase,
  changed: SourceFile,
  neighbours: Neighbours,
  uses: ReadonlyMap<SourceFile, Use>,
): (test: SourceFile) => Link | null {
  const { tests, others } = neighbours;
  const nameOf = (path: string): string => subjectOf(path).join("");
  const [subject, otherNames] = [subjectOf(changed.path), new Set(others.map(({ path }) => nameOf(path)))];
  const isInScope = dialectOf(changed.path).scopeOf?.(changed, codebase) ?? (() => true);

  const isForNamesake = (test: SourceFile): boolean => {
    const beside = others.map(({ path }) => path).filter((path) => dirname(path) === dirname(test.path));
    const near = [...codebase.importsIn(test).map(({ file }) => file), ...beside];
    return near.some((path) => path !== changed.path && nameOf(path) === nameOf(test.path));
  };
  const isNamedAfter = (test: SourceFile): boolean => {
    const words = subjectOf(test.path);
    const [shorter, longer] = words.length < subject.length ? [words, subject] : [subject, words];
    // One word of a longer name is too little: `config.test.ts` is not about `load-config.ts`.
    if (words.length < Math.min(2, subject.length) || shorter.length === 0) return false;
    if (!shorter.every((word) => longer.includes(word)) || isForNamesake(test)) return false;
    if (words.length !== subject.length && otherNames.has(words.join(""))) return false;
    return dialectOf(test.path) !== dialectOf(changed.path) || isInScope(test) || !otherNames.has(subject.join(""));
  };
  const folder = dirname(changed.path);
  const feature = folder === codebase.projectFolderOf(changed.path) ? "" : topicWordsIn(basename(folder)).join("");
  /** `venv/activate.py` is covered by `test_venv.py`, or by `venv/tests/test_usage.py`. */
  const coversItsFolder = (test: SourceFile): boolean => {
    const isInItsTests = dirname(dirname(test.path)) === folder && areaOf(dirname(test.path)) === "test";
    return feature !== "" && (nameOf(test.path) === feature || (isInItsTests && !otherNames.has(nameOf(test.path))));
  };
  const isOutOfReach = oncePerKey((folder) => areStrangers(codebase, folder, codebase.projectFolderOf(changed.path)));
  const most = Math.floor(tests.length / RARE_AMONG);
  const sharingOwn = testsSharing(ownIdentifiers(codebase, changed), neighbours, Math.max(most, 2));
  const sharingAny = testsSharing(changed.identifiers, neighbours, most);

  return (test) => {
    const use = uses.get(test);
    if (use?.distance === 1) return use.via;
    if (!use && isOutOfReach(codebase.projectFolderOf(test.path))) return null;
    if (isNamedAfter(test)) return "name";
    if (use) return "indirect";
    if (sharingOwn.has(test) && !(nameOf(test.path) === subject.join("") && isForNamesake(test))) return "identifier";
    if (most > 0 && coversItsFolder(test)) return "folder";
    const isAlike = most > 0 && (sharingAny.has(test) || subjectOf(test.path).some((word) => subject.includes(word)));
    return isAlike ? "similar" : null;
  };
}
