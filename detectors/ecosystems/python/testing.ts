// Joins runner, requirements and manager into the test commands.
import { type Command, command, pathArg, withArgs } from "../../core/command.ts";
import { choose } from "../../core/facts.ts";
import { join } from "../../core/paths.ts";
import type { Toolchain } from "../../core/project.ts";
import type { SeenCall } from "../../core/usage.ts";
import { asStep } from "../../usage/calls.ts";
import { INSTALLERS, type Plan, USUAL } from "./installers.ts";
import type { ManagerId } from "./manager.ts";
import { planForTests, planForTool } from "./plan.ts";
import { chooseRunner, type Runner, runnerOf, TEST_TASKS, testingCalls } from "./runner.ts";
import { ownTask } from "./scripts.ts";
import type { Session } from "./sessions.ts";
import type { Subject } from "./subject.ts";
import { type Suite, SUITES } from "./suites.ts";

export interface Testing {
  /** What the install command must bring. */
  readonly plan: Plan;
  readonly answers: Toolchain;
  forFile(file: string): Command | null;
}

/** A script that sets a framework up and starts its runner, as Django's reusable apps have. */
function isRunnerScript({ program }: SeenCall): boolean {
  return /^run_?tests?\.py$/.test(program);
}

function runsTests(call: SeenCall): boolean {
  return runnerOf(call) !== null || isRunnerScript(call);
}

/** tox or nox is the way in when it alone knows what the tests need. */
function throughSession(subject: Subject, manager: ManagerId, session: Session, runner: Runner | null): Testing {
  const { own } = subject;
  const installer = INSTALLERS[manager];
  const plan = planForTool(subject, installer, session.tool) ?? { ...USUAL, packages: [session.tool] };
  const reason = `only ${session.tool} says what the tests need`;
  const test = choose(command(own.folder, installer.run(own, plan, session.argv)), reason, session.set.evidence);
  const testOne = runner?.value === "pytest" ? { ...test, value: withArgs(test.value, "--") } : null;
  return {
    plan,
    answers: { runner, test, testOne },
    forFile: (file) => testOne && withArgs(testOne.value, pathArg(own.folder, file)),
  };
}

function throughScript(subject: Subject, manager: ManagerId, call: SeenCall, runner: Runner | null): Testing | null {
  const { own, context: { repo } } = subject;
  const step = asStep({ ...call, argv: call.argv.slice(-call.args.length - 1) });
  if (!step || !repo.has(join(step.cwd, step.argv[0]))) return null;
  const plan = planForTests(subject, INSTALLERS[manager], null, runsTests);
  const steps = [{ ...step, argv: INSTALLERS[manager].run(own, plan, ["python", ...step.argv]) }];
  const isDjango = own.sets.providing(own.sets.all, "django") !== null;
  return {
    plan,
    answers: {
      runner: isDjango ? choose("django-test", "the project's script starts it", call.evidence) : runner,
      test: choose(steps, "the project's own test script", call.evidence),
    },
    forFile: () => null,
  };
}

/** Scripts in a plain virtual environment may come from another one on the PATH; a module cannot. */
function spelled(manager: ManagerId, argv: readonly string[]): readonly string[] {
  if (manager === "hatch" && argv[2] === "pytest") return argv.slice(2);
  return (manager === "pip" || manager === "conda") && argv[0] === "pytest" ? ["python", "-m", ...argv] : argv;
}

function directly(subject: Subject, manager: ManagerId, runner: Runner, plan: Plan): Testing {
  const suite: Suite = SUITES[runner.value].of(subject, runner);
  const called = (argv: readonly string[]): Command =>
    command(suite.cwd, INSTALLERS[manager].run(subject.own, plan, spelled(manager, argv)), suite.env);
  const direct = (argv: readonly string[]) => choose(called(argv), "the runner, called directly", runner.evidence);
  const task = ownTask(subject, manager, TEST_TASKS, (call) => runnerOf(call) === runner.value);
  // uv adds an undeclared runner for one run only, so a task would not find it.
  const isTaskUsable = manager !== "uv" || plan.packages.length === 0;
  return {
    plan,
    answers: {
      runner,
      test: (isTaskUsable ? task : null) ?? direct(suite.all),
      testOne: direct(suite.one),
      testOneTakes: suite.takes,
      testPatterns: suite.patterns,
      configFiles: suite.configFile ? [suite.configFile] : [],
    },
    forFile: (file) => called([...suite.one, ...suite.select?.(file) ?? [pathArg(suite.cwd, file)]]),
  };
}

export function chooseTesting(subject: Subject, manager: ManagerId): Testing {
  const { session, sets } = subject.own;
  const seen = testingCalls(subject, manager);
  const runner = chooseRunner(subject, seen);
  const script = runner?.calls.length ? undefined : seen.find(isRunnerScript);
  const scripted = script && runner?.value !== "pytest" ? throughScript(subject, manager, script, runner) : null;
  if (scripted) return scripted;
  const tool = runner && SUITES[runner.value].tool;
  const plan = planForTests(subject, INSTALLERS[manager], tool, runsTests);
  if (runner) {
    const isOnlyInSession = session && tool && plan.packages.length > 0 && sets.providing([session.set], tool);
    return isOnlyInSession && session.narrows && !session.hasFactors
      ? throughSession(subject, manager, session, runner)
      : directly(subject, manager, runner, plan);
  }
  return session && session.commands.length > 0 && subject.project.sources.tests > 0
    ? throughSession(subject, manager, session, null)
    : { plan, answers: {}, forFile: () => null };
}
