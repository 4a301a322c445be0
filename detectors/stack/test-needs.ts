// What tests need beside the install: services, a file of variables, and what CI does before it runs them.
import { decide } from "../commands/choose.ts";
import { runsOf } from "../commands/run.ts";
import { type Command, printCommand } from "../core/command.ts";
import { type Fact, fact } from "../core/facts.ts";
import { firstOf, unique } from "../core/lists.ts";
import type { Call, CiJob, SeenCall } from "../core/usage.ts";
import type { Context, Project } from "../ecosystems/ecosystem.ts";
import type { ComposeForm } from "../facts/compose.ts";
import { positionals } from "../formats/flags.ts";
import type { TestNeeds } from "../projects/overrides.ts";
import { asStep } from "../tasks/calls.ts";
import { isIdle } from "../tasks/effects.ts";
import type { Leaf } from "../tasks/follow.ts";
import { composeUp, exampleEnvFile, startCommand } from "./services.ts";

const MOST_STEPS = 3;
const MOST_SERVICES = 6;
const PREPARES =
  /^(?:build|compile|generate|codegen|migrate|migrations?|migrateup|seed|prebuild|collectstatic|db|ecto|assets)(?:$|[:._-])|:(?:generate|migrate)/;
// deno-fmt-ignore
const SETS_UP_MACHINE = ["sudo", "apt", "apt-get", "brew", "cp", "mv", "curl", "wget", "git", "chmod", "tar", "rustup", "docker", "command"];

/** The words that say what a call does, whichever way its manager is told to run a script. */
function verbsOf({ args }: Call): string[] {
  return positionals(args).filter((word) => word !== "run");
}

/** Whether a program is one that the project's test command runs. */
function isSuiteOf(context: Context, project: Project): (leaf: Leaf) => boolean {
  const bench = context.workbenchOf(project);
  const { runs = [], task } = (bench && decide(bench, "test").chosen) ?? {};
  return (leaf) =>
    leaf.via.some(({ book, name }) => book === task?.book && name === task.name) ||
    runsOf(context, leaf).some((run) =>
      runs.some(({ tool, kind, leaf: { cwd } }) => tool === run.tool && kind === run.kind && cwd === leaf.cwd)
    );
}

function preparation(context: Context, call: SeenCall, tests: Call, compose: ComposeForm | null): Command | null {
  const step = asStep(call);
  if (!step || call.joint === "|" || isIdle(call)) return null;
  if (SETS_UP_MACHINE.includes(call.program) || call.program === "docker-compose") return composeUp(call, compose);
  const verbs = verbsOf(call).slice(0, 2);
  if (call.program === "alembic") return verbs[0] === "upgrade" ? [step] : null;
  if (verbs[0] === "install") return call.program === "playwright" && !call.args.includes("--list") ? [step] : null;
  // A build tool that runs the tests compiles for them by itself.
  const onlyCompiles = call.program === tests.program && context.usage.tasksCalledBy(call).length === 0 &&
    /^(?:build|compile)/.test(verbs[0]);
  return verbs.some((verb) => PREPARES.test(verb)) && !onlyCompiles ? [step] : null;
}

/** The services and earlier steps of the first CI job that runs this project's tests. */
function shownByCi(context: Context, project: Project, compose: ComposeForm | null): Fact<Partial<TestNeeds>> | null {
  const isSuite = isSuiteOf(context, project);
  const positionIn = ({ calls }: CiJob): number => calls.findIndex((call) => context.usage.follow(call).some(isSuite));
  return firstOf(context.usage.jobs, (job) => {
    const index = positionIn(job);
    if (index < 0) return null;
    const earlier = job.calls.slice(0, index).flatMap((call) => {
      const steps = preparation(context, call, job.calls[index], compose);
      return steps ? [fact(printCommand(steps), call.evidence)] : [];
    }).slice(-MOST_STEPS);
    const needs = {
      services: unique(job.services).slice(0, MOST_SERVICES),
      steps: unique(earlier.map(({ value }) => value)),
    };
    const isEmpty = job.services.length + earlier.length === 0;
    return fact(needs, isEmpty ? [] : [...earlier.flatMap(({ evidence }) => evidence), job.calls[index].evidence]);
  });
}

export function testNeedsOf(
  context: Context,
  project: Project | null,
  compose: ComposeForm | null,
  byHand: Fact<Partial<TestNeeds>> | undefined,
): Fact<TestNeeds> {
  const ci = project && shownByCi(context, project, compose);
  const start = project && startCommand(context, project, compose);
  const envFile = project && exampleEnvFile(context.repo, project);
  return fact({
    services: [],
    steps: [],
    ...ci?.value,
    env_file: envFile,
    start_cmd: start && printCommand(start.value),
    ...byHand?.value,
  }, [
    ...byHand?.evidence ?? [],
    ...ci?.evidence ?? [],
    ...start?.evidence ?? [],
    ...(envFile ? [{ file: envFile }] : []),
  ]);
}
