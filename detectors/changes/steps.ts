// What the steps of every kind share: how they are described, and how many may be printed.
import { LIMITS } from "../core/limits.ts";
import { firstOf, groupBy } from "../core/lists.ts";
import type { Project } from "../ecosystems/ecosystem.ts";
import type { Job, Jobs, StepKind } from "./jobs.ts";
import { named } from "./notes.ts";

export interface Step {
  readonly kind: StepKind;
  readonly job: Job;
  readonly reason: string;
}

/** A job that some changed files call for in full. */
export interface Need {
  /** The projects that could do it, best first. */
  readonly projects: readonly Project[];
  readonly file: string;
  /** Follows the files' names in the reason. */
  readonly why: string;
}

export function isTooLong({ line }: Job): boolean {
  return line.length > LIMITS.commandLength;
}

/** One step for each command that the needs come to, and the needs that no project has a command for. */
export function wholeSteps(jobs: Jobs, kind: StepKind, needs: readonly Need[]): { steps: Step[]; unmet: Need[] } {
  const met = needs.map((need) => ({ need, job: firstOf(need.projects, (project) => jobs.whole(project, kind)) }));
  const steps = [...groupBy(met, ({ job }) => job?.line).values()].flatMap((group) => {
    const reasons = [...groupBy(group.map(({ need }) => need), ({ why }) => why)]
      .map(([why, same]) => `${named(same.map(({ file }) => file))} ${why}`);
    return group[0].job ? [{ kind, job: group[0].job, reason: reasons.join("; ") }] : [];
  });
  return { steps, unmet: met.filter(({ job }) => !job).map(({ need }) => need) };
}

/** Past the limit, the steps of a workspace's members give way to the workspace's own command. */
export function condensed(jobs: Jobs, steps: readonly Step[]): Step[] {
  return [...groupBy(steps, ({ job }) => jobs.workspaceOf(job.project))].flatMap(([workspace, own]) => {
    const job = own.length > LIMITS.stepsOfAKind ? jobs.whole(workspace, own[0].kind) : null;
    return job ? [{ kind: own[0].kind, job, reason: `the changes are all over the workspace` }] : own;
  });
}
