// Picks out, from a shell line alone, the calls that could be a mistake. Most lines have none, and cost no scan.
import { type Manager, MANAGERS } from "../catalog/managers.ts";
import { words } from "../core/lists.ts";
import { join } from "../core/paths.ts";
import type { Call } from "../core/usage.ts";
import { flagValues, hasFlag, positionals } from "../formats/flags.ts";
import { parseShell } from "../formats/shell.ts";
import { toCall } from "../usage/calls.ts";

export interface Concern {
  readonly call: Call;
  /** The absolute folder that it acts on. */
  readonly folder: string;
  /** The manager, when the call installs dependencies; otherwise it may run tests. */
  readonly installsWith: Manager | null;
}

const FOLDER_FLAGS = words("--prefix --cwd -C --dir --directory --project");
const VALUED_FLAGS = [...FOLDER_FLAGS, ...words("--filter -F --workspace --registry --cache --loglevel")];
/** With these, an install leaves the project's dependencies alone, or is meant for something else. */
const NOT_THE_PROJECTS = words(
  "--global --location --dry-run --no-save --help -h --version -v --script --ignore-workspace",
);
const TEST_PROGRAMS = /^(?:jest|vitest|mocha|ava|karma|ng|react-scripts|craco|react-app-rewired|vue-cli-service)$/;
const SCRIPT_RUNNERS = /^(?:npm|pnpm|yarn|bun|deno|node)$/;
const TEST_WORD = /test|spec|unit|jest|mocha|karma|tdd|^(?:t|ava|watch)$/;
const TESTS_SOMETHING = /^(?:test|\[\[?|which|type|hash|grep)$/;
/** After these, the files on disk no longer say what a later command of the line will find. */
const CHANGES_PROJECT = words("init create clone checkout switch pull merge rebase stash rm mv cp import");

function installerOf({ program, args }: Call): Manager | null {
  const manager = MANAGERS.find(({ programs, installs }) => installs && programs === program);
  const [verb = program === "yarn" ? "install" : ""] = positionals(args, VALUED_FLAGS);
  return manager && words(manager.installs ?? "").includes(verb) ? manager : null;
}

function leavesProjectAlone({ args, env }: Call): boolean {
  const isGlobal = args.some((word) => /^-[a-zA-Z]*g/.test(word)) ||
    Object.keys(env).some((name) => /^npm_config_(?:global|location|prefix)$/i.test(name));
  return isGlobal || hasFlag(args, ...NOT_THE_PROJECTS);
}

function mayRunTests({ program, args }: Call): boolean {
  return TEST_PROGRAMS.test(program) ||
    (SCRIPT_RUNNERS.test(program) && args.slice(0, 5).some((word) => TEST_WORD.test(word)));
}

/** `cwd` is the absolute folder in which the line starts. */
export function concernsIn(line: string, cwd: string, { inBackground = false } = {}): Concern[] {
  const concerns: Concern[] = [];
  let isFallback = false;
  for (const call of parseShell(line, cwd).map(toCall)) {
    const changesProject = /^(?:git|rm|mv|cp)$|^(?:npm|pnpm|yarn|bun|uv|poetry|pdm)$/.test(call.program) &&
      [call.program, call.args[0]].some((word) => CHANGES_PROJECT.includes(word));
    const clearsInstalled = call.program === "rm" &&
      positionals(call.args).every((path) => /(?:node_modules|\.venv)\/?$/.test(path));
    const isCondition = TESTS_SOMETHING.test(call.program) && call.joint !== ";";
    if ((changesProject && !clearsInstalled) || isCondition || call.isUncertain) break;
    const installsWith = installerOf(call);
    const isKnown = call.cwd !== null && !isFallback && !call.argv.some((word) => call.dynamic.includes(word));
    const isOfInterest = installsWith
      ? !leavesProjectAlone(call)
      : !inBackground && call.joint !== "&" && mayRunTests(call);
    if (isKnown && isOfInterest) {
      const named = TEST_PROGRAMS.test(call.program) ? [] : flagValues(call.args, ...FOLDER_FLAGS);
      concerns.push({ call, folder: join(call.cwd, ...named), installsWith });
    }
    isFallback = call.joint === "||";
  }
  return concerns;
}
