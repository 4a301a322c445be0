// What CI does before it can run the tests.
import { rowForProgram } from "../catalog/match.ts";
import { runsOf } from "../commands/run.ts";
import { type Command, printCommand } from "../core/command.ts";
import { type Fact, fact } from "../core/facts.ts";
import { firstOf, unique, words } from "../core/lists.ts";
import type { Call, SeenCall } from "../core/usage.ts";
import { MANAGERS, RUNNERS } from "../ecosystems/all.ts";
import type { Context, Project, Toolchain } from "../ecosystems/ecosystem.ts";
import type { ComposeForm } from "../facts/compose.ts";
import { positionals } from "../formats/flags.ts";
import { asStep, callOf } from "../tasks/calls.ts";
import type { Leaf } from "../tasks/follow.ts";

export interface TestNeeds {
  readonly services: readonly string[];
  readonly steps: readonly string[];
}

const MOST_STEPS = 3;
const PREPARES =
  /^(?:build|compile|generate|codegen|migrate|migrations?|migrateup|seed|prebuild|collectstatic|db|ecto|assets)(?:$|[:._-])|:(?:generate|migrate)/;
const SETS_UP_MACHINE =
  /^(?:sudo|apt|apt-get|brew|echo|mkdir|cp|mv|rm|curl|wget|git|cat|ls|chmod|tar|rustup|docker|which|type|command|test)$/;
/** Their test command compiles by itself, so CI's build step is no precondition. */
const BUILDS_WHEN_TESTING = words("go cargo dotnet mvn mvnw gradle gradlew mix");

/** The words that say what a call does, whichever way its manager is told to run a script. */
function verbsOf({ args }: Call): string[] {
  return positionals(args).filter((word) => word !== "run");
}

function runsTests(context: Context, call: Leaf, project: Project, { runner, test }: Toolchain): boolean {
  const last = test?.value.at(-1);
  if (!last || (call.cwd !== last.cwd && call.cwd !== project.path)) return false;
  if (runner && rowForProgram(RUNNERS, call.program, call.args)?.id === runner.value) return true;
  if (runner && runsOf(context, call).some((run) => run.kind === "test" && run.runner === runner.value)) return true;
  const ours = callOf(last);
  const isOurManager = MANAGERS.some((row) =>
    row.ecosystem === project.ecosystem && row.programs?.includes(call.program)
  );
  return (call.program === ours.program || isOurManager) &&
    verbsOf(call).some((verb) => /^(?:test(?:[:-](?:ci|unit|cov\w*))?|spec|verify)$/.test(verb));
}

function composeArgs({ program, args }: Call): readonly string[] | null {
  return program === "docker-compose" ? args : program === "docker" && args[0] === "compose" ? args.slice(1) : null;
}

function preparation(call: SeenCall, compose: ComposeForm | null): Command | null {
  const step = asStep(call);
  const composed = composeArgs(call);
  if (!step || call.joint === "|") return null;
  if (composed) {
    if (compose === "" || !composed.includes("up")) return null;
    return [compose ? { ...step, argv: [...words(compose), ...composed] } : step];
  }
  const verbs = verbsOf(call).slice(0, 2);
  const onlyCompiles = BUILDS_WHEN_TESTING.includes(call.program) && /^(?:build|compile)/.test(verbs[0]);
  if (call.program === "alembic") return verbs[0] === "upgrade" ? [step] : null;
  if (verbs[0] === "install") return call.program === "playwright" ? [step] : null;
  return verbs.some((verb) => PREPARES.test(verb)) && !onlyCompiles && !SETS_UP_MACHINE.test(call.program)
    ? [step]
    : null;
}

/** The services and earlier steps of the first CI job that runs this project's tests; null if it has neither. */
export function testNeedsOf(
  context: Context,
  project: Project,
  toolchain: Toolchain,
  compose: ComposeForm | null,
): Fact<TestNeeds> | null {
  const { usage } = context;
  const found = firstOf(usage.jobs, (job) => {
    const index = job.calls.findIndex((call) =>
      [{ ...call, via: [] }, ...usage.follow(call)].some((leaf) => runsTests(context, leaf, project, toolchain))
    );
    return index < 0 ? null : { job, index };
  });
  if (!found) return null;
  const { job, index } = found;
  const earlier = job.calls.slice(0, index).flatMap((call) => {
    const steps = preparation(call, compose);
    return steps ? [fact(printCommand(steps), call.evidence)] : [];
  }).slice(-MOST_STEPS);
  if (job.services.length + earlier.length === 0) return null;
  const needs = { services: unique(job.services).slice(0, 6), steps: unique(earlier.map(({ value }) => value)) };
  return fact(needs, [...earlier.flatMap(({ evidence }) => evidence), job.calls[index].evidence]);
}
