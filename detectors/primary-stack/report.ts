import { type Evidence, settleEvidence } from "../core/facts.ts";
import { sortedUnique } from "../core/lists.ts";
import type { StackId } from "../core/manifest.ts";
import type { FileSource } from "../core/source.ts";
import { recordedCompose } from "../facts/compose.ts";
import { type Analysis, analyze } from "../projects/analysis.ts";
import { choosePrimaryStack, findStacks, type FoundStack } from "../projects/primary-stack.ts";

/** One of the stacks that the product is written in. */
export interface StackSummary {
  id: StackId;
  /** The display name, such as `TypeScript/Node.js`. */
  name: string;
  /** The folder of its shallowest project. */
  path: string;
  /** Its own code and tests; vendored code, examples and fixtures are left out. */
  source_files: number;
  /** The files that show it. */
  signals: string[];
}

/** What `primary-stack --json` prints. */
export interface PrimaryStackReport {
  /** Null, like `decided_by` and `reason`, when there is no manifest and no source of any known stack. */
  primary_stack: StackId | null;
  /** The rule that chose it. */
  decided_by: "only" | "declaration" | "source-size" | "layout" | null;
  /** The same in words, for people. */
  reason: string | null;
  /** The declaration, or else the signals of the primary stack's shallowest project. */
  evidence: Evidence[];
  /** Largest first. */
  stacks: StackSummary[];
  /** How Docker Compose is called: "" when it is not installed, null when no probe is recorded. */
  docker_compose: "docker compose" | "docker-compose" | "" | null;
  /** Paths of the repository's own skill folders that are named after one of its stacks or frameworks. */
  skills: string[];
  /** What could not be read, and other warnings. */
  notes: string[];
}

function summarize({ stack, top, size, projects }: FoundStack): StackSummary {
  const signals = sortedUnique(projects.flatMap((project) => project.signals.map(({ file }) => file)));
  return { id: stack.id, name: stack.name, path: top.path, source_files: size, signals };
}

async function skillsFor(analysis: Analysis, stacks: readonly StackId[]): Promise<string[]> {
  const { repo } = analysis;
  // `skills/`, or an agent's own such as `.claude/skills/`.
  const homes = ["skills", ...repo.foldersIn(".").filter((path) => path[0] === ".").map((path) => `${path}/skills`)]
    .filter((path) => repo.hasFolder(path));
  if (homes.length === 0 || stacks.length === 0) return [];
  const { matchingSkills } = await import("./skills.ts");
  return await matchingSkills(analysis, homes, stacks);
}

/** The report for a scan that has been made. Throws an InputError if .stackprint.json is faulty. */
export async function toPrimaryStackReport(analysis: Analysis): Promise<PrimaryStackReport> {
  const primary = await choosePrimaryStack(analysis);
  const stacks = findStacks(analysis).map(summarize);
  return {
    primary_stack: primary?.value ?? null,
    decided_by: primary?.decidedBy ?? null,
    reason: primary?.reason ?? null,
    evidence: settleEvidence(primary?.evidence ?? []),
    stacks,
    docker_compose: recordedCompose(analysis.repo)?.value ?? null,
    skills: await skillsFor(analysis, primary ? [primary.value, ...stacks.map(({ id }) => id)] : []),
    notes: analysis.repo.notes(),
  };
}

/** Lists the stacks in a folder and says which is primary. `docker_compose` is what CLAUDE.md records. */
export async function primaryStackReport(target: string | FileSource): Promise<PrimaryStackReport> {
  return toPrimaryStackReport(await analyze(target));
}
