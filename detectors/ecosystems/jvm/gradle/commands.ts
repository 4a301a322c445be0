import { type Command, command, pathArg } from "../../../core/command.ts";
import { type Choice, choose, type Evidence, type Fact, fact } from "../../../core/facts.ts";
import { firstOf, unique, words } from "../../../core/lists.ts";
import { child, relative } from "../../../core/paths.ts";
import type { Caution, Context, Toolchain, ToolCommand } from "../../../core/project.ts";
import { GRADLE, launcherFor, testFilesIn } from "../module.ts";
import { withOwnTargets } from "../own-targets.ts";
import { chooseRunner, testClassesIn, testPatterns } from "../tests.ts";
import { type Platform, platformOf } from "./platforms.ts";
import type { GradleProject } from "./project.ts";

/** Tasks, by the plugins that add them. */
type TaskTable = Readonly<Record<string, string>>;

const SERVER_TASKS: TaskTable = {
  bootRun: "org.springframework.boot",
  quarkusDev: "io.quarkus",
  run: "io.ktor.plugin io.micronaut.application",
};

const LINT_TASKS: TaskTable = {
  spotlessCheck: "com.diffplug.spotless com.diffplug.gradle.spotless",
  ktlintCheck: "org.jlleitschuh.gradle.ktlint",
  lintKotlin: "org.jmailen.kotlinter",
  detekt: "io.gitlab.arturbosch.detekt dev.detekt",
};
/** These tasks exist only where the `java` plugin has made a source set called main. */
const JVM_LINT_TASKS: TaskTable = { checkstyleMain: "checkstyle", pmdMain: "pmd" };

function tasksIn({ plugins }: GradleProject, table: TaskTable): Fact<string>[] {
  return Object.entries(table).flatMap(([task, ids]) => {
    const plugin = firstOf(words(ids), (id) => plugins.get(id));
    return plugin ? [fact(task, plugin.evidence)] : [];
  });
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

/** `test` runs every Android variant and the plain JVM projects too, but no Multiplatform target. */
function suiteTasks(platforms: readonly Platform[]): string[] {
  const tasks = unique(platforms.filter(({ kind }) => kind !== "multiplatform").map(({ suite }) => suite));
  const multiplatform = platforms.some(({ kind }) => kind === "multiplatform") ? ["allTests"] : [];
  return [...(tasks.length > 1 ? ["test"] : tasks), ...multiplatform];
}

function buildTasks(platforms: readonly Platform[]): { install: string; build: string; typecheck: string | null } {
  const android = platforms.filter(({ kind, variant }) => kind === "android" || variant);
  if (android.length > 0) {
    // Release builds need signing keys. A flavoured app builds its unflavoured libraries as it goes.
    const flavoured = unique(android.map(({ variant }) => variant)).filter((variant) => variant !== "Debug");
    const variant = flavoured.length === 0 ? "Debug" : flavoured.length === 1 ? flavoured[0] : null;
    const assemble = `assemble${variant ?? "Debug"}`;
    return { install: assemble, build: assemble, typecheck: variant && `compile${variant}Sources` };
  }
  return platforms.length > 0 && platforms.every(({ kind }) => kind === "jvm")
    ? { install: "testClasses", build: "assemble", typecheck: "classes" }
    : { install: platforms.length > 0 ? "assemble" : "dependencies", build: "assemble", typecheck: null };
}

function lintTasks(context: Context, projects: readonly GradleProject[]): Fact<string>[] {
  const declared = projects.flatMap((project) => [
    ...tasksIn(project, LINT_TASKS),
    ...(platformOf(context, project)?.kind === "jvm" ? tasksIn(project, JVM_LINT_TASKS) : []),
  ]);
  const android = projects.find((project) => platformOf(context, project)?.kind === "android");
  const tasks = declared.length === 0 && android ? [fact("lint", { file: android.manifest })] : declared;
  return [...new Map(tasks.map((task) => [task.value, task])).values()];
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
  if (!project.isIncluded) return {};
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
  const tasks = buildTasks(platformsOf(covered));
  const [server] = platformOf(context, project) ? tasksIn(project, SERVER_TASKS) : [];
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

const DEVICE_TESTS = /^android(?:Test|InstrumentedTest)/;
/** Multiplatform targets whose test task has their source set's name. */
const TARGET_TESTS = /^(?:jvm|desktop|js|wasmJs|wasmWasi|\w+(?:X64|Arm64))Test$/;

/** The task that runs a source set's tests; null if there is none that a filter can be given to. */
function taskFor(project: GradleProject, { kind, filterable, variant }: Platform, sourceSet: string): string | null {
  if (kind === "multiplatform") {
    if (sourceSet === "androidUnitTest") return variant && `test${variant}UnitTest`;
    if (sourceSet === "androidHostTest") return "testAndroidHostTest";
    if (/^(?:js|wasm)/.test(sourceSet)) return null;
    return TARGET_TESTS.test(sourceSet)
      ? sourceSet
      : /^common|^jvm|[a-z]Jvm/.test(sourceSet) && !sourceSet.startsWith("non")
      ? filterable
      : null;
  }
  if (kind === "android") {
    const own = /^test([A-Z]\w*)/.exec(sourceSet)?.[1];
    if (!own || variant?.includes(own)) return filterable;
    return /(?:Debug|Release)$/.test(own) ? `test${own}UnitTest` : `test${own}DebugUnitTest`;
  }
  const isDeclared = sourceSet !== "main" && project.statements.some(({ text }) => text.includes(sourceSet));
  return isDeclared ? sourceSet : filterable;
}

export function gradleTestFile(
  context: Context,
  project: GradleProject,
  all: readonly GradleProject[],
  file: string,
): Command | null {
  const platform = project.isIncluded && platformOf(context, project);
  const classes = testClassesIn(context.repo, file);
  if (!platform || classes.length === 0) return null;
  const sourceSet = /^src\/(\w*[tT]est\w*)\//.exec(relative(project.path, file))?.[1] ?? "test";
  const [task, args] = DEVICE_TESTS.test(sourceSet) && platform.kind !== "jvm"
    ? [
      platform.variant && `connected${platform.variant}AndroidTest`,
      [`-Pandroid.testInstrumentationRunnerArguments.class=${classes.join(",")}`],
    ]
    : [taskFor(project, platform, sourceSet), classes.flatMap((name) => ["--tests", name])];
  return task ? gradle(context, project, [ownTask(task, project, all)], ...args) : null;
}
