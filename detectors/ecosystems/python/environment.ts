// The project's virtual environment: what the install command puts into it, and how a program is started there.
import type { Plan } from "../../commands/plan.ts";
import type { Run } from "../../commands/run.ts";
import { type Command, command, type Step } from "../../core/command.ts";
import { unique } from "../../core/lists.ts";
import { once, oncePer } from "../../core/memo.ts";
import { child } from "../../core/paths.ts";
import { flagValues } from "../../formats/flags.ts";
import type { TaskBook } from "../../tasks/book.ts";
import { programAsWritten } from "../../tasks/calls.ts";
import type { Leaf } from "../../tasks/follow.ts";
import type { Session } from "./books/sessions.ts";
import { HOOK_RUNNERS } from "./checks.ts";
import { type Installer, type InstallerId, INSTALLERS, type Needs, USUAL } from "./installers.ts";
import { chooseManager, isUvProject, type ManagerChoice } from "./manager.ts";
import { needsOfTests, needsOfTool, withSetsOfCall } from "./needs.ts";
import { mainRunnerOf } from "./runner.ts";
import { declarationOf, docCallsOf, involves, modelsOf, type Subject } from "./subject.ts";

export interface Environment {
  readonly manager: ManagerChoice | null;
  readonly id: InstallerId;
  readonly installer: Installer;
  /** What the install command brings. */
  installed(): Needs;
  /** The session that tests run in, where tox or nox alone knows what they need. */
  testSession(): Session | null;
  /** Starts a program that a package brings. `shown` is the project's own call of it. */
  runTool(name: string, argv: readonly string[], shown?: Leaf): string[];
}

/** The package of each runner that comes neither with Python nor with the product. */
const RUNNER_PACKAGES = new Map([["pytest", "pytest"], ["behave", "behave"], ["robot", "robotframework"]]);
/** Tools that read no import, so they can run outside the project's environment. */
const SELF_CONTAINED = ["ruff", "black", "isort", "tox", "nox", ...HOOK_RUNNERS];
/** Launchers and task runners that make or enter an environment, whichever the project's manager is. */
const ENTERING_PROGRAMS = ["uv", "uvx", "pipx", "pixi"];
const ENTERING_RUNNERS = ["Pixi", "tox", "nox", ...HOOK_RUNNERS];

/** The tox environment that a guide names, where it shows no other way to run the tests. */
function legInGuide(subject: Subject): string | null {
  if (modelsOf(subject, "test").some(({ run }) => run.leaf.via[0]?.book.runner !== "tox")) return null;
  const named = docCallsOf(subject).flatMap(({ program, args }) => program === "tox" ? flagValues(args, "-e") : []);
  return named.find((name) => /^py[\w.-]+$/.test(name)) ?? null;
}

/** Whether the project's own call shows a tool to be installed, though it is only an indirect dependency. */
function findsItInEnvironment(manager: InstallerId, { launchers, via }: Leaf): boolean {
  const launcher = launchers.find(([program, verb]) => program === manager && verb === "run");
  return launcher ? !launcher.includes("--with") : via.at(-1)?.book.runner.toLowerCase() === manager;
}

export const environmentOf: (subject: Subject) => Environment = oncePer((subject: Subject): Environment => {
  const { own } = subject;
  const manager = chooseManager(subject);
  const id = manager?.value === "uv" && !isUvProject(own) ? "uv-pip" : manager?.value ?? "pip";
  const installer = INSTALLERS[id];
  const runnerPackage = once(() => RUNNER_PACKAGES.get(mainRunnerOf(subject)?.value ?? "") ?? null);
  const ofTests = once(() => needsOfTests(subject, installer, runnerPackage()));
  const uvRuns = once(() => modelsOf(subject, "test").filter(({ run }) => involves(run.leaf, "uv")));
  // `uv run` leaves installed packages in place, so people need not repeat the install command's flags.
  const isStartedPlainly = (): boolean => uvRuns().some(({ source }) => source !== "ci");
  // Without the flag, uv may rewrite a lockfile that the project means to leave alone.
  const isFrozen = (): boolean => id === "uv" && uvRuns()[0]?.run.leaf.launchers.flat().includes("--frozen");
  const testSession = once(() => {
    const { session } = own;
    if (!session) return null;
    const leg = session.hasFactors ? legInGuide(subject) : null;
    if (leg) return { ...session, argv: ["tox", "-e", leg] };
    if (!mainRunnerOf(subject)) {
      return session.commands.length > 0 && subject.project.sources.tests > 0 ? session : null;
    }
    const name = runnerPackage();
    const isOnlyThere = name && ofTests().packages.length > 0 && own.sets.providing([session.set], name);
    return isOnlyThere && session.narrows && !session.hasFactors ? session : null;
  });
  return {
    manager,
    id,
    installer,
    testSession,
    installed: once(() => {
      const tool = testSession()?.tool;
      return tool ? needsOfTool(subject, installer, tool) ?? { ...USUAL, packages: [tool] } : ofTests();
    }),
    runTool(name, argv, shown) {
      const isMainRunner = name === runnerPackage() && !(id === "uv" && isStartedPlainly());
      const planned = isMainRunner ? ofTests() : needsOfTool(subject, installer, name);
      const declared = planned ?? (shown && findsItInEnvironment(id, shown) ? USUAL : null);
      const isBroughtAlong = name === testSession()?.tool && id !== "uv";
      if (!declared && !isBroughtAlong && SELF_CONTAINED.includes(name)) {
        return [...installer.runsOnce ?? [], ...argv];
      }
      const needs = declared ?? { ...USUAL, packages: [name] };
      const all = shown ? withSetsOfCall(subject, installer, needs, shown) : needs;
      return installer.run(own, isFrozen() ? { ...all, flags: ["--frozen", ...all.flags] } : all, argv);
    },
  };
});

export function startSession(subject: Subject, session: Session, args: readonly string[]): Command {
  const forTests = session === subject.own.session ? environmentOf(subject).testSession() : null;
  const { tool, argv } = forTests ?? session;
  const words = [...argv, ...(args.length > 0 ? ["--", ...args] : [])];
  return command(subject.own.folder, environmentOf(subject).runTool(tool, words));
}

/** `python -m` uses the interpreter that pip installed into, and finds a project that is not installed. */
function pytestWords({ id, installed }: Environment, argv: readonly string[]): readonly string[] {
  if (id === "hatch" && argv[2] === "pytest") return argv.slice(2);
  const needsModule = id === "pip" || id === "conda" || installed().flags.includes("--no-root");
  return needsModule && argv[0] === "pytest" ? ["python", "-m", ...argv] : argv;
}

/** A direct call, as typed in a fresh shell. */
export function startInEnvironment(subject: Subject, step: Step, plan: Plan): Step | null {
  const { tool, kind, model, selection } = plan;
  const environment = environmentOf(subject);
  const { installer, runTool } = environment;
  const shown = model?.run.leaf;
  if (tool.category === "package-manager") return step;
  if (tool.category === "test-runner") {
    const session = tool.id === "pytest" ? environment.testSession() : null;
    if (session && (session.narrows || !selection)) {
      return selection || kind === "e2e" ? withArgvOf(step, startSession(subject, session, plan.operands)) : null;
    }
    const name = RUNNER_PACKAGES.get(tool.id);
    const argv = pytestWords(environment, step.argv);
    return {
      ...step,
      argv: name ? runTool(name, argv, shown) : installer.run(subject.own, environment.installed(), argv),
    };
  }
  if (tool.category === "framework" || tool.category === "build-tool") {
    const needs = kind === "build" ? needsOfTool(subject, installer, "build") : null;
    return { ...step, argv: installer.run(subject.own, needs ?? USUAL, step.argv) };
  }
  return { ...step, argv: runTool(step.argv[0], step.argv, shown) };
}

/** pre-commit and prek are Python packages, which the project may install itself. */
export function startHooks(subject: Subject, step: Step, { runner }: TaskBook): Step {
  const isDeclared = HOOK_RUNNERS.includes(runner) && declarationOf(subject, runner);
  return isDeclared ? { ...step, argv: environmentOf(subject).runTool(runner, step.argv) } : step;
}

function withArgvOf(step: Step, [{ cwd, argv }]: Command): Step {
  return { ...step, cwd, env: {}, argv };
}

/** The install command's steps, as a plan of the manager's. */
export function installPlan(subject: Subject, plan: Plan): Plan | null {
  const { own } = subject;
  const { installer, installed } = environmentOf(subject);
  const steps = installer.install(own, installed()).flatMap((argv) => command(own.folder, argv));
  const last = steps.pop();
  const evidence = unique([...plan.evidence, ...installed().evidence]);
  return last ? { ...plan, before: steps, cwd: own.folder, env: {}, head: last.argv, flags: [], evidence } : null;
}

export function buildPlan(subject: Subject, plan: Plan): Plan | null {
  const { packagedBy, pyproject } = subject.own;
  const { installer, installed } = environmentOf(subject);
  const isApplication = pyproject?.get("tool", "poetry", "package-mode") === false ||
    pyproject?.get("tool", "uv", "package") === false || pyproject?.get("tool", "pdm", "distribution") === false;
  if (!packagedBy || isApplication || installed().flags.includes("--no-root")) return null;
  if (plan.tool.category === "package-manager") return { ...plan, evidence: [{ file: packagedBy }] };
  if (installer.buildsItself) return null;
  const hasBuild = needsOfTool(subject, installer, "build") !== null;
  // Pixi's environments have no pip.
  if (!hasBuild && environmentOf(subject).id === "pixi") return null;
  return { ...plan, head: hasBuild ? ["python", "-m", "build"] : ["pip", "wheel", "--no-deps", "-w", "dist", "."] };
}

/** A Make target or the like fails in a fresh shell unless it enters the environment by itself. */
export function whyOutsideEnvironment(subject: Subject, { leaf, tool }: Run, book: TaskBook): string | null {
  const { context, project, own } = subject;
  const { id, installed } = environmentOf(subject);
  const ownBooks = context.workbenchOf(project)?.ownBooks ?? [];
  const enters = (other: TaskBook): boolean => ownBooks.includes(other) || ENTERING_RUNNERS.includes(other.runner);
  if (enters(book) || leaf.via.some((task) => enters(task.book)) || tool.category === "package-manager") return null;
  // uv adds an undeclared runner for one run only, so a target would not find it.
  const isAddedPerRun = id === "uv" && tool.category === "test-runner" && installed().packages.length > 0;
  if (isAddedPerRun && !leaf.launchers.flat().includes("--with")) return "it needs a runner that nothing installs";
  if ([id, ...ENTERING_PROGRAMS].some((program) => involves(leaf, program))) return null;
  const namesEnvironment = [leaf.argv[0], programAsWritten(leaf)].some((word) => word.includes("bin/"));
  if (id === "pip") return namesEnvironment ? "it expects an environment in a folder of its own" : null;
  const isInUvEnvironment = id === "uv" && leaf.argv[0].includes(child(own.folder, ".venv/bin/"));
  return isInUvEnvironment ? null : "it does not enter the project's environment";
}

/** A session builds a whole environment, which is worth it only for what the project's own lacks. */
export function whyNoSession(subject: Subject, leaves: readonly Leaf[], runsTests: boolean): string | null {
  const { book, name } = leaves[0]?.via[0] ?? {};
  const session = subject.own.sessions.find((other) => other.tool === book?.runner && other.name === name);
  if (!session) return null;
  const isNeeded = runsTests
    ? environmentOf(subject).testSession() !== null
    : session.set.requirements.some((requirement) => !declarationOf(subject, requirement.name));
  return isNeeded ? null : "it builds a second environment for tools that the project's own has";
}
