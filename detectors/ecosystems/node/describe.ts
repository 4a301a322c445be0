import type { Description } from "../../commands/workbench.ts";
import { child } from "../../core/paths.ts";
import { readJsonc } from "../../formats/jsonc.ts";
import { needsBuild } from "./build-output.ts";
import { inspect } from "./inspect.ts";
import { inEveryMember, testedMembers } from "./members.ts";
import { cautionsFor, wrongRunner } from "./mistakes.ts";
import { obstacleAmong } from "./obstacles.ts";
import { dependencyOf } from "./package.ts";
import { refine, start } from "./refine.ts";
import { testConventions } from "./runner-config.ts";
import { collects } from "./collecting.ts";
import { findsTests, toolsOf } from "./runner-evidence.ts";
import { setupOf } from "./setup.ts";
import { runBinary, type Site } from "./site.ts";
import { tsconfigsOf } from "./typescript.ts";
import { runnerStartedBy } from "./wrappers.ts";

export function describe(site: Site): Description {
  const { repo, pkg, manager } = site;
  return {
    manager: manager.choice,
    managerIsCertain: manager.isCertain,
    notes: pkg.root && repo.hasFolder(pkg.root.path) ? [] : manager.notes,
    tools: (found) => toolsOf(site, found),
    standsFor: (leaf) => runnerStartedBy(site, leaf),
    inspect: (run) => inspect(site, run),
    findsTests: (run) => findsTests(site, run),
    obstacleAmong: (leaves, kind) => obstacleAmong(site, leaves, kind),
    refine: (plan) => refine(site, plan),
    start: (step, plan) => start(site, step, plan),
    startTask: (step, book) =>
      book.runner === "moon" && dependencyOf(pkg, "@moonrepo/cli")
        ? { ...step, argv: runBinary(site, step.argv)[0].argv }
        : step,
    collects: (plan, file) => collects(site, plan, file),
    inEveryMember: (kind, namesIn) => inEveryMember(site, kind, namesIn),
    members: () => testedMembers(site),
    needsBuild: (kind, selection) => needsBuild(site, kind, selection),
    setup: () => setupOf(site),
    conventions(main) {
      const { configFile, ...conventions } = testConventions(site, main);
      // A broken one is worth its note even where no command reads it.
      readJsonc(repo, child(pkg.path, "tsconfig.json"));
      return { ...conventions, configFiles: [...tsconfigsOf(site), configFile ?? []].flat() };
    },
    cautions: (suite) => cautionsFor(site, suite),
    objection: (run, suite) => wrongRunner(site, run, suite),
  };
}
