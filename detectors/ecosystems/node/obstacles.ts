// Scripts that have a job's name and do not do the job.
import { isSwitchedOn } from "../../commands/arguments.ts";
import { type Kind, KINDS } from "../../commands/kinds.ts";
import { type Run, runsAmong, workbenchOfRun } from "../../commands/run.ts";
import { isIdle } from "../../tasks/effects.ts";
import type { Leaf } from "../../tasks/follow.ts";
import { findsTests } from "./runner-evidence.ts";
import type { Site } from "./site.ts";
import { tsconfigsOf } from "./typescript.ts";

const TYPE_TESTERS = ["tsd", "tstyche", "attw", "dtslint"];

/** Whether the package has no tests for a runner, and its script is written to pass all the same. */
export function expectsNoTests(site: Site, call: Pick<Run, "tool">): boolean {
  return /--pass-?With-?No-?Tests/i.test(site.pkg.scripts.get("test")?.text ?? "") && !findsTests(site, call);
}

function isPublishedMember({ pkg: { root, doc } }: Site): boolean {
  return root !== null && doc.get("private") !== true && (doc.has("exports") || doc.has("files")) && !doc.has("bin");
}

export function obstacleAmong(site: Site, leaves: readonly Leaf[], kind: Kind): string | null {
  const { context } = site;
  const runs = runsAmong(context, leaves);
  const tests = runs.filter((run) => KINDS[run.kind].runsTests);
  const onlyTests = tests.length > 0 && tests.length === leaves.filter((leaf) => !isIdle(leaf)).length;
  if (kind === "dev") {
    if (onlyTests) return "it only runs tests";
    return isPublishedMember(site) && !runs.some((run) => run.kind === kind) ? "it serves nothing" : null;
  }
  if (kind === "typecheck" && site.project.stack === "typescript" && tsconfigsOf(site).length > 0) {
    if (leaves.every(({ program }) => TYPE_TESTERS.includes(program))) return "it only tests the published types";
  }
  const passesIdly = (run: Run): boolean =>
    isSwitchedOn(run.args, "--passWithNoTests") &&
    workbenchOfRun(context, run)?.description.findsTests?.(run) === false;
  return onlyTests && tests.every(passesIdly) ? "it passes with no test to run" : null;
}
