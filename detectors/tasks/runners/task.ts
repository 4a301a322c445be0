import { command } from "../../core/command.ts";
import { dirname, join } from "../../core/paths.ts";
import type { Repo } from "../../core/repo.ts";
import { type Key, stringsOf, valueAt } from "../../formats/document.ts";
import { readYaml } from "../../formats/yaml.ts";
import { plainBook, type Task, TASK_ARGS, type TaskBook, withArgsMarked } from "../book.ts";
import { callsIn } from "../calls.ts";

function itemsOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : value === undefined ? [] : [value];
}

function readTasks(repo: Repo, file: string, book: TaskBook): ReadonlyMap<string, Task> {
  const doc = readYaml(repo, file);
  const tasks = doc.entries("tasks");
  return new Map(tasks.map(([name, task]): [string, Task] => {
    const path: Key[] = ["tasks", name];
    const isShorthand = typeof task === "string" || Array.isArray(task);
    const commands = itemsOf(isShorthand ? task : valueAt(task, "cmds") ?? valueAt(task, "cmd"));
    const fill = (text: string): string =>
      text.replace(/\{\{([^{}]{0,200})\}\}/g, (_, written: string) => {
        const variable = written.trim().slice(1);
        return variable === "CLI_ARGS"
          ? TASK_ARGS
          : doc.string(...path, "vars", variable) ?? doc.string("vars", variable) ?? "$UNKNOWN";
      });
    const folder = fill(doc.string(...path, "dir") ?? ".");
    const cwd = folder.includes("$") ? null : join(dirname(file), folder);
    const needs = [
      ...itemsOf(valueAt(task, "deps")).flatMap((needed) => stringsOf(valueAt(needed, "task") ?? needed)),
      ...commands.flatMap((item) => stringsOf(valueAt(item, "task"))),
    ];
    const calls = () =>
      commands.flatMap((item) => stringsOf(valueAt(item, "cmd") ?? item))
        .flatMap((text) => callsIn(fill(text), cwd, (line) => doc.citeText(path, line.replace(TASK_ARGS, "").trim())));
    const isBarred = ["internal", "watch"].some((key) => doc.get(...path, key) === true) ||
      doc.has(...path, "requires");
    return [name, {
      evidence: doc.cite(...path),
      obstacle: isBarred ? "it is internal, watches or needs a variable" : null,
      steps: () => [...needs.map((needed) => ({ book, name: needed })), ...withArgsMarked(calls())],
    }];
  }));
}

export function readBook(repo: Repo, folder: string, file: string): TaskBook {
  return plainBook({
    runner: "Task",
    folder,
    calledAs: [["task"], ["go-task"]],
    valued: ["-d", "--dir", "-t", "--taskfile"],
    takesSeveral: true,
    looksUpwards: true,
    defaultTask: () => "default",
    read: (book) => readTasks(repo, file, book),
    start: (name, args) => command(folder, ["task", name, ...(args.length > 0 ? ["--", ...args] : [])]),
  });
}
