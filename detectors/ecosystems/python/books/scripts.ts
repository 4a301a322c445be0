// Scripts in a TOML table: those of PDM, Rye, Pipenv, Poe and taskipy.
import { quote } from "../../../core/command.ts";
import { oncePerKey } from "../../../core/memo.ts";
import { join } from "../../../core/paths.ts";
import type { Call } from "../../../core/usage.ts";
import { type Doc, isTable, type Key, stringsOf, valueAt } from "../../../formats/document.ts";
import {
  type Task,
  TASK_ARGS,
  type TaskBook,
  type TaskStep,
  withArgsAtEnd,
  withArgsMarked,
} from "../../../tasks/book.ts";
import { callsIn, isLaunchedBy } from "../../../tasks/calls.ts";
import { UNKNOWN, variablesIn } from "../../../tasks/recipe.ts";

export interface ScriptRunner {
  readonly runner: string;
  readonly program: string;
  /** Where its scripts are in pyproject.toml, or in the Pipfile. */
  readonly path: readonly Key[];
  /** The package that brings it. Without one, it is a manager, and starts scripts with `run`. */
  readonly package?: string;
  /** `pre_NAME` and `post_NAME` run around a script. */
  readonly hasHooks?: boolean;
  /** A script that is a list names other scripts. Otherwise it is the words of one command. */
  readonly listsScripts?: boolean;
  /** Where the variables are that every script gets. */
  readonly sharedEnv?: readonly Key[];
}

// deno-fmt-ignore
export const SCRIPT_RUNNERS: readonly ScriptRunner[] = [
  { runner: "PDM", program: "pdm", path: ["tool", "pdm", "scripts"], hasHooks: true, sharedEnv: ["tool", "pdm", "scripts", "_", "env"] },
  { runner: "Rye", program: "rye", path: ["tool", "rye", "scripts"] },
  { runner: "Pipenv", program: "pipenv", path: ["scripts"] },
  { runner: "Poe", program: "poe", path: ["tool", "poe", "tasks"], package: "poethepoet", listsScripts: true, sharedEnv: ["tool", "poe", "env"] },
  { runner: "taskipy", program: "task", path: ["tool", "taskipy", "tasks"], package: "taskipy", hasHooks: true },
];

const LONGEST_SCRIPT = 4096;
const MOST_PARTS = 64;
/** Keys whose items each name another script, or are a script themselves. */
const LIST_KEYS = ["deps", "ref", "composite", "chain", "sequence", "parallel"];

interface Part {
  readonly text: string;
  readonly mayNameScript: boolean;
}

/** `{args}` takes the caller's arguments. One with a default would lose it to them, so only the default is read. */
export function withPlaceholdersRead(text: string): string {
  return text.slice(0, LONGEST_SCRIPT).replace(/\{args(?::([^{}]*))?\}/g, (_, fallback) => fallback || TASK_ARGS)
    .replace(/(?<!\$)\{[\w:]+\}/g, () => UNKNOWN);
}

function partsOf(script: unknown): Part[] {
  if (!isTable(script)) return [];
  const command = valueAt(script, "cmd") ?? valueAt(script, "shell");
  // Only a shell script has lines; a command may be wrapped.
  const [text] = Array.isArray(command)
    ? [stringsOf(command).map((word) => word.includes("{") ? word : quote(word)).join(" ")]
    : stringsOf(command).map((line) =>
      "cmd" in script ? line.split(/\\?\n/).map((part) => part.trim()).join(" ") : line
    );
  const functions = ["call", "script"].flatMap((key) => stringsOf(valueAt(script, key)));
  return [
    ...LIST_KEYS.flatMap((key) => [valueAt(script, key)].flat().slice(0, MOST_PARTS))
      .flatMap((item) => typeof item === "string" ? [{ text: item, mayNameScript: true }] : partsOf(item)),
    ...(text ? [{ text, mayNameScript: false }] : []),
    ...functions.map((name) => ({ text: `python -m ${name.split(":")[0]}`, mayNameScript: false })),
  ];
}

function calledScript({ program, package: own }: ScriptRunner, call: Call): readonly string[] | null {
  if (!own && isLaunchedBy(call, program)) return [call.program, ...call.args];
  // PDM runs a script without `run` too, and Poe may be a plugin of Poetry.
  const words = call.program === "poetry" ? call.args : [call.program, ...call.args];
  return words[0] === program && (own || program === "pdm") ? words.slice(1) : null;
}

export function scriptBook(row: ScriptRunner, doc: Doc, folder: string, start: TaskBook["start"]): TaskBook {
  const { path } = row;

  function stepsOf(name: string): TaskStep[] {
    const written = doc.get(...path, name);
    const script = isTable(written)
      ? written
      : { [Array.isArray(written) && row.listsScripts ? "sequence" : "cmd"]: written };
    const env = { ...variablesIn(row.sharedEnv && doc.get(...row.sharedEnv)), ...variablesIn(valueAt(script, "env")) };
    const cwd = join(folder, ...["cwd", "working_dir"].flatMap((key) => stringsOf(valueAt(script, key))));
    const parts = partsOf(script);
    const steps = parts.flatMap(({ text, mayNameScript }) =>
      withArgsMarked(callsIn(withPlaceholdersRead(text), cwd, (line) => doc.citeText([...path, name], line)))
        .map((call): TaskStep =>
          mayNameScript && call.argv[0] !== name && book.task(call.argv[0])
            ? { book, name: call.argv[0], args: call.argv.slice(1), env, takesArgs: call.takesArgs }
            : { ...call, env: { ...env, ...call.env } }
        )
    );
    const appendsArgs = "cmd" in script && !parts.some(({ text }) => text.includes("{args"));
    const hook = (prefix: string): TaskStep[] =>
      row.hasHooks && book.task(prefix + name) ? [{ book, name: prefix + name }] : [];
    return [...hook("pre_"), ...(appendsArgs ? withArgsAtEnd(steps) : steps), ...hook("post_")];
  }

  const book: TaskBook = {
    runner: row.runner,
    folder,
    start,
    names: () => doc.entries(...path).map(([name]) => name),
    task: oncePerKey((name): Task | null =>
      doc.has(...path, name) ? { evidence: doc.cite(...path, name), steps: () => stepsOf(name) } : null
    ),
    stepsBehind(call) {
      const [name, ...args] = call.cwd === folder ? calledScript(row, call) ?? [] : [];
      return name ? [{ book, name, args, takesArgs: true }] : null;
    },
  };
  return book;
}
