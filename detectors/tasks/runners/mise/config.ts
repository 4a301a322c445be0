// mise's configuration in one folder: its variables, and its tasks from tables and from files.
import type { Evidence } from "../../../core/facts.ts";
import { extension, join, relative } from "../../../core/paths.ts";
import type { Repo } from "../../../core/repo.ts";
import { type Doc, isTable, type Key, type Table } from "../../../formats/document.ts";
import { readToml } from "../../../formats/toml.ts";
import { parseToml } from "../../../libs/npm/toml.ts";
import { LIMITS } from "../../../core/limits.ts";
import { pathInRepo } from "../../recipe.ts";
import { MISE_FILES, MISE_TASK_FOLDERS } from "../registry.ts";

export interface Definition {
  readonly name: string;
  /** As in a `[tasks.NAME]` table. A file task has `file`, relative to the book's folder. */
  readonly settings: Table;
  cite(line?: string): Evidence;
}

export interface Config {
  readonly env: Table;
  readonly vars: Table;
  /** Where tasks run by default, as written. */
  readonly dir: string;
  readonly definitions: readonly Definition[];
}

const HEADER = /^(?:#|\/\/)(?: ?MISE| ?\[MISE\]| mise(?= [\w.-]+=)) (.*)/gm;
const USAGE = /^(?:#|\/\/) ?(?:USAGE|\[USAGE\]) (.*)/gm;

function tableTasks(doc: Doc, ...path: Key[]): Definition[] {
  return doc.entries(...path).map(([name, value]) => ({
    name,
    settings: isTable(value) ? value : { run: value },
    cite: (line) => line ? doc.citeText([...path, name], line) : doc.cite(...path, name),
  }));
}

/** Each `#MISE` comment is a line of TOML. */
function headerOf(repo: Repo, file: string, text: string): Table {
  try {
    return parseToml([...text.matchAll(HEADER)].map(([, line]) => line).join("\n"), LIMITS.nesting) as Table;
  } catch {
    repo.note("its #MISE comments are not valid TOML, and were ignored", { file });
    return {};
  }
}

/** Only an executable file is a task. */
function fileTasks(repo: Repo, folder: string, home: string): Definition[] {
  return [...repo.filesUnder(home)].filter((file) => repo.info(file)?.executable).map((file) => {
    const text = repo.text(file) ?? "";
    const path = relative(home, file.slice(0, file.length - extension(file).length));
    const usage = [...text.matchAll(USAGE)].map(([, line]) => line).join("\n");
    return {
      name: path.replace(/\/_default$/, "").replaceAll("/", ":"),
      settings: { ...headerOf(repo, file, text), usage, file: relative(folder, file) },
      cite: () => ({ file }),
    };
  });
}

export function readConfig(repo: Repo, folder: string): Config {
  // Later ones win.
  const docs = MISE_FILES.map((path) => join(folder, path)).filter((file) => repo.has(file)).reverse()
    .map((file) => readToml(repo, file));
  const merged = (key: string): Table => Object.fromEntries(docs.flatMap((doc) => doc.entries(key)));
  const listed = docs.findLast((doc) => doc.has("task_config", "includes"))?.strings("task_config", "includes");
  const included = (listed ?? MISE_TASK_FOLDERS).flatMap((written) => pathInRepo(folder, written) ?? [])
    .flatMap((path) => repo.has(path) ? tableTasks(readToml(repo, path)) : fileTasks(repo, folder, path));
  return {
    env: merged("env"),
    vars: merged("vars"),
    dir: docs.findLast((doc) => doc.has("task_config", "dir"))?.string("task_config", "dir") ?? ".",
    definitions: [...included, ...docs.flatMap((doc) => tableTasks(doc, "tasks"))],
  };
}
