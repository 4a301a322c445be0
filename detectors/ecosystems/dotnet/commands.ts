import { type Command, command, pathArg, withArgs } from "../../core/command.ts";
import { type Choice, choose, fact } from "../../core/facts.ts";
import { firstOf, groupBy, maxBy, unique } from "../../core/lists.ts";
import { child } from "../../core/paths.ts";
import type { Repo } from "../../core/repo.ts";
import type { Context, Toolchain, ToolCommand } from "../ecosystem.ts";
import { targetCommand } from "../targets.ts";
import { dotnet } from "./cli.ts";
import { fileAbove } from "./files.ts";
import { lintCommand } from "./lint.ts";
import type { DotnetProject } from "./project.ts";
import { chooseTarget, type Site, type Target } from "./target.ts";
import { testClassesIn } from "./test-classes.ts";
import { filterFor, runsWithSolution, testLegacy, testProject, testSolution, VSTEST_FILTER } from "./test-platform.ts";

const NEEDS_WORKLOAD = /-(?:android|ios|maccatalyst|macos|tvos)/;

/** One old-format project, such as a sample, does not put a whole solution beyond the `dotnet` program. */
function isLegacy({ projects }: Target): boolean {
  return projects.filter((project) => project.isLegacy).length * 2 > projects.length;
}

function runnerOf(tests: readonly DotnetProject[]): Choice<string> | null {
  const byRunner = [...groupBy(tests.flatMap(({ runner }) => runner ?? []), ({ value }) => value).values()];
  const winner = maxBy(byRunner, (uses) => uses.length);
  const lost = byRunner.filter((uses) => uses !== winner)
    .map((uses) => ({ value: uses[0].value, reason: `${uses.length} test projects` }));
  return winner && choose(winner[0].value, "the test projects reference it", winner[0].evidence, lost);
}

function suiteCommand(repo: Repo, target: Target): Command {
  const { file, isSolution, projects, tests } = target;
  const eachOf = (some: readonly DotnetProject[]): Command => some.flatMap((test) => testProject(repo, test));
  if (!isSolution || !projects.includes(tests[0])) return eachOf(tests);
  if (tests.every((test) => test.isLegacy)) return testLegacy(file, tests);
  if (isLegacy(target) || !tests.some(runsWithSolution)) return eachOf(tests);
  return [...testSolution(repo, file), ...eachOf(tests.filter((test) => !runsWithSolution(test)))];
}

function testCommands(repo: Repo, target: Target): Toolchain {
  const { file, tests } = target;
  if (tests.length === 0) return {};
  const steps = suiteCommand(repo, target);
  const evidence = unique([file, tests[0].file]).map((path) => ({ file: path }));
  const filter = filterFor(repo, tests[0]);
  // Only VSTest lets a filter match nothing in some projects; elsewhere the command has to name one.
  const filtersAll = steps.length === 1 && tests.every((test) => filterFor(repo, test) === VSTEST_FILTER);
  const prefix = filtersAll ? steps : testProject(repo, tests[0]);
  return {
    runner: runnerOf(tests),
    test: choose(steps, "runs the test projects", evidence),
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

function restoreAndBuild(repo: Repo, target: Target): { install: Command; build: Command } {
  const { file, projects, isSolution } = target;
  const path = pathArg(".", file);
  if (isLegacy(target)) {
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
  const evidence = { file: target.file };
  const { install, build } = restoreAndBuild(repo, target);
  const tests = testCommands(repo, target);
  const own = (verb: string): ToolCommand | null =>
    targetCommand(context, site.folder, [verb], ({ program, args }) => program === "dotnet" && args[0] === verb);
  const shared = ["global.json", "Directory.Build.props", "Directory.Packages.props"];
  return {
    ...tests,
    manager: choose("nuget", "its project files", evidence),
    install: choose(install, "restores the packages", evidence),
    test: own("test") ?? tests.test,
    build: own("build") ?? { ...choose(build, "compiles, and so checks types", evidence), tool: "MSBuild" },
    dev: devCommand(repo, target),
    lint: isLegacy(target) ? null : lintCommand(context, target.file, target.projects),
    configFiles: [target.file, ...shared.flatMap((name) => fileAbove(repo, site.folder, name) ?? [])],
  };
}

export function dotnetTestFile({ repo }: Context, { projects }: Site, file: string): Command | null {
  const project = projects.find(({ isTest }) => isTest) ?? projects.find(({ runner }) => runner);
  const filter = project && filterFor(repo, project);
  const classes = testClassesIn(repo, file);
  if (!project || !filter || classes.length === 0) return null;
  return withArgs(testProject(repo, project), ...filter.flags, ...filter.values(classes));
}
