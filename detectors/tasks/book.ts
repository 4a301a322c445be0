// What every task runner looks like from outside: npm, Composer, Make and the rest alike.
import type { Command } from "../core/command.ts";
import type { Evidence } from "../core/facts.ts";
import { once } from "../core/memo.ts";
import { isWithin } from "../core/paths.ts";
import type { Call, SeenCall } from "../core/usage.ts";
import { endOfOwnArgs, hasFlag, positionals } from "../formats/flags.ts";

/** One task starting another: a prerequisite, a `pre` script, `npm run x`. */
export interface TaskCall {
  readonly book: TaskBook;
  readonly name: string;
  readonly args?: readonly string[];
  readonly env?: Readonly<Record<string, string>>;
  /** The runner's own variables, as `make test TAGS=pg` sets them. */
  readonly variables?: Readonly<Record<string, string>>;
  /** Those that the task's own settings override. */
  readonly inherited?: Readonly<Record<string, string>>;
  /** The runner may find that it need not run. */
  readonly isUncertain?: boolean;
  /** Arguments given to the caller are handed on. */
  readonly takesArgs?: boolean;
}

export type TaskStep = TaskCall | SeenCall;

export interface Task {
  readonly evidence: Evidence;
  /** Why starting it by its name does not work, as "it …". What it runs can still be called directly. */
  readonly obstacle?: string | null;
  /** What it runs, in order. Folders are relative to the scanned one. */
  steps(): readonly TaskStep[];
  /** The same for a call with arguments or variables, where the runner does more with them than append them. */
  stepsWith?(call: TaskCall): readonly TaskStep[];
}

export interface TaskBook {
  /** The runner's display name. */
  readonly runner: string;
  readonly folder: string;
  /** Its tasks are often not meant for people. Without the word of one of these, they come after a direct call. */
  readonly needsBackingOf?: readonly ("guide" | "ci")[];
  names(): Iterable<string>;
  /** The same object for the same name, every time. */
  task(name: string): Task | null;
  /** Null when it cannot be started here, or cannot be given arguments. */
  start(name: string, args: readonly string[]): Command | null;
  /** What a call in or under the book's folder hands over to; null when the call is none of this runner's. */
  stepsBehind(call: Call): readonly TaskStep[] | null;
}

export function isTaskCall(step: TaskStep): step is TaskCall {
  return "book" in step;
}

/** Stands, in a task's text, for the arguments that the task is given. */
export const TASK_ARGS = '"$@"';

/** Marks the calls that hold {@link TASK_ARGS} as the ones that get the task's arguments. */
export function withArgsMarked(calls: readonly SeenCall[]): SeenCall[] {
  const isOwn = (word: string): boolean => !/^\$(?:[@*]|\{[@*]\})$/.test(word);
  return calls.flatMap((call) => {
    if (call.argv.every(isOwn)) return [call];
    const [argv, args, dynamic] = [call.argv, call.args, call.dynamic].map((list) => list.filter(isOwn));
    return argv.length > 0 ? [{ ...call, argv, args, dynamic, takesArgs: true }] : [];
  });
}

/** For a runner that appends the task's arguments to its text, where only the last call gets them. */
export function withArgsAtEnd<Step extends TaskStep>(steps: readonly Step[]): Step[] {
  return steps.map((step, index) => index === steps.length - 1 ? { ...step, takesArgs: true } : step);
}

/** The `NAME=value` words of a command line. */
export function assignmentsAmong(args: readonly string[]): Record<string, string> {
  return Object.fromEntries(args.flatMap((word) => {
    const [, name, value] = /^([A-Za-z_][\w.-]*)=(.*)$/s.exec(word) ?? [];
    return name ? [[name, value]] : [];
  }));
}

/** A runner that is called as `PROGRAM [flags] TASK…`. */
export interface PlainRunner {
  readonly runner: string;
  readonly folder: string;
  /** Each way in which a call of it begins: `["mise", "run"]`. */
  readonly calledAs: readonly (readonly string[])[];
  /** Its flags that take a value. */
  readonly valued?: readonly string[];
  /** With one of these flags it runs no task. */
  readonly onlyInforms?: readonly string[];
  /** Each plain word is a task. Otherwise the first is, and the rest are its arguments. */
  readonly takesSeveral?: boolean;
  /** It finds its file from a sub-folder too. */
  readonly looksUpwards?: boolean;
  /** The task that runs when none is named. */
  defaultTask?(): string | null;
  /** Called once, when a task is first asked for. */
  read(book: TaskBook): ReadonlyMap<string, Task>;
  start: TaskBook["start"];
}

function tasksNamedBy(plain: PlainRunner, book: TaskBook, args: readonly string[]): TaskCall[] | null {
  const end = endOfOwnArgs(args);
  if (hasFlag(args.slice(0, end), ...plain.onlyInforms ?? [])) return [];
  const words = positionals(args.slice(0, end), plain.valued).filter((word) => !word.includes("="));
  const names = words.length > 0 ? words : [plain.defaultTask?.() ?? []].flat();
  if (names.length === 0) return null;
  const variables = assignmentsAmong(args.slice(0, end));
  if (plain.takesSeveral) return names.map((name) => ({ book, name, variables, args: args.slice(end + 1) }));
  const given = words.length > 0 ? args.slice(args.indexOf(names[0]) + 1).filter((word) => word !== "--") : [];
  return [{ book, name: names[0], args: given, takesArgs: true }];
}

export function plainBook(plain: PlainRunner): TaskBook {
  const { runner, folder, start } = plain;
  const tasks = once(() => plain.read(book));
  const book: TaskBook = {
    runner,
    folder,
    start,
    names: () => tasks().keys(),
    task: (name) => tasks().get(name) ?? null,
    stepsBehind({ program, args, cwd }) {
      const head = plain.calledAs.find(([first, ...rest]) =>
        first === program && rest.every((word, index) => args[index] === word)
      );
      const isHere = cwd === folder || (plain.looksUpwards && cwd !== null && isWithin(folder, cwd));
      return head && isHere ? tasksNamedBy(plain, book, args.slice(head.length - 1)) : null;
    },
  };
  return book;
}
