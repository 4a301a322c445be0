// Mix aliases. mix.exs is a program, so only those that are written as strings are read.
import { command } from "../../core/command.ts";
import { citeOffset } from "../../formats/source-code.ts";
import { plainBook, type Task, type TaskBook, withArgsAtEnd } from "../../tasks/book.ts";
import { callsIn } from "../../tasks/calls.ts";
import type { Mixfile } from "./mixfile.ts";

const LIST_START = /\baliases(?:\(\))?(?::|,? do:?)\s{0,200}\[/;
const ALIAS = /"?([\w.-]{1,80})"?:\s{1,40}(\[[^\]]{0,4000}\]|"[^"\n]{0,1000}"|&[\w./]{1,200})/y;
const STEP = /"((?:[^"\\\n]|\\.){1,1000})"|&[\w./]{1,200}/g;
const SEPARATOR = /[\s,]{0,400}/y;

function readAliases({ file, path, code }: Mixfile): Map<string, Task> {
  const tasks = new Map<string, Task>();
  const start = LIST_START.exec(code);
  for (let offset = start ? start.index + start[0].length : code.length;;) {
    SEPARATOR.lastIndex = offset;
    ALIAS.lastIndex = offset + (SEPARATOR.exec(code)?.[0].length ?? 0);
    const match = ALIAS.exec(code);
    if (!match) return tasks;
    offset = ALIAS.lastIndex;
    const evidence = citeOffset(file, code, match.index);
    // A function's name stands for what it does, which nobody knows.
    const lines = [...match[2].matchAll(STEP)].map(([, text = "run"]) =>
      text.startsWith("cmd ") ? text.slice("cmd ".length) : `mix ${text}`
    );
    tasks.set(match[1], { evidence, steps: () => withArgsAtEnd(callsIn(lines.join("\n"), path, () => evidence)) });
  }
}

export function aliasBook(mixfile: Mixfile): TaskBook {
  return plainBook({
    runner: "Mix",
    folder: mixfile.path,
    calledAs: [["mix"]],
    read: () => readAliases(mixfile),
    start: (name, args) => command(mixfile.path, ["mix", name, ...args]),
  });
}
