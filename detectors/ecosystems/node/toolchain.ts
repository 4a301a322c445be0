import { nameOf } from "../../catalog/match.ts";
import { type Choice, choose } from "../../core/facts.ts";
import { groupBy, maxBy, unique } from "../../core/lists.ts";
import { lazyFields, once } from "../../core/memo.ts";
import { isEndToEnd, RUNNERS } from "../all.ts";
import type { Toolchain, ToolCommand } from "../ecosystem.ts";
import type { ChosenManager } from "./manager.ts";
import { cautionsFor } from "./mistakes.ts";
import { mainRun, oneFilePrefix } from "./one-file.ts";
import { testConventions } from "./runner-config.ts";
import { declaredRuns } from "./runner-evidence.ts";
import type { Site } from "./site.ts";
import type { Suite } from "./suite.ts";
import { buildCommand, devCommand, installCommand, lintCommand } from "./tasks.ts";
import type { TestRun } from "./test-run.ts";
import { tsconfigsOf, typeCommands } from "./typescript.ts";

/** The package's own runner, else the one that most of the suite's runs use. */
function chooseRunner(site: Site, suite: Suite | null, main: TestRun | null): Choice<string> | null {
  const known = suite?.runs.filter(({ runner }) => runner !== null) ?? [];
  const unit = known.filter(({ tool }) => !isEndToEnd(tool.runner));
  const run = main ??
    maxBy(groupBy(unit.length > 0 ? unit : known, ({ runner }) => runner).values(), (runs) => runs.length)?.[0];
  if (!run?.runner) return null;
  const others = unique(
    [...known, ...declaredRuns(site)].flatMap(({ runner }) => runner === run.runner ? [] : runner ?? []),
  );
  const reason = run.leaf.scripts.length > 0 ? "the test script runs it" : "the project is set up for it";
  return choose(
    run.runner,
    reason,
    run.leaf.evidence,
    others.map((value) => ({ value, reason: "it does not run the main suite" })),
  );
}

function oneFileCommand(site: Site, main: TestRun | null): ToolCommand | null {
  const prefix = main && oneFilePrefix(site, main);
  return prefix && { ...prefix, tool: main.runner ? nameOf(RUNNERS, main.runner) : undefined };
}

export function toolchainFor(site: Site, manager: ChosenManager, suite: () => Suite | null): Toolchain {
  const { repo, pkg } = site;
  const main = once(() => mainRun(site, suite()));
  const conventions = once(() => testConventions(site, main()));
  const types = once(() => typeCommands(site));
  return lazyFields<Toolchain>({
    manager: () => manager.choice,
    managerIsCertain: () => manager.isCertain,
    runner: () => chooseRunner(site, suite(), main()),
    install: () => installCommand(site, manager),
    test: () => suite()?.command,
    testOne: () => oneFileCommand(site, main()),
    testOneTakes: () => main()?.runner === "bun-test" ? "./<file>" : undefined,
    build: () => buildCommand(site),
    dev: () => devCommand(site),
    lint: () => lintCommand(site),
    tsc: () => types().tsc,
    typecheck: () => types().typecheck,
    testPatterns: () => conventions().testPatterns,
    testEnvironment: () => conventions().testEnvironment,
    setupFiles: () => conventions().setupFiles,
    configFiles: () => [...tsconfigsOf(site), conventions().configFile ?? []].flat(),
    cautions: () => cautionsFor(site, manager, suite()),
    notes: () => pkg.root && repo.hasFolder(pkg.root.path) ? [] : manager.notes,
  });
}
