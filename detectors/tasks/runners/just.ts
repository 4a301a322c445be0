import { command } from "../../core/command.ts";
import { words } from "../../core/lists.ts";
import { dirname, join } from "../../core/paths.ts";
import type { Repo } from "../../core/repo.ts";
import { readManifestText } from "../../formats/document.ts";
import { plainBook, type Task, TASK_ARGS, type TaskBook, withArgsMarked } from "../book.ts";
import { callsIn } from "../calls.ts";

const HEADER = /^@?([\w-]+)((?: (?:"[^"]*"|'[^']*'|[^:"'])*)?):(?!=)([^#]*)/;
const PARAMETER = /([*+]?)\$?([\w-]+)(?:=(?:"([^"]*)"|'([^']*)'|(\S+)))?/g;

function readTasks(repo: Repo, file: string, book: TaskBook): ReadonlyMap<string, Task> {
  const lines = readManifestText(repo, file).split("\n");
  const variables = new Map<string, string>();
  const recipes = new Map<string, Task>();
  lines.forEach((text, index) => {
    const variable = /^(?:export )?([\w-]+) *:= *["']([^"']{0,512})["']\s*$/.exec(text);
    if (variable) variables.set(variable[1], variable[2]);
    const header = HEADER.exec(text.slice(0, 1024));
    if (!header) return;
    const parameters = [...header[2].matchAll(PARAMETER)].map(([, kind, name, double, single, bare]) => (
      { name, value: double ?? single ?? (bare ? `$${name}` : kind === "*" ? TASK_ARGS : null) }
    ));
    const valueOf = (name: string): string =>
      parameters.find((parameter) => parameter.name === name)?.value ?? variables.get(name) ?? "$UNKNOWN";
    const folder = /working-directory[(:] ?["']([^"']+)/.exec(lines[index - 1] ?? "")?.[1] ?? ".";
    recipes.set(header[1], {
      evidence: { file, line: index + 1 },
      obstacle: parameters.some(({ value }) => value === null) ? "it needs an argument" : null,
      steps() {
        let end = index + 1;
        while (end < lines.length && /^(?:\s|$)/.test(lines[end])) end++;
        const body = lines.slice(index + 1, end).map((line) => line.trimStart().replace(/^(?:@-?|-@|-(?=\w{2}))/, ""))
          .join("\n").replace(/\{\{([^{}]{0,200})\}\}/g, (_, name: string) => valueOf(name.trim()));
        const calls = callsIn(body, join(dirname(file), folder), (_, offset) => ({ file, line: index + 2 + offset }));
        return [...words(header[3].replace(/[()&]/g, " ")).map((name) => ({ book, name })), ...withArgsMarked(calls)];
      },
    });
  });
  return recipes;
}

export function readBook(repo: Repo, folder: string, file: string): TaskBook {
  const book: TaskBook = plainBook({
    runner: "just",
    folder,
    calledAs: [["just"]],
    valued: ["-d", "--working-directory", "-f", "--justfile"],
    takesSeveral: true,
    looksUpwards: true,
    defaultTask: () => [...book.names()][0],
    read: () => readTasks(repo, file, book),
    start: (name, args) => command(folder, ["just", name, ...args]),
  });
  return book;
}
