// cargo-make's own tasks and flows are not known here: only what Makefile.toml and the files that it extends define.
import { command, quote } from "../../core/command.ts";
import { LIMITS } from "../../core/limits.ts";
import { dirname } from "../../core/paths.ts";
import type { Repo } from "../../core/repo.ts";
import { type Doc, isTable, itemsOf, stringsOf, type Table, valueAt } from "../../formats/document.ts";
import { readToml } from "../../formats/toml.ts";
import { plainBook, type Task, TASK_ARGS, type TaskBook, type TaskStep } from "../book.ts";
import {
  absolutePath,
  callsOfRecipe,
  isForShell,
  knownVariables,
  OTHER_SYSTEM,
  pathInRepo,
  UNKNOWN,
  unknownStep,
  type Variables,
} from "../recipe.ts";

/** The files that it extends come first. */
function docsOf(repo: Repo, file: string, seen = new Set<string>()): Doc[] {
  if (seen.has(file) || seen.size > LIMITS.includeChain) return [];
  seen.add(file);
  const doc = readToml(repo, file);
  const bases = itemsOf(doc.get("extend")).flatMap((item) => stringsOf(valueAt(item, "path") ?? item))
    .flatMap((path) => pathInRepo(dirname(file), path) ?? []);
  return [...bases.flatMap((base) => docsOf(repo, base, seen)), doc];
}

function settingsOf(docs: readonly Doc[], name: string, depth = 0): Table {
  const layers = docs.flatMap((doc) => [doc.get("tasks", name), doc.get("tasks", name, "linux")]).filter(isTable);
  const own = layers.reduce((all, layer) => layer.clear ? layer : { ...all, ...layer }, {});
  const [base] = depth < LIMITS.includeChain ? stringsOf(own.extend) : [];
  return base ? { ...settingsOf(docs, base, depth + 1), ...own } : own;
}

function variablesIn(table: unknown): Variables {
  const entries = Object.entries(isTable(table) ? table : {});
  return Object.fromEntries(
    entries.map(([name, value]) => [name, typeof value === "object" ? UNKNOWN : String(value)]),
  );
}

function stepsOfTask(book: TaskBook, docs: readonly Doc[], name: string, evidence: Task["evidence"]): TaskStep[] {
  const settings = settingsOf(docs, name);
  const ownEnv = variablesIn(settings.env);
  const called = (item: unknown): TaskStep[] =>
    itemsOf(item).filter((one) => !valueAt(one, "path")).flatMap((one) => stringsOf(valueAt(one, "name") ?? one))
      .map((other) => ({ book, name: other, takesArgs: true }));
  const alias = settings.linux_alias ?? settings.alias;
  if (alias) return called(alias);
  if (settings.disabled) return [];
  const shared = variablesIn(Object.fromEntries(docs.flatMap((doc) => doc.entries("env"))));
  const known = new Map(Object.entries({ ...shared, ...ownEnv, "@": TASK_ARGS }));
  const fill = (text: string): string =>
    text.replace(
      /\$\{([\w@]+)\}/g,
      (whole, variable: string) =>
        /^CARGO_MAKE_(?:WORKSPACE_)?WORKING_DIRECTORY$/.test(variable)
          ? absolutePath(book.folder)
          : known.get(variable) ?? whole,
    );
  const asWord = (written: string): string => {
    const word = fill(written.replace(/^@@split\(CARGO_MAKE_TASK_ARGS.*/, TASK_ARGS));
    if (word.startsWith("@@")) return UNKNOWN;
    return word.includes("$") ? word : quote(word);
  };
  const toolchain = stringsOf(settings.toolchain).map((channel) => `+${channel}`);
  const argv = settings.command ? [...stringsOf(settings.command), ...toolchain, ...stringsOf(settings.args)] : [];
  const script = stringsOf(valueAt(settings.script, "main") ?? settings.script).join("\n");
  const folder = pathInRepo(book.folder, fill(stringsOf(settings.cwd)[0] ?? "."));
  const setting = { folder, env: { ...knownVariables(shared), ...ownEnv }, cite: () => evidence };
  const runner = stringsOf(settings.script_runner)[0] ?? /^\s*#!.*/.exec(script)?.[0];
  const own = runner === "@shell" || isForShell(runner)
    ? callsOfRecipe(argv.length > 0 ? argv.map(asWord).join(" ") : fill(script), setting)
    : [unknownStep(folder, evidence)];
  return [
    ...called(settings.dependencies),
    ...own,
    ...called(settings.run_task).map((step) => ({ ...step, env: ownEnv })),
  ];
}

function obstacleTo(settings: Table): string | null {
  const platforms = stringsOf(valueAt(settings, "condition", "platforms"));
  if (platforms.length > 0 && !platforms.includes("linux")) return OTHER_SYSTEM;
  if (settings.private) return "it is private";
  return settings.watch ? "it stays in watch mode and never exits" : null;
}

export function readBook(repo: Repo, folder: string, file: string): TaskBook {
  return plainBook({
    runner: "cargo-make",
    folder,
    calledAs: [["cargo", "make"], ["cargo-make", "make"], ["makers"]],
    valued: ["--makefile", "-p", "--profile", "--cwd", "-e", "--env", "--env-file", "-l", "--loglevel"],
    defaultTask: () => "default",
    read(book) {
      const docs = docsOf(repo, file);
      return new Map(docs.flatMap((doc) =>
        doc.entries("tasks").map(([name]): [string, Task] => {
          const evidence = doc.cite("tasks", name);
          const steps = (): TaskStep[] => stepsOfTask(book, docs, name, evidence);
          return [name, { evidence, obstacle: obstacleTo(settingsOf(docs, name)), steps }];
        })
      ));
    },
    start: (name, args) => command(folder, ["cargo", "make", name, ...args]),
  });
}
