import { matchDependencies } from "../catalog/match.ts";
import { type Stack, stackOf, STACKS } from "../catalog/stacks.ts";
import { type Choice, choose, type Evidence } from "../core/facts.ts";
import { groupBy, maxBy } from "../core/lists.ts";
import type { StackId } from "../core/manifest.ts";
import { depthOf, segmentsOf } from "../core/paths.ts";
import { UI_FRAMEWORKS } from "../ecosystems/all.ts";
import type { Project } from "../ecosystems/ecosystem.ts";
import type { Analysis } from "./analysis.ts";
import { sizeOf } from "./find.ts";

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

/** A UI takes more files than a service of equal weight, so its lead over a tested service must be this large. */
const CLEAR_LEAD = 2;
/** The same, over a project at the top that holds the UI in one of its folders. */
const CLEAR_LEAD_OVER_HOST = 4;
/** In smaller trees, the counts are taken as they are. */
const COUNTS_ROUGH_FROM = 20;
const SERVICE_FOLDER = /(?:^|[._-])(?:back-?end|server|api|services?)$/i;
const CLIENT_FOLDER = /(?:^|[._-])(?:front-?end|client|web|webapp|pwa|spa|ui|www|mobile|dashboard)$/i;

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

function largestOf({ projects }: FoundStack): Project {
  return maxBy(projects, (project) => sizeOf([project])) as Project;
}

/** Whether most of a stack's sources lie in folders with such a name. */
function livesIn(found: FoundStack, pattern: RegExp): boolean {
  return segmentsOf(largestOf(found).path).some((name) => pattern.test(name));
}

/** Named for a client, or built on a UI framework. At the top, a UI with tests of its own is the product. */
function isClient(found: FoundStack): boolean {
  const { path, ecosystem, unit, sources } = largestOf(found);
  if ((path === "." && sources.tests > 0) || livesIn(found, SERVICE_FOLDER)) return false;
  return livesIn(found, CLIENT_FOLDER) || matchDependencies(UI_FRAMEWORKS, ecosystem, unit.dependencies).length > 0;
}

/** The stack that layout favours, where size does not decide. */
function byLayout(stacks: readonly FoundStack[]): FoundStack | null {
  const [leader] = stacks;
  const tied = stacks.filter(({ size }) => size === leader.size);
  if (tied.length > 1) {
    const ranks: ((found: FoundStack) => number)[] = [
      (found) => Number(livesIn(found, SERVICE_FOLDER)) - Number(livesIn(found, CLIENT_FOLDER)),
      ({ top }) => -depthOf(top.path),
      (found) => largestOf(found).sources.depth,
    ];
    const telling = ranks.find((rank) => tied.some((found) => rank(found) !== rank(leader)));
    return telling ? maxBy(tied, telling) : null;
  }
  if (leader.size < COUNTS_ROUGH_FROM || !isClient(leader)) return null;
  const isAtTop = largestOf(leader).path === ".";
  const close = stacks.filter(({ size, projects, top }) => {
    const clearLead = top.path === "." && !isAtTop ? CLEAR_LEAD_OVER_HOST : CLEAR_LEAD;
    return size * clearLead > leader.size && (top.path === "." || !isAtTop) &&
      projects.some(({ sources }) => sources.tests > 0);
  });
  return close.find((found) => livesIn(found, SERVICE_FOLDER)) ?? close.find((found) => !isClient(found)) ?? null;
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
  const favoured = byLayout(stacks);
  if (favoured) return pick(favoured.stack.id, "layout", "the sizes are close, and the layout favours it");
  const isTie = stacks[1].size === leader.size;
  return pick(
    leader.stack.id,
    "source-size",
    isTie ? "a tie, settled by a fixed order" : `the most source files: ${leader.size}`,
  );
}
