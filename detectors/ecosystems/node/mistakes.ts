// Commands that look right here and are not: the block's NEVER lines, and the guard's check for them.
import { matchDependencies, matchFiles, nameOf } from "../../catalog/match.ts";
import { printCommand } from "../../core/command.ts";
import { firstOf, words } from "../../core/lists.ts";
import { oncePer } from "../../core/memo.ts";
import type { Invocation } from "../../core/usage.ts";
import { hasFlag } from "../../formats/flags.ts";
import { toCall } from "../../tasks/calls.ts";
import { isEndToEnd, MANAGERS, RUNNERS } from "../all.ts";
import type { Caution, Context } from "../ecosystem.ts";
import type { ChosenManager } from "./manager.ts";
import { toolImportedBy } from "./runner-evidence.ts";
import type { Site } from "./site.ts";
import { type Suite, testScripts } from "./suite.ts";
import { asTestRun, runsIn, type TestRun, watchingOf } from "./test-run.ts";
import { traceCall } from "./trace.ts";

/** Runners that agents reach for out of habit. */
const HABITS = words("jest vitest mocha bun-test");
const OWN_SET_UP = words("--config -c --rootDir --root --dir --env --preset --transform");
const ONLY_PRINTS = words("--help -h --version -v --listTests --showConfig --clearCache");

/** Every runner that any project of the repository has a dependency or a configuration for. */
const runnersInRepository = oncePer(({ repo, projects }: Context) =>
  new Set(
    projects.filter(({ ecosystem, role }) => ecosystem === "node" && role !== "fixture" && role !== "example")
      .flatMap((
        { path, unit },
      ) => [...matchDependencies(RUNNERS, "node", unit.dependencies), ...matchFiles(RUNNERS, repo, path)])
      .map(({ value }) => value),
  )
);

/** Whether nothing here is written for a runner. */
function isForeign(site: Site, suite: Suite, runner: string): boolean {
  const { pkg, tracer } = site;
  if (suite.runs.length === 0 || suite.runs.some((run) => run.runner === runner || run.runner === null)) return false;
  const hasRootDependency = matchDependencies(RUNNERS, "node", pkg.root?.dependencies ?? []).some(({ value }) =>
    value === runner
  );
  if (runnersInRepository(tracer.context).has(runner) || hasRootDependency) return false;
  const naming = [...pkg.scripts].filter(([, { text }]) => text.includes(runner.replace("-test", "")));
  return !naming.some(([name]) => runsIn(site, name).some((run) => run.runner === runner));
}

/** Create React App's Babel and Jest settings are out of reach for a bare `jest`. */
function bypassesFrontEnd(site: Site, suite: Suite): boolean {
  const { repo, pkg } = site;
  const hasOwnSetUp = repo.find(pkg.path, ["jest.config.*", "babel.config.*", ".babelrc*"]) ?? pkg.doc.has("babel");
  return !hasOwnSetUp && suite.runs.length > 0 &&
    suite.runs.every(({ tool, runner }) => runner === "jest" && tool.watchesUnless) &&
    !testScripts(site).some((name) => runsIn(site, name).some(({ tool }) => tool.call === "jest"));
}

function usesRunner({ runs }: Suite): string {
  return `this project uses ${nameOf(RUNNERS, runs[0].runner ?? "")}`;
}

export function cautionsFor(site: Site, manager: ChosenManager, suite: Suite | null): Caution[] {
  const { value: id, lost } = manager.choice;
  const wrongManager = lost[0]?.value ?? (id !== "npm" && manager.isCertain ? "npm" : null);
  const habits = id === "bun" ? ["bun-test"] : HABITS.slice(0, 2);
  const habit = suite && !isEndToEnd(suite.runs[0]?.tool.runner)
    ? habits.find((runner) => isForeign(site, suite, runner))
    : null;
  return [
    suite?.watches &&
    { avoid: printCommand(suite.watches), reason: "on its own it stays in watch mode and never exits" },
    suite && bypassesFrontEnd(site, suite) &&
    { avoid: "jest", reason: "called directly, it lacks Create React App's configuration" },
    suite && habit && { avoid: habit.replace("-", " "), reason: usesRunner(suite) },
    wrongManager && { avoid: `${wrongManager} install`, reason: `this project uses ${nameOf(MANAGERS, id)}` },
  ].filter((caution) => typeof caution === "object" && caution !== null);
}

function wrongRunner(site: Site, suite: Suite, { runner, tool, leaf }: TestRun): string | null {
  if (leaf.scripts.length > 0 || leaf.pkg !== site.pkg || !runner || !HABITS.includes(runner)) return null;
  const bringsOwnSetUp = hasFlag(leaf.args, ...OWN_SET_UP) || leaf.args.some((word) => /^(?:\/|\.\.\/|~)/.test(word));
  if (bringsOwnSetUp) return null;
  if (tool.call === "jest" && bypassesFrontEnd(site, suite)) {
    return "Jest called directly lacks Create React App's configuration";
  }
  if (!isForeign(site, suite, runner)) return null;
  const isImported = site.tracer.context.projects.some(({ sources }) =>
    sources.testFiles.slice(0, 200).some((file) => toolImportedBy(site, file)?.value.runner === runner)
  );
  const namesFile = leaf.args.some((word) =>
    site.repo.has(word) && toolImportedBy(site, word)?.value.runner === runner
  );
  return isImported || namesFile ? null : `${usesRunner(suite)}, not ${nameOf(RUNNERS, runner)}`;
}

export function objectionTo(site: Site, suite: Suite | null, invocation: Invocation): string | null {
  const call = { ...toCall(invocation), evidence: { file: site.pkg.doc.file } };
  if (!suite || hasFlag(call.args, ...ONLY_PRINTS)) return null;
  const runs = traceCall(site.tracer, site.pkg, call).flatMap((leaf) => asTestRun(site.repo, leaf) ?? []);
  return firstOf(runs, (run) => {
    const isCertain = run.leaf.dynamic.length === 0 && run.leaf.joint !== "&" && !run.leaf.isUncertain;
    const hangs = isCertain && watchingOf(site.repo, run)?.hangs;
    return hangs ? "it stays in watch mode and never exits" : wrongRunner(site, suite, run);
  });
}
