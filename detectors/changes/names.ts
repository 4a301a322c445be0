// The words in the names of files and folders.
import { oncePerKey } from "../core/memo.ts";
import { dirname, segmentsOf, stemOf } from "../core/paths.ts";

/** Words that say what kind of file or folder it is, not what it is about. */
const LAYOUT_WORDS = new Set([
  ...["test", "spec", "unit", "it", "cy", "src", "lib", "main", "index", "init", "mod", "java", "kotlin", "package"],
]);

const WORD = /[A-Z]+(?![a-z])\d*|[A-Z]?[a-z]+\d*|\d+|[^\0-\x7f]+/g;

function singular(word: string): string {
  if (word.length < 4 || !word.endsWith("s") || word.endsWith("ss")) return word;
  return word.endsWith("ies") ? `${word.slice(0, -3)}y` : word.slice(0, -1);
}

/** `HTTPClients` and `http_client` both give "http" and "client". */
export function wordsIn(name: string): string[] {
  return (name.match(WORD) ?? []).map((word) => singular(word.toLowerCase()));
}

export const topicWordsIn: (name: string) => readonly string[] = oncePerKey((name) =>
  wordsIn(name).filter((word) => !LAYOUT_WORDS.has(word))
);

/** What a file is about: the words of its name or, for `cart/index.ts` and `cart/tests.py`, of its folder. */
export function subjectOf(path: string): readonly string[] {
  const own = topicWordsIn(stemOf(path));
  if (own.length > 0) return own;
  return segmentsOf(dirname(path)).map(topicWordsIn).findLast((words) => words.length > 0) ?? [];
}

/** The identifiers that code would use for the thing that a file is named after. */
export function spellingsOf(path: string): string[] {
  const words = subjectOf(path);
  const capitalised = words.map((word) => word[0].toUpperCase() + word.slice(1));
  return [
    ...new Set([stemOf(path), words.join("_"), capitalised.join(""), [words[0], ...capitalised.slice(1)].join("")]),
  ];
}

/** Whether an identifier is made of several words, as few of a language's own are. */
export function isCompound(identifier: string): boolean {
  return /[a-z\d][A-Z]|[A-Za-z\d]_[A-Za-z]/.test(identifier);
}
