// Joins runner, requirements and manager into the test commands.
import { type Command, command, pathArg, withArgs } from "../../core/command.ts";
import { choose } from "../../core/facts.ts";
import { extension, join } from "../../core/paths.ts";
import type { SeenCall } from "../../core/usage.ts";
import { asStep } from "../../tasks/calls.ts";
import type { Toolchain } from "../ecosystem.ts";
import { type InstallerId, INSTALLERS, type Plan, USUAL } from "./installers.ts";
import { isUvProject } from "./manager.ts";
import { planForTests, planForTool } from "./plan.ts";
import { chooseRunner, type Runner, type RunnerId, runnerOf, TEST_TASKS, testingCalls } from "./runner.ts";
import { ownTask } from "./scripts.ts";
import type { Session } from "./sessions.ts";
import type { Subject } from "./subject.ts";
import { type Suite, SUITES } from "./suites.ts";

export interface Testing {
  /** What the install command must bring. */
  readonly plan: Plan;
  readonly answers: Toolchain;
  /** A task or a CI job runs the tests from this folder. */
  readonly isSeenHere?: boolean;
  forFile(file: string): Command | null;
}

const RUNNER_BY_EXTENSION = new Map<string, RunnerId>([[".py", "pytest"], [".feature", "behave"], [".robot", "robot"]]);

/** A script that sets a framework up and starts its runner, as Django's reusable apps have. */
function isRunnerScript({ program }: SeenCall): boolean {
  return /^run_?tests?\.py$/.test(program);
}

function runsTests(call: SeenCall): boolean {
  return runnerOf(call) !== null || isRunnerScript(call);
}

/** tox or nox is the way in when it alone knows what the tests need. */
function throughSession(subject: Subject, manager: InstallerId, session: Session, runner: Runner | null): Testing {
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

function throughScript(subject: Subject, manager: InstallerId, call: SeenCall, runner: Runner | null): Testing | null {
  const { own, context: { repo } } = subject;
  const step = asStep({ ...call, argv: call.argv.slice(-call.args.length - 1) });
  if (!step || !repo.has(join(step.cwd, step.argv[0]))) return null;
  const plan = planForTests(subject, INSTALLERS[manager], null, runsTests);
  const steps = [{ ...step, argv: INSTALLERS[manager].run(own, plan, ["python", join(step.argv[0]), ...call.args]) }];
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

/** `python -m` uses the interpreter that pip installed into, and finds a project that is not installed. */
function spelled(manager: InstallerId, { flags }: Plan, argv: readonly string[]): readonly string[] {
  if (manager === "hatch" && argv[2] === "pytest") return argv.slice(2);
  const needsModule = manager === "pip" || manager === "conda" || flags.includes("--no-root");
  return needsModule && argv[0] === "pytest" ? ["python", "-m", ...argv] : argv;
}

function directly(subject: Subject, manager: InstallerId, runner: Runner, plan: Plan): Testing {
  const suite: Suite = SUITES[runner.value].of(subject, runner);
  const called = (argv: readonly string[]): Command =>
    command(suite.cwd, INSTALLERS[manager].run(subject.own, plan, spelled(manager, plan, argv)), suite.env);
  const direct = (argv: readonly string[]) => choose(called(argv), "the runner, called directly", runner.evidence);
  const task = ownTask(subject, manager, TEST_TASKS, (call) => runnerOf(call) === runner.value);
  // uv adds an undeclared runner for one run only, so a task would not find it.
  const isTaskUsable = manager !== "uv" || plan.packages.length === 0;
  return {
    plan,
    isSeenHere: runner.calls.length > 0,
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

export function chooseTesting(subject: Subject, manager: InstallerId): Testing {
  const { session, sets } = subject.own;
  const { code, tests } = subject.project.sources;
  // Tool settings at the top of a repository whose projects lie further down.
  const isOnlySettings = code + tests === 0 && subject.project.unit.dependencies.length === 0 &&
    !isUvProject(subject.own);
  if (isOnlySettings) return { plan: USUAL, answers: {}, forFile: () => null };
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

/** Features and Robot suites may stand beside unit tests, so a file's kind decides its runner. */
export function commandForFile(subject: Subject, manager: InstallerId, main: Testing, file: string): Command | null {
  const id = RUNNER_BY_EXTENSION.get(extension(file));
  const mainId = main.answers.runner?.value;
  if (id === mainId || (file.endsWith(".py") && mainId !== "behave" && mainId !== "robot")) return main.forFile(file);
  const tool = id && SUITES[id].tool;
  const plan = tool ? planForTool(subject, INSTALLERS[manager], tool) : null;
  if (!id || !plan) return null;
  return directly(subject, manager, { ...choose(id, "the file's kind", { file }), calls: [] }, plan).forFile(file);
}
