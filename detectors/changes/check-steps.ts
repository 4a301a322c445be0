// Formatting, linting and type checking: of the changed files alone where the tool allows it, else of their project.
import { groupBy } from "../core/lists.ts";
import type { Project } from "../ecosystems/ecosystem.ts";
import type { Change } from "./change.ts";
import { isCode } from "./file-kinds.ts";
import type { Jobs } from "./jobs.ts";
import { named } from "./notes.ts";
import { isTooLong, type Need, needOf, reconfigured, type Step, wholeSteps } from "./steps.ts";

type Check = "format" | "lint" | "typecheck";

const CHECKED: Record<Check, readonly Change["kind"][]> = {
  format: ["source", "schema", "settings", "document", "other"],
  lint: ["source", "schema", "settings", "other"],
  typecheck: ["source", "generated"],
};

function checksIn(jobs: Jobs, project: Project, kind: Check, changes: readonly Change[]): Step[] | Need[] {
  const inFull = (causes: readonly Change[]): Need[] =>
    causes.map((change) => ({ ...needOf(change, kind), projects: [project] }));
  // A deleted file leaves nothing to format or lint, but may break its users' types.
  const present = changes.filter(({ isDeleted }) => !isDeleted);
  const isNarrowable = jobs.takesFiles(project, kind) && (kind !== "typecheck" || present.length === changes.length);
  if (!isNarrowable) {
    const causes = kind === "typecheck" ? changes : present;
    return inFull(causes.filter(({ path, kind }) => isCode(path) && kind !== "settings" && kind !== "other"));
  }
  const found = jobs.forFiles(project, kind, present.map(({ path }) => path));
  if (found.some(isTooLong)) return inFull(present);
  return found.map((job) => ({ kind, job, reason: `${named(job.files)} changed` }));
}

/** The nearest project that has the check, unless its workspace shows better how the maintainers do it. */
function checkerOf(jobs: Jobs, { path, owners }: Change, kind: Check): Project | undefined {
  const nearest = owners.find((owner) => jobs.reaches(owner, kind, path));
  if (!nearest || jobs.isDeliberate(nearest, kind)) return nearest;
  const root = jobs.workspaceOf(nearest);
  const isBetter = jobs.reaches(root, kind, path) && jobs.isDeliberate(root, kind) && jobs.takesFiles(root, kind);
  return isBetter ? root : nearest;
}

export function checkSteps(jobs: Jobs, changes: readonly Change[], kind: Check): Step[] {
  const checked = changes.filter((change) => CHECKED[kind].includes(change.kind));
  const byProject = groupBy(checked, (change) => checkerOf(jobs, change, kind));
  const found = [...byProject].flatMap(([project, own]): (Step | Need)[] =>
    project ? checksIn(jobs, project, kind, own) : []
  );
  const needs = [...reconfigured(jobs, changes, kind), ...found.filter((item) => "why" in item)];
  const { steps } = wholeSteps(jobs, kind, needs);
  const narrow = found.filter((item) => "job" in item);
  return [...steps, ...narrow.filter(({ job }) => !steps.some((step) => step.job.project === job.project))];
}
