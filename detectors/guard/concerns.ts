// Picks out, from a shell line alone, the calls that could be a mistake. Most lines have none, and cost no scan.
import { words } from "../core/lists.ts";
import type { EcosystemId } from "../core/manifest.ts";
import { join } from "../core/paths.ts";
import type { Call } from "../core/usage.ts";
import { type Manager, MANAGERS } from "../ecosystems/all.ts";
import { flagValues, hasFlag, positionals } from "../formats/flags.ts";
import { tokenize } from "../formats/shell-tokens.ts";
import { parseShell } from "../formats/shell.ts";
import { toCall } from "../tasks/calls.ts";

export interface Concern {
  readonly call: Call;
  /** The absolute folder that it acts on. */
  readonly folder: string;
  readonly ecosystem: EcosystemId;
  /** The manager, when the call installs dependencies; otherwise it may run tests. */
  readonly installsWith: Manager | null;
}

const FOLDER_FLAGS = words("--prefix --cwd -C --dir --directory --project");
const VALUED_FLAGS = [...FOLDER_FLAGS, ...words("--filter -F --workspace --registry --cache --loglevel")];
/** With these, an install leaves the project's dependencies alone, or is meant for something else. */
const NOT_THE_PROJECTS = words(
  "--global --location --dry-run --no-save --help -h --version -v --script --ignore-workspace -P -p",
);
const TEST_PROGRAMS = /^(?:jest|vitest|mocha|ava|karma|ng|react-scripts|craco|react-app-rewired|vue-cli-service)$/;
const SCRIPT_RUNNERS = /^(?:npm|pnpm|yarn|bun|deno|node)$/;
const TEST_WORD = /test|spec|unit|jest|mocha|karma|tdd|^(?:t|ava|watch)$/;
const TESTS_SOMETHING = /^(?:test|\[\[?|which|type|hash|grep)$/;
const CHANGING_VERBS = words("init create clone checkout switch pull merge rebase stash rm mv import");

function installerOf({ program, args }: Call): Manager | null {
  const manager = MANAGERS.find(({ programs, installs }) => installs && programs?.includes(program));
  const [verb = program === "yarn" ? "install" : ""] = positionals(args, VALUED_FLAGS);
  return manager && manager.installs?.includes(verb) ? manager : null;
}

function leavesProjectAlone({ args, env }: Call): boolean {
  const isGlobal = args.some((word) => /^-[a-zA-Z]*g/.test(word)) ||
    Object.keys(env).some((name) => /^npm_config_(?:global|location|prefix)$/i.test(name));
  return isGlobal || hasFlag(args, ...NOT_THE_PROJECTS);
}

/** The ecosystem whose tests a call may run. */
function testedEcosystem({ program, args }: Call): EcosystemId | null {
  if (program === "go") return args[0] === "test" && args.includes("./...") ? "go" : null;
  const namesTests = SCRIPT_RUNNERS.test(program) && args.slice(0, 5).some((word) => TEST_WORD.test(word));
  return namesTests || TEST_PROGRAMS.test(program) ? "node" : null;
}

/** Whether the files on disk may no longer say what the commands after this one will find. */
function changesProject({ program, args }: Call): boolean {
  if (program === "rm") return !positionals(args).every((path) => /(?:node_modules|\.venv)\/?$/.test(path));
  return program === "mv" || program === "cp" ||
    (/^(?:git|npm|pnpm|yarn|bun|uv|poetry|pdm)$/.test(program) && CHANGING_VERBS.includes(args[0]));
}

function concernOver(call: Call, cwd: string, watchesTests: boolean): Concern | null {
  const installsWith = installerOf(call);
  if (installsWith && leavesProjectAlone(call)) return null;
  const ecosystem = installsWith?.ecosystem ?? (watchesTests ? testedEcosystem(call) : null);
  const named = TEST_PROGRAMS.test(call.program) ? [] : flagValues(call.args, ...FOLDER_FLAGS);
  return ecosystem === null ? null : { call, folder: join(cwd, ...named), ecosystem, installsWith };
}

/** `cwd` is the absolute folder in which the line starts. */
export function concernsIn(line: string, cwd: string, { inBackground = false } = {}): Concern[] {
  const concerns: Concern[] = [];
  let watchesTests = !inBackground && ![...tokenize(line)].includes("&");
  let isFallback = false;
  for (const call of parseShell(line, cwd).map(toCall)) {
    const isCondition = TESTS_SOMETHING.test(call.program) && call.joint !== ";";
    if (isCondition || call.isUncertain || changesProject(call)) break;
    const isKnown = call.cwd !== null && !isFallback && !call.argv.some((word) => call.dynamic.includes(word));
    const concern = isKnown ? concernOver(call, call.cwd, watchesTests) : null;
    if (concern) concerns.push(concern);
    // A package that is being added may be the runner.
    if (concern?.installsWith && positionals(call.args, VALUED_FLAGS).length > 1) watchesTests = false;
    isFallback = call.joint === "||";
  }
  return concerns;
}
