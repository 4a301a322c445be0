// What the rows do not say about a Python project.
import { KINDS } from "../../commands/kinds.ts";
import type { Plan } from "../../commands/plan.ts";
import type { Run } from "../../commands/run.ts";
import type { Caution, Description, Workbench } from "../../commands/workbench.ts";
import { type Choice, choose } from "../../core/facts.ts";
import { once } from "../../core/memo.ts";
import { onShownLeg } from "./books/hatch.ts";
import { checkPlan, inspectCheck } from "./checks.ts";
import { environmentOf } from "./environment.ts";
import { whyNoSession, whyOutsideEnvironment } from "./obstacles.ts";
import { buildPlan, extensionSetup, installPlan } from "./packaging.ts";
import { pantsPlan } from "./pants.ts";
import { presentTools } from "./presence.ts";
import { pytestConfigOf } from "./pytest-config.ts";
import { inspectPytest, pytestConventions } from "./pytest.ts";
import { serverPlan } from "./servers.ts";
import { startHooks, startTool } from "./starting.ts";
import { declarationOf, docCallsOf, modelsOf, type Subject } from "./subject.ts";
import { suitePlan } from "./suites.ts";
import { TOOLS } from "./tools.ts";

/** Where our own install command needs pip, pip cannot be called a mistake. */
function isManagerCertain(subject: Subject): boolean {
  const { manager, installer, installed } = environmentOf(subject);
  return manager?.isCertain === true && !installer.install(subject.own, installed()).flat().includes("pip");
}

function cautionsFor(subject: Subject): Caution[] {
  const row = TOOLS.find(({ id }) => id === environmentOf(subject).id)?.installing;
  if (!row || row.keepsNoLockfile || !isManagerCertain(subject)) return [];
  const reason = `it bypasses the lockfile; add dependencies with \`${row.program} ${row.installs[0]}\``;
  return [{ avoid: "pip install", reason }];
}

/**
 * A workspace root with no tests of its own, and no sign that anyone tests from there, runs each member's tests in the
 * member's folder: test modules of the same name would clash in one pytest run.
 */
function membersToTest(subject: Subject): Workbench[] {
  const { context, project, own } = subject;
  if (!own.pyproject?.has("tool", "uv", "workspace")) return [];
  if (project.sources.tests > 0 || modelsOf(subject, "test").length > 0 || pytestConfigOf(subject)) return [];
  return context.projects
    .filter(({ unit, role, ecosystem, sources }) =>
      ecosystem === "python" && unit.workspace === own.folder && role === "product" && sources.tests > 0
    )
    .flatMap((member) => context.workbenchOf(member) ?? []);
}

function inspect(subject: Subject, run: Run): Run | null {
  if (run.tool.id === "pytest") return inspectPytest(run);
  return KINDS[run.kind].onlyChecks || KINDS[run.kind].rewrites ? inspectCheck(subject, run) : run;
}

function refine(subject: Subject, plan: Plan): Plan | null {
  if (plan.tool.id === "pants") return pantsPlan(subject, plan);
  if (plan.kind === "install") return installPlan(subject, plan);
  if (plan.kind === "build") return buildPlan(subject, plan);
  if (plan.kind === "dev") return serverPlan(subject, plan);
  if (!KINDS[plan.kind].runsTests) return checkPlan(subject, plan);
  const spansMembers = plan.tool.id === "pytest" && !plan.selection && membersToTest(subject).length > 0;
  return suitePlan(subject, spansMembers ? { ...plan, flags: [["--import-mode=importlib"]] } : plan);
}

/** The framework behind a front end. Undefined where the run itself says it. */
function frameworkBehind(subject: Subject, [run]: readonly Run[]): Choice<string> | undefined {
  if (run?.tool.id === "pants") return choose("pytest", "Pants runs Python tests with it", run.leaf.evidence);
  const isDjango = run?.tool.id === "runtests" && declarationOf(subject, "django");
  return isDjango ? choose("django-test", "the project's script starts it", run.leaf.evidence) : undefined;
}

export function describe(subject: Subject): Description {
  const isCertain = once(() => isManagerCertain(subject));
  return {
    manager: environmentOf(subject).manager,
    get managerIsCertain(): boolean {
      return isCertain();
    },
    tools: (found) => presentTools(subject, found),
    inspect: (run) => inspect(subject, run),
    obstacleIn: (run, book) => whyOutsideEnvironment(subject, run, book),
    obstacleAmong: (leaves, kind) => whyNoSession(subject, leaves, kind),
    refine: (plan) => refine(subject, plan),
    start(step, plan) {
      const started = startTool(subject, step, plan);
      return started && { ...started, argv: onShownLeg(docCallsOf(subject), started.argv) };
    },
    startTask: (step, book) => startHooks(subject, step, book),
    members: () => membersToTest(subject),
    setup: () => extensionSetup(subject),
    testFramework: (runs) => frameworkBehind(subject, runs),
    conventions: () => pytestConventions(subject),
    cautions: () => cautionsFor(subject),
  };
}
