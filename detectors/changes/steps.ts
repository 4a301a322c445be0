// What the steps of every kind share.
import type { Kind } from "../commands/kinds.ts";
import { LIMITS } from "../core/limits.ts";
import { firstOf, groupBy } from "../core/lists.ts";
import type { Project } from "../ecosystems/ecosystem.ts";
import type { Change } from "./change.ts";
import type { Job, Jobs } from "./jobs.ts";
import { named } from "./notes.ts";

/** A tool that takes one file at a time can need many commands in one project. */
const MOST_STEPS = 30;

/** In the order to run them. */
export type StepKind = "install" | "codegen" | "format" | "lint" | "typecheck" | "test";

export interface Step {
  readonly kind: StepKind;
  readonly job: Job;
  readonly reason: string;
}

/** A job that a changed file calls for in full. */
export interface Need {
  readonly kind: Kind;
  /** The projects that could do it, best first. */
  readonly projects: readonly Project[];
  readonly file: string;
  /** Follows the files' names in the reason. */
  readonly why: string;
}

export function needOf({ path, owners }: Change, kind: Kind, why = "changed"): Need {
  // A sample project's commands are for the tests that use it to run.
  return { kind, projects: owners.filter(({ role }) => role !== "fixture"), file: path, why };
}

/** A job is done in full when its settings have changed. A member's may be done by its workspace. */
export function reconfigured(jobs: Jobs, changes: readonly Change[], kind: Kind): Need[] {
  return changes.flatMap((change) =>
    change.configures.filter((setting) => setting.kind === kind).map(({ project }) => (
      { ...needOf(change, kind), projects: [project, jobs.workspaceOf(project)] }
    ))
  );
}

export function isTooLong({ line }: Job): boolean {
  return line.length > LIMITS.commandLength;
}

/** One step for each command that the needs come to, and the needs that no project has a command for. */
export function wholeSteps(jobs: Jobs, kind: StepKind, needs: readonly Need[]): { steps: Step[]; unmet: Need[] } {
  const met = needs.map((need) => ({ need, job: firstOf(need.projects, (project) => jobs.whole(project, need.kind)) }));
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
    const { kind } = own[0];
    const isSpread = new Set(own.map(({ job }) => job.project)).size > LIMITS.projectsInAPlan;
    const job = isSpread || own.length > MOST_STEPS ? jobs.whole(workspace, kind) : null;
    return job ? [{ kind, job, reason: "the narrower commands would be too many" }] : own;
  });
}
