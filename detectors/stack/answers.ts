// The answers for the repository or for one project, by the names that they have in the JSON.
import { ALL_KINDS, keyOf } from "../commands/kinds.ts";
import type { Toolchain, ToolCommand } from "../commands/toolchain.ts";
import type { Basis } from "../commands/trial.ts";
import { printCommand } from "../core/command.ts";
import { type Choice, choose, type Fact, fact } from "../core/facts.ts";
import { lazyFields } from "../core/memo.ts";
import type { Migrations } from "../facts/migrations.ts";
import type { Runtimes } from "../facts/runtimes.ts";
import type { Technologies } from "../facts/technologies.ts";
import { LIST_ANSWERS, type ListAnswer, type Overrides, TEXT_ANSWERS, type TextAnswer } from "../projects/overrides.ts";

/** An answer as it is printed. `value` is null only when it was set so by hand. */
export interface TextChoice extends Choice<string | null> {
  readonly tool?: string;
  readonly basis?: Basis;
}

/** Each is worked out when it is first read. */
export type Answers =
  & { readonly [Key in TextAnswer]: TextChoice | null }
  & { readonly [Key in ListAnswer]: readonly Fact<string>[] }
  & { readonly runtimes: Runtimes };

export interface Findings {
  readonly stack: Choice<string>;
  readonly toolchain: Toolchain;
  readonly ci: readonly Fact<string>[];
  technologies(): Technologies;
  migrations(): Migrations | null;
  runtimes(): Runtimes;
  generatedPaths(): readonly Fact<string>[];
}

type Computations = { readonly [Key in keyof Answers]: () => Answers[Key] };

function printed(choice: ToolCommand | null | undefined): TextChoice | null {
  return choice ? { basis: "default", ...choice, value: printCommand(choice.value) } : null;
}

function detected(
  { stack, toolchain, ci, technologies, migrations, runtimes, generatedPaths }: Findings,
): Computations {
  const commands = Object.fromEntries(ALL_KINDS.map((kind) => [keyOf(kind), () => printed(toolchain[kind])]));
  return {
    ...commands as Pick<Computations, ReturnType<typeof keyOf>>,
    primary_stack: () => stack,
    package_manager: () => toolchain.manager ?? null,
    test_runner: () => toolchain.runner ?? null,
    test_single_cmd: () => printed(toolchain.testOne),
    test_name_cmd: () => printed(toolchain.testByName),
    migration_path: () => migrations()?.path ?? null,
    migration_pattern: () => {
      const pattern = migrations()?.pattern;
      return pattern ? choose(pattern.value, "how most migrations are named", pattern.evidence) : null;
    },
    frameworks: () => technologies().frameworks,
    databases: () => technologies().databases,
    linters: () => technologies().linters,
    ci: () => ci,
    generated_paths: generatedPaths,
    runtimes,
  };
}

function setByHand({ value, evidence }: Fact<string | null>, found: TextChoice | null): TextChoice {
  const lost = found?.value && found.value !== value
    ? [{ value: found.value, reason: "detected, but overridden" }]
    : [];
  return { ...choose(value, "set by hand", evidence, lost), basis: "override" };
}

export function toAnswers(findings: Findings, overrides: Overrides): Answers {
  const own = detected(findings);
  const { test_runner: runner, runtimes } = overrides;
  const texts = TEXT_ANSWERS.flatMap((key) => {
    const set = overrides[key];
    return set ? [[key, () => setByHand(set, own[key]())]] : [];
  });
  const lists = LIST_ANSWERS.flatMap((key) => {
    const set = overrides[key];
    return set ? [[key, () => set.value.map((id) => fact(id, set.evidence))]] : [];
  });
  const pins = runtimes &&
    Object.entries(runtimes.value).map(([id, pin]) => [id, fact(pin, runtimes.evidence)] as const);
  // Another runner takes other arguments.
  const isOtherRunner = runner && findings.toolchain.runner && runner.value !== findings.toolchain.runner.value;
  return lazyFields<Answers>({
    ...own,
    // The by-name command is the one-file command with a name, so it would repeat what was corrected.
    ...(overrides.test_single_cmd ? { test_name_cmd: () => null } : {}),
    ...(isOtherRunner ? { test_single_cmd: () => null, test_name_cmd: () => null } : {}),
    ...Object.fromEntries([...texts, ...lists]),
    ...(pins ? { runtimes: () => new Map(pins) } : {}),
  });
}
