import { hasRealFiles, type Plan, type Selection } from "../../commands/plan.ts";
import type { Run } from "../../commands/run.ts";
import type { Description } from "../../commands/workbench.ts";
import { type Command, command, pathArg } from "../../core/command.ts";
import { type Choice, choose, fact } from "../../core/facts.ts";
import { groupBy, maxBy, unique } from "../../core/lists.ts";
import { once, oncePer } from "../../core/memo.ts";
import { child, join } from "../../core/paths.ts";
import type { Repo } from "../../core/repo.ts";
import { roleOfPath } from "../../core/roles.ts";
import type { Context } from "../ecosystem.ts";
import { dotnet } from "./cli.ts";
import { fileAbove } from "./files.ts";
import { formattersFor, refineFormatter } from "./formatters.ts";
import type { DotnetProject } from "./project.ts";
import { stepsTesting, suitesOf } from "./suites.ts";
import { chooseTarget, isLegacy, needsWorkloads, type Site, type Target } from "./target.ts";
import { qualifiedName, type TestClass, testClassesIn } from "./test-classes.ts";
import { filterFor, runProject, testProject, VSTEST_FILTER } from "./test-platform.ts";
import { TOOLS } from "./tools.ts";

const SHARED_FILES = ["global.json", "Directory.Build.props", "Directory.Packages.props"];

const testCounts = oncePer(({ projects }: Context) =>
  new Map(projects.filter(({ ecosystem }) => ecosystem === "dotnet").map(({ path, sources }) => [path, sources.tests]))
);

function runnerOf(tests: readonly DotnetProject[]): Choice<string> | null {
  const byRunner = [...groupBy(tests.flatMap(({ runner }) => runner ?? []), ({ value }) => value).values()];
  const winner = maxBy(byRunner, (uses) => uses.length);
  const lost = byRunner.filter((uses) => uses !== winner)
    .map((uses) => ({ value: uses[0].value, reason: `${uses.length} test projects` }));
  return winner && choose(winner[0].value, "the test projects reference it", winner[0].evidence, lost);
}

/** Aspire's hosts, which start every service; otherwise the web applications. */
function serversIn(target: Target): DotnetProject[] {
  const projects = target.projects.filter(({ folder }) => !target.isSolution || roleOfPath(folder) === "product");
  const withSdk = (name: string): DotnetProject[] =>
    projects.filter(({ sdks, isTest }) => !isTest && sdks.some(({ value }) => value === name));
  const hosts = unique([...withSdk("aspire.apphost.sdk"), ...projects.filter(({ isOn }) => isOn("IsAspireHost"))]);
  return hosts.length > 0
    ? hosts
    : withSdk("microsoft.net.sdk.web").filter(({ property }) => property("OutputType").toLowerCase() !== "library");
}

function restoreSteps(repo: Repo, target: Target): Command {
  const { file, projects, isSolution } = target;
  // packages.config has no place for its packages unless a solution, or this flag, gives it one.
  const place = isSolution ? [] : ["-SolutionDirectory", "."];
  if (isLegacy(target)) return command(".", ["nuget", "restore", pathArg(".", file), ...place]);
  const workloads = needsWorkloads(projects) ? dotnet(repo, ["workload", "restore"], file) : [];
  return [...workloads, ...dotnet(repo, ["restore"], file)];
}

/** Playwright's script that installs the browsers is among the build's output. */
function browserSetup(repo: Repo, tests: readonly DotnetProject[]): Choice<Command> | null {
  const [project] = tests.every(({ hasPackage }) => hasPackage(/^Microsoft\.Playwright/i)) ? tests : [];
  const framework = project?.frameworks?.value[0];
  if (!project || !framework || !/^net[\d.]+$/.test(framework) || project.isOn("UseArtifactsOutput")) return null;
  const build = dotnet(repo, ["build"], project.file);
  const script = pathArg(build[0].cwd, join(project.folder, "bin/Debug", framework, "playwright.ps1"));
  const steps = [...build, ...command(build[0].cwd, ["pwsh", script, "install"])];
  return choose(steps, "the tests drive Playwright's browsers", { file: project.file });
}

/** A partial class is in several files, and is named once. */
function classesIn(repo: Repo, files: readonly string[]): TestClass[] {
  const parts = groupBy(files.flatMap((file) => testClassesIn(repo, file)), qualifiedName);
  return [...parts.values()].map((same) => same.find(({ hasNested }) => hasNested) ?? same[0]);
}

/** The plan that spells these steps, with more words after the last. */
function planOfSteps(plan: Plan, steps: Command, operands: readonly string[] = []): Plan | null {
  const last = steps.at(-1);
  return last ? { ...plan, before: steps.slice(0, -1), cwd: last.cwd, head: last.argv, flags: [], operands } : null;
}

/** A filter that only leaves tests out, such as `Category!=Integration`, is how the project runs its quick suite. */
function isExclusion([flag, value = flag.slice(flag.indexOf("=") + 1)]: readonly string[]): boolean {
  return flag.startsWith("--filter-not") || value.split(/[&|]/).every((term) => /![=~]/.test(term));
}

export function describe(context: Context, site: Site): Description {
  const { repo, usage } = context;
  const target = once(() => chooseTarget(context, site));
  const suites = once(() => {
    const isRunWhole = target().isSolution &&
      usage.docCalls().some(({ program, args }) =>
        program === "dotnet" && args[0] === "test" && (args.length === 1 || /\.sln[xf]?$/.test(args[1]))
      );
    return suitesOf(site, target(), isRunWhole);
  });
  const namedBy = ({ leaf, operands }: Run): DotnetProject | undefined => {
    const path = join(leaf.cwd ?? ".", operands[0]?.replaceAll("\\", "/") ?? ".");
    return [...target().projects, ...suites().endToEnd].find(({ file, folder }) => path === file || path === folder);
  };

  function selectingPlan(plan: Plan, selection: Selection): Plan | null {
    const { files, name, line } = selection;
    const isOfFiles = hasRealFiles(selection);
    const own = site.projects.find(({ isTest }) => isTest) ?? site.projects.find(({ runner }) => runner);
    const ownTests = own ? [own] : [];
    const tests = isOfFiles ? ownTests : suites().unit;
    const main = maxBy(tests, ({ folder }) => testCounts(context).get(folder) ?? 0);
    const filter = main && !line ? filterFor(repo, main) : null;
    if (!main || !filter) return null;
    const placeholder = name === undefined ? [{ namespace: null, name: filter.takes }] : [];
    const classes = isOfFiles ? classesIn(repo, files) : placeholder;
    if (isOfFiles && classes.length === 0) return null;
    // Only VSTest lets a filter match nothing in some projects; elsewhere the command has to name one.
    const whole = !isOfFiles && tests.every((test) => filterFor(repo, test) === VSTEST_FILTER)
      ? stepsTesting(repo, target(), target().tests)
      : [];
    return planOfSteps(plan, whole.length === 1 ? whole : testProject(repo, main), filter.words(classes, name));
  }

  function refine(plan: Plan): Plan | null {
    const { kind, selection, tool } = plan;
    if (!TOOLS.includes(tool)) return plan;
    if (tool.category === "formatter") return refineFormatter(repo, site.folder, target(), plan);
    const cited = { ...plan, evidence: unique([{ file: target().file }, ...plan.model ? plan.evidence : []]) };
    if (selection) return selectingPlan(cited, selection);
    if (kind === "install") return planOfSteps(cited, restoreSteps(repo, target()));
    if (kind === "build") {
      const { file } = target();
      const steps = isLegacy(target()) ? command(".", ["msbuild", pathArg(".", file)]) : dotnet(repo, ["build"], file);
      return planOfSteps(cited, steps);
    }
    if (kind === "dev") {
      const servers = serversIn(target());
      return servers.length === 1 ? planOfSteps(cited, runProject(repo, servers[0])) : null;
    }
    const steps = stepsTesting(repo, target(), kind === "e2e" ? suites().endToEnd : suites().unit);
    const whole = planOfSteps(cited, steps);
    return whole && kind === "test" && steps.length === 1 ? { ...whole, flags: plan.flags.filter(isExclusion) } : whole;
  }

  return {
    tools(found) {
      const others = found.filter(({ tool }) => !tool.jobs?.format);
      return [...formattersFor(repo, site.folder, target()), ...others];
    },
    inspect(run) {
      const { job, tool } = run;
      if (tool.id !== "dotnet-cli") return run;
      const named = namedBy(run);
      // `dotnet run` also starts build scripts and test programs.
      if (run.kind === "dev") return named && serversIn(target()).includes(named) ? run : null;
      const namesEndToEnd = named !== undefined && suites().endToEnd.includes(named);
      const isEndToEndJob = job === tool.jobs?.e2e;
      return isEndToEndJob === namesEndToEnd ? run : null;
    },
    obstacleAmong: (leaves, kind) =>
      kind === "build" && leaves.some(({ program, args }) => program === "dotnet" && args[0] === "test")
        ? "it also runs the tests"
        : null,
    refine,
    setup: () => browserSetup(repo, suites().unit),
    testFramework: () => runnerOf(target().tests),
    conventions() {
      const { file, tests } = target();
      const patterns = unique(tests.map(({ folder }) => child(folder, "**")));
      return {
        testPatterns: tests.length > 0 ? fact(patterns, { file: tests[0].file }) : null,
        configFiles: [file, ...SHARED_FILES.flatMap((name) => fileAbove(repo, site.folder, name) ?? [])],
      };
    },
  };
}
