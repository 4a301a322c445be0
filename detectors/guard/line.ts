// Finds the calls of a shell line that will certainly run, and on the project as it is now. Only those can be judged.
// It knows no ecosystem, so that a line of everyday commands is answered without loading any.
import { LIMITS } from "../core/limits.ts";
import type { Call, Invocation } from "../core/usage.ts";
import { groupArgs, positionals } from "../formats/flags.ts";
import { tokenize } from "../formats/shell-tokens.ts";
import { parseShell, SHELLS } from "../formats/shell.ts";
import { launcherOf, toCall } from "../tasks/calls.ts";

export interface LineCall extends Call {
  /** Absolute after an absolute `cd`, and otherwise relative to where the line starts. */
  readonly cwd: string;
  /** It runs in the background or under `timeout`, so it would not hold the agent up if it never ended. */
  readonly mayLinger: boolean;
}

const MOST_WRAPPERS = 4;

// deno-fmt-ignore
const ONLY_READS = [
  "ls", "pwd", "echo", "printf", "cat", "head", "tail", "wc", "true", "date", "sleep", "whoami", "uname", "set", "clear",
  "mkdir", "du", "df", "stat", "jq",
];
/** They only read too, but what follows `&&` depends on their answer. */
const CONDITIONS = ["test", "[", "[[", "which", "type", "hash", "grep", "rg"];
const GIT_READS = [
  "status",
  "log",
  "diff",
  "show",
  "branch",
  "fetch",
  "add",
  "remote",
  "rev-parse",
  "ls-files",
  "blame",
];
/** Folders that an install makes again. */
const INSTALLED_FOLDER = /(?:^|\/)(?:node_modules|\.venv)\/?$/;
/** They belong to no project's toolchain, so there is nothing to judge in them. */
// deno-fmt-ignore
const EVERYDAY_PROGRAMS = [
  "git", "gh", "rm", "mv", "cp", "ln", "touch", "chmod", "find", "fd", "sed", "awk", "sort", "cut", "tr", "tee", "xargs",
  "diff", "patch", "tree", "nl", "curl", "wget", "tar", "unzip", "ps", "kill", "lsof", "ssh", "docker", "kubectl",
];

function leavesProjectAlone({ program, args, launchers, joint }: Call): boolean {
  if (launchers.length > 0) return false;
  if (CONDITIONS.includes(program)) return joint !== "&&";
  if (program === "git") return GIT_READS.includes(positionals(args, ["-C", "-c"])[0]);
  if (program === "rm") return positionals(args).every((path) => INSTALLED_FOLDER.test(path));
  return ONLY_READS.includes(program) || (args.length === 1 && args[0] === "--version");
}

/** Whether the text alone says which program starts, where, and with what. */
function isPlain({ argv, dynamic, launchers }: Call): boolean {
  const changesPlace = (words: readonly string[]): boolean =>
    launcherOf(words)?.entersContainer === true || (words[0] === "env" && words.some((word) => word.startsWith("-")));
  return !argv.some((word) => dynamic.includes(word)) && !launchers.some(changesPlace);
}

/** A substitution runs commands of its own, which are not looked into. */
function substitutes({ dynamic }: Invocation): boolean {
  return dynamic.some((word) => word.includes("$(") || word.includes("`"));
}

/** The commands of a text up to the first that may not run, or that follows a write. `isWhole` if that is all of them. */
function certainPart(
  text: string,
  cwd: string,
): { invocations: Invocation[]; isWhole: boolean; hasBackground: boolean } {
  let writes = false;
  const operators = [...tokenize(text, () => writes = true)].filter((token) => typeof token === "string");
  const all = parseShell(text, cwd);
  const fallbacks = operators.filter((operator) => operator === "||").length;
  // With `||` on the line, whatever comes first may be a condition for the rest.
  const reach = fallbacks === 0 ? all.length : Number(fallbacks === all.filter(({ joint }) => joint === "||").length);
  const end = all.findIndex((one, index) => index >= reach || one.isUncertain || one.followsWrite || substitutes(one));
  return {
    invocations: end < 0 ? all : all.slice(0, end),
    isWhole: end < 0 && !writes,
    hasBackground: operators.includes("&"),
  };
}

/** What `timeout` starts; null for any other call. */
function underTimeout({ program, args }: Call): readonly string[] | null {
  if (program !== "timeout") return null;
  const groups = groupArgs(args, (flag) => ["-k", "-s", "--kill-after", "--signal"].includes(flag));
  const duration = groups.findIndex(([word]) => !word.startsWith("-"));
  return duration < 0 || duration === groups.length - 1 ? null : groups.slice(duration + 1).flat();
}

/** The text that `bash -c` runs; null for any other call. */
function shellTextOf({ program, args }: Call): string | null {
  const [flags, text] = [args.slice(0, -1), args[args.length - 1]];
  const takesText = flags.every((flag) => /^-[elc]+$/.test(flag)) && flags.some((flag) => flag.includes("c"));
  return SHELLS.includes(program) && takesText ? text : null;
}

/** Yields the calls to judge, and returns whether what comes after this command can still be judged. */
function* callsBehind(invocation: Invocation, mayLinger: boolean, depth: number): Generator<LineCall, boolean> {
  const call = toCall(invocation);
  if (leavesProjectAlone(call)) return true;
  const { cwd, env, dynamic } = call;
  if (cwd === null || depth > MOST_WRAPPERS || !isPlain(call) || EVERYDAY_PROGRAMS.includes(call.program)) return false;
  const [argv, text] = [underTimeout(call), shellTextOf(call)];
  if (argv) return yield* callsBehind({ ...invocation, cwd, env, argv }, true, depth + 1);
  if (text !== null) return yield* callsInText(text, { cwd, env, dynamic }, mayLinger, depth + 1);
  yield { ...call, cwd, mayLinger };
  return true;
}

function* callsInText(
  text: string,
  outer: Pick<LineCall, "cwd" | "env" | "dynamic">,
  mayLinger: boolean,
  depth: number,
): Generator<LineCall, boolean> {
  const { invocations, isWhole, hasBackground } = certainPart(text, outer.cwd);
  for (const one of invocations) {
    const inherited = { ...one, env: { ...outer.env, ...one.env }, dynamic: [...outer.dynamic, ...one.dynamic] };
    if (!(yield* callsBehind(inherited, mayLinger || hasBackground, depth))) return false;
  }
  return isWhole;
}

/** A look that spares most lines the parser. It errs only towards parsing, as over a `;` in quotes. */
function hasOnlyEverydayCommands(line: string): boolean {
  return line.split(/[;&|\n]/).every((part) => {
    const [program] = part.trim().split(" ", 1);
    return ["", "cd"].includes(program) ||
      [ONLY_READS, CONDITIONS, EVERYDAY_PROGRAMS].some((list) => list.includes(program));
  });
}

/** The calls of a project's own tools, in order. Each counts only if those before it leave the project as it is. */
export function toolCallsIn(line: string, inBackground = false): LineCall[] {
  if (line.length > LIMITS.guardedLine || hasOnlyEverydayCommands(line)) return [];
  return [...callsInText(line, { cwd: ".", env: {}, dynamic: [] }, inBackground, 0)];
}
