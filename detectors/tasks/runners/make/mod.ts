import { command } from "../../../core/command.ts";
import { place } from "../../../core/facts.ts";
import { unique } from "../../../core/lists.ts";
import { once, oncePerKey } from "../../../core/memo.ts";
import { relative } from "../../../core/paths.ts";
import type { Repo } from "../../../core/repo.ts";
import { flagValues, hasFlag, positionals } from "../../../formats/flags.ts";
import { assignmentsAmong, type Task, type TaskBook, type TaskCall } from "../../book.ts";
import { isKnown, pathInRepo, type Variables } from "../../recipe.ts";
import { Makefile } from "./makefile.ts";
import { impliedTargets, looksLikeFile, mayBeUpToDate, rulesFor, stepsOfTarget, STOPS } from "./targets.ts";

const FILE_FLAGS = ["-f", "--file", "--makefile"];
const VALUED = [...FILE_FLAGS, "-C", "--directory", "-I", "-o", "-W"];
const ONLY_INFORMS = ["-n", "--dry-run", "--just-print", "-q", "--question", "-v", "--version", "-h", "--help"];
/** Variables on a command line can turn conditionals, so the file is read again with them, but only so many times. */
const MOST_READINGS = 6;

function bookOf(repo: Repo, folder: string, file: string, flags: readonly string[]): TaskBook {
  const plain = once(() => new Makefile(repo, folder, file));
  const readings = new Map<string, Makefile>();
  function readWith(given: Variables): Makefile {
    const key = JSON.stringify(given);
    if (key !== "{}" && !readings.has(key) && readings.size < MOST_READINGS) {
      readings.set(key, new Makefile(repo, folder, file, given));
    }
    return readings.get(key) ?? plain();
  }

  function toTask(name: string): Task | null {
    const makefile = plain();
    const [rule] = rulesFor(makefile, name);
    if (!rule) return null;
    const stepsWith = ({ variables = {}, inherited = {} }: Partial<TaskCall>) =>
      stepsOfTarget(readWith(variables), book, name, inherited, variables);
    const isShadowed = rule.recipe.length > 0 && mayBeUpToDate(makefile, name);
    const shadowed = isShadowed ? "it is not .PHONY, and a file or folder has its name, so make runs nothing" : null;
    return {
      evidence: rule.evidence,
      obstacle: makefile.stopsAt ? `${STOPS}, at ${place(makefile.stopsAt)}` : shadowed,
      steps: () => stepsWith({}),
      stepsWith,
    };
  }

  const otherFile = oncePerKey((path: string) => bookOf(repo, folder, path, ["-f", relative(folder, path)]));
  const book: TaskBook = {
    runner: "Make",
    folder,
    /** The default goal comes first. */
    names() {
      const makefile = plain();
      const isTask = (name: string): boolean =>
        !name.startsWith(".") && isKnown(name) && !(name.includes("/") && looksLikeFile(makefile, name));
      const { defaultGoal } = makefile;
      return unique([
        ...defaultGoal && book.task(defaultGoal) ? [defaultGoal] : [],
        ...[...makefile.rules.keys(), ...impliedTargets(makefile)].filter(isTask),
      ]);
    },
    task: oncePerKey(toTask),
    start: (name, args) => args.length === 0 && !/^\/|\$/.test(name) ? command(folder, ["make", ...flags, name]) : null,
    stepsBehind({ program, args, cwd }) {
      if (!["make", "gmake"].includes(program) || cwd !== folder) return null;
      if (hasFlag(args, ...ONLY_INFORMS)) return [];
      const [named] = flagValues(args, ...FILE_FLAGS);
      const path = named === undefined ? file : pathInRepo(folder, named);
      if (path === null || !repo.has(path)) return null;
      const called = path === file ? book : otherFile(path);
      // The count after `-j` is optional.
      const operands = positionals(args, VALUED).filter((word) => !/^\d+$/.test(word) && !word.startsWith("$"));
      const goals = operands.filter((word) => !word.includes("="));
      const isOpen = goals.length === 0 &&
        args.some((word, index) => word.startsWith("$") && !args[index - 1]?.startsWith("-"));
      const names = goals.length > 0 || isOpen ? goals : [...called.names()].slice(0, 1);
      return names.length > 0
        ? names.map((name) => ({ book: called, name, variables: assignmentsAmong(operands) }))
        : null;
    },
  };
  return book;
}

export function readBook(repo: Repo, folder: string, file: string): TaskBook {
  return bookOf(repo, folder, file, []);
}
