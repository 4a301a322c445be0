// From changed files to the steps that check them.
import { InputError } from "../core/diagnostics.ts";
import { LIMITS } from "../core/limits.ts";
import { firstOf, groupBy } from "../core/lists.ts";
import type { Repo } from "../core/repo.ts";
import type { Project } from "../ecosystems/ecosystem.ts";
import { type Change, changeAt } from "./change.ts";
import { openCodebase } from "./codebase.ts";
import { isCode } from "./file-kinds.ts";
import type { Jobs, StepKind } from "./jobs.ts";
import { named, noteOnFiles } from "./notes.ts";
import { isUnmatched, type SelectedTest, selectTests } from "./selection.ts";
import { condensed, isTooLong, type Need, type Step, wholeSteps } from "./steps.ts";
import { selectedTestSteps } from "./test-steps.ts";

export interface Plan {
  readonly steps: readonly Step[];
  readonly tests: readonly SelectedTest[];
  readonly unmatched: readonly string[];
}

interface Planning {
  readonly repo: Repo;
  readonly projects: readonly Project[];
  readonly jobs: Jobs;
  readonly changes: readonly Change[];
}

function need({ path, owners }: Change, why: string): Need {
  return { projects: owners, file: path, why };
}

/** A job is done in full when its settings have changed. */
function reconfigured({ changes }: Planning, kind: StepKind): Need[] {
  return changes.flatMap(({ path, configures }) =>
    configures.filter((job) => job.kind === kind).map(({ project }) => ({
      projects: [project],
      file: path,
      why: "changed",
    }))
  );
}

function codegenSteps(planning: Planning): Step[] {
  const { jobs, projects, changes } = planning;
  const schemas = changes.filter(({ kind }) => kind === "schema").map((change) => need(change, "changed"));
  const { steps, unmet } = wholeSteps(jobs, "codegen", [...schemas, ...reconfigured(planning, "codegen")]);
  // Schemas that several projects share lie outside all of them.
  const products = projects.filter(({ role }) => role === "product");
  const shared = unmet.slice(0, 1).flatMap((first) => products.map((project) => ({ ...first, projects: [project] })));
  const elsewhere = steps.length === 0 ? wholeSteps(jobs, "codegen", shared).steps : [];
  if (elsewhere.length === 0) {
    noteOnFiles(
      planning.repo,
      unmet.map(({ file }) => file),
      "no command that generates code is known",
    );
  }
  return [...steps, ...elsewhere];
}

/** Formatting, linting or type checking: of the files alone where the tool allows it, else of their project. */
function checkSteps(planning: Planning, kind: StepKind): Step[] {
  const { jobs, changes } = planning;
  const isChecked = (change: Change): boolean =>
    kind === "typecheck" ? change.kind === "source" || change.kind === "generated" : !change.isDeleted &&
      !["test-data", "generated", ...kind === "format" ? [] : ["document"]].includes(change.kind);
  const needs = reconfigured(planning, kind);
  const narrow: Step[] = [];
  for (const own of groupBy(changes.filter(isChecked), ({ owners }) => owners[0]).values()) {
    const project = own[0].owners.find((owner) => jobs.whole(owner, kind));
    if (!project) continue;
    const found = jobs.forFiles(project, kind, own.filter(({ isDeleted }) => !isDeleted).map(({ path }) => path));
    const sources = own.filter(({ path, kind }) => isCode(path) && (kind === "source" || kind === "generated"));
    const isUnnarrowed = found.length === 0 && !jobs.takesFiles(project, kind);
    const inFull = found.some(isTooLong) ? own : isUnnarrowed ? sources : [];
    for (const { path } of inFull) needs.push({ projects: [project], file: path, why: "changed" });
    if (inFull.length === 0) narrow.push(...found.map((job) => ({ kind, job, reason: `${named(job.files)} changed` })));
  }
  const { steps } = wholeSteps(jobs, kind, needs);
  return [...steps, ...narrow.filter(({ job }) => !steps.some((step) => step.job.project === job.project))];
}

function testPlan(planning: Planning, uninstalled: readonly Need[]): Plan {
  const { repo, projects, jobs, changes } = planning;
  const selection = selectTests(openCodebase(repo, projects, changes.map(({ path }) => path)), changes);
  const narrow = selectedTestSteps(jobs, selection.tests);
  const run = new Set(narrow.flatMap(({ job }) => job.files));
  const tests = selection.tests.filter(({ file }) => run.has(file));
  const tested = new Set(tests.map(({ because }) => because));
  const unmatched = changes.filter((change) => isUnmatched(change, selection, tested));
  const notRun = selection.tests.filter(({ file, because }) => !run.has(file) && !tested.has(because));
  noteOnFiles(planning.repo, notRun.map(({ file }) => file), "related, but no command that runs it is known");
  const unsearched = selection.unsearched.filter(({ kind }) => kind !== "other");
  noteOnFiles(
    planning.repo,
    unsearched.map(({ path }) => path),
    `not searched for tests: past the limit of ${LIMITS.searchedChanges} changed files`,
  );
  const { steps: suites, unmet } = wholeSteps(jobs, "test", [
    ...reconfigured(planning, "test"),
    ...uninstalled,
    ...unsearched.map((change) => need(change, "changed, too many to select tests for")),
    ...unmatched.map((change) => need(change, "changed, and no related test was found: this is the whole suite")),
  ]);
  noteOnFiles(planning.repo, unmet.map(({ file }) => file), "no test command is known for it");
  const isCovered = ({ job }: Step): boolean => suites.some((suite) => suite.job.line === jobs.suiteOf(job)?.line);
  return {
    steps: condensed(jobs, [...narrow.filter((step) => !isCovered(step)), ...suites]),
    tests: [...groupBy(tests, ({ file }) => file).values()].map(([likeliest]) => likeliest),
    unmatched: unmatched.map(({ path }) => path),
  };
}

function noteGenerated(planning: Planning): void {
  const generated = planning.changes.filter(({ kind }) => kind === "generated");
  for (const [generator, own] of groupBy(generated, (change) => change.generator)) {
    const [again] = wholeSteps(planning.jobs, "codegen", [need(own[0], "changed")]).steps;
    const advice = `edits are lost when it is generated again${again ? `, by \`${again.job.line}\`` : ""}`;
    noteOnFiles(
      planning.repo,
      own.map(({ path }) => path),
      `generated${generator ? ` by ${generator}` : ""}; ${advice}`,
    );
  }
}

/** `files` are relative to the scanned folder. */
export function planFor(repo: Repo, projects: readonly Project[], jobs: Jobs, files: readonly string[]): Plan {
  const changes = files.map((path) => changeAt(repo, jobs, path, files.length <= LIMITS.searchedChanges));
  const planning = { repo, projects, jobs, changes };
  const fault = firstOf(
    changes,
    ({ owners }) => firstOf(owners.slice(0, 1), ({ unit }) => repo.faultIn(unit.manifests[0])),
  );
  // Without its manifest a project has no commands, and an empty plan would read as "all is well".
  if (fault) throw new InputError(fault);
  const missing = changes.filter(({ isDeleted }) => isDeleted).map(({ path }) => path);
  noteOnFiles(repo, missing, "not there, so taken as deleted");
  noteGenerated(planning);
  // Where nothing is installed beforehand, as with Gradle, only the tests try a changed manifest.
  const { steps: installs, unmet: uninstalled } = wholeSteps(jobs, "install", reconfigured(planning, "install"));
  const checks = (["format", "lint", "typecheck"] as const).map((kind) => checkSteps(planning, kind));
  const before = [installs, codegenSteps(planning), ...checks].flatMap((steps) => condensed(jobs, steps));
  const { steps, tests, unmatched } = testPlan(planning, uninstalled);
  // One command may do two jobs.
  const distinct = [...groupBy([...before, ...steps], ({ job }) => job.line).values()].map((same) =>
    same[same.length - 1]
  );
  return { steps: distinct, tests, unmatched };
}
