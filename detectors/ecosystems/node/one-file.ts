// The command that runs one test file, and no other.
import { type Command, pathArg, withArgs } from "../../core/command.ts";
import { choose } from "../../core/facts.ts";
import { pathMatcher } from "../../core/glob.ts";
import { maxBy, words } from "../../core/lists.ts";
import { isWithin, join, relative, segmentsOf } from "../../core/paths.ts";
import type { ToolCommand } from "../../core/project.ts";
import { argumentGroups, directStep, isListed, runOnce } from "./direct-run.ts";
import { withoutMochaSpecs } from "./mocha.ts";
import { runnerConfig } from "./runner-config.ts";
import { bareRun, declaredRuns, toolImportedBy } from "./runner-evidence.ts";
import type { Site } from "./site.ts";
import { hasSecrets, runsIn, type Suite, testScripts } from "./suite.ts";
import { type TestRun, watchingOf } from "./test-run.ts";

const BUILD_OUTPUT = words("dist build out lib .build .tmp");
/** Their first plain argument names a configuration or a project, not tests. */
const KEEPS_PLAIN_ARGUMENTS = ["wdio", "ng test"];

function testArguments(site: Site, run: TestRun): string[] {
  if (KEEPS_PLAIN_ARGUMENTS.includes(run.tool.call)) return [];
  const subcommands = words(`${run.tool.direct ?? ""} ${run.tool.watch ?? ""} ${run.tool.interactive ?? ""}`);
  return argumentGroups(site, run).map(([word]) => word)
    .filter((word) => !word.startsWith("-") && !word.includes("=") && !subcommands.includes(word));
}

/** Flags that undo what the runner's configuration would do to a run of one file. */
function configCorrections(site: Site, run: TestRun): string[] | null {
  const config = runnerConfig(site.repo, run);
  if (run.runner === "cucumber") return config?.get("paths") || /\.feature\b/.test(config?.text ?? "") ? null : [];
  const hasThreshold = run.runner === "jest"
    ? config?.get("collectCoverage")?.text === "true" && config.get("coverageThreshold")
    : run.runner === "vitest" && config?.get("coverage")?.get("enabled")?.text === "true";
  return hasThreshold ? [run.runner === "jest" ? "--coverage=false" : "--coverage.enabled=false"] : [];
}

/** The build scripts that the run's own script starts before it. */
function buildBefore(site: Site, { leaf }: TestRun): Command {
  const leaves = leaf.scripts.length > 0 ? site.leavesOf(leaf.scripts[0]) : [];
  const earlier = leaves.slice(0, Math.max(leaves.indexOf(leaf), 0)).filter(({ pkg }) => pkg === site.pkg);
  const script = earlier.flatMap(({ scripts }) => scripts).find((name) => /^(?:build|compile)/.test(name));
  return script ? site.runScript(script) : [];
}

/** The prefix for one file of a run; null if the runner, or the way it is set up, cannot single one out. */
export function oneFilePrefix(site: Site, run: TestRun): ToolCommand | null {
  const { tool, leaf } = run;
  const tests = testArguments(site, run);
  const isBuilt = (word: string): boolean => {
    const [top] = segmentsOf(join(word));
    return BUILD_OUTPUT.includes(top) && !site.repo.hasFolder(join(leaf.cwd ?? ".", top));
  };
  const corrections = configCorrections(site, run);
  if (tool.oneFile === undefined || !corrections || (tests.length > 0 && tests.every(isBuilt))) return null;
  const all = argumentGroups(site, run);
  const kept = all.filter((group) => !tests.includes(group[0]) && !isListed(tool.suiteOnly, group));
  const groups = tool.call === "mocha" ? withoutMochaSpecs(site, run, kept) : kept;
  if (!groups) return null;
  const ending = [...corrections, ...words(tool.oneFile)];
  const { argv, env } = runOnce(site, run, groups);
  const step = directStep(site, leaf, [...argv, ...ending], env);

  // The script carries set-up that a direct call would lose, but it cannot drop an argument.
  const [script] = leaf.scripts;
  const watching = watchingOf(site.repo, run);
  const measuresCoverage = leaf.launchers.some(([program]) => /^(?:nyc|c8|istanbul)$/.test(program));
  const isReachable = leaf.takesArgs && groups === kept && kept.length === all.length && !measuresCoverage &&
    (!watching || watching.stopArgs || watching.stoppedByCi);
  const isNeeded = !step || hasSecrets(leaf) || "CI" in env ||
    (script !== undefined && site.pkg.scripts.has(`pre${script}`));
  if (isReachable && isNeeded && leaf.cwd === site.pkg.path && runsIn(site, script).length === 1) {
    const steps = site.runScript(script, [...watching?.stopArgs ?? [], ...ending], env);
    // npm needs its `--` even when only the file follows.
    const separator = (watching?.stopArgs ?? ending).length > 0 ? [] : site.dialect.separator;
    return choose(withArgs(steps, ...separator), "the project's script, given one file", leaf.evidence);
  }
  return step &&
    choose([...buildBefore(site, run), step], "the runner with the script's settings, given one file", leaf.evidence);
}

/** The run of a suite that its one-file command is made from: a unit-test runner of the package's own. */
export function mainRun(site: Site, suite: Suite | null): TestRun | null {
  const runs = suite?.runs.filter(({ leaf, tool }) => leaf.pkg === site.pkg && tool.call !== "nx test") ?? [];
  // Behind Nx, a runner works from the root only if it is configured there.
  const candidates = suite?.runs.every(({ tool }) => tool.call === "nx test")
    ? declaredRuns(site).filter((run) => suite.runs.length === 0 || runnerConfig(site.repo, run))
    : runs;
  return candidates.find(({ tool }) => !tool.endToEnd) ?? candidates[0] ?? null;
}

/** How well a run suits a file: by the file's imports, the script's name and the script's own file patterns. */
function suitability(site: Site, run: TestRun, file: string, imported: string | undefined, isMain: boolean): number {
  if (imported !== undefined && imported !== run.runner) return -Infinity;
  const path = relative(run.leaf.cwd ?? ".", file);
  const tests = testArguments(site, run).map((word) => join(word));
  const isCovered = tests.some((folder) => isWithin(folder, path)) || pathMatcher(tests)(path);
  const kinds = run.leaf.scripts.flatMap((name) => name.split(/[:_-]/)).filter((word) =>
    !/^(?:tests?|spec|ci|run|src)$/.test(word)
  );
  const isNamed = path.split(/[/._-]/).some((word) => kinds.includes(word));
  const fitsKind = (run.runner === "cucumber") === file.endsWith(".feature");
  return (fitsKind ? 0 : -8) + (isCovered ? 4 : tests.length > 0 ? -2 : 0) + (isNamed ? 3 : 0) + (isMain ? 1 : 0);
}

export function commandForFile(site: Site, suite: Suite | null, file: string): Command | null {
  const main = mainRun(site, suite);
  const imported = toolImportedBy(site, file);
  const scripted = testScripts(site).flatMap((name) => runsIn(site, name)).filter(({ leaf }) => leaf.pkg === site.pkg);
  const builtIn = imported && /^(?:node|bun|deno) /.test(imported.value.call)
    ? bareRun(site, imported.value, imported.evidence[0])
    : null;
  const runs = [...(main ? [main] : []), ...scripted, ...declaredRuns(site), ...(builtIn ? [builtIn] : [])]
    .filter(({ leaf }) => leaf.cwd !== null && isWithin(leaf.cwd, file));
  // Bun's runner also understands files written for Jest, Vitest and node:test.
  const runner = main?.runner === "bun-test" && !imported?.value.endToEnd ? undefined : imported?.value.runner;
  const run = maxBy(runs, (candidate) => suitability(site, candidate, file, runner, candidate === main));
  const prefix = run && oneFilePrefix(site, run)?.value;
  if (!run || !prefix) return null;
  const last = prefix[prefix.length - 1];
  const path = pathArg(last.cwd, file);
  // Without `./`, Bun takes the path for a filter.
  if (run.runner === "bun-test") return withArgs(prefix, `./${path.replace(/^\.\//, "")}`);
  if (run.runner === "playwright") return withArgs(prefix, path.replace(/[[\]()+$^]/g, "\\$&"));
  if (!path.includes("[")) return withArgs(prefix, path);
  // Brackets are a pattern to `node --test` from Node 21 on, and to the shell that npm and Yarn 1 start.
  const start = site.start(run.head[0], run.leaf.pkg);
  const binary = join(relative(last.cwd, (site.pkg.root ?? site.pkg).path), "node_modules/.bin", run.head[0]);
  const startsBinary = site.dialect.globsAgain && start.length > 1 &&
    start.every((word, index) => last.argv[index] === word);
  const argv = startsBinary
    ? [binary, ...last.argv.slice(start.length)]
    : last.argv.filter((word) => word !== "--test");
  return withArgs([...prefix.slice(0, -1), { ...last, argv }], path);
}
