// One file, one test and changed files are selections over a job: the same tool, with all that the whole job carries.
import { type Command, pathArg } from "../core/command.ts";
import { pickBest } from "../core/comparisons.ts";
import { type Choice, choose } from "../core/facts.ts";
import { pathMatcher } from "../core/glob.ts";
import { firstOf, groupBy, unique } from "../core/lists.ts";
import { oncePer } from "../core/memo.ts";
import { isWithin, join, relative } from "../core/paths.ts";
import { launcherOf, revealsSecret } from "../tasks/calls.ts";
import { isIdle } from "../tasks/effects.ts";
import type { Leaf } from "../tasks/follow.ts";
import { isListed } from "./arguments.ts";
import { chainCommands, directPlans } from "./candidates.ts";
import { afterBuild, decide } from "./choose.ts";
import { inContainer } from "./containers.ts";
import { banOn } from "./guidance.ts";
import { type Kind, KINDS } from "./kinds.ts";
import { hintedTasks, tasksNamed } from "./own-calls.ts";
import { modelledPlan, placeholdersIn, type Plan, refinePlan, type Selection, spell } from "./plan.ts";
import { calledDirectly, mendingArgs, taskOfItsOwn, withCi } from "./repair.ts";
import { isFit, type Run, runsOf, workbenchOfRun } from "./run.ts";
import { runsDoing } from "./suitability.ts";
import { isCustomaryName, wordsOfName } from "./task-names.ts";
import { isWaitingFlag } from "./watching.ts";
import type { Workbench } from "./workbench.ts";

/** A command for some of the files that were asked about. */
export interface Selected extends Choice<Command> {
  readonly files: readonly string[];
  readonly plan: Plan;
}

const FILE_PLACEHOLDER = "<file>";
const NAME_PLACEHOLDER = "<name>";
const TEST_KINDS: readonly Kind[] = ["test", "e2e"];
const PREPARING_TASK = /^(?:pre)?(?:build|compile|generate|codegen|gen)\b/;
/** Words of a task's name that say nothing about which tests it runs. */
const PLAIN_WORDS = ["test", "tests", "spec", "ci", "run", "src"];

function plansOfRuns(bench: Workbench, runs: readonly Run[]): Plan[] {
  const isHere = (run: Run): boolean => workbenchOfRun(bench.workshop, run) === bench || run.leaf.cwd === bench.folder;
  return runs.filter((run) => isHere(run) && !run.isSpecial && !run.leaf.isIsolated)
    .flatMap((run) => modelledPlan(bench, run.kind, { run, source: "task" }) ?? []);
}

/** The calls that the whole job's command makes in this project; for tests, unit tests first. */
function plansOfJob(bench: Workbench, kind: Kind): Plan[] {
  const { chosen } = decide(bench, kind);
  if (chosen?.plan) return directPlans(bench, chosen.plan.kind).filter((plan) => isSamePlan(plan, chosen.plan as Plan));
  const runs = chosen?.runs.filter((run) => KINDS[kind].runsTests || isFit(run)) ?? [];
  // A call on a few files is a side suite.
  const isAside = ({ operands, leaf }: Run): number =>
    Number(operands.length > 0 && operands.every((word) => bench.workshop.repo.has(join(leaf.cwd ?? ".", word))));
  const plans = plansOfRuns(bench, KINDS[kind].runsTests ? runs.toSorted((a, b) => isAside(a) - isAside(b)) : runs);
  return [...plans.filter((plan) => plan.kind === kind), ...plans.filter((plan) => plan.kind !== kind)];
}

function isSamePlan(a: Plan, b: Plan): boolean {
  return a.tool === b.tool && a.model?.run === b.model?.run;
}

/** The plans that the one-file command may be made from, best first. */
const mainPlans = oncePer((bench: Workbench): Plan[] => {
  const own = plansOfJob(bench, "test");
  const { chosen } = decide(bench, "test");
  // Where every runner works in a member's folder, the files are the members' to run.
  const isDelegated = own.length === 0 && chosen?.runs.some(({ job, isSpecial }) => job.select && !isSpecial);
  const isNarrowable = own.some(({ job }) => job.select) ||
    chosen?.runs.some(({ runner, job }) => runner && !job.goal && !job.select);
  return isNarrowable || isDelegated ? own : TEST_KINDS.flatMap((kind) => directPlans(bench, kind));
});

/** The run that the one-file command is made from: one of the project's own, and of unit tests if there is one. */
export function mainRunOf(bench: Workbench): Run | null {
  const { chosen } = decide(bench, "test");
  return (chosen?.plan ? chosen.runs[0] : plansOfJob(bench, "test")[0]?.model?.run) ?? null;
}

/** Every way in which the project runs tests. Finding them means following all its test tasks. */
const everyTestPlan = oncePer((bench: Workbench): Plan[] => {
  const tasks = TEST_KINDS.flatMap((
    kind,
  ) => [...tasksNamed(bench, KINDS[kind].taskNames), ...hintedTasks(bench, kind)]);
  const leaves = tasks.flatMap(({ book, name }) => bench.workshop.usage.followTask(book, name));
  return [
    ...mainPlans(bench),
    ...plansOfRuns(bench, runsDoing(bench, "test", leaves)),
    ...TEST_KINDS.flatMap((kind) => directPlans(bench, kind)),
  ];
});

function operandsFor(
  { job: { select }, cwd }: Plan,
  { files, name, line, isTemplate }: Selection,
): readonly string[] | null {
  const paths = isTemplate ? files : files.map((file) => pathArg(cwd, file));
  if (name !== undefined) return select?.name?.(name, paths) ?? null;
  if (line !== undefined) return select?.line?.(paths[0], line) ?? null;
  return select ? select.files?.(paths) ?? paths : null;
}

function narrowed(plan: Plan, selection: Selection): Plan | null {
  const { flags: policy, goal } = plan.job;
  const operands = operandsFor(plan, selection);
  const kept = plan.operands.filter((word) => policy?.keepsOperands || goal?.test(word));
  const flags = plan.flags.filter(([flag]) => !isListed(policy?.suiteOnly, flag));
  return operands && { ...plan, selection, flags, operands: [...kept, ...operands] };
}

/** What the plan's own task runs before it. Only an ecosystem's own book is trusted to say what tests need. */
function earlierLeaves(bench: Workbench, { model }: Plan): { earlier: Leaf[]; all: readonly Leaf[] } {
  const [top] = model?.source === "task" ? model.run.leaf.via : [];
  const all = top && bench.ownBooks.includes(top.book) ? bench.workshop.usage.followTask(top.book, top.name) : [];
  const earlier = all.slice(0, Math.max(all.indexOf(model?.run.leaf as Leaf), 0));
  return { earlier: earlier.filter((leaf) => !isIdle(leaf) && leaf.cwd === model?.run.leaf.cwd), all };
}

/** The step that repeats what a leaf prepares: none for a mere check, and null if it cannot be repeated. */
function preparation(bench: Workbench, leaf: Leaf, tested: Leaf): Command | null {
  const runs = runsOf(bench.workshop, leaf).filter(isFit);
  const own = taskOfItsOwn(leaf, [tested]);
  const named = leaf.via.slice(1).find((task) => PREPARING_TASK.test(task.name) && !tested.via.includes(task));
  if (named) return named.book.start(named.name, []);
  if (leaf.via.slice(1).some((task) => isCustomaryName("lint", task.name) && !tested.via.includes(task))) return [];
  const generator = runs.find(({ kind }) => kind === "codegen");
  if (generator) return calledDirectly(bench, generator);
  return runs.length > 0 || (own && !own.name.startsWith("pre")) ? [] : null;
}

/** The project's task with the selection as its arguments. It carries all set-up, but cannot drop an argument. */
function throughTask(bench: Workbench, plan: Plan, all: readonly Leaf[]): Command | null {
  const run = plan.model?.source === "task" ? plan.model.run : null;
  const [task] = run?.leaf.via ?? [];
  if (!run?.leaf.takesArgs || !task || run.leaf.cwd !== task.book.folder) return null;
  const isKept = (group: readonly string[]): boolean =>
    plan.flags.includes(group) || isWaitingFlag(run.job, group[0]) || run.job.goal?.test(group[0]) === true;
  const mending = run.watching?.stoppedByCi && !run.watching.stopArgs ? [] : mendingArgs(run);
  const isReachable = run.flags.every(isKept) && run.operands.every((word) => plan.operands.includes(word)) &&
    !run.leaf.launchers.some((words) => launcherOf(words)?.measuresCoverage) &&
    runsDoing(bench, plan.kind, all).length <= 1;
  if (!isReachable || !mending) return null;
  const added = plan.flags.filter((group) => !run.flags.includes(group)).flat().filter((word) =>
    !mending.includes(word)
  );
  const operands = plan.operands.filter((word) => !run.operands.includes(word));
  const steps = task.book.start(task.name, [...mending, ...added, ...operands]);
  const marked = steps?.map((step) => ({ ...step, placeholders: placeholdersIn(plan) })) ?? null;
  return marked && plan.env.CI && !run.leaf.env.CI ? withCi(marked) : marked;
}

function selectWith(bench: Workbench, whole: Plan, selection: Selection): Selected | null {
  const narrow = narrowed(whole, selection);
  const plan = narrow && refinePlan(bench, narrow);
  if (!plan) return null;
  const { earlier, all } = earlierLeaves(bench, plan);
  const leaf = plan.model?.run.leaf;
  const prepared = leaf && KINDS[plan.kind].runsTests ? earlier.map((other) => preparation(bench, other, leaf)) : [];
  const direct = spell(bench, plan);
  const losesNothing = direct && !prepared.includes(null) && !(leaf && revealsSecret(leaf)) &&
    !direct.some(({ withheld, env }) => withheld?.length || (env.CI && !leaf?.env.CI));
  const isBanned = direct !== null && banOn(bench.workshop.usage, direct) === "tool";
  // Where every earlier step would be repeated, the task says the same in fewer words.
  const repeatsTask = prepared.length > 0 && prepared.every((part) => part?.length);
  const viaTask = losesNothing && !isBanned && !repeatsTask ? null : throughTask(bench, plan, all);
  const steps = viaTask ?? (direct && chainCommands([...prepared.map((part) => part ?? []), direct]));
  if (!steps || (isBanned && !viaTask)) return null;
  const reason = viaTask ? "the project's task, narrowed" : "the tool with the project's settings, narrowed";
  const built = viaTask || prepared.some((part) => part?.length) ? all : [];
  const final = inContainer(bench, plan.kind, afterBuild(bench, plan.kind, steps, built, selection));
  return { ...choose(final, reason, plan.evidence), files: selection.files, plan };
}

/** The command for one file, or for one test by name, with placeholders. */
export function templateFor(bench: Workbench, what: "file" | "name"): Selected | null {
  const runner = what === "name" ? templateFor(bench, "file")?.plan.tool : undefined;
  // Another runner would not find the tests that the one-file command is for.
  return firstOf(mainPlans(bench).slice(0, 4).filter(({ tool }) => !runner || tool === runner), (plan) => {
    const file = what === "file" ? plan.job.select?.takes ?? FILE_PLACEHOLDER : FILE_PLACEHOLDER;
    const name = what === "name" ? NAME_PLACEHOLDER : undefined;
    return selectWith(bench, plan, { files: [file], name, isTemplate: true });
  });
}

function takesFile({ workshop: { repo } }: Workbench, { job: { select }, cwd }: Plan, file: string): boolean {
  if (!select || !isWithin(cwd, file)) return false;
  if (repo.hasFolder(file)) return select.takesFolders === true;
  return select.endings?.some((ending) => file.endsWith(ending)) ?? true;
}

/** Whether a plan's own operands name a file: null if it has none. */
function covers(plan: Plan, file: string): boolean | null {
  const { flags: policy, goal } = plan.job;
  const operands = plan.model && !policy?.keepsOperands && !goal
    ? plan.model.run.operands.map((word) => join(word.replace(/\.\.\.$/, "")))
    : [];
  const path = relative(plan.cwd, file);
  return operands.length === 0
    ? null
    : operands.some((folder) => isWithin(folder, path)) || pathMatcher(operands)(path);
}

function isNamedFor({ model, cwd }: Plan, file: string): boolean {
  const words = model?.run.leaf.via.flatMap(({ name }) => wordsOfName(name)) ?? [];
  return relative(cwd, file).split(/[/._-]/).some((word) => words.includes(word) && !PLAIN_WORDS.includes(word));
}

/** The ways to run a test file, best first. */
function testPlansFor(bench: Workbench, file: string): Plan[] {
  const collects = (plan: Plan): boolean | null => bench.description.collects?.(plan, file) ?? null;
  const plans = everyTestPlan(bench).filter((plan) => takesFile(bench, plan, file) && collects(plan) !== false);
  const ranking = pickBest(plans, [
    { name: "is known to collect it", rank: (plan) => collects(plan) === true },
    { name: "does not leave it out", rank: (plan) => covers(plan, file) !== false || plan === mainPlans(bench)[0] },
    { name: "names its folder", rank: (plan) => covers(plan, file) === true && plan.operands[0] !== "." },
    { name: "is named for it", rank: (plan) => isNamedFor(plan, file) },
  ]);
  if (!ranking) return [];
  // Another tool's command would be for tests of another kind.
  const { winner, lost } = ranking;
  return [
    winner,
    ...lost.map(({ candidate }) => candidate).filter((plan) =>
      plan.tool === winner.tool && plan.model?.source !== "task" && winner.model?.source !== "task"
    ),
  ];
}

/** The command for one test file, or for one test in it. */
export function selectTest(bench: Workbench, selection: Selection): Selected | null {
  const plans = selection.files.length > 0 ? testPlansFor(bench, selection.files[0]) : mainPlans(bench);
  return firstOf(plans, (plan) => selectWith(bench, plan, selection));
}

/** The fewest commands that do a job for some files. A file that no tool takes is in none of them. */
export function selectFiles(bench: Workbench, kind: Kind, files: readonly string[]): Selected[] {
  const checks = KINDS[kind].runsTests ? null : plansOfJob(bench, kind);
  const pairs = files.flatMap((file) => {
    const plans = checks?.filter((plan) => takesFile(bench, plan, file) && covers(plan, file) !== false) ??
      testPlansFor(bench, file).slice(0, 1);
    return plans.map((plan) => ({ plan, file }));
  });
  return [...groupBy(pairs, ({ plan }) => plan)].flatMap(([plan, own]) => {
    const groups = groupBy(
      unique(own.map(({ file }) => file)),
      (file) => plan.job.select?.takesOnlyOne ? file : bench.description.groupOf?.(file, plan),
    );
    return [...groups.values()].flatMap((group) => selectWith(bench, plan, { files: group }) ?? []);
  });
}
