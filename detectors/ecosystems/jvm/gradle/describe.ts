import { rowsForPackage } from "../../../catalog/match.ts";
import type { Kind } from "../../../commands/kinds.ts";
import type { Plan, Selection } from "../../../commands/plan.ts";
import { isEndToEndName } from "../../../commands/task-names.ts";
import type { Caution, PresentTool } from "../../../commands/workbench.ts";
import { pathArg } from "../../../core/command.ts";
import { choose, type Evidence } from "../../../core/facts.ts";
import { firstOf, maxBy, unique } from "../../../core/lists.ts";
import { once, oncePer } from "../../../core/memo.ts";
import { child, relative } from "../../../core/paths.ts";
import { compareVersions } from "../../../core/versions.ts";
import { toolsWithEvidence } from "../../describing.ts";
import type { Context } from "../../ecosystem.ts";
import { goalsOf, GRADLE, type JvmTool } from "../jobs.ts";
import { type BuildCall, launcherFor, type ModuleDescription, testFilesIn } from "../module.ts";
import { chooseRunner, testClassesIn } from "../tests.ts";
import { TOOLS } from "../tools.ts";
import { type Platform, platformOf } from "./platforms.ts";
import type { GradleProject } from "./project.ts";
import { buildTasks, needsDevice, sourceSetOf, sourceSetTask, suiteTasks } from "./tasks.ts";

const rowsAppliedTo = oncePer(({ plugins }: GradleProject) =>
  new Map<JvmTool, Evidence>(
    [...plugins.values()].flatMap(({ name, evidence }) =>
      TOOLS.filter((tool) => rowsForPackage(TOOLS, "jvm", name).includes(tool)).map((tool) => [tool, evidence] as const)
    ),
  )
);

/** Where a project has a plugin's tasks for a job, and they do just that job. */
function evidenceOf(context: Context, project: GradleProject, tool: JvmTool): Evidence | null {
  const platform = platformOf(context, project);
  if (tool.id === "android") return platform?.kind === "android" ? { file: project.manifest } : null;
  if (tool.id === "kotlin-abi") {
    return project.statements.find(({ text }) => /^(?:kotlin\.)?abiValidation\b/.test(text))?.cite() ?? null;
  }
  return tool.needsJavaPlugin && platform?.kind !== "jvm" ? null : rowsAppliedTo(project).get(tool) ?? null;
}

/** Whether a linter is set to mend what it finds, as `detekt { autoCorrect = true }` does. */
function correctsFiles({ statements }: GradleProject, { id }: JvmTool): boolean {
  return statements.some(({ text, blocks }) => /^autoCorrect\W{1,6}(?:set\()?true/.test(text) && blocks.includes(id));
}

/** The formatting tasks that compiling has been made to depend on. */
function formattersBeforeCompiling({ statements }: GradleProject): string[] {
  const formatting = TOOLS.flatMap(({ jobs }) => goalsOf(jobs?.format, GRADLE));
  return statements.filter(({ text }) => text.includes("dependsOn")).flatMap(({ text, blocks }) =>
    /compile|preBuild|classes/i.test(`${blocks.at(-1)} ${text.split("dependsOn")[0]}`)
      ? text.split(/\W+/).filter((word) => formatting.includes(word))
      : []
  );
}

/** Kotlin 2.3.20 renamed the task that updates the ABI dumps. */
function currentName(task: string, projects: readonly GradleProject[]): string {
  const isRenamed = task === "updateLegacyAbi" &&
    projects.some(({ build: { catalog } }) =>
      compareVersions(catalog.get("libs.versions.kotlin")?.[0].version ?? "0", "2.3.20") >= 0
    );
  return isRenamed ? "updateKotlinAbi" : task;
}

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
  // What lies in a folder of its own below the root, such as an example, is in none of the root's source sets.
  const testsIn = ({ path }: GradleProject): readonly string[] =>
    path === root && all.length > 1
      ? testFilesIn(context, path).filter((file) => /^(?:src|\w*[tT]est\w*)\//.test(relative(root, file)))
      : testFilesIn(context, path);

  /** Each project's source sets that hold tests, with the task of those that the usual suite leaves out. */
  const sourceSets = once(() =>
    covered.flatMap((member) => {
      const platform = platformOf(context, member);
      if (!platform) return [];
      return unique(testsIn(member).map((file) => sourceSetOf(member, platform, file))).map((name) => {
        const task = sourceSetTask(member, platform, name);
        const isApart = needsDevice(platform, name) || (task !== null && (task === "intTest" || isEndToEndName(task)));
        return { member, isApart, task: task ?? "connectedCheck" };
      });
    })
  );
  const unitTested = once(() => unique(sourceSets().filter(({ isApart }) => !isApart).map(({ member }) => member)));
  const tested = once(() => unitTested().length > 0 || !isRoot ? unitTested() : covered);
  const endToEndTasks = (): string[] => unique(sourceSets().filter(({ isApart }) => isApart).map(({ task }) => task));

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

  function selectingCall(kind: Kind, { files, name, line, isTemplate }: Selection): BuildCall | null {
    const platform = platformOf(context, project);
    if (!platform || line) return null;
    const isOfFiles = !isTemplate && files.length > 0;
    const classes = isOfFiles ? files.flatMap((file) => testClassesIn(repo, file)) : name ? ["*"] : files;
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
    toolsWithEvidence(TOOLS, (tool) => tool.jobs && firstOf(covered, (member) => evidenceOf(context, member, tool)))
  );

  return {
    plugins,
    ownCall,
    pluginCall(kind, tools) {
      if (kind === "dev") {
        const [task] = goalsOf(tools[0].jobs?.dev, GRADLE);
        return task && platformOf(context, project) && evidenceOf(context, project, tools[0])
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
