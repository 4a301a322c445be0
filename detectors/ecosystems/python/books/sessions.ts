// The sessions of tox and nox, each of which builds an environment of its own.
import type { Evidence } from "../../../core/facts.ts";
import { LIMITS } from "../../../core/limits.ts";
import type { Repo } from "../../../core/repo.ts";
import { endOfOwnArgs, flagValues } from "../../../formats/flags.ts";
import { type Task, type TaskBook, withArgsMarked } from "../../../tasks/book.ts";
import { callsIn } from "../../../tasks/calls.ts";
import { readRequirementLines } from "../requirement-files.ts";
import type { RequirementSet } from "../requirements.ts";

type SessionTool = "tox" | "nox";

export interface Line {
  readonly text: string;
  readonly evidence: Evidence;
}

export interface Installed {
  readonly set: RequirementSet;
  /** The requirements files that the set includes. */
  readonly files: readonly string[];
}

export interface Session {
  readonly tool: SessionTool;
  /** As a task. tox's base environment is `test`. */
  readonly name: string;
  /** The command that starts it. */
  readonly argv: readonly string[];
  readonly evidence: Evidence;
  installs(): Installed;
  /** Shell lines, with the variables it sets in front. */
  readonly commands: readonly Line[];
  /** A file after `--` replaces the tests that it names, rather than being ignored or added to them. */
  readonly narrows: boolean;
  /** What it installs depends on factors such as `django42`, so its plain environment is incomplete. */
  readonly hasFactors: boolean;
  /** Whether tox would run it under a name such as `py313-django52`. */
  hasLeg?(name: string): boolean;
}

export const NAMES_TESTS = /[ /](?:tests?|testing)(?:[ /]|$)/;
const TEST_SESSION = /^(?:tests?|unit(?:[_-]?tests?)?|pytest)$/;
const NAMING_FLAGS = { tox: ["-e"], nox: ["-s", "-e", "--session", "--sessions"] };

/** The first of a file's sessions or tasks. Each inherits settings and is vetted, so there is a limit. */
export function withinLimit<T>(repo: Repo, file: string, items: readonly T[]): readonly T[] {
  if (items.length <= LIMITS.sessions) return items;
  repo.note(`sessions and tasks past the limit of ${LIMITS.sessions} were not read`, { file });
  return items.slice(0, LIMITS.sessions);
}

export function testSessionAmong(sessions: readonly Session[]): Session | null {
  return sessions.find(({ name }) => TEST_SESSION.test(name)) ?? null;
}

/** What a session installs: these requirement lines, and the sets with these keys. */
export function installedBy(
  repo: Repo,
  lines: readonly Line[],
  keys: readonly string[],
  evidence: Evidence,
): Installed {
  const { requirements, includes, files } = readRequirementLines(repo, lines, "dev");
  return { set: { kind: "session", name: "", requirements, includes: [...includes, ...keys], evidence }, files };
}

/** `start` gets a session and the arguments for its commands. */
export function sessionBook(
  tool: SessionTool,
  sessions: readonly Session[],
  folder: string,
  start: (session: Session, args: readonly string[]) => ReturnType<TaskBook["start"]>,
): TaskBook {
  const tasks = new Map(sessions.map((session): [string, Task & { session: Session }] => [session.name, {
    session,
    evidence: session.evidence,
    steps: () =>
      session.commands.flatMap(({ text, evidence }) => withArgsMarked(callsIn(text, folder, () => evidence))),
  }]));
  const book: TaskBook = {
    runner: tool,
    folder,
    names: () => tasks.keys(),
    task: (name) => tasks.get(name) ?? null,
    start(name, args) {
      const task = tasks.get(name);
      return task ? start(task.session, args) : null;
    },
    stepsBehind({ program, args, cwd }) {
      if (program !== tool || cwd !== folder) return null;
      const end = endOfOwnArgs(args);
      const named = flagValues(args.slice(0, end), ...NAMING_FLAGS[tool]).flatMap((list) => list.split(","));
      // `py312`, `tests-3.12` and a name from CI's matrix are all legs of the test session.
      const usual = testSessionAmong(sessions)?.name ?? "";
      return (named.length > 0 ? named : [usual]).map((name) => (
        { book, name: tasks.has(name) ? name : usual, args: args.slice(end + 1), takesArgs: true }
      ));
    },
  };
  return book;
}
