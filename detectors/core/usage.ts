// How a repository's own people and machines run things: CI jobs, tasks, commands in its docs.
import type { Evidence, Fact } from "./facts.ts";

/** One simple command out of a shell line. */
export interface Invocation {
  /** The folder it runs in, after every `cd`; null when that cannot be known. */
  readonly cwd: string | null;
  readonly env: Readonly<Record<string, string>>;
  readonly argv: readonly string[];
  /** Words, and values of variables, that hold `$VAR` or a substitution: their value is unknown. */
  readonly dynamic: readonly string[];
  /** Words that the shell expands as file patterns. */
  readonly globs: readonly string[];
  /** The operator after it (`&&`, `||`, `;`, `|`, `&`), or "" at the end. */
  readonly joint: string;
  /** A condition, a function or a shell variable comes before it, so whether and how it runs is not certain. */
  readonly isUncertain?: boolean;
  /** An earlier command of the text is redirected into a file. */
  readonly followsWrite?: boolean;
  /** Lines before it in the parsed text. */
  readonly lineOffset: number;
}

/** An invocation with its launchers (`npx`, `uv run`, `bundle exec`, `python -m`) peeled off. */
export interface Call extends Invocation {
  /** The real program's bare name: `pytest` for `uv run .venv/bin/pytest`. */
  readonly program: string;
  readonly args: readonly string[];
  /** Each launcher's own words, outermost first. */
  readonly launchers: readonly (readonly string[])[];
}

/** A call found in a file of the repository. */
export interface SeenCall extends Call {
  readonly evidence: Evidence;
  /** Arguments given to the task or script that holds it reach it. */
  readonly takesArgs?: boolean;
  /** Variables that CI or a task runner sets around it, of which few are meant for it. */
  readonly ambientEnv?: Readonly<Record<string, string>>;
  /** A hook runner installs it and hands it files, so it cannot be called as it is written. */
  readonly isIsolated?: boolean;
  /** It is no program but the task runner stopping or waiting. This says why, as "it …". */
  readonly halts?: string;
}

export interface CiJob {
  readonly name: string;
  readonly evidence: Evidence;
  /** Service containers by image name, without registry or tag: `postgres`, `redis`. */
  readonly services: readonly string[];
  /** Ready-made steps, as `owner/name` in lower case. */
  readonly actions: readonly Fact<string>[];
  readonly calls: readonly SeenCall[];
}
