// Picks the project whose commands stand for the whole repository.
import { familyOf } from "../catalog/stacks.ts";
import { ALL_KINDS, type Kind } from "../commands/kinds.ts";
import { printCommand } from "../core/command.ts";
import { choose } from "../core/facts.ts";
import { maxBy } from "../core/lists.ts";
import type { StackId } from "../core/manifest.ts";
import { isWithin } from "../core/paths.ts";
import { isEndToEnd } from "../ecosystems/all.ts";
import type { Context, Project, Toolchain, ToolCommand } from "../ecosystems/ecosystem.ts";
import { technologiesOf } from "../facts/technologies.ts";
import { sizeOf } from "../projects/find.ts";
import type { PrimaryStack } from "../projects/primary-stack.ts";
import { toolchainOf } from "./toolchain.ts";

export interface Lead {
  readonly project: Project;
  /** The project whose tests the top-level commands run: the lead, or a member when the lead has none. */
  readonly tested: Project;
  /** The project whose files the top-level one-file command takes. */
  readonly testedByFile: Project;
  /** The lead's own, completed from its members and neighbours. */
  readonly toolchain: Toolchain;
}

const MOST_JOINED_INSTALLS = 4;

/** Tells a server at the top from a wrapper with a few scripts of its own. */
function isApplication({ repo }: Context, project: Project): boolean {
  return technologiesOf(repo, project).frameworks.length > 0;
}

function membersOf(root: Project, family: readonly Project[]): Project[] {
  return family.filter((other) => other !== root && other.unit.workspace === root.path);
}

/** A project at the top, or one with tests to run, stands for a repository better than a merely larger one. */
function weightOf(context: Context, top: Project, family: readonly Project[], stack: StackId): number {
  const isRoot = top.path === ".";
  const whole = [top, ...membersOf(top, family)];
  const own = toolchainOf(context, top);
  // A root that only holds the browser tests of the projects below it does not stand for them.
  if (isRoot && own.test) {
    return top.sources.code === 0 && whole.length === 1 && isEndToEnd(own.runner?.value) ? 1 : Infinity;
  }
  const hasCommand = whole.some((project) => toolchainOf(context, project).test);
  const factors: [applies: boolean, weight: number][] = [
    [isRoot, 3],
    [isRoot && isApplication(context, top), 3],
    [hasCommand, 1.2],
    [hasCommand && whole.some(({ sources }) => sources.tests > 0), 13],
    [whole.some((project) => project.stack === stack), 2],
  ];
  return factors.reduce((weight, [applies, factor]) => applies ? weight * factor : weight, sizeOf(whole) + 0.1);
}

/** Side-by-side projects with nothing above them to install them all are installed one after another. */
function joinedInstall(context: Context, lead: Project, tops: readonly Project[]): ToolCommand | null {
  const own = toolchainOf(context, lead);
  const isThin = lead.path !== "." ||
    (lead.sources.code === 0 && !own.testOne && !context.projects.some(({ unit }) => unit.workspace === "."));
  if (!isThin || lead.ecosystem !== "node") return own.install ?? null;
  const needsInstall = (top: Project): boolean =>
    top === lead ||
    (top.path === "."
      ? top.sources.code === 0 || isApplication(context, top)
      : sizeOf([top]) + top.unit.dependencies.length > 0);
  const toolchains = tops.filter(needsInstall).map((top) => toolchainOf(context, top));
  const installs = [
    ...new Map(toolchains.flatMap(({ install }) => install ? [[printCommand(install.value), install]] : [])).values(),
  ];
  const isJoinable = installs.length > 1 && installs.length <= MOST_JOINED_INSTALLS &&
    toolchains.every(({ manager }) => manager?.value === own.manager?.value);
  if (!isJoinable) return own.install ?? null;
  const evidence = installs.flatMap((install) => install.evidence);
  return choose(installs.flatMap(({ value }) => value), "each project is installed in its own folder", evidence);
}

/** Null when the stack was set by hand and no project is written in it. */
export function chooseLead(context: Context, { value: stack, ecosystem }: PrimaryStack): Lead | null {
  const kin = context.projects.filter((project) =>
    project.ecosystem === ecosystem &&
    (project.unit.manifests.length > 0 || familyOf(project.stack) === familyOf(stack))
  );
  const family = kin.filter(({ role }) => role === "product");
  const folders = new Set(family.map(({ path }) => path));
  const tops = family.filter(({ path, unit }) =>
    !unit.workspace || unit.workspace === path || !folders.has(unit.workspace)
  );
  if (tops.length === 0) return null;
  const project = tops.length === 1 ? tops[0] : maxBy(tops, (top) => weightOf(context, top, family, stack)) as Project;
  const own = toolchainOf(context, project);
  const members = membersOf(project, family);
  const suites = kin.filter(({ role }) => role === "test");
  const below = family.filter((other) => other !== project && isWithin(project.path, other.path));
  const candidates = [members, own.test ? below : [], suites].flatMap((group) =>
    group.toSorted((a, b) => b.sources.tests - a.sources.tests)
  );
  const mostTested = (has: (toolchain: Toolchain) => unknown): Project =>
    [project, ...candidates].find((other) => has(toolchainOf(context, other))) ?? project;
  const tested = mostTested(({ test }) => test);
  const testedByFile = tested === project ? mostTested(({ testOne }) => testOne) : tested;
  const [suite, byFile] = [toolchainOf(context, tested), toolchainOf(context, testedByFile)];
  // With several members to choose from, any one's command would mislead.
  const borrowed = (kind: Kind): ToolCommand | null => {
    const has = (member: Project): unknown => toolchainOf(context, member)[kind];
    const first = own[kind] ? undefined : members.find(has);
    const isSole = first && !members.some((member) => member !== first && has(member));
    return toolchainOf(context, isSole ? first : project)[kind] ?? null;
  };
  const toolchain: Toolchain = {
    ...own,
    ...Object.fromEntries(ALL_KINDS.map((kind) => [kind, borrowed(kind)])),
    install: joinedInstall(context, project, tops),
    runner: suite.runner ?? byFile.runner ?? toolchainOf(context, mostTested(({ runner }) => runner)).runner,
    test: suite.test,
    testOne: byFile.testOne,
    testOneTakes: byFile.testOneTakes,
    testByName: byFile.testByName,
    testPatterns: byFile.testPatterns,
    testEnvironment: byFile.testEnvironment,
    setupFiles: byFile.setupFiles,
    cautions: [...own.cautions ?? [], ...(tested === project ? [] : suite.cautions ?? [])],
  };
  return { project, tested, testedByFile, toolchain };
}
