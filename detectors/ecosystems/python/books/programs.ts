// A project's own Python programs for its checks, as tasks: `scripts/lint.py`, `tools/run_mypy.py`.
import { type Kind, KINDS } from "../../../commands/kinds.ts";
import { namesIn } from "../../../commands/task-names.ts";
import type { Command } from "../../../core/command.ts";
import { once } from "../../../core/memo.ts";
import { child, join, relative } from "../../../core/paths.ts";
import type { Task, TaskBook } from "../../../tasks/book.ts";
import { callsIn, programAsWritten } from "../../../tasks/calls.ts";
import type { Context } from "../../ecosystem.ts";

const FOLDERS = ["scripts", "tools", "bin"];
const TASK_NAMES: readonly (readonly [Kind, RegExp])[] = [
  ["lint", /^(?:run[-_])?lint\.py$/],
  ["format", /^(?:run[-_])?(?:format|fmt)\.py$/],
  ["typecheck", /^(?:run[-_](?:mypy|pyright)|type[-_]?check|check[-_]types)\.py$/],
];

/** Nothing shows what such a program does, so it counts only where a guide or CI runs it as it stands. */
export function programBook({ repo, usage }: Context, folder: string, start: (path: string) => Command): TaskBook {
  // A Make target or the like is the front door to the program.
  const hasTarget = (kind: Kind): boolean =>
    usage.sharedBooksIn(folder).some((book) => !book.needsBackingOf && namesIn(book, KINDS[kind].taskNames).length > 0);
  const tasks = once(() => {
    const byName = new Map<string, Task>();
    for (const home of FOLDERS.map((name) => child(folder, name))) {
      for (const [name, pattern] of TASK_NAMES) {
        const fileName = repo.namesIn(home).find((other) => pattern.test(other));
        if (!fileName || byName.has(name) || hasTarget(name)) continue;
        const evidence = { file: child(home, fileName) };
        const line = `python ${relative(folder, evidence.file)}`;
        byName.set(name, { evidence, steps: () => callsIn(line, folder, () => evidence) });
      }
    }
    return byName;
  });
  const book: TaskBook = {
    runner: "Python program",
    folder,
    needsBackingOf: ["guide", "ci"],
    names: () => tasks().keys(),
    task: (name) => tasks().get(name) ?? null,
    start(name, args) {
      const task = args.length === 0 ? tasks().get(name) : null;
      return task ? start(relative(folder, task.evidence.file)) : null;
    },
    stepsBehind(call) {
      if (call.cwd !== folder || call.args.length > 0 || !call.program.endsWith(".py")) return null;
      const file = join(folder, programAsWritten(call));
      const [name] = [...tasks()].find(([, { evidence }]) => evidence.file === file) ?? [];
      return name ? [{ book, name }] : null;
    },
  };
  return book;
}
