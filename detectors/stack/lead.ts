// The commands that stand for the whole repository: the lead project's, completed from its members and neighbours.
import { familyOf } from "../catalog/stacks.ts";
import { decide } from "../commands/choose.ts";
import { ALL_KINDS, type Kind } from "../commands/kinds.ts";
import { isEndToEndName } from "../commands/task-names.ts";
import type { Toolchain, ToolCommand } from "../commands/toolchain.ts";
import { printCommand } from "../core/command.ts";
import { type Choice, choose } from "../core/facts.ts";
import { groupBy } from "../core/lists.ts";
import { lazyFields, oncePer } from "../core/memo.ts";
import { basename, isWithin } from "../core/paths.ts";
import { isTestName } from "../core/roles.ts";
import type { Context, Project } from "../ecosystems/ecosystem.ts";
import { none } from "../ecosystems/none.ts";
import type { PrimaryStack } from "../projects/primary-stack.ts";
import { sizeOf } from "../projects/project.ts";
import { chooseLeadProject, isApplication } from "./lead-project.ts";
import { toolchainOf } from "./toolchain.ts";

export interface Lead {
  readonly project: Project;
  /** Its folder, why it leads, and why each other project does not. */
  readonly choice: Choice<string>;
  /** A project of like size that lost only by size or by order. */
  readonly closeRival: Project | null;
  /** The project whose tests the top-level commands run: the lead, or a member when the lead has none. */
  readonly tested: Project;
  /** The project whose files the top-level one-file command takes. */
  readonly testedByFile: Project;
  /** The lead's own, completed from its members and neighbours. */
  readonly toolchain: Toolchain;
}

const MOST_JOINED_INSTALLS = 4;
/** In a larger workspace, a command that only one member has is that member's own affair. */
const MOST_LENDERS = 12;

/** A package with less than this share of the most tested one's tests is a side package. */
const MAIN_PACKAGE_SHARE = 0.5;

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

/** Snapshots and helpers also lie in test folders, so files that are named as tests count first. */
const countTests = oncePer(({ sources }: Project): number =>
  sources.testFiles.filter((file) => isTestName(basename(file))).length || sources.tests
);

/** The test project, if any, in which the whole of a project's test command runs. */
function soleSuiteOf(context: Context, project: Project, suites: readonly Project[]): Project[] {
  const bench = suites.length > 0 ? context.workbenchOf(project) : null;
  const runs = (bench && decide(bench, "test").chosen?.runs) ?? [];
  return runs.length > 0 ? suites.filter(({ path }) => runs.every(({ leaf }) => leaf.cwd === path)) : [];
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
  const byWorkspace = groupBy(family.filter(({ path, unit }) => unit.workspace !== path), ({ unit }) => unit.workspace);
  const lead = chooseLeadProject(
    context,
    tops.map((top) => ({ top, members: byWorkspace.get(top.path) ?? [] })),
    stack,
  );
  if (!lead) return null;
  const { top: project, members, choice, closeRival } = lead;
  const own = toolchainOf(context, project);
  // Scripts, infrastructure and code that no known tool builds may be tested in another language.
  const isForeignSuite = ({ path, sources }: Project): boolean =>
    ecosystem === none.id
      ? path === "."
      : sources.tests > 0 && context.workbenchOf(project)?.description.borrowsTools === true;
  const suites = context.projects.filter((other) =>
    other.role === "test" && (kin.includes(other) || isForeignSuite(other))
  );
  const below = family.filter((other) => other !== project && isWithin(project.path, other.path));
  const candidates = [members, own.test ? below : [], suites].flatMap((group) =>
    group.toSorted((a, b) => countTests(b) - countTests(a))
  );
  const mostTested = (has: (toolchain: Toolchain) => unknown): Project =>
    [project, ...candidates].find((other) => has(toolchainOf(context, other))) ?? project;
  const tested = mostTested(({ test }) => test);
  // A side package's one-file command would fail on the files that people mostly change.
  const mostTests = [project, ...candidates].reduce(
    (most, other) => other.role === "product" ? Math.max(most, countTests(other)) : most,
    0,
  );
  const mainPackages = candidates.filter((other) => countTests(other) >= mostTests * MAIN_PACKAGE_SHARE);
  const testedByFile = tested === project
    ? [project, ...soleSuiteOf(context, project, suites), ...mainPackages].find((other) =>
      toolchainOf(context, other).testOne
    ) ?? project
    : tested;
  const [suite, byFile] = [toolchainOf(context, tested), toolchainOf(context, testedByFile)];
  // With several members to choose from, any one's command would mislead.
  const ofSoleMember = (kind: Kind): ToolCommand | null => {
    const isServed = (member: Project): boolean => kind === "dev" && isApplication(context, member);
    const looked = members.length <= MOST_LENDERS ? members : members.filter(isServed);
    const has = (member: Project): unknown => toolchainOf(context, member)[kind];
    const first = looked.find(has);
    return first && !looked.some((member) => member !== first && has(member))
      ? toolchainOf(context, first)[kind] ?? null
      : null;
  };
  const ofSuiteProject = (): ToolCommand | null => {
    const endToEnd = suites.filter((other) => other !== tested && isEndToEndName(basename(other.path)));
    return endToEnd.length === 1 ? toolchainOf(context, endToEnd[0]).test ?? null : null;
  };
  const toolchain = lazyFields<Toolchain>({
    ...Object.fromEntries(ALL_KINDS.map((kind) => [kind, () => own[kind] ?? ofSoleMember(kind)])),
    manager: () => own.manager,
    managerIsCertain: () => own.managerIsCertain,
    install: () => joinedInstall(context, project, tops),
    runner: () => suite.runner ?? byFile.runner ?? toolchainOf(context, mostTested(({ runner }) => runner)).runner,
    test: () => suite.test,
    e2e: () => own.e2e ?? ofSuiteProject() ?? ofSoleMember("e2e"),
    testOne: () => byFile.testOne,
    testOneTakes: () => byFile.testOneTakes,
    testByName: () => byFile.testByName,
    testPatterns: () => (members.length > 0 && own.testPatterns) || byFile.testPatterns,
    testEnvironment: () => byFile.testEnvironment,
    setupFiles: () => byFile.setupFiles,
    configFiles: () => own.configFiles,
    cautions: () => [...own.cautions ?? [], ...(tested === project ? [] : suite.cautions ?? [])],
    lostFor: () => own.lostFor,
  });
  return { project, choice, closeRival, tested, testedByFile, toolchain };
}
