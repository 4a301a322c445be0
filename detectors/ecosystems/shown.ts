// What a repository shows being run in one folder, for ecosystems that rebuild a command from the flags they see.
import { groupBy } from "../core/lists.ts";
import { oncePer } from "../core/memo.ts";
import type { SeenCall } from "../core/usage.ts";
import type { Usage } from "../tasks/usage.ts";
import type { Context } from "./ecosystem.ts";

/** The customary names of a folder's targets, best first. */
export const TARGET_NAMES = {
  test: ["test", "tests", "test-unit", "test:unit", "unit-test", "unit-tests", "unit", "unittest"],
  build: ["build"],
  dev: ["dev", "serve", "server", "run", "start"],
  lint: ["lint", "clippy", "analyze"],
} as const;

const ciByFolder = oncePer((usage: Usage) => groupBy(usage.ciCalls(), ({ cwd }) => cwd));

/** The fitting calls of the strongest source that has any: the folder's first such target, then CI, then guides. */
export function shownCalls(
  { usage }: Context,
  folder: string,
  targetNames: readonly string[],
  fits: (call: SeenCall) => boolean,
): SeenCall[] {
  const targets = usage.targetsIn(folder);
  const sources = [
    ...targetNames.flatMap((name) => targets.filter((target) => target.name === name)).map(({ calls }) => calls),
    () => ciByFolder(usage).get(folder) ?? [],
    () => folder === "." ? usage.docCalls() : [],
  ];
  for (const source of sources) {
    const calls = source().filter((call) => call.cwd === folder && fits(call));
    if (calls.length > 0) return calls;
  }
  return [];
}
