// Asks git what has changed, with everything that it would run on the repository's behalf turned off.
import { relative } from "../../../detectors/core/paths.ts";
import { EXIT, Failure } from "../exit.ts";
import { mightPrompt, probe } from "../probe.ts";

const PATIENCE = { seconds: 30, characters: Infinity };

/** A partial clone would fetch what it lacks, through programs that its configuration names. */
const ENVIRONMENT = { GIT_NO_LAZY_FETCH: "1", GIT_ALLOW_PROTOCOL: "", LC_ALL: "C", STACKPRINT_EMPTY: "" };
/** Without optional locks the index is not rewritten, which would start a hook. */
const RUN_NOTHING = ["--no-optional-locks", "-c", "core.fsmonitor="];
/** To look inside a submodule, git would apply that repository's filters. */
const LIST_PLAINLY = ["-z", "--no-renames", "--ignore-submodules=dirty"];

interface Answer {
  readonly stdout: string;
  /** git's own first line, if it failed. */
  readonly failure: string | null;
}

async function askGit(...args: string[]): Promise<Answer> {
  const result = mightPrompt("git") ? null : await probe("git", [...RUN_NOTHING, ...args], ENVIRONMENT, PATIENCE);
  switch (result?.outcome) {
    case "exited": {
      const failure = result.code === 0 ? null : result.stderr.split("\n")[0].replace(/^fatal: /, "");
      return { stdout: result.stdout, failure };
    }
    case "not-installed":
      throw new Failure(EXIT.usage, "--changed needs git, which is not on PATH");
    case "not-started":
      throw new Failure(EXIT.internal, `git could not be started: ${result.cause}`);
    case "timed-out":
      throw new Failure(EXIT.badInput, `git did not answer within ${PATIENCE.seconds} seconds`);
    default:
      throw new Failure(EXIT.noPermission, "a permission is missing: add --allow-run=git");
  }
}

async function listFromGit(...args: string[]): Promise<string[]> {
  const { stdout, failure } = await askGit(...args);
  if (failure !== null) throw new Failure(EXIT.badInput, `git could not list the changes: ${failure}`);
  return stdout.split("\0").filter(Boolean);
}

/** Git has no switch for filters, so each configured one is emptied by name. */
async function withoutFilters(): Promise<string[]> {
  const keys = await listFromGit("config", "--list", "--name-only", "-z");
  // `-c` would end a name at its first "="; `--config-env` needs a newer git.
  return keys.filter((key) => key.startsWith("filter.")).flatMap((key) =>
    key.includes("=") ? [`--config-env=${key}=STACKPRINT_EMPTY`] : ["-c", `${key}=`]
  );
}

async function committedSince(base: string): Promise<string[]> {
  const commit = base.startsWith("-") ? null : await askGit("rev-parse", "--verify", "--quiet", `${base}^{commit}`);
  if (commit?.failure !== null) throw new Failure(EXIT.usage, `--base ${base}: git knows no such commit or branch`);
  const fork = await askGit("merge-base", commit.stdout.trim(), "HEAD");
  if (fork.failure !== null) {
    throw new Failure(EXIT.usage, `--base ${base}: it shares no history with HEAD (a shallow clone may need more)`);
  }
  return await listFromGit("diff-tree", "-r", "--name-only", ...LIST_PLAINLY, fork.stdout.trim(), "HEAD");
}

/** Staged, unstaged and untracked files, relative to the current folder. A rename gives both names. */
export async function changedFiles(base: string | undefined): Promise<string[]> {
  const { stdout, failure } = await askGit("rev-parse", "--is-inside-work-tree", "--show-prefix");
  if (!stdout.startsWith("true\n")) {
    throw new Failure(EXIT.usage, `--changed needs a git work tree${failure ? `: ${failure}` : ""}`);
  }
  const here = stdout.slice("true\n".length, -1) || ".";
  const committed = base === undefined ? [] : await committedSince(base);
  const status = await listFromGit(
    ...await withoutFilters(),
    ...["status", "--porcelain", "--untracked-files=all", ...LIST_PLAINLY],
  );
  return [...committed, ...status.map((entry) => entry.slice("XY ".length))].map((path) => relative(here, path));
}
