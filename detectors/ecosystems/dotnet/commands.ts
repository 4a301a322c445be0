import { type Command, command, pathArg, withArgs } from "../../core/command.ts";
import { type Choice, choose, fact } from "../../core/facts.ts";
import { firstOf, groupBy, maxBy, unique } from "../../core/lists.ts";
import { child } from "../../core/paths.ts";
import type { Context, Toolchain, ToolCommand } from "../../core/project.ts";
import type { Repo } from "../../core/repo.ts";
import { targetCommand } from "../../usage/targets.ts";
import { dotnet, isAmbiguous } from "./cli.ts";
import { fileAbove, resolveFile } from "./files.ts";
import { lintCommand } from "./lint.ts";
import type { DotnetProject } from "./project.ts";
import type { Solution } from "./solutions.ts";
import { testClassesIn } from "./test-classes.ts";
import { filterFor, runsWithSolution, testLegacy, testProject, testSolution, VSTEST_FILTER } from "./test-platform.ts";

/** A folder with projects or solutions in it. */
export interface Site {
  readonly folder: string;
  readonly projects: readonly DotnetProject[];
  readonly solutions: readonly Solution[];
  /** The test projects, anywhere in the repository, that reference a project. */
  testsOf(project: DotnetProject): readonly DotnetProject[];
}

/** What a folder's commands are pointed at. */
interface Target {
  readonly file: string;
  readonly isSolution: boolean;
  readonly projects: readonly DotnetProject[];
  readonly tests: readonly DotnetProject[];
}

const NEEDS_WORKLOAD = /-(?:android|ios|maccatalyst|macos|tvos)/;

/** The solution that CI names, else one with tests, else the largest. A solution filter is used only if CI names it. */
function chooseSolution({ repo, usage }: Context, { solutions, folder }: Site): Solution | null {
  const usable = solutions.filter(({ projects }) => projects.length > 0);
  const named = new Set(
    usable.length < 2
      ? []
      : usage.ciCalls().flatMap(({ args, cwd }) =>
        args.filter((word) => /\.slnx?$/i.test(word)).map((word) => resolveFile(repo, cwd ?? folder, word))
      ),
  );
  const hasTests = ({ projects }: Solution): boolean => projects.some(({ isTest }) => isTest);
  const tested = usable.filter(hasTests);
  const candidates = tested.length > 0 ? tested : usable;
  return candidates.find(({ file }) => named.has(file)) ?? maxBy(candidates, ({ projects }) => projects.length);
}

function chooseTarget(context: Context, site: Site): Target | null {
  const solution = chooseSolution(context, site);
  const project = site.projects.find(({ isTest }) => !isTest) ?? site.projects[0];
  if (solution) {
    const listed = solution.projects.filter(({ isTest }) => isTest);
    const tests = listed.length > 0 ? listed : unique(solution.projects.flatMap(site.testsOf));
    return { file: solution.file, isSolution: true, projects: solution.projects, tests };
  }
  if (!project) {
    return site.solutions[0] ? { file: site.solutions[0].file, isSolution: true, projects: [], tests: [] } : null;
  }
  const own = site.projects.filter(({ isTest }) => isTest);
  const tests = own.length > 0 ? own : unique(site.projects.flatMap(site.testsOf));
  return { file: project.file, isSolution: false, projects: [project], tests };
}

function runnerOf(tests: readonly DotnetProject[]): Choice<string> | null {
  const byRunner = [...groupBy(tests.flatMap(({ runner }) => runner ?? []), ({ value }) => value).values()];
  const winner = maxBy(byRunner, (uses) => uses.length);
  const lost = byRunner.filter((uses) => uses !== winner)
    .map((uses) => ({ value: uses[0].value, reason: `${uses.length} test projects` }));
  return winner && choose(winner[0].value, "the test projects reference it", winner[0].evidence, lost);
}

function testCommands(repo: Repo, { file, isSolution, projects, tests }: Target): Toolchain {
  if (tests.length === 0) return {};
  const isListed = isSolution && projects.includes(tests[0]);
  const isWhole = isListed && tests.every(runsWithSolution);
  const steps = isWhole
    ? testSolution(repo, file)
    : isListed && tests.every(({ isLegacy }) => isLegacy)
    ? testLegacy(file, tests)
    : tests.flatMap((test) => testProject(repo, test));
  const evidence = unique([file, tests[0].file]).map((path) => ({ file: path }));
  // Only VSTest lets a filter match nothing in some projects; elsewhere the command has to name one.
  const filter = filterFor(repo, tests[0]);
  const filtersWhole = isWhole && tests.every((test) => filterFor(repo, test) === VSTEST_FILTER);
  const prefix = filtersWhole ? steps : testProject(repo, tests[0]);
  return {
    runner: runnerOf(tests),
    test: choose(steps, isWhole ? "runs the solution's test projects" : "its test projects", evidence),
    testOne: filter && choose(withArgs(prefix, ...filter.flags), "tests are selected by class", evidence),
    testOneTakes: filter?.takes,
    testPatterns: fact(unique(tests.map(({ folder }) => child(folder, "**"))), { file: tests[0].file }),
  };
}

/** An Aspire host starts every service; otherwise the only web application. */
function devCommand(repo: Repo, { projects }: Target): ToolCommand | null {
  const withSdk = (name: string): DotnetProject[] =>
    projects.filter(({ sdks, isTest }) => !isTest && sdks.some(({ value }) => value === name));
  const apps = firstOf(
    [
      unique([...withSdk("aspire.apphost.sdk"), ...projects.filter(({ isOn }) => isOn("IsAspireHost"))]),
      withSdk("microsoft.net.sdk.web").filter(({ property }) => property("OutputType").toLowerCase() !== "library"),
    ],
    (found) => found.length > 0 ? found : null,
  );
  if (apps?.length !== 1) return null;
  const [{ file }] = apps;
  return { ...choose(dotnet(repo, ["run"], file, { flag: "--project" }), "the application", { file }), tool: "dotnet" };
}

function restoreAndBuild(repo: Repo, { file, projects, isSolution }: Target): { install: Command; build: Command } {
  const path = pathArg(".", file);
  if (projects.some(({ isLegacy }) => isLegacy)) {
    // packages.config has no place for its packages unless a solution, or this flag, gives it one.
    const place = isSolution ? [] : ["-SolutionDirectory", "."];
    return { install: command(".", ["nuget", "restore", path, ...place]), build: command(".", ["msbuild", path]) };
  }
  const needsWorkloads = projects.some(({ frameworks }) => NEEDS_WORKLOAD.test(frameworks?.value.join() ?? ""));
  const workloads = needsWorkloads ? dotnet(repo, ["workload", "restore"], file) : [];
  return { install: [...workloads, ...dotnet(repo, ["restore"], file)], build: dotnet(repo, ["build"], file) };
}

export function dotnetToolchain(context: Context, site: Site): Toolchain {
  const { repo } = context;
  const target = chooseTarget(context, site);
  if (!target) return {};
  const evidence = { file: target.file };
  const { install, build } = restoreAndBuild(repo, target);
  const tests = testCommands(repo, target);
  const own = (verb: string, name = verb): ToolCommand | null =>
    targetCommand(context, site.folder, [name], ({ program, args }) => program === "dotnet" && args[0] === verb);
  const isLegacy = target.projects.some((project) => project.isLegacy);
  const shared = ["global.json", "Directory.Build.props", "Directory.Packages.props"];
  return {
    ...tests,
    manager: choose("nuget", "its project files", evidence),
    install: choose(install, "restores the packages", evidence),
    test: own("test") ?? tests.test,
    build: own("build") ?? { ...choose(build, "compiles, and so checks types", evidence), tool: "MSBuild" },
    dev: devCommand(repo, target),
    lint: isLegacy ? null : lintCommand(context, target.file, target.projects),
    configFiles: [target.file, ...shared.flatMap((name) => fileAbove(repo, site.folder, name) ?? [])],
    cautions: site.folder === "." && site.solutions.length > 1 && isAmbiguous(repo, ".")
      ? [{ avoid: "dotnet build", reason: "with several solutions here, every dotnet command must name one" }]
      : [],
  };
}

export function dotnetTestFile({ repo }: Context, { projects }: Site, file: string): Command | null {
  const project = projects.find(({ isTest }) => isTest) ?? projects.find(({ runner }) => runner);
  const filter = project && filterFor(repo, project);
  const classes = testClassesIn(repo, file);
  if (!project || !filter || classes.length === 0) return null;
  return withArgs(testProject(repo, project), ...filter.flags, ...filter.values(classes));
}
