// The command that runs one test file, and no other.
import { type Command, withArgs } from "../../core/command.ts";
import { choose } from "../../core/facts.ts";
import { words } from "../../core/lists.ts";
import { join, segmentsOf } from "../../core/paths.ts";
import { revealsSecret } from "../../tasks/calls.ts";
import { isEndToEnd } from "../all.ts";
import type { ToolCommand } from "../ecosystem.ts";
import { argumentGroups, directStep, isListed, runOnce } from "./direct-run.ts";
import { withoutMochaSpecs } from "./mocha.ts";
import { runnerConfig } from "./runner-config.ts";
import { declaredRuns } from "./runner-evidence.ts";
import type { Site } from "./site.ts";
import type { Suite } from "./suite.ts";
import { runsIn, type TestRun, watchingOf } from "./test-run.ts";

const BUILD_OUTPUT = words("dist build out lib .build .tmp");
/** Their first plain argument names a configuration or a project, not tests. */
const KEEPS_PLAIN_ARGUMENTS = ["wdio", "ng test"];

/** The arguments of a run that name its tests. */
export function testArguments(site: Site, run: TestRun): string[] {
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
  const isNeeded = !step || revealsSecret(leaf) || "CI" in env ||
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
  return candidates.find(({ tool }) => !isEndToEnd(tool.runner)) ?? candidates[0] ?? null;
}
