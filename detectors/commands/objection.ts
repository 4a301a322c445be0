// What the guard asks: the same vetting, of a command that an agent is about to run.
import { firstOf } from "../core/lists.ts";
import type { Call } from "../core/usage.ts";
import { hasFlag } from "../formats/flags.ts";
import { decide } from "./choose.ts";
import { type Run, runsAmong } from "./run.ts";
import { faultIn } from "./vet.ts";
import type { Workbench } from "./workbench.ts";

export interface Objection {
  /** In our own words. */
  readonly reason: string;
  /** The test run that is objected to. Its operands and flags say what the agent meant. */
  readonly run: Run | null;
}

/** Why a call, with its folder relative to the scanned one, is certain to hang or to start the wrong runner. */
export function objectionTo(bench: Workbench, call: Call): Objection | null {
  const { workshop, description } = bench;
  const suite = decide(bench, "test").chosen;
  if (!suite || hasFlag(call.args, "--help", "-h", "--version")) return null;
  const leaves = workshop.usage.follow({ ...call, evidence: suite.evidence[0] });
  const runs = runsAmong(workshop, leaves).filter(({ kind }) => kind === "test" || kind === "e2e");
  const fault = faultIn(workshop, "test", leaves);
  if (fault?.hangs) return { reason: fault.reason, run: runs.find(({ watching }) => watching?.hangs) ?? null };
  return firstOf(runs, (run) => {
    const reason = description.objection?.(run, suite.runs);
    return reason ? { reason, run } : null;
  });
}
