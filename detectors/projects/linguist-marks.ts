// The `linguist-*` attributes, by which a repository says that some of its files are not its own code.
import type { Evidence } from "../core/facts.ts";
import { expandBraces, hasWildcard, nameMatcher, segmentsMatcher } from "../core/glob.ts";
import { LIMITS } from "../core/limits.ts";
import { once } from "../core/memo.ts";
import { child, dirname, segmentsOf } from "../core/paths.ts";
import type { Repo } from "../core/repo.ts";

const MARKS = ["vendored", "generated", "documentation"] as const;
export type Mark = typeof MARKS[number];

export interface MarkRule {
  readonly mark: Mark;
  /** False for a rule that takes the mark away again. */
  readonly isSet: boolean;
  /** A glob from the scanned folder. */
  readonly pattern: string;
  readonly evidence: Evidence;
  /** Whether it can match files directly in a folder. */
  reaches(folder: string): boolean;
  fits(name: string): boolean;
}

function toRule(written: string, mark: Mark, isSet: boolean, evidence: Evidence): MarkRule {
  const anchored = written.includes("/") ? written.replace(/^\//, "") : `**/${written}`;
  const pattern = child(dirname(evidence.file), anchored);
  const parts = pattern.split("/");
  const name = parts.at(-1) === "**" ? "*" : parts.pop() as string;
  const folders = parts.join("/");
  const literals = parts.filter((part) => !hasWildcard(part));
  const fitsFolder = once(() => segmentsMatcher(`${folders}/*`));
  return {
    mark,
    isSet,
    pattern,
    evidence,
    reaches: (folder) =>
      folders === "**" ||
      (literals.every((part) => folder.includes(part)) && fitsFolder()([...segmentsOf(folder), "file"])),
    fits: nameMatcher(name),
  };
}

/** The rules of one .gitattributes, in its order: the last that matches decides. */
export function readMarkRules(repo: Repo, file: string): MarkRule[] {
  const lines = (repo.text(file) ?? "").split("\n", LIMITS.ignoreRules);
  const rules = lines.flatMap((line, index) => {
    if (!line.includes("linguist-")) return [];
    const [pattern, ...attributes] = line.trim().split(/\s+/);
    if (pattern.startsWith("#")) return [];
    return MARKS.flatMap((mark) => {
      const name = `linguist-${mark}`;
      const isSet = attributes.includes(name) || attributes.includes(`${name}=true`);
      const isUnset = [`-${name}`, `!${name}`, `${name}=false`].some((spelling) => attributes.includes(spelling));
      // Git knows no braces, but whoever wrote them meant what a shell would make of them.
      const patterns = isSet || isUnset ? expandBraces(pattern) : [];
      return patterns.map((one) => toRule(one, mark, isSet, { file, line: index + 1 }));
    });
  });
  return rules.slice(0, LIMITS.ignoreRules);
}

/** Whether a file has any mark, given the rules that reach its folder. */
export function isMarked(reaching: readonly MarkRule[], name: string): boolean {
  if (!reaching.some((rule) => rule.fits(name))) return false;
  return MARKS.some((mark) => reaching.findLast((rule) => rule.mark === mark && rule.fits(name))?.isSet);
}
