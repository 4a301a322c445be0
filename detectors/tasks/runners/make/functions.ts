// Make's functions on text, which get their arguments expanded.
import { sortedUnique, words } from "../../../core/lists.ts";
import { extension } from "../../../core/paths.ts";

/** What the `%` of a pattern stands for in a word; null if the word does not fit. */
export function stemOf(pattern: string, word: string): string | null {
  const percent = pattern.indexOf("%");
  if (percent < 0) return pattern === word ? "" : null;
  const [before, after] = [pattern.slice(0, percent), pattern.slice(percent + 1)];
  const fits = word.length >= pattern.length - 1 && word.startsWith(before) && word.endsWith(after);
  return fits ? word.slice(before.length, word.length - after.length) : null;
}

export function withStem(pattern: string, stem: string): string {
  return pattern.replace("%", () => stem);
}

function eachWord(text: string, change: (word: string) => string): string {
  return words(text).map(change).filter((word) => word !== "").join(" ");
}

export function substitutePattern(pattern: string, replacement: string, text: string): string {
  return eachWord(text, (word) => {
    const stem = stemOf(pattern, word);
    return stem === null ? word : withStem(replacement, stem);
  });
}

function filtered(patterns: string, text: string, keepsMatches: boolean): string {
  const literal = new Set(words(patterns));
  const open = [...literal].filter((pattern) => pattern.includes("%"));
  const matches = (word: string): boolean => literal.has(word) || open.some((one) => stemOf(one, word) !== null);
  return eachWord(text, (word) => matches(word) === keepsMatches ? word : "");
}

interface TextFunction {
  /** The last argument takes the rest, commas included. */
  readonly arity: number;
  /** It picks among words, so one unknown word leaves the whole result unknown. */
  readonly picks?: boolean;
  apply(...args: string[]): string;
}

// deno-fmt-ignore
export const TEXT_FUNCTIONS: ReadonlyMap<string, TextFunction> = new Map<string, TextFunction>([
  ["subst", { arity: 3, apply: (from, to, text) => from === "" ? text + to : text.split(from).join(to) }],
  ["patsubst", { arity: 3, apply: (pattern, to, text) => substitutePattern(pattern.trim(), to, text) }],
  ["strip", { arity: 1, apply: (text) => words(text).join(" ") }],
  ["sort", { arity: 1, apply: (text) => sortedUnique(words(text)).join(" ") }],
  ["addprefix", { arity: 2, apply: (prefix, text) => eachWord(text, (word) => prefix + word) }],
  ["addsuffix", { arity: 2, apply: (suffix, text) => eachWord(text, (word) => word + suffix) }],
  ["findstring", { arity: 2, picks: true, apply: (wanted, text) => text.includes(wanted) ? wanted : "" }],
  ["filter", { arity: 2, picks: true, apply: (patterns, text) => filtered(patterns, text, true) }],
  ["filter-out", { arity: 2, apply: (patterns, text) => filtered(patterns, text, false) }],
  ["word", { arity: 2, picks: true, apply: (place, text) => words(text)[Number(place) - 1] ?? "" }],
  ["wordlist", { arity: 3, picks: true, apply: (from, to, text) => words(text).slice(Number(from) - 1, Number(to)).join(" ") }],
  ["words", { arity: 1, picks: true, apply: (text) => String(words(text).length) }],
  ["firstword", { arity: 1, apply: (text) => words(text)[0] ?? "" }],
  ["lastword", { arity: 1, apply: (text) => words(text).at(-1) ?? "" }],
  ["dir", { arity: 1, picks: true, apply: (text) => eachWord(text, (word) => word.slice(0, word.lastIndexOf("/") + 1) || "./") }],
  ["notdir", { arity: 1, apply: (text) => eachWord(text, (word) => word.slice(word.lastIndexOf("/") + 1)) }],
  ["suffix", { arity: 1, picks: true, apply: (text) => eachWord(text, extension) }],
  ["basename", { arity: 1, apply: (text) => eachWord(text, (word) => word.slice(0, word.length - extension(word).length)) }],
]);
