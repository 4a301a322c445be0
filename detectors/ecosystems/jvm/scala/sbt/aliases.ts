// `addCommandAlias`. An alias that is put together by code runs something unknown.
import { command, quote } from "../../../../core/command.ts";
import type { Evidence } from "../../../../core/facts.ts";
import { once } from "../../../../core/memo.ts";
import type { Call } from "../../../../core/usage.ts";
import type { Task, TaskBook, TaskStep } from "../../../../tasks/book.ts";
import { callsIn } from "../../../../tasks/calls.ts";
import { findAll, type Script } from "../scripts.ts";

const ALIAS =
  /\baddCommandAlias\(\s{0,80}"([\w:-]{1,80})"\s{0,80},\s{0,80}(?:"([^"\n]{1,1000})"\s{0,80},?\s{0,80}\))?/g;

function commandsIn(line: string): string[] {
  return line.split(";").map((part) => part.trim()).filter((part) => part !== "");
}

export function aliasBook(folder: string, scripts: readonly Script[], start: () => readonly string[]): TaskBook {
  const stepsOf = (commands: readonly string[], evidence: Evidence): TaskStep[] =>
    commands.flatMap((name): TaskStep[] =>
      tasks().has(name) ? [{ book, name }] : callsIn(`sbt ${quote(name)}`, folder, () => evidence)
    );
  const tasks = once(() =>
    new Map(
      findAll(scripts, ALIAS).map(({ match: [, name, line = "unknown"], evidence }): [string, Task] => [
        name,
        { evidence, steps: () => stepsOf(commandsIn(line), evidence) },
      ]),
    )
  );
  const book: TaskBook = {
    runner: "sbt",
    folder,
    names: () => tasks().keys(),
    task: (name) => tasks().get(name) ?? null,
    start: (name, args) => args.length > 0 ? null : command(folder, [...start(), name]),
    stepsBehind({ program, args, cwd }: Call) {
      if (!/^sbtn?$/.test(program) || cwd !== folder) return null;
      const commands = args.filter((word) => !word.startsWith("-")).flatMap(commandsIn);
      const alias = commands.map((name) => tasks().get(name)).find((task) => task);
      return alias ? stepsOf(commands, alias.evidence) : null;
    },
  };
  return book;
}
