// Picks the project whose commands stand for the whole repository, among those that no workspace holds.
import { type Comparison, notDwarfed, pickBest, reasonForLoss, reasonForWinner } from "../core/comparisons.ts";
import { type Choice, choose } from "../core/facts.ts";
import type { StackId } from "../core/manifest.ts";
import { isEndToEnd } from "../ecosystems/all.ts";
import type { Context, Project } from "../ecosystems/ecosystem.ts";
import { technologiesOf } from "../facts/technologies.ts";
import { CLOSE_WITHIN } from "../projects/primary-stack.ts";
import { sizeOf } from "../projects/project.ts";
import { toolchainOf } from "./toolchain.ts";

/** A project that could lead, with the members of its workspace. */
export interface Contender {
  readonly top: Project;
  readonly members: readonly Project[];
}

export interface LeadProject extends Contender {
  /** The project's folder, why it leads, and why each other does not. */
  readonly choice: Choice<string>;
  /** A project of like size that lost only by size or by order. */
  readonly closeRival: Project | null;
}

/** Neither tests nor a place at the top make up for being this many times smaller. */
const OUT_OF_THE_RUNNING_AT = 15;
/** A plain project at the top leads unless another is this many times its size. */
const OUTGROWN_AT = 3;

function sizeOfWhole({ top, members }: Contender): number {
  return sizeOf([top, ...members]);
}

const BY_SIZE: Comparison<Contender> = { name: "has more source files", rank: sizeOfWhole };

/** Tells a server at the top from a wrapper with a few scripts of its own. */
export function isApplication({ repo }: Context, project: Project): boolean {
  return technologiesOf(repo, project).frameworks.length > 0;
}

function comparisonsFor(context: Context, stack: StackId): Comparison<Contender>[] {
  const isAtTop = ({ top }: Contender): boolean => top.path === ".";
  const anyOf = ({ top, members }: Contender, fits: (project: Project) => unknown): boolean =>
    [top, ...members].some(fits);
  const hasTestCommand = (contender: Contender): boolean =>
    anyOf(contender, (project) => toolchainOf(context, project).test);
  // A root that only holds the browser tests of the projects below it does not stand for them.
  const holdsOnlyBrowserTests = ({ top, members }: Contender): boolean =>
    top.path === "." && top.sources.code === 0 && members.length === 0 &&
    isEndToEnd(toolchainOf(context, top).runner?.value);
  return [
    { name: "is more than browser tests", rank: (contender) => !holdsOnlyBrowserTests(contender) },
    {
      name: "is at the top and has a test command",
      rank: (contender) => isAtTop(contender) && Boolean(toolchainOf(context, contender.top).test),
    },
    { name: "has far more source files", rank: notDwarfed(sizeOfWhole, OUT_OF_THE_RUNNING_AT) },
    {
      name: "has tests to run",
      rank: (contender) => anyOf(contender, ({ sources }) => sources.tests > 0) && hasTestCommand(contender),
    },
    {
      name: "is the application at the top",
      rank: (contender) => isAtTop(contender) && isApplication(context, contender.top),
    },
    { name: "has several times the source files", rank: notDwarfed(sizeOfWhole, OUTGROWN_AT) },
    { name: "is at the top", rank: isAtTop },
    { name: "is in the primary language", rank: (contender) => anyOf(contender, (project) => project.stack === stack) },
    BY_SIZE,
    { name: "has a test command", rank: hasTestCommand },
  ];
}

export function chooseLeadProject(
  context: Context,
  contenders: readonly Contender[],
  stack: StackId,
): LeadProject | null {
  const ranking = pickBest(contenders, comparisonsFor(context, stack));
  if (!ranking) return null;
  const { winner, lost } = ranking;
  const rivals = lost.map((loss) => ({ value: loss.candidate.top.path, reason: reasonForLoss(loss) }));
  const close = lost.find(({ candidate, on }) =>
    (on === null || on === BY_SIZE) && sizeOfWhole(candidate) * CLOSE_WITHIN >= sizeOfWhole(winner)
  );
  return {
    ...winner,
    choice: choose(winner.top.path, reasonForWinner(ranking), winner.top.signals, rivals),
    closeRival: close?.candidate.top ?? null,
  };
}
