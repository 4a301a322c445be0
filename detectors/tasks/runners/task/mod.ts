import { command, quote } from "../../../core/command.ts";
import { words } from "../../../core/lists.ts";
import type { Repo } from "../../../core/repo.ts";
import { itemsOf, stringsOf, valueAt } from "../../../formats/document.ts";
import { plainBook, type Task, TASK_ARGS, type TaskBook, type TaskCall, type TaskStep } from "../../book.ts";
import {
  absolutePath,
  ASKS_FIRST,
  callsOfRecipe,
  haltingStep,
  knownVariables,
  OTHER_SYSTEM,
  pathInRepo,
  starterOf,
  UNKNOWN,
  type Variables,
} from "../../recipe.ts";
import { lookupIn, readTaskfiles, type Taskfile, valuesOf } from "./taskfile.ts";
import { fillTemplate } from "./template.ts";

const MOST_REPEATS = 30;

function isForOtherSystem(item: unknown): boolean {
  const platforms = stringsOf(valueAt(item, "platforms"));
  return platforms.length > 0 && !platforms.some((name) => /^(?:linux|amd64|arm64)\b/.test(name));
}

/** The variables of each round of an item's `for`; one round with none if it has no loop. */
function roundsOf(item: unknown, variables: Variables): Variables[] {
  const loop = valueAt(item, "for");
  if (loop === undefined) return [{}];
  const [source] = stringsOf(valueAt(loop, "var"));
  const [name = "ITEM"] = stringsOf(valueAt(loop, "as"));
  const isSplitAtSpaces = source !== undefined && valueAt(loop, "split") === undefined;
  const values = Array.isArray(loop)
    ? stringsOf(loop)
    : isSplitAtSpaces
    ? words(lookupIn(variables)(source))
    : [UNKNOWN];
  return values.slice(0, MOST_REPEATS).map((value) => ({ [name]: value }));
}

function stepsOfTask(book: TaskBook, taskfile: Taskfile, name: string, call: Partial<TaskCall>): TaskStep[] {
  const { doc, prefixes: [prefix] } = taskfile;
  const definition = doc.get("tasks", name);
  const at = (key: string): unknown => valueAt(definition, key);
  const cliArgs = [...call.args?.map(quote) ?? [], TASK_ARGS].join(" ");
  const around = { ...taskfile.variables, ...call.variables, CLI_ARGS: cliArgs, TASK: prefix + name };
  const own = { ...around, ...valuesOf(at("vars"), around, taskfile.folder) };
  const folder = taskfile.folder &&
    pathInRepo(taskfile.folder, fillTemplate(stringsOf(at("dir"))[0] ?? ".", lookupIn(own)));
  const variables = { ...own, TASK_DIR: folder === null ? UNKNOWN : absolutePath(folder) };
  const env = { ...knownVariables(taskfile.env), ...valuesOf(at("env"), variables, folder) };

  function stepsOfItem(item: unknown, stringMeans: "task" | "cmd"): TaskStep[] {
    const textOf = (key: string): string | undefined =>
      stringsOf(valueAt(item, key) ?? (key === stringMeans && item))[0];
    const [called, line] = [textOf("task"), textOf("cmd")];
    return (isForOtherSystem(item) ? [] : roundsOf(item, variables)).flatMap((round): TaskStep[] => {
      const inRound = { ...variables, ...round };
      const text = fillTemplate(called ?? line ?? "", lookupIn(inRound));
      if (called === undefined) {
        const cite = (filled: string) => doc.citeText(["tasks", name], filled.replace(TASK_ARGS, "").trim());
        return callsOfRecipe(text, { folder, env, cite });
      }
      const given = valuesOf(valueAt(item, "vars"), inRound, folder);
      const fullName = text.startsWith(":") ? text.slice(1) : prefix + text;
      return [{ book, name: fullName, args: call.args, variables: given, takesArgs: true }];
    });
  }

  const required = itemsOf(valueAt(definition, "requires", "vars")).flatMap((one) =>
    stringsOf(valueAt(one, "name") ?? one)
  );
  const halts = [
    at("prompt") !== undefined && ASKS_FIRST,
    required.some((variable) => !Object.hasOwn(variables, variable)) && "it needs a variable",
  ].flatMap((reason) => reason ? haltingStep(reason, book.folder, doc.cite("tasks", name)) : []);
  const isShorthand = typeof definition === "string" || Array.isArray(definition);
  const commands = itemsOf(isShorthand ? definition : at("cmds") ?? at("cmd"));
  const deferred = commands.flatMap((item) => valueAt(item, "defer") ?? []).reverse();
  // Task skips such a task without a word.
  return isForOtherSystem(definition) ? [] : [
    ...halts,
    ...itemsOf(at("deps")).flatMap((item) => stepsOfItem(item, "task")),
    ...[...commands, ...deferred].flatMap((item) => stepsOfItem(item, "cmd")),
  ];
}

function obstacleTo({ isInternal }: Taskfile, definition: unknown): string | null {
  if (isInternal || valueAt(definition, "internal") === true) return "it is internal";
  if (valueAt(definition, "watch") === true) return "it stays in watch mode and never exits";
  return isForOtherSystem(definition) ? OTHER_SYSTEM : null;
}

function readTasks(repo: Repo, file: string, book: TaskBook): ReadonlyMap<string, Task> {
  const tasks = new Map<string, Task>();
  const aliases = new Map<string, Task>();
  for (const taskfile of readTaskfiles(repo, book.folder, file)) {
    const { doc, prefixes, excluded } = taskfile;
    for (const [name, definition] of doc.entries("tasks").filter(([name]) => !excluded.includes(name))) {
      const task: Task = {
        evidence: doc.cite("tasks", name),
        obstacle: obstacleTo(taskfile, definition),
        steps: () => stepsOfTask(book, taskfile, name, {}),
        stepsWith: (call) => stepsOfTask(book, taskfile, name, call),
      };
      tasks.set(prefixes[0] + name, task);
      for (const prefix of prefixes) {
        for (const alias of [name, ...stringsOf(valueAt(definition, "aliases"))]) aliases.set(prefix + alias, task);
        if (name === "default" && prefix !== "") aliases.set(prefix.slice(0, -1), task);
      }
    }
  }
  return new Map([...tasks, ...[...aliases].filter(([name]) => !tasks.has(name))]);
}

export function readBook(repo: Repo, folder: string, file: string): TaskBook {
  return plainBook({
    runner: "Task",
    folder,
    calledAs: [["task"], ["go-task"]],
    valued: ["-d", "--dir", "-t", "--taskfile", "-o", "--output", "-C", "--concurrency"],
    onlyInforms: ["-l", "--list", "-a", "--list-all", "--summary", "-n", "--dry", "--version"],
    takesSeveral: true,
    looksUpwards: true,
    defaultTask: () => "default",
    read: (book) => readTasks(repo, file, book),
    start: (name, args) =>
      command(folder, [starterOf(repo, folder, "task"), name, ...(args.length > 0 ? ["--", ...args] : [])]),
  });
}
