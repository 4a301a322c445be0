// The signs that the tools' rows give. The guard's bundle holds these values in place of this module.
import { KINDS } from "../commands/kinds.ts";
import { MANAGERS, RUNNERS } from "../ecosystems/all.ts";
import type { Signs } from "./signs.ts";

/** Names of tasks that run tests without saying so. */
const TASK_NICKNAMES = ["t", "tdd", "watch"];

export const TEST_SIGNS: Signs = {
  calls: [
    ...RUNNERS.flatMap(({ jobs }) => Object.values(jobs ?? {})),
    ...MANAGERS.flatMap(({ jobs, isOnlyAtHome }) => jobs?.test && !isOnlyAtHome ? [jobs.test] : []),
  ].flatMap((job) => [job.call, ...job.alsoCalled ?? []]),
  taskWords: [...TASK_NICKNAMES, ...(KINDS.test.hints ?? []).map((hint) => `${hint}*`), ...RUNNERS.map(({ id }) => id)],
};

export const INSTALL_SIGNS: Signs = {
  calls: MANAGERS.flatMap(({ installing }) => installing ?? []).flatMap(({ program, installs, removes }) =>
    [...installs, ...removes].map((verb) => verb ? [program, verb] : [program])
  ),
  taskWords: [],
};
