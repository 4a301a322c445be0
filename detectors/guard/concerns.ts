// Picks out, by the tools' rows alone, the calls that could be a mistake. Only those cost a scan.
import { FOLDER_FLAGS } from "../catalog/launchers.ts";
import { type Installing, type InstallRequest, requestIn } from "../commands/installing.ts";
import { KINDS } from "../commands/kinds.ts";
import { wordsOfName } from "../commands/task-names.ts";
import type { Job } from "../commands/tool.ts";
import { firstOf } from "../core/lists.ts";
import { join } from "../core/paths.ts";
import { type Manager, MANAGERS, RUNNERS } from "../ecosystems/all.ts";
import { flagValues } from "../formats/flags.ts";
import type { LineCall } from "./line.ts";

export interface Install {
  readonly manager: Manager;
  readonly row: Installing;
  readonly request: InstallRequest;
}

export interface Concern {
  readonly call: LineCall;
  /** The folder that it acts on: absolute, or relative to where the line starts. */
  readonly folder: string;
  /** Null for a call that may run tests. */
  readonly install: Install | null;
}

/** Names of tasks that run tests without saying so. */
const TASK_NICKNAMES = ["t", "tdd", "watch"];
/** A task's name comes early on a line; later words are its arguments. */
const WORDS_BEFORE_ARGUMENTS = 5;

function installIn(call: LineCall): Install | null {
  return firstOf(MANAGERS, (manager) => {
    const request = manager.installing && requestIn(manager.installing, call);
    return request && { manager, row: manager.installing, request };
  });
}

function startsJob({ program, args }: LineCall, job: Job): boolean {
  return [job.call, ...job.alsoCalled ?? []]
    .some(([first, ...rest]) => first === program && rest.every((word) => args.includes(word)));
}

function mayRunTests(call: LineCall): boolean {
  const namesTests = (word: string): boolean =>
    TASK_NICKNAMES.includes(word) || KINDS.test.hints?.some((hint) => word.startsWith(hint)) ||
    RUNNERS.some(({ id }) => id === word);
  return call.args.slice(0, WORDS_BEFORE_ARGUMENTS).some((arg) =>
    !arg.startsWith("-") && wordsOfName(arg).some(namesTests)
  ) ||
    RUNNERS.some(({ jobs }) => Object.values(jobs ?? {}).some((job) => startsJob(call, job)));
}

/** The concerns among a line's calls, up to the first call that may change what the next would find. */
export function concernsAmong(calls: readonly LineCall[]): Concern[] {
  const concerns: Concern[] = [];
  for (const call of calls) {
    const install = installIn(call);
    const named = install?.request.folders ?? flagValues(call.args, ...FOLDER_FLAGS.get(call.program) ?? []);
    const isKnown = !named.some((folder) => folder.startsWith("~"));
    if (isKnown && (install || mayRunTests(call))) concerns.push({ call, folder: join(call.cwd, ...named), install });
    // Only an install of what is already declared is known to leave the project as it is.
    if (!install || install.request.packages.length > 0) break;
  }
  return concerns;
}
