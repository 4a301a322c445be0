// Chooses how a package's whole test suite is run.
import { type Command, printCommand, type Step } from "../../core/command.ts";
import { choose, type Evidence, type Rival } from "../../core/facts.ts";
import { firstOf, unique, words } from "../../core/lists.ts";
import { oncePer } from "../../core/memo.ts";
import type { ToolCommand } from "../../core/project.ts";
import { holdsSecret, isSecret } from "../../core/secrets.ts";
import { isRelease, isWatching } from "../../usage/calls.ts";
import { targetCommand } from "../../usage/targets.ts";
import { argumentGroups, directStep, headlessArgs, runOnce } from "./direct-run.ts";
import { declaredRuns, hasTestsFor } from "./runner-evidence.ts";
import type { Site } from "./site.ts";
import { asTestRun, type TestRun, type Watching, watchingOf } from "./test-run.ts";
import { type Leaf, traceCall } from "./trace.ts";

export interface Suite {
  readonly command: ToolCommand;
  readonly runs: readonly TestRun[];
  /** The script as people would type it, when that would watch. */
  readonly watches: Command | null;
}

/** In order of preference. Any other script is used only if it is seen to start a runner. */
const SUITE_SCRIPTS = words(
  "test test:unit test:run test:ci test:once tests unit test-unit unit-test unit-tests test-ci test:all",
);
const NOT_A_SUITE =
  /debug|inspect|update|snapshot|release|deploy|publish|browserstack|sauce|testingbot|lambdatest|^(?:pre|post)|build|^(?:start|dev|clean)/;
const DOES_NOTHING = words("echo exit true : printf");
const ONLY_CHECKS = words("eslint prettier tsc vue-tsc biome oxlint stylelint");

export function hasSecrets({ env, argv }: Leaf): boolean {
  return holdsSecret(argv) || Object.entries(env).some(([name, value]) => isSecret(name, value));
}

export function runsIn(site: Site, script: string): TestRun[] {
  return site.leavesOf(script).flatMap((leaf) => asTestRun(site.repo, leaf) ?? []);
}

/** npm's placeholder, and scripts like it, only print a message. */
export function isPlaceholder(leaves: readonly Leaf[]): boolean {
  return leaves.every(({ program }) => DOES_NOTHING.includes(program));
}

function directly(site: Site, run: TestRun): Command | null {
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
  if (steps.length === 0 || steps.length > 6 || !steps.every((step) => step !== null)) return null;
  return [...new Map(steps.map((step) => [printCommand([step]), step])).values()];
}

/** The script itself if it runs once; otherwise the smallest change that makes it. */
function repaired(site: Site, script: string, runs: readonly TestRun[]): { steps: Command; reason: string } | null {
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
    const isSimplerDirect = watching.isExplicit && leaves.length === 1 && !hasSecrets(run.leaf) && directly(site, run);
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

function fromScript(site: Site, script: string, lost: Rival[]): Suite | null {
  const runs = runsIn(site, script);
  const found = site.leavesOf(script).some(isRelease) ? null : repaired(site, script, runs);
  const asTyped = site.runScript(script);
  const watches = runs.some((run) => watchingOf(site.repo, run));
  if (watches || !found) {
    lost.push({ value: printCommand(asTyped), reason: watches ? "it watches" : "it does more than test" });
  }
  if (!found) return null;
  const evidence = unique([
    site.pkg.scripts.get(script)?.evidence as Evidence,
    ...runs.slice(0, 1).map(({ leaf }) => leaf.evidence),
  ]);
  return {
    command: choose(found.steps, found.reason, evidence, lost),
    runs,
    watches: watches ? asTyped : null,
  };
}

function withoutScript(site: Site, run: TestRun, lost: Rival[]): Suite | null {
  const steps = directly(site, run);
  const reason = "no script runs the tests, so the runner is called directly";
  return steps && { command: choose(steps, reason, run.leaf.evidence, lost), runs: [run], watches: null };
}

/** With no script to carry the set-up, a Make, just or Task target may. */
function fromTarget({ repo, tracer, pkg }: Site): Suite | null {
  let runs: TestRun[] = [];
  const target = targetCommand(tracer.context, pkg.path, ["test"], (call) => {
    runs = traceCall(tracer, pkg, call).flatMap((leaf) => asTestRun(repo, { ...leaf, takesArgs: false }) ?? []);
    return runs.length > 0 && !runs.some((run) => watchingOf(repo, run));
  });
  return target && { command: target, runs, watches: null };
}

function namedScripts({ pkg }: Site): string[] {
  return SUITE_SCRIPTS.filter((name) => pkg.scripts.has(name));
}

/** Scripts that may run tests, best first. Finding those with other names means tracing every script. */
export const testScripts: (site: Site) => string[] = oncePer((site: Site) => {
  const others = [...site.pkg.scripts.keys()].filter((name) =>
    !SUITE_SCRIPTS.includes(name) && !NOT_A_SUITE.test(name) && runsIn(site, name).length > 0
  );
  const cost = (name: string): number => {
    const runs = runsIn(site, name);
    return 100 * Number(runs.some((run) => watchingOf(site.repo, run))) + runs[0].args.length +
      Number(!name.includes("test"));
  };
  return [...namedScripts(site), ...others.sort((a, b) => cost(a) - cost(b))];
});

/** `overMembers` gives the command that runs a workspace's members' tests, tried after the conventional scripts. */
export function chooseSuite(site: Site, overMembers: () => Suite | null): Suite | null {
  const stubs = namedScripts(site).filter((name) => isPlaceholder(site.leavesOf(name)));
  const lost: Rival[] = stubs.map((name) => ({
    value: printCommand(site.runScript(name)),
    reason: "it runs no tests",
  }));
  const isUnit = ({ tool }: TestRun): boolean => !tool.endToEnd;
  const onlyChecks = (name: string): boolean =>
    site.leavesOf(name).every(({ program }) => ONLY_CHECKS.includes(program));
  const isNamedSuite = (name: string): boolean => SUITE_SCRIPTS.includes(name) && !onlyChecks(name);
  const script = (among: typeof testScripts, fits: (name: string, runs: TestRun[]) => boolean) => (): Suite | null =>
    firstOf(
      among(site),
      (name) => !stubs.includes(name) && fits(name, runsIn(site, name)) ? fromScript(site, name, lost) : null,
    );
  const direct = (fits: (run: TestRun) => boolean) => (): Suite | null =>
    firstOf(declaredRuns(site).filter(fits), (run) => withoutScript(site, run, lost));
  const hasTests = (run: TestRun): boolean => hasTestsFor(site, run);
  // A runner that has test files to run comes before one that is merely set up.
  return firstOf([
    script(
      namedScripts,
      (name, runs) => name === "test" && isNamedSuite(name) && (runs.length === 0 || runs.some(hasTests)),
    ),
    script(namedScripts, (name, runs) => isNamedSuite(name) && runs.some(hasTests)),
    () => fromTarget(site),
    overMembers,
    script(testScripts, (_, runs) => runs.some((run) => isUnit(run) && hasTests(run))),
    direct((run) => isUnit(run) && hasTests(run)),
    script(testScripts, (_, runs) => runs.some(hasTests)),
    direct(hasTests),
    script(testScripts, (name, runs) => isNamedSuite(name) || runs.length > 0),
    direct(() => true),
  ], (attempt) => attempt());
}
