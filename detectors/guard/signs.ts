// What makes a call worth a closer look, as plain data, so that a bundle can hold it without the tools' rows.
import { wordsOfName } from "../commands/task-names.ts";
import type { Call } from "../core/usage.ts";

export interface Signs {
  /** A program, and words that its arguments must hold. */
  readonly calls: readonly (readonly string[])[];
  /** Words in the name of a task. A closing `*` matches any ending. */
  readonly taskWords: readonly string[];
}

/** A task's name comes early on a line; later words are its arguments. */
const WORDS_BEFORE_ARGUMENTS = 5;

export function showsSigns({ program, args }: Call, { calls, taskWords }: Signs): boolean {
  const isTaskWord = (word: string): boolean =>
    taskWords.some((sign) => sign.endsWith("*") ? word.startsWith(sign.slice(0, -1)) : word === sign);
  return calls.some(([first, ...rest]) => first === program && rest.every((word) => args.includes(word))) ||
    args.slice(0, WORDS_BEFORE_ARGUMENTS).some((arg) => !arg.startsWith("-") && wordsOfName(arg).some(isTaskWord));
}
