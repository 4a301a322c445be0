import type { CommandKey } from "../commands/kinds.ts";
import { InputError } from "../core/diagnostics.ts";
import { type Evidence, settleEvidence } from "../core/facts.ts";
import { sortedUnique } from "../core/lists.ts";
import type { StackId } from "../core/manifest.ts";
import type { Repo } from "../core/repo.ts";
import type { Role } from "../core/roles.ts";
import type { FileSource } from "../core/source.ts";
import { analyze } from "../projects/analysis.ts";
import { LIST_ANSWERS, TEXT_ANSWERS } from "../projects/overrides.ts";
import type { Answers } from "./answers.ts";
import { detect, type DetectedStack, unopenedFault } from "./detect.ts";

/** Tools and commands. Commands run as typed from the scanned folder; what is unknown is `null` or `[]`. */
export interface StackAnswers extends Record<CommandKey, string | null> {
  primary_stack: StackId;
  package_manager: string | null;
  test_runner: string | null;
  /** A prefix: a space and the test file follow. */
  test_single_cmd: string | null;
  /** Holds `<name>` and, where needed, `<file>`. */
  test_name_cmd: string | null;
  migration_path: string | null;
  migration_pattern: string | null;
  frameworks: string[];
  databases: string[];
  linters: string[];
  ci: string[];
  /** Where each answer was read, by the answer's name. */
  evidence: Record<string, Evidence[]>;
}

/** The answers for one project's own folder. */
export interface ProjectReport extends StackAnswers {
  path: string;
  stack: StackId;
  role: Role;
}

/** What `stack-detect --json` prints for a repository with a stack. */
export interface StackFound extends StackAnswers {
  status: "OK";
  /** What follows `test_single_cmd`: `<file>` unless the runner takes something else. */
  test_single_takes: string | null;
  test_patterns: string[];
  test_environment: string | null;
  setup_files: string[];
  /** The services that CI starts and the steps that it runs before the tests. */
  test_needs: { services: string[]; steps: string[] };
  /** The recorded Compose form if there is a Compose file; "" when Compose is not installed. */
  docker_compose: string | null;
  projects: ProjectReport[];
  notes: string[];
}

/** What it prints when there is no manifest and no source of any known stack. */
export interface NoStack {
  status: "NO_STACK";
  reason: string;
  /** Present only when something could not be read. */
  notes?: string[];
}

export type StackReport = StackFound | NoStack;

function flatten(answers: Answers): StackAnswers {
  const cited = [
    ...TEXT_ANSWERS.map((key) => [key, answers[key]?.evidence ?? []] as const),
    ...LIST_ANSWERS.map((key) => [key, answers[key].flatMap(({ evidence }) => evidence)] as const),
  ];
  return Object.fromEntries([
    ...TEXT_ANSWERS.map((key) => [key, answers[key]?.value ?? null]),
    ...LIST_ANSWERS.map((key) => [key, sortedUnique(answers[key].map(({ value }) => value))]),
    [
      "evidence",
      Object.fromEntries(cited.filter(([, all]) => all.length > 0).map(([key, all]) => [key, settleEvidence(all)])),
    ],
  ]);
}

export function toReport({ context, answers, answersOf, toolchain, testNeeds, compose }: DetectedStack): StackFound {
  const { evidence, ...top } = flatten(answers);
  const { testPatterns, testEnvironment, setupFiles } = toolchain;
  const further = {
    test_patterns: testPatterns,
    test_environment: testEnvironment,
    setup_files: setupFiles,
    test_needs: testNeeds,
    docker_compose: compose?.form,
  };
  for (const [key, found] of Object.entries(further)) if (found) evidence[key] = settleEvidence(found.evidence);
  return {
    status: "OK",
    ...top,
    test_single_takes: top.test_single_cmd === null ? null : toolchain.testOneTakes ?? "<file>",
    test_patterns: [...testPatterns?.value ?? []],
    test_environment: testEnvironment?.value ?? null,
    setup_files: [...setupFiles?.value ?? []],
    test_needs: { services: [...testNeeds?.value.services ?? []], steps: [...testNeeds?.value.steps ?? []] },
    docker_compose: compose?.form.value ?? null,
    projects: context.projects.map((project) => (
      { path: project.path, stack: project.stack, role: project.role, ...flatten(answersOf(project)) }
    )),
    evidence,
    notes: context.repo.notes(),
  };
}

export function noStackReport(repo: Repo): NoStack {
  const notes = repo.notes();
  const reason = "no package.json — project not yet scaffolded";
  return { status: "NO_STACK", reason, ...(notes.length > 0 ? { notes } : {}) };
}

/** Scans and detects, refusing a repository whose main manifest cannot be used. */
export async function detectOrRefuse(
  target: string | FileSource,
): Promise<{ repo: Repo; stack: DetectedStack | null }> {
  const analysis = await analyze(target);
  const stack = await detect(analysis);
  const fault = stack ? stack.fault : unopenedFault(analysis.repo);
  if (fault) throw new InputError(fault);
  return { repo: analysis.repo, stack };
}

export async function stackReport(target: string | FileSource): Promise<StackReport> {
  const { repo, stack } = await detectOrRefuse(target);
  return stack ? toReport(stack) : noStackReport(repo);
}
