// Every answer about working on one project, each worked out when it is first read.
import { nameOf } from "../catalog/match.ts";
import { type Command, printCommand, quote } from "../core/command.ts";
import { type Choice, choose, type Rival } from "../core/facts.ts";
import { largestGroup, unique } from "../core/lists.ts";
import { lazyFields, once } from "../core/memo.ts";
import { decide } from "./choose.ts";
import { ALL_KINDS, type Kind, KINDS } from "./kinds.ts";
import type { Selected } from "./narrow.ts";
import { mention, withoutSecrets } from "./secrets.ts";
import { mainRunOf, templateFor } from "./select.ts";
import type { Basis, ChosenCommand } from "./trial.ts";
import type { Caution, Conventions, Workbench } from "./workbench.ts";

/** A command and the display name of the tool behind it, where one is known. */
export interface ToolCommand extends Choice<Command> {
  readonly tool?: string;
  readonly basis?: Basis;
  readonly warning?: string;
}

/** What is unknown is left out or null. */
export interface Toolchain extends Readonly<Partial<Record<Kind, ToolCommand | null>>>, Conventions {
  readonly manager?: Choice<string> | null;
  /** A declaration or a sole lockfile names the manager, so using another one is certainly a mistake. */
  readonly managerIsCertain?: boolean;
  readonly runner?: Choice<string> | null;
  /** A prefix: one more argument selects the tests. */
  readonly testOne?: ToolCommand | null;
  /** That argument as the block shows it, when it is not `<file>`: `./<package folder>`, `<TestClass>`. */
  readonly testOneTakes?: string;
  /** Holds `<name>` and, where needed, `<file>`. */
  readonly testByName?: ToolCommand | null;
  readonly cautions?: readonly Caution[];
  /** The candidates that lost, also when none won. */
  readonly lostFor?: (kind: Kind) => readonly Rival[];
}

const MOST_NAMED_TOOLS = 3;

function toolBehind(kind: Kind, { runs, task, plan }: ChosenCommand): string | undefined {
  // The few tools that we recognise would misname a task that starts many.
  const spansProjects = !KINDS[kind].runsTests && unique(runs.map(({ leaf }) => leaf.cwd)).length > 1;
  if (task && (KINDS[kind].combines || (spansProjects && unique(runs.map(({ tool }) => tool)).length > 1))) {
    return task.book.runner;
  }
  const major = runs.filter(({ job }) => !job.isMinor);
  const names = unique((major.length > 0 ? major : runs).map(({ tool }) => tool.name)).slice(0, MOST_NAMED_TOOLS);
  return plan?.tool.name ?? (names.length > 0 ? names.join(", ") : task?.book.runner);
}

/** The runner that the one-file command uses, else the one that most of the suite's runs use. */
function chooseRunner(bench: Workbench): Choice<string> | null {
  const { chosen } = decide(bench, "test");
  const runs = chosen?.runs ?? [];
  const named = bench.description.testFramework?.(runs);
  if (named !== undefined) return named;
  const known = runs.filter(({ runner }) => runner !== null);
  const ofUnitTests = known.filter(({ tool }) => !tool.endToEnd);
  const own = known.length > 0 ? mainRunOf(bench) : null;
  const run = own?.runner
    ? own
    : largestGroup(ofUnitTests.length > 0 ? ofUnitTests : known, ({ runner }) => runner).at(0);
  const present = bench.tools().filter(({ tool }) => tool.category === "test-runner");
  const lostTo = (id: string): Rival[] =>
    unique([...known.flatMap(({ runner }) => runner ?? []), ...present.map(({ tool }) => tool.id)])
      .filter((other) => other !== id).map((value) => ({ value, reason: "it does not run the main suite" }));
  if (run?.runner) return choose(run.runner, "it runs the suite", run.leaf.evidence, lostTo(run.runner));
  const [first] = chosen ? present : [];
  return first ? choose(first.tool.id, "the project is set up for it", first.evidence, lostTo(first.tool.id)) : null;
}

function cautionsOf(bench: Workbench): Caution[] {
  const { chosen, watcher } = decide(bench, "test");
  return [
    ...(watcher ? [{ avoid: mention(watcher), reason: "on its own it stays in watch mode and never exits" }] : []),
    ...bench.description.cautions?.(chosen?.runs ?? []) ?? [],
  ];
}

/** `note` reports something about the project, such as a variable that had to be left out. */
export function toolchainFor(bench: Workbench, note: (message: string) => void): Toolchain {
  const { description, workshop } = bench;
  function commandOf(kind: Kind): ToolCommand | null {
    const { chosen } = decide(bench, kind);
    const standsIn = ALL_KINDS.some((other) =>
      KINDS[other].fallsBackOn === kind && isSame(chosen, decide(bench, other).chosen)
    );
    if (!chosen || standsIn) return null;
    const { reason, evidence, lost, basis } = chosen;
    const warning = chosen.runs.find(({ job }) => job.warning)?.job.warning ?? description.warningFor?.(kind);
    return {
      value: withoutSecrets(chosen.value, note),
      reason,
      evidence,
      lost,
      basis,
      tool: toolBehind(kind, chosen),
      warning,
    };
  }
  function narrowed(selected: Selected | null): ToolCommand | null {
    if (!selected) return null;
    const { value, reason, evidence, plan: { tool, model } } = selected;
    const name = nameOf(workshop.tools, model?.run.runner ?? tool.fronts ?? tool.id);
    return { ...choose(withoutSecrets(value, note), reason, evidence), tool: name, basis: "default" };
  }
  const oneFile = once(() => narrowed(templateFor(bench, "file")));
  const conventions = once(() => description.conventions?.(mainRunOf(bench)) ?? {});
  const commands = Object.fromEntries(ALL_KINDS.map((kind) => [kind, () => commandOf(kind)]));
  return lazyFields<Toolchain>({
    ...commands,
    manager: () => bench.manager,
    managerIsCertain: () => description.managerIsCertain ?? true,
    runner: () => chooseRunner(bench),
    testOne: () => withoutLastWord(oneFile()),
    testOneTakes: () => lastWordOf(oneFile()),
    testByName: () => narrowed(templateFor(bench, "name")),
    testPatterns: () => conventions().testPatterns,
    testEnvironment: () => conventions().testEnvironment,
    setupFiles: () => conventions().setupFiles,
    configFiles: () => conventions().configFiles,
    cautions: () => cautionsOf(bench),
    lostFor: () => (kind) => decide(bench, kind).lost,
  });
}

function isSame(a: ChosenCommand | null, b: ChosenCommand | null): boolean {
  return a !== null && b !== null && printCommand(a.value) === printCommand(b.value);
}

/** A placeholder stays bare, but what stands around it may need quotes: `'testOnly <TestClass>'`. */
function lastWordOf(template: ToolCommand | null): string | undefined {
  const word = template?.value.at(-1)?.argv.at(-1);
  return word && /[\s[]/.test(word.replace(/<[^<>]*>/g, "")) ? quote(word) : word;
}

function withoutLastWord(template: ToolCommand | null): ToolCommand | null {
  const last = template?.value.at(-1);
  if (!template || !last) return null;
  return { ...template, value: [...template.value.slice(0, -1), { ...last, argv: last.argv.slice(0, -1) }] };
}
