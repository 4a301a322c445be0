import type { Plan } from "../../commands/plan.ts";
import type { Description, PresentTool } from "../../commands/workbench.ts";
import { command } from "../../core/command.ts";
import { once } from "../../core/memo.ts";
import { child, isWithin } from "../../core/paths.ts";
import type { Repo } from "../../core/repo.ts";
import { managerOfManifest, toolShownBy } from "../describing.ts";
import type { Context, Project } from "../ecosystem.ts";
import { moduleOf, TOOLS } from "./tools.ts";

const MOST_SOURCES_READ = 200;
/** erlang.mk's target for each tool. */
const MAKE_TARGETS = new Map([["common-test", "ct"], ["eunit", "eunit"], ["dialyzer", "dialyze"], ["xref", "xref"]]);

function hasEunitTests(repo: Repo, file: string): boolean {
  return file.endsWith("_tests.erl") || /^\w{1,200}_test_?\(\) *->/m.test(repo.text(file) ?? "");
}

/** Both frameworks come with Erlang, and pass when they find nothing, so only their tests show them. */
function testFrameworksIn(repo: Repo, path: string): PresentTool[] {
  const files = repo.withExtension(".erl").filter((file) => isWithin(path, file));
  const isSuite = (file: string): boolean => file.endsWith("_SUITE.erl");
  const others = files.filter((file) => !isSuite(file));
  const eunitFile = others.find((file) => file.endsWith("_tests.erl")) ??
    others.slice(0, MOST_SOURCES_READ).find((file) => hasEunitTests(repo, file));
  return [...toolShownBy(TOOLS, "common-test", files.find(isSuite)), ...toolShownBy(TOOLS, "eunit", eunitFile)];
}

function inMakeTerms(plan: Plan, hasBoth: boolean): Plan | null {
  const { tool, kind, selection } = plan;
  if (tool.id === "make") return plan;
  const target = kind === "test" && hasBoth ? "tests" : MAKE_TARGETS.get(tool.id);
  if (!selection) return target ? { ...plan, head: ["make", target], flags: [], operands: [] } : null;
  if (selection.isTemplate || selection.files.length !== 1 || kind !== "test") return null;
  const module = moduleOf(selection.files[0]).replace(/_SUITE$/, "");
  const testCase = selection.name ? [`c=${selection.name}`] : [];
  const operands = tool.id === "eunit" ? ["eunit", `t=${module}`] : [`ct-${module}`, ...testCase];
  return { ...plan, head: ["make"], flags: [], operands };
}

export function describe({ repo }: Context, { path, unit }: Project, usesMake: boolean): Description {
  const program = repo.has(child(path, "rebar3")) ? "./rebar3" : "rebar3";
  const testFrameworks = once(() => testFrameworksIn(repo, path));
  function refine(plan: Plan): Plan | null {
    const hasBoth = plan.kind === "test" && testFrameworks().length > 1;
    if (usesMake) return inMakeTerms(plan, hasBoth);
    if (!hasBoth || plan.selection) return plan;
    return { ...plan, before: command(plan.cwd, [program, "eunit"]), operands: ["ct"] };
  }
  return {
    manager: managerOfManifest(usesMake ? "make" : "rebar3", unit.manifests[0]),
    tools: (found) => [...found, ...testFrameworks()],
    refine,
    start: (step) => step.argv[0] === "rebar3" ? { ...step, argv: [program, ...step.argv.slice(1)] } : step,
    collects: ({ tool }, file) => tool.id === "eunit" ? hasEunitTests(repo, file) : file.endsWith("_SUITE.erl"),
    groupOf: (file) => usesMake ? file : "",
    objection({ tool }) {
      if (usesMake || tool.id !== "common-test") return null;
      const hasOnlyEunit = testFrameworks().length > 0 && testFrameworks().every((found) => found.tool !== tool);
      return hasOnlyEunit ? "this project has no Common Test suite, so it would pass without running a test" : null;
    },
  };
}
