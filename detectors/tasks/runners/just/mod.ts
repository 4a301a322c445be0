import { command } from "../../../core/command.ts";
import { once } from "../../../core/memo.ts";
import { isWithin } from "../../../core/paths.ts";
import type { Repo } from "../../../core/repo.ts";
import { flagValues } from "../../../formats/flags.ts";
import type { Task, TaskBook, TaskCall } from "../../book.ts";
import { NEEDS_ARGUMENT, pathInRepo, starterOf } from "../../recipe.ts";
import { readJustfile, type Recipe } from "./justfile.ts";
import { type Module, parametersOf, stepsOfRecipe } from "./recipes.ts";

interface Entry {
  readonly task: Task;
  readonly isPrivate: boolean;
  /** How many words of a command line it takes. */
  arity(): number;
}

const VALUE_COUNTS = new Map([
  ["--set", 2],
  ...["-d", "--working-directory", "-f", "--justfile", "--color", "--shell", "--dotenv-path", "-E"].map((
    flag,
  ): [string, number] => [flag, 1]),
]);
const ONLY_INFORMS = [
  "-l",
  "--list",
  "--summary",
  "-n",
  "--dry-run",
  "--evaluate",
  "-s",
  "--show",
  "--version",
  "--help",
];

function toEntry(module: Module, name: string, recipe: Recipe): Entry {
  const parameters = once(() => parametersOf(module, recipe));
  return {
    isPrivate: name.startsWith("_") || recipe.attributes.some((attribute) => attribute.name === "private"),
    arity: () => parameters().some(({ isVariadic }) => isVariadic) ? Infinity : parameters().length,
    task: {
      evidence: recipe.evidence,
      get obstacle(): string | null {
        return parameters().some(({ fallback }) => fallback === null) ? NEEDS_ARGUMENT : null;
      },
      steps: () => stepsOfRecipe(module, recipe, []),
      stepsWith: ({ args = [] }) => stepsOfRecipe(module, recipe, args),
    },
  };
}

/** A module's own name stands for its default recipe, so the top's is under "". */
function readEntries(repo: Repo, book: TaskBook, file: string): Map<string, Entry> {
  const entries = new Map<string, Entry>();
  const aliases: [string, string][] = [];
  const prefixes = new Map([[file, ""]]);
  for (const [path, prefix] of prefixes) {
    const justfile = readJustfile(repo, path);
    const module = { book, justfile, prefix };
    const recipes = [...justfile.recipes];
    for (const [name, recipe] of recipes) entries.set(prefix + name, toEntry(module, name, recipe));
    const usual = recipes.find(([, { attributes }]) => attributes.some(({ name }) => name === "default")) ?? recipes[0];
    if (usual) aliases.push([prefix.slice(0, -2), prefix + usual[0]]);
    for (const [alias, name] of justfile.aliases) aliases.push([prefix + alias, prefix + name]);
    for (const [name, inner] of justfile.modules) if (!prefixes.has(inner)) prefixes.set(inner, `${prefix}${name}::`);
  }
  for (const [alias, name] of aliases) {
    const entry = entries.get(name);
    if (entry) entries.set(alias, entry);
  }
  return entries;
}

/** The words after just's own flags and variables; null if it is asked to run nothing. */
function operandsIn(args: readonly string[]): string[] | null {
  let index = 0;
  while (index < args.length && /^-|^[\w-]+=/.test(args[index])) {
    if (ONLY_INFORMS.includes(args[index])) return null;
    index += 1 + (VALUE_COUNTS.get(args[index]) ?? 0);
  }
  return args.slice(index);
}

export function readBook(repo: Repo, folder: string, file: string): TaskBook {
  const entries = once(() => readEntries(repo, book, file));

  function callsNamedBy(words: string[]): TaskCall[] {
    const calls: TaskCall[] = [];
    while (words.length > 0) {
      let name = words.shift() as string;
      while (entries().has(`${name}::${words[0]}`)) name += `::${words.shift()}`;
      calls.push({
        book,
        name,
        args: words.splice(0, entries().get(name)?.arity() ?? Infinity),
        takesArgs: words.length === 0,
      });
    }
    return calls;
  }

  const book: TaskBook = {
    runner: "just",
    folder,
    names: () => [...entries()].filter(([name, { isPrivate }]) => name !== "" && !isPrivate).map(([name]) => name),
    task: (name) => entries().get(name)?.task ?? null,
    start: (name, args) =>
      args.length > (entries().get(name)?.arity() ?? 0)
        ? null
        : command(folder, [starterOf(repo, folder, "just"), name, ...args]),
    stepsBehind({ program, args, cwd }) {
      if (program !== "just" || cwd === null || !isWithin(folder, cwd)) return null;
      const operands = operandsIn(args);
      if (!operands) return [];
      const [named] = flagValues(args.slice(0, args.length - operands.length), "-f", "--justfile");
      if (named !== undefined && pathInRepo(cwd, named) !== file) return null;
      if (operands.length > 0) return callsNamedBy(operands);
      const usual = entries().get("");
      return [...entries()].filter(([, entry]) => entry === usual).slice(0, 1).map(([name]) => ({ book, name }));
    },
  };
  return book;
}
