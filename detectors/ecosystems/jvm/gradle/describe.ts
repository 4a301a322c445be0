import type { Kind } from "../../../commands/kinds.ts";
import { hasRealFiles, type Plan, type Selection } from "../../../commands/plan.ts";
import type { Caution, PresentTool } from "../../../commands/workbench.ts";
import { pathArg } from "../../../core/command.ts";
import { choose } from "../../../core/facts.ts";
import { firstOf, maxBy, unique } from "../../../core/lists.ts";
import { once } from "../../../core/memo.ts";
import { child } from "../../../core/paths.ts";
import { toolsWithEvidence } from "../../describing.ts";
import type { Context } from "../../ecosystem.ts";
import { goalsOf, GRADLE } from "../jobs.ts";
import { type BuildCall, launcherFor, type ModuleDescription } from "../module.ts";
import { chooseRunner, testClassesIn } from "../tests.ts";
import { TOOLS } from "../tools.ts";
import { type Platform, platformOf } from "./platforms.ts";
import { correctsFiles, currentName, formattersBeforeCompiling, pluginEvidence } from "./plugin-tasks.ts";
import type { GradleProject } from "./project.ts";
import { testSuitesOf } from "./suites.ts";
import { buildTasks, needsDevice, sourceSetOf, sourceSetTask, suiteTasks } from "./tasks.ts";

function isOptional({ folder, build }: GradleProject): boolean {
  return build.settings.optional.includes(folder);
}

function cautionsFor(platforms: readonly Platform[], launcher: readonly string[]): Caution[] {
  const isFlavoured = ({ kind, variant }: Platform): boolean =>
    kind === "android" && variant !== null && variant !== "Debug";
  const avoid = [...launcher, "testDebugUnitTest"].join(" ");
  return platforms.length > 0 && platforms.every(isFlavoured)
    ? [{ avoid, reason: "with product flavours, each test task carries a flavour's name" }]
    : [];
}

export function describeGradle(
  context: Context,
  project: GradleProject,
  all: readonly GradleProject[],
): ModuleDescription | null {
  if (!project.isIncluded || project.build.isBroken) return null;
  const { repo } = context;
  const { build: { root }, projectPath, folder } = project;
  const isRoot = project.path === root;
  const covered = isRoot ? all.filter(({ isIncluded }) => isIncluded) : [project];
  const platformsOf = (projects: readonly GradleProject[]): Platform[] =>
    projects.flatMap((member) => platformOf(context, member) ?? []);
  const { testsIn, sourceSets, unitTested, tested, endToEndTasks } = testSuitesOf(context, project, all, covered);

  /** At the root, a bare task name means that task in every project. */
  function call(tasks: readonly string[], ...args: string[]): BuildCall | null {
    const flags = projectPath === null ? [["-p", pathArg(".", folder)]] : [];
    const named = tasks.map((task) => projectPath ? `${projectPath}:${task}` : task);
    return tasks.length > 0 ? { flags, operands: [...named, ...args] } : null;
  }

  /** Names the root project's own task, since a filter fails in each member that has no matching test. */
  function callOwnTask(task: string, ...args: string[]): BuildCall | null {
    return call([projectPath === "" && all.length > 1 ? `:${task}` : task], ...args);
  }

  function selectingCall(kind: Kind, selection: Selection): BuildCall | null {
    const { files, name, line } = selection;
    const platform = platformOf(context, project);
    if (!platform || line) return null;
    const isOfFiles = hasRealFiles(selection);
    const standIns = name ? ["*"] : files;
    const classes = isOfFiles ? files.flatMap((file) => testClassesIn(repo, file)) : standIns;
    const sourceSet = isOfFiles ? sourceSetOf(project, platform, files[0]) : null;
    const usual = kind === "e2e"
      ? platform.kind === "jvm" && sourceSets().find(({ member, isApart }) => isApart && member === project)?.task
      : tested().includes(project) && platform.filterable;
    const task = sourceSet ? sourceSetTask(project, platform, sourceSet) : usual;
    if (!task || classes.length === 0) return null;
    if (sourceSet && needsDevice(platform, sourceSet)) {
      const tests = classes.map((one) => name ? `${one}#${name}` : one).join(",");
      return callOwnTask(task, `-Pandroid.testInstrumentationRunnerArguments.class=${tests}`);
    }
    return callOwnTask(task, ...classes.flatMap((one) => ["--tests", name ? `${one}.${name}` : one]));
  }

  const ownTasks = once(() => buildTasks(context, covered));

  /** Where the settings may leave projects out, the block's example is for the most tested of the others. */
  function standInExample(plan: Plan): BuildCall | null {
    if (!isRoot || !plan.selection?.isTemplate || !unitTested().some(isOptional)) return null;
    const standIn = maxBy(unitTested().filter((member) => !isOptional(member)), (member) => testsIn(member).length);
    return standIn && standIn !== project ? describeGradle(context, standIn, all)?.ownCall(plan) ?? null : null;
  }

  function ownCall(plan: Plan): BuildCall | null {
    const { kind, selection, model, job } = plan;
    if (selection) return selectingCall(kind, selection) ?? standInExample(plan);
    if (kind === "test") return call(suiteTasks(platformsOf(tested())));
    if (kind === "e2e") {
      // A device and a server are seldom at hand together.
      const onHost = endToEndTasks().filter((task) => !task.startsWith("connected"));
      return call(onHost.length > 0 ? onHost : endToEndTasks());
    }
    // Only the project's own call shows that such a task exists.
    if (job.unasked) return call(model?.run.operands.filter((word) => job.goal?.test(word)) ?? []);
    if (kind === "install") return call([ownTasks().install]);
    if (kind === "build") return isRoot || platformOf(context, project) ? call([ownTasks().build]) : null;
    const { typecheck } = ownTasks();
    const skipped = unique(covered.flatMap(formattersBeforeCompiling)).flatMap((task) => ["-x", task]);
    return typecheck ? call([typecheck], ...skipped) : null;
  }

  const plugins = once((): PresentTool[] =>
    toolsWithEvidence(TOOLS, (tool) => tool.jobs && firstOf(covered, (member) => pluginEvidence(context, member, tool)))
  );

  return {
    plugins,
    ownCall,
    pluginCall(kind, tools) {
      if (kind === "dev") {
        const [task] = goalsOf(tools[0].jobs?.dev, GRADLE);
        return task && platformOf(context, project) && pluginEvidence(context, project, tools[0])
          ? callOwnTask(task)
          : null;
      }
      const fit = tools.filter((tool) => kind !== "lint" || !covered.some((member) => correctsFiles(member, tool)));
      const found = call(
        fit.flatMap(({ jobs }) => goalsOf(jobs?.[kind], GRADLE)).map((task) => currentName(task, covered)),
      );
      return found &&
        { ...found, evidence: plugins().filter(({ tool }) => fit.includes(tool)).map(({ evidence }) => evidence) };
    },
    findsTests: ({ kind }) => kind === "e2e" || unitTested().length > 0,
    groupOf: (file) =>
      testClassesIn(repo, file).length > 0 ? sourceSetOf(project, platformOf(context, project), file) : "no test",
    testFramework() {
      const members = unique([...tested(), ...sourceSets().map(({ member }) => member)]);
      const testng = firstOf(members, ({ statements }) => statements.find(({ text }) => /\buseTestNG\b/.test(text)));
      if (testng) return choose("testng", "the test task is set to it", testng.cite());
      return chooseRunner(repo, members.flatMap(({ dependencies }) => dependencies), members.flatMap(testsIn));
    },
    testFiles: () => covered.flatMap(testsIn),
    configFiles: () =>
      [project.manifest, ...isRoot ? [child(root, "gradle/libs.versions.toml")] : []].filter((file) => repo.has(file)),
    cautions: () => cautionsFor(platformsOf(covered), launcherFor(repo, GRADLE, root).argv),
  };
}
