// The one loop. Candidates come in one order for every ecosystem and kind: the project's task, that task repaired, the
// members, tasks of other names, and the tool called directly. The first that nothing speaks against is the answer.
import type { Command } from "../core/command.ts";
import type { Choice, Rival } from "../core/facts.ts";
import { maxBy, unique } from "../core/lists.ts";
import { oncePer, oncePerKey } from "../core/memo.ts";
import type { Task } from "../tasks/book.ts";
import { callOf } from "../tasks/calls.ts";
import { isIdle } from "../tasks/effects.ts";
import type { Leaf } from "../tasks/follow.ts";
import {
  asCandidate,
  type Candidate,
  chained,
  directPlans,
  lastResortTasks,
  namedTasks,
  otherTasks,
  sweepOf,
  unitTestTasks,
} from "./candidates.ts";
import { inContainer } from "./containers.ts";
import { banOn, guideCallOf, isDescribedAs } from "./guidance.ts";
import { type Kind, KINDS } from "./kinds.ts";
import { isNamedAfterTool, type NamedTask, sourceOfCall } from "./own-calls.ts";
import { type Plan, refined, type Selection, spell } from "./plan.ts";
import { isStoppedByCi, repair, withCi } from "./repair.ts";
import { isFit, type Run, runsAmong } from "./run.ts";
import { mention } from "./secrets.ts";
import {
  type Claim,
  type Reservation,
  reservationAbout,
  RESERVATIONS,
  runsDoing,
  whyUnsuitable,
} from "./suitability.ts";
import { isCustomaryName, isNamedForJob } from "./task-names.ts";
import { faultIn, WATCHES } from "./vet.ts";
import type { Workbench } from "./workbench.ts";

/** The strongest support that a command has. */
export type Basis = "override" | "guide" | "ci" | "task" | "default";

export interface ChosenCommand extends Choice<Command> {
  readonly basis: Basis;
  /** The tools that do the job, as the project's task or our direct call starts them. */
  readonly runs: readonly Run[];
  /** All that runs. */
  readonly leaves: readonly Leaf[];
  readonly task?: NamedTask;
  readonly plan?: Plan;
  readonly reservation: Reservation | null;
}

export interface Decision {
  readonly chosen: ChosenCommand | null;
  /** Every candidate that was refused or passed over. */
  readonly lost: readonly Rival[];
  /** The project's task as people would type it, if that never exits. */
  readonly watcher: Command | null;
  /** The guide forbids the project's usual command and gives no other. */
  readonly isForbidden: boolean;
  /** Where the answer and the maintainers' guide disagree. */
  readonly conflicts: readonly string[];
}

const MOST_CHAINED = 6;
/** The task is the project's way to run this job; only a task of another customary name can do better. */
const SETTLES: readonly Reservation[] = ["startsServices", "alsoEndToEnd", "opaque"];
const GRAVITY: readonly string[] = Object.keys(RESERVATIONS);

function leavesBehind({ workshop: { usage } }: Workbench, { command, evidence, plan }: Candidate): Leaf[] {
  return command.flatMap((step) => {
    const call = { ...callOf(step), evidence: evidence[0] };
    const leaves = usage.follow(call);
    // A tool that we call ourselves may work by rules that no book shows, as Make compiles by its built-in ones.
    return plan && leaves.every(isIdle) ? [{ ...call, via: [] }] : leaves;
  });
}

function basisOf({ workshop: { usage } }: Workbench, candidate: Candidate, leaves: readonly Leaf[]): Basis {
  const { command, plan } = candidate;
  const task = candidate.task ?? (plan && usage.tasksCalledBy(callOf(command[command.length - 1]))[0]);
  if (!task) return sourceOfCall(usage, leaves[leaves.length - 1]) ?? "default";
  if (guideCallOf(usage, task)) return "guide";
  return usage.isRunByCi(task.book.task(task.name) as Task) ? "ci" : "task";
}

class Search {
  readonly lost: Rival[] = [];
  readonly held: ChosenCommand[] = [];
  readonly conflicts: string[] = [];
  watcher: Command | null = null;
  isForbidden = false;
  /** Tasks that rewrite files. They are repaired only if no task of another customary name is right as it stands. */
  readonly #laterRepairs: (() => ChosenCommand | null)[] = [];

  constructor(readonly bench: Workbench, readonly kind: Kind) {}

  #refuse({ command }: Pick<Candidate, "command">, reason: string): null {
    this.lost.push({ value: mention(command), reason });
    return null;
  }

  /** Returns the candidate if nothing speaks against it, and holds it back if something does. */
  #accept(candidate: Candidate, leaves: readonly Leaf[], claim: Claim): ChosenCommand | null {
    const { command: value, reason, task, plan } = candidate;
    const runs = runsDoing(this.bench, this.kind, leaves);
    const chosen: ChosenCommand = {
      value,
      reason,
      evidence: unique([...candidate.evidence, ...runs.slice(0, 1).map(({ leaf }) => leaf.evidence)]),
      lost: this.lost,
      basis: basisOf(this.bench, candidate, leaves),
      runs,
      leaves,
      task,
      plan,
      reservation: reservationAbout(this.bench, this.kind, leaves, claim),
    };
    if (!chosen.reservation) return chosen;
    this.held.push(chosen);
    return null;
  }

  /** As a last resort, a task is taken at its name. */
  tryTask(task: NamedTask, isLastResort = false): ChosenCommand | null {
    const { bench, kind } = this;
    const { usage } = bench.workshop;
    const candidate = asCandidate(bench, task);
    if (!candidate) return null;
    const [definition, guide] = [task.book.task(task.name) as Task, guideCallOf(usage, task)];
    const leaves = usage.followTask(task.book, task.name);
    const isCustomary = isCustomaryName(kind, task.name) || isNamedAfterTool(bench, kind, task);
    const claim = {
      book: task.book,
      isCustomary: isCustomary || isLastResort || isDescribedAs(usage, kind, task),
      isNamedForJob: isNamedForJob(kind, task.name),
      isVouchedFor: guide !== null || usage.isRunByCi(definition),
    };
    const fault = faultIn(bench.workshop, kind, leaves);
    const obstacle = bench.description.obstacleAmong?.(leaves, kind);
    const refusal = definition.obstacle ?? (fault && (!fault.repairable || obstacle) ? fault.reason : null) ??
      whyUnsuitable(bench, kind, leaves, claim) ?? obstacle;
    const objection = definition.obstacle ?? fault?.reason;
    if (objection && isCustomary && guide?.audience === "agents" && !guide.ban) {
      this.conflicts.push(`the guide gives ${mention(candidate.command)}, but ${objection}`);
    }
    if (refusal) return this.#refuse(candidate, refusal);
    if (!fault) {
      this.isForbidden ||= Boolean(guide?.ban) && isCustomary;
      if (guide?.ban) return this.#refuse(candidate, "the project's guide forbids it");
      if (this.isForbidden && !guide) {
        return this.#refuse(candidate, "the guide forbids the usual task, and omits this");
      }
      return this.#accept(candidate, leaves, claim);
    }
    this.#refuse(candidate, fault.reason);
    const tryRepair = (): ChosenCommand | null => {
      const mended = repair(bench, kind, task, leaves, fault.repairable ?? []);
      const repaired = mended && { ...candidate, ...mended };
      if (!repaired || faultIn(bench.workshop, kind, leavesBehind(bench, repaired))) return null;
      const chosen = this.#accept(repaired, leaves, claim);
      if (fault.reason === WATCHES) this.watcher ??= candidate.command;
      return chosen;
    };
    if (fault.reason === WATCHES) return tryRepair();
    this.#laterRepairs.push(tryRepair);
    return null;
  }

  *tryRepairs(): Generator<ChosenCommand | null> {
    for (const attempt of this.#laterRepairs.splice(0)) yield attempt();
  }

  /** A command that we put together. */
  tryCommand(candidate: Candidate | null): ChosenCommand | null {
    if (!candidate) return null;
    const { bench, kind } = this;
    const leaves = leavesBehind(bench, candidate);
    const fault = faultIn(bench.workshop, kind, leaves);
    if (fault?.repairable && !candidate.plan && isStoppedByCi(bench, kind, fault.repairable)) {
      return this.tryCommand({ ...candidate, command: withCi(candidate.command) });
    }
    if (fault) return this.#refuse(candidate, fault.reason);
    if (banOn(bench.workshop.usage, candidate.command)) {
      return this.#refuse(candidate, "the project's guide forbids it");
    }
    return this.#accept(candidate, leaves, { book: null, isCustomary: true, isVouchedFor: false });
  }

  tryMembers(): ChosenCommand | null {
    const members = KINDS[this.kind].runsTests && KINDS[this.kind].spansMembers
      ? this.bench.description.members?.()
      : [];
    const own = (members ?? []).flatMap((member) => decide(member, this.kind).chosen ?? []);
    if (own.length === 0 || own.length > MOST_CHAINED) return null;
    const [command, evidence] = [chained(own.map(({ value }) => value)), own.flatMap((chosen) => chosen.evidence)];
    return this.tryCommand({ command, evidence, reason: "each member's own command" });
  }

  tryPlan(written: Plan): ChosenCommand | null {
    const { bench, kind } = this;
    // Called directly, the same tool would have the same trouble, and lose what the task gives it. Only a
    // toolchain's own runner is sure to have an ordinary run beside its end-to-end one.
    const isHeld = this.held.some(({ reservation, runs, plan }) =>
      (plan || (reservation === "endToEnd" && !written.tool.isBuiltIn) || reservation === "noTests") &&
      runs.some(({ tool }) => tool === written.tool)
    );
    const plan = isHeld ? null : refined(bench, written);
    const own = plan && spell(bench, plan);
    if (!plan || !own) return null;
    const rest = (bench.description.unreached?.(kind) ?? []).flatMap((other) => decide(other, kind).chosen ?? []);
    const command = rest.length > MOST_CHAINED ? own : chained([own, ...rest.map(({ value }) => value)]);
    const reason = plan.model ? "the tool, called as the project calls it" : "the tool, called directly";
    return this.tryCommand({ command, reason, evidence: plan.evidence, plan });
  }

  *attempts(): Generator<ChosenCommand | null> {
    const { bench, kind } = this;
    for (const task of namedTasks(bench, kind)) yield this.tryTask(task);
    yield* this.tryRepairs();
    const mixed = this.held.find(({ reservation }) => reservation === "alsoEndToEnd");
    for (const task of mixed ? unitTestTasks(bench, mixed.runs) : []) yield this.tryTask(task);
    if (this.held.some(({ reservation }) => SETTLES.includes(reservation as Reservation))) return;
    if (!this.isForbidden) {
      yield this.tryCommand(sweepOf(bench, kind));
      if (this.held.some(({ reservation }) => SETTLES.includes(reservation as Reservation))) return;
      yield this.tryMembers();
    }
    for (const task of otherTasks(bench, kind)) yield this.tryTask(task);
    yield* this.tryRepairs();
    if (!this.isForbidden) { for (const plan of directPlans(bench, kind)) yield this.tryPlan(plan); }
    if (this.held.length === 0) { for (const task of lastResortTasks(bench, kind)) yield this.tryTask(task, true); }
  }

  best(): ChosenCommand | null {
    let winner: ChosenCommand | null = null;
    for (const attempt of this.attempts()) if ((winner = attempt)) break;
    winner ??= maxBy(this.held, ({ reservation }) => -GRAVITY.indexOf(reservation as Reservation));
    for (const { value, reservation } of this.held.filter((other) => other !== winner)) {
      this.#refuse({ command: value }, RESERVATIONS[reservation as Reservation]);
    }
    return winner;
  }
}

/** Where a job reads the project's own build output, the build comes first. */
export function afterBuild(
  bench: Workbench,
  kind: Kind,
  steps: Command,
  leaves: readonly Leaf[],
  selection?: Selection,
): Command {
  if (!bench.description.needsBuild?.(kind, selection)) return steps;
  const build = decide(bench, "build").chosen;
  const isBuilt = leaves.some(({ via }) => via.some(({ name }) => name === build?.task?.name)) ||
    runsAmong(bench.workshop, leaves).some((run) => run.kind === "build" && isFit(run));
  return build && !isBuilt ? chained([build.value, steps]) : steps;
}

function search(bench: Workbench, kind: Kind): Decision {
  const host = bench.description.host?.();
  const hosted = host && searchesOf(host)(kind);
  if (hosted?.chosen && (hosted.chosen.task || kind === "install")) return hosted;
  const found = new Search(bench, kind);
  const best = found.best();
  const chosen = best && { ...best, value: inContainer(bench, kind, afterBuild(bench, kind, best.value, best.leaves)) };
  const isForbidden = found.isForbidden && !chosen;
  const conflicts = [
    ...found.conflicts,
    ...(isForbidden ? ["the guide forbids the usual task, and gives no other"] : []),
  ];
  return { chosen, lost: found.lost, watcher: found.watcher, isForbidden, conflicts };
}

const searchesOf = oncePer((bench: Workbench) => oncePerKey((kind: Kind) => search(bench, kind)));

function setupOf(bench: Workbench): Decision {
  const setup = bench.description.setup?.(bench);
  const chosen = setup ? { ...setup, basis: "default" as const, runs: [], leaves: [], reservation: null } : null;
  return { chosen, lost: [], watcher: null, isForbidden: false, conflicts: [] };
}

/** The command for one kind of job in one project, with all that lost. */
export function decide(bench: Workbench, kind: Kind): Decision {
  if (kind === "setup") return setupOf(bench);
  const own = searchesOf(bench)(kind);
  const { fallsBackOn } = KINDS[kind];
  if (!fallsBackOn || own.isForbidden || (own.chosen && own.chosen.reservation !== "noTests")) return own;
  const { chosen, watcher } = searchesOf(bench)(fallsBackOn);
  const isBetter = chosen && (!own.chosen || chosen.reservation !== "noTests");
  return isBetter ? { ...own, chosen, watcher } : own;
}
