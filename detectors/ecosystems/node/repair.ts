// Takes the watching out of a test script.
import { type Command, printCommand, type Step } from "../../core/command.ts";
import { revealsSecret } from "../../tasks/calls.ts";
import { isWatching } from "../../tasks/effects.ts";
import { argumentGroups, directStep, headlessArgs, runOnce } from "./direct-run.ts";
import type { Site } from "./site.ts";
import { asTestRun, runsIn, type TestRun, type Watching, watchingOf } from "./test-run.ts";
import { isPlaceholder } from "./trace.ts";

const MOST_SPELLED_STEPS = 6;

export function directly(site: Site, run: TestRun): Command | null {
  const { argv, env } = runOnce(site, run, argumentGroups(site, run));
  const step = directStep(site, run.leaf, argv, env);
  return step && [step];
}

/** Every program of a script, one after another, with the watching taken out. */
function spelledOut(site: Site, script: string): Command | null {
  const leaves = site.leavesOf(script).filter((leaf) => !isPlaceholder([leaf]));
  const steps = leaves.flatMap((leaf): readonly (Step | null)[] => {
    const run = asTestRun(site.repo, leaf);
    if (run) return directly(site, run) ?? [null];
    if (isWatching(leaf)) return [];
    // Other work is reached through its own script, or not at all: nothing says that its program is a dependency.
    const own = leaf.scripts.findLast((name) => name !== script && runsIn(site, name).length === 0);
    return own && leaf.pkg === site.pkg ? site.runScript(own) : [];
  });
  if (steps.length === 0 || steps.length > MOST_SPELLED_STEPS || !steps.every((step) => step !== null)) return null;
  return [...new Map(steps.map((step) => [printCommand([step]), step])).values()];
}

/** The script itself if it runs once; otherwise the smallest change that makes it. */
export function repaired(
  site: Site,
  script: string,
  runs: readonly TestRun[],
): { steps: Command; reason: string } | null {
  const leaves = site.leavesOf(script);
  const watchers = runs.flatMap((run): [TestRun, Watching][] => {
    const watching = watchingOf(site.repo, run);
    return watching ? [[run, watching]] : [];
  });
  const hasOtherWatcher = leaves.some((leaf) => !asTestRun(site.repo, leaf) && isWatching(leaf));
  const reached = runs.find(({ leaf }) => leaf.takesArgs);
  const headless = reached ? headlessArgs(site, reached) : [];
  if (!hasOtherWatcher) {
    if (watchers.length === 0) return { steps: site.runScript(script, headless), reason: "the project's own script" };
    const [[run, watching]] = watchers;
    const isSimplerDirect = watching.isExplicit && leaves.length === 1 && !revealsSecret(run.leaf) &&
      directly(site, run);
    if (watchers.length === 1 && run === reached && watching.stopArgs && !isSimplerDirect) {
      const { env } = runOnce(site, run, []);
      const steps = site.runScript(script, [...watching.stopArgs, ...headless], env);
      return { steps, reason: "the project's script, with the flag that stops it watching" };
    }
    if (watchers.every(([, { stoppedByCi }]) => stoppedByCi)) {
      return {
        steps: site.runScript(script, [], { CI: "true" }),
        reason: "the project's script, which watches unless CI is set",
      };
    }
  }
  const steps = runs.length > 0 ? spelledOut(site, script) : null;
  return steps && { steps, reason: "what the project's script runs, without its watch mode" };
}
