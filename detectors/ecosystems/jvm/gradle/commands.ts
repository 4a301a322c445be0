import { type Command, command, pathArg } from "../../../core/command.ts";
import { type Choice, choose, type Evidence } from "../../../core/facts.ts";
import { firstOf } from "../../../core/lists.ts";
import { child, relative } from "../../../core/paths.ts";
import type { Caution, Context, Toolchain, ToolCommand } from "../../ecosystem.ts";
import { GRADLE, launcherFor, testFilesIn } from "../module.ts";
import { withOwnTargets } from "../own-targets.ts";
import { chooseRunner, testClassesIn, testPatterns } from "../tests.ts";
import { type Platform, platformOf } from "./platforms.ts";
import type { GradleProject } from "./project.ts";
import { buildTasks, lintTasks, serverTask, sourceSetTask, suiteTasks } from "./tasks.ts";

function isRunnable({ isIncluded, build }: GradleProject): boolean {
  return isIncluded && !build.isBroken;
}

/** Runs tasks from the build's root. At the root, a bare task name means that task in every project. */
function gradle({ repo }: Context, project: GradleProject, tasks: readonly string[], ...args: string[]): Command {
  const { build: { root }, projectPath, folder } = project;
  const selection = projectPath === null
    ? ["-p", pathArg(".", folder), ...tasks]
    : tasks.map((task) => projectPath ? `${projectPath}:${task}` : task);
  return command(root, [...launcherFor(repo, GRADLE, root).argv, ...selection, ...args]);
}

/** Names the root project's own task, since a filter fails in each member that has no matching test. */
function ownTask(task: string, project: GradleProject, all: readonly GradleProject[]): string {
  return project.projectPath === "" && all.length > 1 ? `:${task}` : task;
}

function runnerOf({ repo }: Context, projects: readonly GradleProject[], files: string[]): Choice<string> | null {
  const testng = firstOf(projects, ({ statements }) => statements.find(({ text }) => /\buseTestNG\b/.test(text)));
  if (testng) return choose("testng", "the test task is set to it", testng.cite());
  return chooseRunner(repo, projects.flatMap(({ dependencies }) => dependencies), files);
}

function cautionsFor(platforms: readonly Platform[], launcher: readonly string[]): Caution[] {
  const isFlavoured = ({ kind, variant }: Platform): boolean =>
    kind === "android" && variant !== null && variant !== "Debug";
  const avoid = [...launcher, "testDebugUnitTest"].join(" ");
  return platforms.length > 0 && platforms.every(isFlavoured)
    ? [{ avoid, reason: "with product flavours, each test task carries a flavour's name" }]
    : [];
}

export function gradleToolchain(context: Context, project: GradleProject, all: readonly GradleProject[]): Toolchain {
  if (!isRunnable(project)) return {};
  const { repo } = context;
  const { root } = project.build;
  const launcher = launcherFor(repo, GRADLE, root);
  const run = (tasks: string[], reason: string, evidence: readonly Evidence[] = [], ...args: string[]): ToolCommand =>
    choose(gradle(context, project, tasks, ...args), reason, [
      { file: project.manifest },
      ...launcher.evidence,
      ...evidence,
    ]);
  const platformsOf = (projects: readonly GradleProject[]): Platform[] =>
    projects.flatMap((member) => platformOf(context, member) ?? []);

  const isRoot = project.path === root;
  const covered = isRoot ? all.filter(({ isIncluded }) => isIncluded) : [project];
  const withTests = covered.filter(({ path }) => testFilesIn(context, path).length > 0);
  const tested = withTests.length > 0 || !isRoot ? withTests : covered;
  const testFiles = withTests.flatMap(({ path }) => testFilesIn(context, path));
  const suite = suiteTasks(platformsOf(tested));
  const filterable = tested.includes(project) && platformOf(context, project)?.filterable;
  const tasks = buildTasks(context, covered);
  const server = platformOf(context, project) && serverTask(project);
  const checks = lintTasks(context, covered);
  const catalog = child(root, "gradle/libs.versions.toml");

  return withOwnTargets(context, GRADLE, project.path, {
    runner: runnerOf(context, tested, testFiles),
    install: run([tasks.install], "Gradle fetches dependencies as it compiles"),
    test: suite.length > 0 ? run(suite, "the test task of the applied plugins") : null,
    testOne: filterable
      ? run([ownTask(filterable, project, all)], "Gradle selects tests by class", [], "--tests")
      : null,
    testOneTakes: "<TestClass>",
    build: isRoot || platformOf(context, project) ? run([tasks.build], "builds without testing") : null,
    typecheck: tasks.typecheck ? run([tasks.typecheck], "compiles the code") : null,
    dev: server ? run([ownTask(server.value, project, all)], "the framework's plugin", server.evidence) : null,
    lint: checks.length === 0
      ? null
      : run(checks.map(({ value }) => value), "the applied plugins", checks.flatMap(({ evidence }) => evidence)),
    testPatterns: testPatterns(testFiles),
    configFiles: [project.manifest, ...(isRoot && repo.has(catalog) ? [catalog] : [])],
    cautions: [...launcher.cautions, ...cautionsFor(platformsOf(covered), launcher.argv)],
  });
}

export function gradleTestFile(
  context: Context,
  project: GradleProject,
  all: readonly GradleProject[],
  file: string,
): Command | null {
  const platform = isRunnable(project) && platformOf(context, project);
  const classes = testClassesIn(context.repo, file);
  if (!platform || classes.length === 0) return null;
  const sourceSet = /^src\/(\w*[tT]est\w*)\//.exec(relative(project.path, file))?.[1] ?? "test";
  if (platform.kind !== "jvm" && /^android(?:Test|InstrumentedTest)/.test(sourceSet)) {
    const filter = `-Pandroid.testInstrumentationRunnerArguments.class=${classes.join(",")}`;
    const task = platform.variant && ownTask(`connected${platform.variant}AndroidTest`, project, all);
    return task ? gradle(context, project, [task], filter) : null;
  }
  const task = sourceSetTask(project, platform, sourceSet);
  const filters = classes.flatMap((name) => ["--tests", name]);
  return task ? gradle(context, project, [ownTask(task, project, all)], ...filters) : null;
}
