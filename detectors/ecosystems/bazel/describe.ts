import type { Plan } from "../../commands/plan.ts";
import type { Description } from "../../commands/workbench.ts";
import { choose } from "../../core/facts.ts";
import { firstOf, unique } from "../../core/lists.ts";
import { once } from "../../core/memo.ts";
import type { Context, Project } from "../ecosystem.ts";
import { findToolRule, hasTests, targetsOf } from "./rules.ts";

const TEST_FRAMEWORKS = ["googletest", "catch2"];
/** Rules whose target is run to do a job, best first. Buildifier's only checks when it is given a mode. */
const TOOL_RULES = new Map([["format", ["format_multirun", "buildifier"]], ["codegen", ["gazelle"]]]);
const ONLY_CHECKS = /\bmode *= *"(?:check|diff)"|\bcommand *= *"(?!fix"|update")/;

export function describe({ repo }: Context, { path, unit }: Project): Description {
  const isTested = once(() => hasTests(repo, path));

  function refineRun(plan: Plan): Plan | null {
    const label = firstOf(
      TOOL_RULES.get(plan.kind) ?? [],
      (wanted) => findToolRule(repo, path, ({ kind, args }) => kind === wanted && !ONLY_CHECKS.test(args)),
    );
    return label ? { ...plan, operands: [label] } : null;
  }

  function refineTest(plan: Plan): Plan | null {
    const { selection, operands } = plan;
    if (!isTested()) return null;
    if (!selection) return plan;
    const filter = operands.filter((word) => word.startsWith("--test_filter="));
    if (selection.isTemplate) {
      return { ...plan, selection: { ...selection, files: ["<target>"] }, operands: [...filter, "<target>"] };
    }
    const targets = unique(selection.files.flatMap((file) => targetsOf(repo, path, file)));
    return { ...plan, operands: [...filter, ...targets.length > 0 ? targets : ["//..."]] };
  }

  return {
    managerIsCertain: false,
    // `bazel run` starts any program, so a call of it shows no job.
    inspect: (run) => run.job.call[1] === "run" ? null : run,
    refine(plan) {
      if (plan.kind === "test") return refineTest(plan);
      return plan.job.call[1] === "run" ? refineRun(plan) : plan;
    },
    collects: (_, file) => targetsOf(repo, path, file).length > 0,
    testFramework() {
      const found = unit.dependencies.find(({ name }) => TEST_FRAMEWORKS.includes(name));
      return found ? choose(found.name, "the project depends on it", found.evidence) : null;
    },
  };
}
