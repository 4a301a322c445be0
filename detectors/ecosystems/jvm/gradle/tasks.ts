// Which tasks do each job.
import { type Fact, fact } from "../../../core/facts.ts";
import { firstOf, unique, words } from "../../../core/lists.ts";
import type { Context } from "../../ecosystem.ts";
import { productSizeOf } from "../module.ts";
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

export function serverTask(project: GradleProject): Fact<string> | null {
  return tasksIn(project, SERVER_TASKS)[0] ?? null;
}

/** `test` covers plain JVM projects and every Android variant, but no Multiplatform target. */
export function suiteTasks(platforms: readonly Platform[]): string[] {
  const tasks = unique(platforms.map(({ suite }) => suite)).sort().reverse();
  return tasks.includes("test") ? tasks.filter((task) => !task.endsWith("UnitTest")) : tasks;
}

export interface BuildTasks {
  readonly install: string;
  readonly build: string;
  readonly typecheck: string | null;
}

/** An app's debug variant, since release builds need signing keys. It builds the app's libraries as it goes. */
function androidTasks(platforms: readonly Platform[]): BuildTasks {
  const flavoured = unique(platforms.map(({ variant }) => variant)).filter((variant) => variant !== "Debug");
  const variant = flavoured.length === 0 ? "Debug" : flavoured.length === 1 ? flavoured[0] : null;
  const assemble = `assemble${variant ?? "Debug"}`;
  return { install: assemble, build: assemble, typecheck: variant && `compile${variant}Sources` };
}

export function buildTasks(context: Context, projects: readonly GradleProject[]): BuildTasks {
  const compiled = projects.flatMap((project) => {
    const platform = platformOf(context, project);
    const isApp = project.plugins.has("com.android.application");
    return platform ? [{ ...platform, isApp, size: productSizeOf(context, project.path) }] : [];
  });
  const android = compiled.filter(({ kind, isApp }) => kind === "android" || isApp);
  const sizeOf = (group: typeof compiled): number => group.reduce((sum, { size }) => sum + size, 0);
  // A JVM library may keep an Android sample or adapter beside it.
  const isAndroid = android.some(({ isApp, size }) => isApp && size > 0) || sizeOf(android) * 2 >= sizeOf(compiled);
  if (android.length > 0 && isAndroid) return androidTasks(android);
  if (compiled.length === 0) return { install: "dependencies", build: "assemble", typecheck: null };
  return compiled.some(({ kind }) => kind === "multiplatform")
    ? { install: "assemble", build: "assemble", typecheck: null }
    : { install: "testClasses", build: "assemble", typecheck: "classes" };
}

export function lintTasks(context: Context, projects: readonly GradleProject[]): Fact<string>[] {
  const declared = projects.flatMap((project) => [
    ...tasksIn(project, LINT_TASKS),
    ...(platformOf(context, project)?.kind === "jvm" ? tasksIn(project, JVM_LINT_TASKS) : []),
  ]);
  const android = projects.find((project) => platformOf(context, project)?.kind === "android");
  const tasks = declared.length === 0 && android ? [fact("lint", { file: android.manifest })] : declared;
  return [...new Map(tasks.map((task) => [task.value, task])).values()];
}

/** Multiplatform source sets and their tasks. Any other is shared, and runs on the JVM target. */
const TARGET_TASKS: readonly [RegExp, (sourceSet: string, platform: Platform) => string | null][] = [
  [/^androidUnitTest$/, (_, { variant }) => variant && `test${variant}UnitTest`],
  [/^androidHostTest$/, () => "testAndroidHostTest"],
  [/^(?:jvm|desktop|\w+(?:X64|Arm64))Test$/, (sourceSet) => sourceSet],
  // Their tasks depend on the machine, or on a choice of browser or Node.
  [/^(?:non|js|wasm|web|native|apple|darwin|ios|macos|tvos|watchos|linux|unix|mingw)/, () => null],
];

/** The task that runs a source set's tests; null if there is none that a filter can be given to. */
export function sourceSetTask({ statements }: GradleProject, platform: Platform, sourceSet: string): string | null {
  const { kind, filterable, variant } = platform;
  if (kind === "multiplatform") {
    const row = TARGET_TASKS.find(([pattern]) => pattern.test(sourceSet));
    return row ? row[1](sourceSet, platform) : filterable;
  }
  if (kind === "android") {
    const own = /^test([A-Z]\w*)/.exec(sourceSet)?.[1];
    if (!own || variant?.includes(own)) return filterable;
    if (own === "Release") return filterable?.replace(/Debug(?=UnitTest$)/, own) ?? null;
    return /(?:Debug|Release)$/.test(own) ? `test${own}UnitTest` : `test${own}DebugUnitTest`;
  }
  // A source set of its own has a task of its name only if the build registers one; a bare srcDir joins `test`.
  const hasTask = statements.some(({ text }) => text.includes(sourceSet) && !text.includes(`src/${sourceSet}`));
  return hasTask ? sourceSet : filterable;
}
