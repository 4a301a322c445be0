// Chooses how a package's whole test suite is run.
import { type Command, printCommand } from "../../core/command.ts";
import { choose, type Evidence, type Rival } from "../../core/facts.ts";
import { firstOf, unique, words } from "../../core/lists.ts";
import { oncePer } from "../../core/memo.ts";
import { isRelease } from "../../tasks/effects.ts";
import { isEndToEnd } from "../all.ts";
import type { ToolCommand } from "../ecosystem.ts";
import { targetCommand } from "../targets.ts";
import { directly, repaired } from "./repair.ts";
import { declaredRuns, hasTestsFor } from "./runner-evidence.ts";
import type { Site } from "./site.ts";
import { asTestRun, runsIn, type TestRun, watchingOf } from "./test-run.ts";
import { isPlaceholder, traceCall } from "./trace.ts";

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
const ONLY_CHECKS = words("eslint prettier tsc vue-tsc biome oxlint stylelint");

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
  const isUnit = ({ tool }: TestRun): boolean => !isEndToEnd(tool.runner);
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
