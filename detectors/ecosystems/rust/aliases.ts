// Cargo's aliases, and the sub-commands of the program that an `xtask` alias starts.
import { command } from "../../core/command.ts";
import type { Evidence } from "../../core/facts.ts";
import { firstOf } from "../../core/lists.ts";
import { child, dirname } from "../../core/paths.ts";
import type { Repo } from "../../core/repo.ts";
import type { Call, SeenCall } from "../../core/usage.ts";
import type { Doc } from "../../formats/document.ts";
import { flagValues, positionals } from "../../formats/flags.ts";
import { citeOffset } from "../../formats/source-code.ts";
import { plainBook, type Task, type TaskBook } from "../../tasks/book.ts";
import { callOf } from "../../tasks/calls.ts";
import type { Context } from "../ecosystem.ts";
import type { Crate } from "./crate.ts";
import { cargoConfigIn } from "./settings.ts";

/** Cargo ignores an alias that has the name of one of its own commands. */
const BUILT_IN = ["build", "check", "test", "run", "bench", "doc", "fetch", "fix", "install", "clean", "publish"];
const XTASK_ALIASES = ["xtask", "x", "dev"];
const XTASK_SOURCES = ["src/main.rs", "src/flags.rs", "src/cli.rs", "src/lib.rs"];
/** A variant of a clap enum, a `cmd` of xflags, or an arm that matches a word. */
const SUBCOMMAND =
  /^(?: {4}|\t)([A-Z][A-Za-z\d]{1,40})(?:,|\(| \{)|^[ \t]{1,16}(?:default )?cmd ([\w-]{1,40})|"([a-z][\w-]{1,40})"\)? (?:=>|\|)/gm;

/** Cargo splits an alias at white space, and no shell sees it. */
function wordsOfAlias(config: Doc, name: string): string[] {
  const text = config.string("alias", name);
  return text === null ? config.strings("alias", name) : text.trim().split(/\s+/);
}

function cargoCall(cwd: string, words: readonly string[], evidence: Evidence): SeenCall {
  return { ...callOf({ cwd, env: {}, argv: ["cargo", ...words] }), evidence, takesArgs: true };
}

function readAliases(config: Doc, folder: string): Map<string, Task> {
  const names = config.entries("alias").map(([name]) => name).filter((name) => !BUILT_IN.includes(name));
  return new Map(names.map((name) => {
    const [words, evidence] = [wordsOfAlias(config, name), config.cite("alias", name)];
    const isOpen = words.at(-1) === "--" || (XTASK_ALIASES.includes(name) && words[0] === "run");
    const obstacle = isOpen ? "it needs an argument" : null;
    return [name, { evidence, obstacle, steps: () => [cargoCall(folder, words, evidence)] }];
  }));
}

function folderOfProgram({ projects }: Context, folder: string, words: readonly string[]): string | null {
  const [manifest] = flagValues(words, "--manifest-path");
  if (manifest) return child(folder, dirname(manifest).replace(/^\.\//, ""));
  const names = flagValues(words, "-p", "--package", "--bin");
  return projects.find(({ ecosystem, unit }) => ecosystem === "rust" && names.includes(unit.name ?? ""))?.path ?? null;
}

function readSubcommands(repo: Repo, program: string, folder: string, words: readonly string[]): Map<string, Task> {
  return new Map(XTASK_SOURCES.flatMap((name) => {
    const file = child(program, name);
    const text = repo.text(file) ?? "";
    return [...text.matchAll(SUBCOMMAND)].map(({ 1: variant, 2: flag, 3: arm, index }): [string, Task] => {
      const task = flag ?? arm ?? variant.replace(/(?<=[a-z\d])(?=[A-Z])/g, "-").toLowerCase();
      const evidence = citeOffset(file, text, index);
      return [task, { evidence, steps: () => [cargoCall(folder, [...words, task], evidence)] }];
    });
  }));
}

/** What a sub-command does and needs is in Rust, so it is started only as CI or a guide is seen to start it. */
function xtaskBook(context: Context, folder: string, alias: string, words: readonly string[]): TaskBook {
  const isShown = (name: string): boolean => {
    const startsIt = ({ program, args }: Call): boolean =>
      program === "cargo" && positionals(args).join(" ") === `${alias} ${name}`;
    return context.usage.docCalls().some(startsIt) || context.usage.ciCalls().some(startsIt);
  };
  return plainBook({
    runner: "xtask",
    folder,
    calledAs: [["cargo", alias]],
    looksUpwards: true,
    read() {
      const program = folderOfProgram(context, folder, words);
      return program ? readSubcommands(context.repo, program, folder, words) : new Map();
    },
    start: (name, args) => isShown(name) ? command(folder, ["cargo", alias, name, ...args]) : null,
  });
}

export function booksOf(context: Context, { path }: Crate): TaskBook[] {
  const config = cargoConfigIn(context.repo, path);
  if (!config?.has("alias")) return [];
  const aliases = plainBook({
    runner: "Cargo",
    folder: path,
    calledAs: [["cargo"]],
    looksUpwards: true,
    read: () => readAliases(config, path),
    start: (name, args) => command(path, ["cargo", name, ...args]),
  });
  const xtask = firstOf(XTASK_ALIASES, (alias) => {
    const words = wordsOfAlias(config, alias);
    return words[0] === "run" ? xtaskBook(context, path, alias, words) : null;
  });
  return xtask ? [xtask, aliases] : [aliases];
}
