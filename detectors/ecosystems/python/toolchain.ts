import { type Command, command } from "../../core/command.ts";
import { choose } from "../../core/facts.ts";
import type { Caution, Toolchain } from "../ecosystem.ts";
import { INSTALLERS } from "./installers.ts";
import { chooseManager, isUvProject } from "./manager.ts";
import type { Subject } from "./subject.ts";
import { buildCommand, devCommand, lintCommand, typecheckCommand } from "./tasks.ts";
import { chooseTesting, commandForFile, type Testing } from "./testing.ts";

const MOST_CHAINED_MEMBERS = 6;

const ADDS: Readonly<Record<string, string>> = {
  uv: "uv add",
  poetry: "poetry add",
  pdm: "pdm add",
  pipenv: "pipenv install",
};

function cautionsFor(manager: string): Caution[] {
  if (!ADDS[manager]) return [];
  return [{ avoid: "pip install", reason: `it bypasses the lockfile; add dependencies with \`${ADDS[manager]}\`` }];
}

/**
 * A workspace root with no tests of its own, and no sign that anyone tests from there, runs each member's tests in the
 * member's folder: test modules of the same name would clash in one pytest run.
 */
function membersTests({ context, project, own }: Subject, { answers, isSeenHere }: Testing): Toolchain {
  const isTestedAtRoot = isSeenHere || project.sources.tests > 0 || answers.configFiles?.length;
  if (!own.pyproject?.has("tool", "uv", "workspace") || isTestedAtRoot) return {};
  const members = context.projects.filter(({ unit, role, ecosystem, sources }) =>
    ecosystem === "python" && unit.workspace === own.folder && role === "product" && sources.tests > 0
  );
  if (members.length === 0) return {};
  if (members.length > MOST_CHAINED_MEMBERS) {
    const { test } = answers;
    const isolated = test?.value.map((step) => (
      { ...step, argv: step.argv.at(-1) === "pytest" ? [...step.argv, "--import-mode=importlib"] : step.argv }
    ));
    return test && isolated ? { test: { ...test, value: isolated } } : {};
  }
  const toolchains = members.map((member) => member.unit.toolchain?.(context, member) ?? {});
  const tests = toolchains.flatMap(({ test }) => test ?? []);
  if (tests.length === 0) return {};
  const steps = tests.flatMap(({ value }) => value);
  const test = choose(steps, "each member is tested in its own folder", tests.flatMap(({ evidence }) => evidence));
  return { test: tests.length > 1 ? test : null, runner: answers.runner ?? toolchains[0].runner };
}

export function chooseCommands(subject: Subject): { toolchain: Toolchain; forFile(file: string): Command | null } {
  const { own } = subject;
  const manager = chooseManager(subject);
  const id = manager?.value === "uv" && !isUvProject(own) ? "uv-pip" : manager?.value ?? "pip";
  const testing = chooseTesting(subject, id);
  const { plan, answers } = testing;
  const steps = manager ? INSTALLERS[id].install(own, plan).flatMap((argv) => command(own.folder, argv)) : [];
  const reason = plan.evidence.length > 0 ? "it brings what the tests need" : "the manager's standard command";
  // Where our own install command needs pip, pip cannot be called a mistake.
  const isCertain = manager?.isCertain && !steps.some(({ argv }) => argv.includes("pip"));
  const toolchain: Toolchain = {
    manager,
    managerIsCertain: isCertain,
    install: manager && steps.length > 0 ? choose(steps, reason, [...manager.evidence, ...plan.evidence]) : null,
    ...answers,
    ...membersTests(subject, testing),
    build: plan.flags.includes("--no-root") ? null : buildCommand(subject, id),
    dev: devCommand(subject, id),
    lint: lintCommand(subject, id),
    typecheck: typecheckCommand(subject, id),
    cautions: isCertain ? cautionsFor(id) : [],
  };
  return { toolchain, forFile: (file) => commandForFile(subject, id, testing, file) };
}
