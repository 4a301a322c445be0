// What sbt and Mill share: the launcher, the test framework, and how that is told to run one test.
import type { Plan, Selection } from "../../../commands/plan.ts";
import type { Description } from "../../../commands/workbench.ts";
import type { Choice } from "../../../core/facts.ts";
import { unique } from "../../../core/lists.ts";
import { once } from "../../../core/memo.ts";
import { child, join } from "../../../core/paths.ts";
import type { Repo } from "../../../core/repo.ts";
import type { Project } from "../../ecosystem.ts";
import { launcherFor } from "../module.ts";
import { chooseRunner, testClassesIn, testPatterns } from "../tests.ts";

/** What `testOnly` is given. */
export interface TestFilter {
  readonly classes: readonly string[];
  readonly frameworkArgs: readonly string[];
}

export interface ScalaBuild {
  readonly name: string;
  readonly program: string;
  /** The launcher scripts that a project may commit. */
  readonly wrappers: readonly string[];
  /** The words after the program for a whole job. */
  wordsFor(plan: Plan): readonly string[] | null;
  /** The same for some tests. `file` is one of theirs, or null in a template. */
  testOnly(filter: TestFilter, file: string | null): readonly string[] | null;
  groupOf(file: string): string;
}

const OTHER_PLATFORM = /(?:JS|Native)\w{0,8}\/|\.(?:js|native)\b/;

const NAME_FILTERS = new Map<string, (name: string, suite: string) => string[]>([
  ["scalatest", (name) => ["-z", name]],
  ["munit", (name) => [`--tests=${name}`]],
  ["junit", (name) => [`--tests=${name}`]],
  ["specs2", (name) => ["ex", name]],
  ["zio-test", (name) => ["-t", name]],
  ["weaver", (name) => ["-o", `*${name}*`]],
  ["utest", (name, suite) => [`${suite}.${name}`]],
]);

export function describe(repo: Repo, { path, unit, sources }: Project, build: ScalaBuild): Description {
  const { name, program, wrappers } = build;
  const wrapper = wrappers.find((script) => repo.has(child(path, script))) ?? program;
  const launcher = once(() => launcherFor(repo, { name, program, wrapper }, path));

  /** A library with a Java API has a few JUnit tests of it, which do not make JUnit its framework. */
  function frameworkOf(files: readonly string[]): Choice<string> | null {
    const inScala = files.filter((file) => file.endsWith(".scala"));
    return chooseRunner(repo, unit.dependencies, inScala.length * 2 > files.length ? inScala : files);
  }

  function selectingWords({ files, name, line, isTemplate }: Selection): readonly string[] | null {
    const classes = isTemplate ? ["<TestClass>"] : unique(files.flatMap((file) => testClassesIn(repo, file)));
    if (classes.length === 0 || line !== undefined) return null;
    const frameworkArgs = name === undefined
      ? []
      : NAME_FILTERS.get(frameworkOf(isTemplate ? sources.testFiles : files)?.value ?? "")?.(name, classes[0]);
    return frameworkArgs ? build.testOnly({ classes, frameworkArgs }, isTemplate ? null : files[0]) : null;
  }

  return {
    refine(plan) {
      if (plan.tool.id === "scalafmt-cli") {
        const script = ["bin/scalafmt", "./scalafmt"].find((file) => repo.info(join(path, file))?.executable);
        return script ? { ...plan, head: [script] } : plan;
      }
      if (plan.job.call[0] !== program) return plan;
      const operands = plan.selection ? selectingWords(plan.selection) : build.wordsFor(plan);
      return operands &&
        { ...plan, head: launcher().argv, operands, evidence: [...plan.evidence, ...launcher().evidence] };
    },
    obstacleAmong: (leaves, kind) =>
      kind === "test" && leaves.every(({ args }) => args.length > 0 && args.every((word) => OTHER_PLATFORM.test(word)))
        ? "it runs no test on the JVM"
        : null,
    findsTests: () => sources.tests > 0,
    groupOf: (file) => testClassesIn(repo, file).length > 0 ? build.groupOf(file) : "no test",
    testFramework: () => frameworkOf(sources.testFiles),
    conventions: () => ({ testPatterns: testPatterns(sources.testFiles), configFiles: unit.manifests }),
  };
}
