// Spells a traced test run as a command of its own, for when its script cannot be used as it is.
import type { Step } from "../../core/command.ts";
import { nameMatcher } from "../../core/glob.ts";
import { words } from "../../core/lists.ts";
import { join } from "../../core/paths.ts";
import { flagName, groupArgs, hasFlag } from "../../formats/flags.ts";
import { launcherOf, programName } from "../../tasks/calls.ts";
import { angularTests } from "./angular.ts";
import type { Site } from "./site.ts";
import { configuredWatchStops, type TestRun, WAITS_FOR_DEBUGGER } from "./test-run.ts";
import type { Leaf } from "./trace.ts";

/** Launchers that the machine provides, not the project. */
const SYSTEM_LAUNCHERS = words("xvfb-run");

/** A leaf's program with other arguments, keeping its variables and the launchers it needs; null if it cannot be spelled. */
export function directStep(site: Site, leaf: Leaf, argv: readonly string[], env: Step["env"] = {}): Step | null {
  const needed = leaf.launchers.filter((launcher) => launcherOf(launcher)?.needed);
  const isSystem = ([program]: readonly string[]): boolean => SYSTEM_LAUNCHERS.includes(program);
  const [first, ...rest] = [...needed.filter((launcher) => !isSystem(launcher)).flat(), ...argv];
  const allEnv = { ...leaf.env, ...env };
  const isUnknown = (text: string): boolean => leaf.dynamic.includes(text);
  if (leaf.cwd === null || rest.some(isUnknown) || Object.values(allEnv).some(isUnknown)) return null;
  const start = site.start(programName(first), leaf.pkg);
  return {
    cwd: leaf.cwd,
    env: allEnv,
    argv: [...needed.filter(isSystem).flat(), ...start, ...rest],
    globs: leaf.globs,
  };
}

/** A run's arguments as flags with their values, and lone words. */
export function argumentGroups(site: Site, { tool, args, leaf }: TestRun): string[][] {
  const [valued, listValued] = [words(tool.valued ?? ""), words(tool.listValued ?? "")];
  const namesTests = (word: string): boolean => {
    const path = join(leaf.cwd ?? ".", word);
    return /[*/]|\.[cm]?[jt]sx?$|^(?:tests?|specs?|src|unit|integration|e2e)$/.test(word) || site.repo.hasFolder(path);
  };
  const isSubcommand = (word: string): boolean => word === tool.direct;
  const groups = groupArgs(
    args.filter((word) => word !== "--"),
    (flag, next) => !next.startsWith("-") && (valued.includes(flag) || (!namesTests(next) && !isSubcommand(next))),
  );
  return groups.reduce<string[][]>((merged, group) => {
    const last = merged.at(-1);
    if (last && !group[0].startsWith("-") && listValued.includes(flagName(last[0]))) last.push(...group);
    else merged.push(group);
    return merged;
  }, []);
}

export function isListed(list: string | undefined, [word]: readonly string[]): boolean {
  return words(list ?? "").some((pattern) => nameMatcher(pattern)(flagName(word)));
}

/** What a browser needs to start with no display. */
export function headlessArgs(site: Site, { tool, args, leaf }: TestRun): string[] {
  const isHeaded = tool.call === "ng test" && angularTests(site.repo, leaf.pkg)?.needsHeadless;
  return isHeaded && !hasFlag(args, "--browsers", "--karma-config") ? ["--browsers=ChromeHeadless"] : [];
}

/** The run's words and variables once nothing in them watches. `groups` are the arguments to keep. */
export function runOnce(site: Site, run: TestRun, groups: readonly string[][]): { argv: string[]; env: Step["env"] } {
  const { tool } = run;
  const head = run.head.filter((word) => flagName(word) !== WAITS_FOR_DEBUGGER);
  const rule = tool.watchesUnless;
  const waits = [tool.watch, tool.watchOnly, tool.interactive, rule?.flags, WAITS_FOR_DEBUGGER].join(" ");
  const subcommand = tool.direct && !head.includes(tool.direct) ? [tool.direct] : [];
  const kept = groups.filter((group) => !isListed(waits, group) && group[0] !== tool.direct).flat();
  const stop = rule && subcommand.length === 0 && tool.stop
    ? words(tool.stop)
    : configuredWatchStops(site.repo, { ...run, args: kept });
  const needsCi = rule?.stoppedByCi && !tool.stop;
  return {
    argv: [...head, ...subcommand, ...kept, ...stop, ...headlessArgs(site, run)],
    env: needsCi ? { CI: "true" } : {},
  };
}
