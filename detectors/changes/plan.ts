// From changed files to the steps that check them.
import { InputError } from "../core/diagnostics.ts";
import { LIMITS } from "../core/limits.ts";
import { firstOf, groupBy, unique } from "../core/lists.ts";
import { toolchainOf } from "../stack/toolchain.ts";
import { type Change, changeAt } from "./change.ts";
import { checkSteps } from "./check-steps.ts";
import type { Jobs } from "./jobs.ts";
import { noteOnFiles } from "./notes.ts";
import { condensed, needOf, reconfigured, type Step, wholeSteps } from "./steps.ts";
import { type TestPlan, testPlan } from "./test-plan.ts";

function codegenSteps(jobs: Jobs, changes: readonly Change[]): Step[] {
  const { repo, projects } = jobs.context;
  const schemas = changes.filter(({ kind }) => kind === "schema").map((change) => needOf(change, "codegen"));
  const { steps, unmet } = wholeSteps(jobs, "codegen", [...schemas, ...reconfigured(jobs, changes, "codegen")]);
  if (steps.length > 0 || unmet.length === 0) return steps;
  // Schemas that several projects share lie outside all of them.
  const products = projects.filter(({ role }) => role === "product");
  const shared = wholeSteps(jobs, "codegen", products.map((project) => ({ ...unmet[0], projects: [project] }))).steps;
  if (shared.length === 0) noteOnFiles(repo, unmet.map(({ file }) => file), "no command that generates code is known");
  return shared;
}

function noteGenerated(jobs: Jobs, changes: readonly Change[]): void {
  for (
    const [generator, own] of groupBy(changes.filter(({ kind }) => kind === "generated"), (file) => file.generator)
  ) {
    const again = firstOf(own[0].owners, (project) => jobs.whole(project, "codegen"));
    const advice = `edits are lost when it is generated again${again ? `, by \`${again.line}\`` : ""}`;
    const paths = own.map(({ path }) => path);
    noteOnFiles(jobs.context.repo, paths, `generated${generator ? ` by ${generator}` : ""}; ${advice}`);
  }
}

function noteSetup(jobs: Jobs, testSteps: readonly Step[]): void {
  const setups = testSteps.flatMap(({ job: { project } }) =>
    (jobs.whole(project, "setup") ?? jobs.whole(jobs.workspaceOf(project), "setup"))?.line ?? []
  );
  for (const line of unique(setups)) jobs.context.repo.note(`in a fresh clone, the tests first need \`${line}\``);
}

/** Without its manifest a project has no commands, and an empty plan would read as "all is well". */
function refuseBrokenManifests({ context: { repo } }: Jobs, changes: readonly Change[]): void {
  const own = changes.filter(({ kind }) => kind !== "test-data" && kind !== "document");
  const manifests = unique(own.flatMap(({ owners }) => owners[0]?.unit.manifests.slice(0, 1) ?? []));
  const fault = firstOf(manifests, (manifest) => repo.faultIn(manifest));
  if (fault) throw new InputError(fault);
}

function withWarning({ context }: Jobs, step: Step): Step {
  const warning = step.kind === "test" && toolchainOf(context, step.job.project)[step.job.kind]?.warning;
  return warning ? { ...step, reason: `${step.reason}. Ask before running the tests: ${warning}` } : step;
}

/** `files` are relative to the scanned folder. */
export function planFor(jobs: Jobs, files: readonly string[]): TestPlan {
  const changes = files.map((path) => changeAt(jobs, path, files.length <= LIMITS.searchedChanges));
  refuseBrokenManifests(jobs, changes);
  const deleted = changes.filter(({ isDeleted }) => isDeleted).map(({ path }) => path);
  noteOnFiles(jobs.context.repo, deleted, "not there, so taken as deleted");
  noteGenerated(jobs, changes);
  const installs = wholeSteps(jobs, "install", reconfigured(jobs, changes, "install"));
  // Where nothing is installed beforehand, only the tests try a changed manifest.
  const tests = testPlan(jobs, changes, installs.unmet.map((need) => ({ ...need, kind: "test" })));
  noteSetup(jobs, tests.steps);
  const steps = [
    installs.steps,
    codegenSteps(jobs, changes),
    checkSteps(jobs, changes, "format"),
    checkSteps(jobs, changes, "lint"),
    checkSteps(jobs, changes, "typecheck"),
    tests.steps,
  ].flatMap((ofAKind) => condensed(jobs, ofAKind));
  // One command may do two jobs.
  const isLastOfItsLine = (step: Step): boolean => steps.findLast(({ job }) => job.line === step.job.line) === step;
  return { ...tests, steps: steps.filter(isLastOfItsLine).map((step) => withWarning(jobs, step)) };
}
