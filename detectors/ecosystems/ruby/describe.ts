import type { Plan } from "../../commands/plan.ts";
import type { Run } from "../../commands/run.ts";
import type { Tool } from "../../commands/tool.ts";
import type { Description, PresentTool, Workbench } from "../../commands/workbench.ts";
import { type Command, pathArg, type Step } from "../../core/command.ts";
import { type Choice, choose, type Evidence } from "../../core/facts.ts";
import { pathMatcher } from "../../core/glob.ts";
import { firstOf, unique, words } from "../../core/lists.ts";
import { once } from "../../core/memo.ts";
import { child, relative } from "../../core/paths.ts";
import type { Repo } from "../../core/repo.ts";
import { isTestName } from "../../core/roles.ts";
import { programAsWritten } from "../../tasks/calls.ts";
import type { Context, Project } from "../ecosystem.ts";
import { type Bundle, gemIn, inBundle, isRailsApp, lockfileOf } from "./bundle.ts";
import { Suites } from "./suites.ts";
import { CORRECTING, TOOLS } from "./tools.ts";

/** The file without which a gem's program has nothing to work on. */
const NEEDED_FILES = new Map([
  ["sorbet", "sorbet/config"],
  ["steep", "Steepfile"],
  ["hanami", "config.ru"],
  ["rackup", "config.ru"],
  ["puma", "config.ru"],
  ["jekyll", "_config.yml"],
  ["cucumber", "features"],
]);
const UNIT_RUNNERS = ["minitest", "test-unit", "rails"];
/** Rails' own scripts, which an engine cannot do without. */
const BINSTUBS = ["rails", "dev", "ci"];

function evidenceOf(
  repo: Repo,
  bundle: Bundle,
  suites: Suites,
  { id, category, packages, shipped }: Tool,
): Evidence | null {
  const needed = NEEDED_FILES.get(id);
  if (needed && !repo.has(child(bundle.folder, needed)) && !repo.hasFolder(child(bundle.folder, needed))) return null;
  if (id === "rubygems") return bundle.gemspecs.length > 0 ? { file: bundle.gemspecs[0] } : null;
  if (UNIT_RUNNERS.includes(id) && id !== suites.unitRunner && !suites.byRunner.has(id)) return null;
  if (id === "rails") return { file: repo.find(bundle.folder, ["bin/rails", "config/application.rb"]) as string };
  const gems = (packages ?? shipped)?.ruby ?? [];
  const [sample] = suites.byRunner.get(id) ?? [];
  // Other gems bring test runners along, so only tests or a declaration show one.
  if (category === "test-runner" && !sample && !bundle.dependencies.some(({ name }) => gems.includes(name))) {
    return null;
  }
  return firstOf(gems, (gem) => gemIn(repo, bundle, gem)) ?? (sample ? { file: sample } : null);
}

/** The runner with the most tests comes first. Standard brings RuboCop, which then counts only if it is configured. */
function toolsOf(repo: Repo, bundle: Bundle, suites: Suites, found: readonly PresentTool[]): PresentTool[] {
  const present = TOOLS.flatMap((tool): PresentTool[] => {
    if (tool.category === "package-manager") return found.filter((other) => other.tool === tool);
    const evidence = evidenceOf(repo, bundle, suites, tool);
    return evidence ? [{ tool, evidence }] : [];
  });
  const prefersRubocop = repo.find(bundle.folder, [".rubocop.yml"]) && !repo.find(bundle.folder, [".standard.yml"]);
  const first = [...suites.byRunner.keys(), prefersRubocop ? "rubocop" : "standardrb"];
  return unique([...first.flatMap((id) => present.filter(({ tool }) => tool.id === id)), ...present]);
}

/** Whether a setting makes a linter correct files though no flag asks for it. */
function correctsByDefault(repo: Repo, folder: string, { id }: Tool): boolean {
  const textOf = (name: string): string => repo.has(child(folder, name)) ? repo.text(child(folder, name)) ?? "" : "";
  if (id === "standardrb") return /^fix: +true/m.test(textOf(".standard.yml"));
  return id === "rubocop" && words(textOf(".rubocop")).some((flag) => CORRECTING.includes(flag));
}

function inspect(repo: Repo, folder: string, suites: Suites, run: Run): Run | null {
  const { tool, kind, args } = run;
  if (tool.id === "rails") return suites.unitRunner === "rails" ? run : null;
  if (UNIT_RUNNERS.includes(tool.id)) {
    const isOurs = tool.id === (suites.unitRunner === "test-unit" ? "test-unit" : "minitest");
    const loadsTests = args.some((word) =>
      /^-I.*(?:test|spec)|^(?:test|spec)\/(?:.*\*|run)/.test(word) || isTestName(word)
    );
    return isOurs && (loadsTests || (run.leaf.via.length > 0 && args[0] === "-Ilib")) ? run : null;
  }
  if (kind !== "lint" || args.includes("--no-fix") || !correctsByDefault(repo, folder, tool)) return run;
  return tool.id === "standardrb" ? { ...run, missing: ["--no-fix"] } : { ...run, isSpoilt: true };
}

function refineRails(repo: Repo, bundle: Bundle, suites: Suites, plan: Plan): Plan | null {
  const has = (path: string): boolean => repo.has(child(bundle.folder, path));
  const { system, other } = suites.railsTests();
  if (plan.kind === "check") return has("bin/ci") && has("config/ci.rb") ? plan : null;
  if (plan.kind === "e2e") return system.length > 0 && other.length > 0 ? plan : null;
  if (plan.kind === "dev") return !isRailsApp(repo, bundle) ? null : has("bin/dev") ? { ...plan, head: ["dev"] } : plan;
  if (system.length + other.length === 0 && !has("test/test_helper.rb")) return null;
  return other.length === 0 && system.length > 0 && !plan.selection ? { ...plan, head: ["rails", "test:all"] } : plan;
}

function refine(repo: Repo, bundle: Bundle, suites: Suites, plan: Plan): Plan | null {
  const { id } = plan.tool;
  if (id === "bundler") return { ...plan, cwd: (bundle.parent ?? bundle).folder };
  if (id === "rubygems") {
    return bundle.gemspecs.length > 0 ? { ...plan, operands: [pathArg(bundle.folder, bundle.gemspecs[0])] } : null;
  }
  if (id === "rswag") return { ...plan, env: { RAILS_ENV: "test", ...plan.env } };
  if (id === "rails") return refineRails(repo, bundle, suites, plan);
  if (id === "rspec") return suites.forRspec(plan);
  if (UNIT_RUNNERS.includes(id)) return suites.forPlainRuby(plan);
  const needsNoFix = plan.kind === "lint" && id === "standardrb" && correctsByDefault(repo, bundle.folder, plan.tool);
  return needsNoFix && !plan.flags.flat().includes("--no-fix")
    ? { ...plan, flags: [...plan.flags, ["--no-fix"]] }
    : plan;
}

function start(repo: Repo, bundle: Bundle, step: Step, { model }: Plan): Step {
  const [program, ...args] = step.argv;
  if (program === "bundle" || program === "gem") return step;
  const binstub = `bin/${program}`;
  const isUsual = BINSTUBS.includes(program) || (model && programAsWritten(model.run.leaf).endsWith(binstub));
  return {
    ...step,
    argv: isUsual && repo.has(child(bundle.folder, binstub)) ? [binstub, ...args] : inBundle(bundle, step.argv),
  };
}

function findsTests(folder: string, suites: Suites, { tool, operands }: Run): boolean {
  if (tool.id === "cucumber") return true;
  const files = suites.byRunner.get(tool.id === "minitest" && suites.unitRunner === "rails" ? "rails" : tool.id) ?? [];
  const patterns = operands.filter((word) => word.includes("*") && !word.includes("$"));
  const fits = pathMatcher(patterns);
  return files.some((file) =>
    patterns.length < operands.length || patterns.length === 0 || fits(relative(folder, file))
  );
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
  const suites = once(() => new Suites(repo, project, bundle));
  const isOutsideBundle = ({ leaf }: Run): boolean =>
    gemfile !== null && !/^(?:\.\/)?(?:bin|exe)\//.test(programAsWritten(leaf)) &&
    !leaf.launchers.some(([word]) => word === "bundle") && !leaf.via.some(({ book }) => book.runner === "Rake");
  return {
    manager: gemfile
      ? choose("bundler", "the project has a Gemfile", { file: lockfileOf(repo, bundle) ?? gemfile })
      : null,
    managerIsCertain: gemfile !== null,
    tools: (found) => toolsOf(repo, bundle, suites(), found),
    inspect: (run) => inspect(repo, folder, suites(), run),
    findsTests: (run) => findsTests(folder, suites(), run),
    obstacleIn: (run) =>
      run.tool.category !== "build-tool" && isOutsideBundle(run) ? "it runs a gem's program outside the bundle" : null,
    refine: (plan) => refine(repo, bundle, suites(), plan),
    start: (step, plan) => start(repo, bundle, step, plan),
    collects({ tool }, file) {
      const runner = suites().runnerOfName(file);
      return runner === null ? null : runner === tool.id;
    },
    members: () =>
      suites().byRunner.size > 0 ? [] : context.projects
        .filter(({ ecosystem, role, unit }) => ecosystem === "ruby" && role === "product" && unit.workspace === folder)
        .flatMap((member) => context.workbenchOf(member) ?? []),
    setup: compilation,
    conventions: (main) => suites().conventions(main?.tool.id),
  };
}
