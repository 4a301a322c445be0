import type { CommandKey } from "../commands/kinds.ts";
import type { Basis } from "../commands/trial.ts";
import { InputError } from "../core/diagnostics.ts";
import { type Evidence, settleEvidence } from "../core/facts.ts";
import { sortedUnique } from "../core/lists.ts";
import type { StackId } from "../core/manifest.ts";
import type { Repo } from "../core/repo.ts";
import type { Role } from "../core/roles.ts";
import type { FileSource } from "../core/source.ts";
import type { ToolReport } from "../facts/tools.ts";
import { type Analysis, analyze } from "../projects/analysis.ts";
import { COMMAND_ANSWERS, LIST_ANSWERS, type TestNeeds, TEXT_ANSWERS } from "../projects/overrides.ts";
import type { Answers } from "./answers.ts";
import { detect, type DetectedStack, unopenedFault } from "./detect.ts";
import { doubtsAbout } from "./doubts.ts";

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
  /** Tracked files, folders or patterns that a generator owns. */
  generated_paths: string[];
  /** Each runtime's pin as written, else its declared range. */
  runtimes: Record<string, string>;
  /** The strongest support for each command that is not null, by the command's name. */
  basis: Record<string, Basis>;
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
  test_needs: TestNeeds;
  /** The recorded Compose form if there is a Compose file; "" when Compose is not installed. */
  docker_compose: string | null;
  /** Every known technology of the product. */
  tools: ToolReport[];
  /** Reasons why a person should read this report. */
  doubts: string[];
  projects: ProjectReport[];
  notes: string[];
}

/** What it prints when there is no code. */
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
    ["runtimes", [...answers.runtimes.values()].flatMap(({ evidence }) => evidence)] as const,
  ];
  const commands = COMMAND_ANSWERS.filter((key) => answers[key]?.value);
  return Object.fromEntries([
    ...TEXT_ANSWERS.map((key) => [key, answers[key]?.value ?? null]),
    ...LIST_ANSWERS.map((key) => [key, sortedUnique(answers[key].map(({ value }) => value))]),
    ["runtimes", Object.fromEntries([...answers.runtimes].map(([id, { value }]) => [id, value]))],
    ["basis", Object.fromEntries(commands.map((key) => [key, answers[key]?.basis]))],
    [
      "evidence",
      Object.fromEntries(cited.filter(([, all]) => all.length > 0).map(([key, all]) => [key, settleEvidence(all)])),
    ],
  ]);
}

function chosenIds({ package_manager, test_runner }: Answers): string[] {
  return [package_manager, test_runner].flatMap((answer) => answer?.value ?? []);
}

export async function toReport(stack: DetectedStack): Promise<StackFound> {
  const { productTools } = await import("../facts/tools.ts");
  const { context, answers, answersOf, compose } = stack;
  const { evidence, ...top } = flatten(answers);
  const { takes, testPatterns, testEnvironment, setupFiles } = stack.details();
  const further = {
    test_patterns: testPatterns,
    test_environment: testEnvironment,
    setup_files: setupFiles,
    test_needs: stack.testNeeds(),
    docker_compose: compose?.form,
  };
  for (const [key, found] of Object.entries(further)) {
    if (found?.evidence.length) evidence[key] = settleEvidence(found.evidence);
  }
  return {
    status: "OK",
    ...top,
    test_single_takes: top.test_single_cmd === null ? null : takes,
    test_patterns: [...testPatterns?.value ?? []],
    test_environment: testEnvironment?.value ?? null,
    setup_files: [...setupFiles?.value ?? []],
    test_needs: stack.testNeeds().value,
    docker_compose: compose?.form.value ?? null,
    tools: await productTools(context, stack.lead?.project ?? null, (project) => chosenIds(answersOf(project))),
    doubts: doubtsAbout(stack),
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

/** Detects, refusing a repository whose main manifest cannot be used. */
export async function stackOrRefusal(analysis: Analysis): Promise<DetectedStack | null> {
  const stack = await detect(analysis);
  const fault = stack ? stack.fault : unopenedFault(analysis.repo);
  if (fault) throw new InputError(fault);
  return stack;
}

export async function detectOrRefuse(
  target: string | FileSource,
): Promise<{ repo: Repo; stack: DetectedStack | null }> {
  const analysis = await analyze(target);
  return { repo: analysis.repo, stack: await stackOrRefusal(analysis) };
}

export async function stackReport(target: string | FileSource): Promise<StackReport> {
  const { repo, stack } = await detectOrRefuse(target);
  return stack ? await toReport(stack) : noStackReport(repo);
}
