import type { Run } from "../../commands/run.ts";
import type { Description, Workbench } from "../../commands/workbench.ts";
import type { Command } from "../../core/command.ts";
import { type Choice, choose } from "../../core/facts.ts";
import { pathMatcher } from "../../core/glob.ts";
import { once } from "../../core/memo.ts";
import { child, join, relative } from "../../core/paths.ts";
import { programAsWritten } from "../../tasks/calls.ts";
import type { Context, Project } from "../ecosystem.ts";
import { type Bundle, lockfileOf } from "./bundle.ts";
import { toolsOf } from "./gems.ts";
import { inspect, refine, start } from "./refine.ts";
import { Suites } from "./suites.ts";

/** The test files that a run's runner takes. Plain Ruby can run those of a Rails application too. */
function filesFor(suites: Suites, { tool: { id } }: Run): readonly string[] {
  return suites.byRunner.get(id === "minitest" && suites.unitRunner === "rails" ? "rails" : id) ?? [];
}

/** Rake's default pattern is `test/test*.rb`, and it passes when nothing fits. */
function missesEveryTest(folder: string, suites: Suites, run: Run): boolean {
  const { operands } = run;
  const files = filesFor(suites, run).map((file) => relative(folder, file));
  const isPatterned = operands.length > 0 && operands.every((word) => word.includes("*") && !/[$,]/.test(word));
  return isPatterned && files.length > 0 && !files.some(pathMatcher(operands));
}

/** A native extension must be compiled before a test can load it. */
function compilation({ ownBooks: [rake], folder, workshop: { repo } }: Workbench): Choice<Command> | null {
  const task = repo.hasFolder(child(folder, "ext")) ? rake?.task("compile") : null;
  const steps = task && rake.start("compile", []);
  return steps ? choose(steps, "the gem has a native extension", task.evidence) : null;
}

export function describe(context: Context, project: Project, bundle: Bundle): Description {
  const { repo } = context;
  const { gemfile } = bundle.parent ?? bundle;
  const { folder } = bundle;
  const members = (): Project[] =>
    context.projects.filter(({ ecosystem, role, unit }) =>
      ecosystem === "ruby" && role === "product" && unit.workspace === folder
    );
  const suites = once(() => new Suites(repo, project, bundle, members().length > 0));
  const isOutsideBundle = ({ leaf }: Run): boolean =>
    gemfile !== null && !/^(?:\.\/)?(?:bin|exe)\//.test(programAsWritten(leaf)) &&
    !leaf.launchers.some(([word]) => word === "bundle") && !leaf.via.some(({ book }) => book.runner === "Rake");
  return {
    manager: gemfile
      ? choose("bundler", "the project has a Gemfile", { file: lockfileOf(repo, bundle) ?? gemfile })
      : null,
    managerIsCertain: gemfile !== null,
    tools: (found) => toolsOf(repo, bundle, suites(), found),
    standsFor: (leaf) =>
      leaf.program === "test" && join(programAsWritten(leaf)) === "bin/test" && suites().hasTestScript
        ? { call: ["rails", "test"], length: 1 }
        : null,
    inspect: (run) => inspect(repo, folder, suites(), run),
    findsTests: (run) => run.tool.id === "cucumber" || filesFor(suites(), run).length > 0,
    obstacleIn(run) {
      if (missesEveryTest(folder, suites(), run)) return "its pattern fits no test";
      return run.tool.category !== "build-tool" && isOutsideBundle(run)
        ? "it runs a gem's program outside the bundle"
        : null;
    },
    refine: (plan) => refine(repo, bundle, suites(), plan),
    start: (step, plan) => start(repo, bundle, step, plan),
    collects({ tool }, file) {
      const runner = suites().runnerOfName(file);
      return runner === null ? null : runner === tool.id;
    },
    members: () => suites().byRunner.size > 0 ? [] : members().flatMap((member) => context.workbenchOf(member) ?? []),
    setup: compilation,
    conventions: (main) => suites().conventions(main?.tool.id),
  };
}
