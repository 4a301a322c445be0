// What sbt and Mill share: the launcher, the test framework, and how that is told to run one test.
import type { Plan, Selection } from "../../../commands/plan.ts";
import type { Description } from "../../../commands/workbench.ts";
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
  const frameworkOf = (files: readonly string[]) => chooseRunner(repo, unit.dependencies, files);

  function selectingWords({ files, name, line, isTemplate }: Selection): readonly string[] | null {
    const classes = isTemplate ? ["<TestClass>"] : files.flatMap((file) => testClassesIn(repo, file));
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
    findsTests: () => sources.tests > 0,
    groupOf: (file) => testClassesIn(repo, file).length > 0 ? build.groupOf(file) : "no test",
    testFramework: () => frameworkOf(sources.testFiles),
    conventions: () => ({ testPatterns: testPatterns(sources.testFiles), configFiles: unit.manifests }),
  };
}
