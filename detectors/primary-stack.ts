import type { Analysis } from "./analysis.ts";
import { type Stack, stackOf, STACKS } from "./catalog/stacks.ts";
import { type Choice, choose, type Evidence } from "./core/facts.ts";
import { groupBy, maxBy } from "./core/lists.ts";
import { depthOf, segmentsOf } from "./core/paths.ts";
import type { Project, StackId } from "./core/project.ts";
import { sizeOf } from "./projects/find.ts";

export type DecidedBy = "only" | "declaration" | "source-size" | "layout";

/** A stack and the projects of the product that are written in it. */
export interface FoundStack {
  readonly stack: Stack;
  readonly projects: readonly Project[];
  /** The shallowest of those projects. */
  readonly top: Project;
  readonly size: number;
}

export interface PrimaryStack extends Choice<StackId> {
  readonly decidedBy: DecidedBy;
}

/** File counts are rough, and a UI takes more files than a service of equal weight: a lead below this proves little. */
const CLEAR_LEAD = 2;
const SERVICE_FOLDER = /(?:^|[._-])(?:back-?end|server|api|services?)$/i;
const CLIENT_FOLDER = /(?:^|[._-])(?:front-?end|client|web|webapp|ui|www|mobile|dashboard)$/i;

/** The stacks of the product, largest first. */
export function findStacks({ projects }: Analysis): FoundStack[] {
  const products = projects.filter(({ role }) => role === "product");
  return [...groupBy(products, ({ stack }) => stack)].map(([id, own]) => ({
    stack: stackOf(id),
    projects: own,
    top: maxBy(own, ({ path }) => -depthOf(path)) as Project,
    size: sizeOf(own),
  })).sort((a, b) => b.size - a.size || STACKS.indexOf(a.stack) - STACKS.indexOf(b.stack));
}

/** Whether most of a stack's sources lie in folders with such a name. */
function livesIn({ projects }: FoundStack, pattern: RegExp): boolean {
  const largest = maxBy(projects, (project) => sizeOf([project])) as Project;
  return segmentsOf(largest.path).some((name) => pattern.test(name));
}

function byLayout(close: readonly FoundStack[]): FoundStack | null {
  const [leader] = close;
  const service = close.find((found) => livesIn(found, SERVICE_FOLDER));
  const tied = close.filter(({ size }) => size === leader.size);
  if (livesIn(leader, CLIENT_FOLDER) && !livesIn(leader, SERVICE_FOLDER)) {
    return service ?? close.find((found) => !livesIn(found, CLIENT_FOLDER)) ?? null;
  }
  if (tied.length < 2) return null;
  return service && tied.includes(service) ? service : maxBy(tied, ({ top }) => -depthOf(top.path));
}

/** A declaration wins, then size of own source, then service layout. Null when there is no stack at all. */
export async function choosePrimaryStack(analysis: Analysis): Promise<PrimaryStack | null> {
  const stacks = findStacks(analysis);
  const pick = (id: StackId, decidedBy: DecidedBy, reason: string, evidence?: readonly Evidence[]): PrimaryStack => {
    const lost = stacks.filter(({ stack }) => stack.id !== id)
      .map(({ stack, size }) => ({ value: stack.id, reason: `${size} source files` }));
    const signals = stacks.find(({ stack }) => stack.id === id)?.top.signals ?? [];
    return { ...choose(id, reason, evidence ?? signals, lost), decidedBy };
  };
  const overridden = analysis.overrides().primary_stack;
  if (overridden) return pick(overridden.value as StackId, "declaration", "set by hand", overridden.evidence);
  const [leader] = stacks;
  if (stacks.length < 2) return leader ? pick(leader.stack.id, "only", "the only stack of the product") : null;

  const { findDeclaration } = await import("./stack-declaration.ts");
  const declared = findDeclaration(analysis.repo, stacks.map(({ stack }) => stack));
  if (declared) return pick(declared.value, "declaration", "the repository declares it", declared.evidence);
  const service = byLayout(stacks.filter(({ size }) => size * CLEAR_LEAD > leader.size || size === leader.size));
  if (service) {
    return pick(service.stack.id, "layout", `sizes are close, and ${service.top.path} holds the main service`);
  }
  return pick(leader.stack.id, "source-size", `the most source files: ${leader.size}`);
}
