import { ALL_KINDS, type CommandKey, keyOf } from "../commands/kinds.ts";
import type { Toolchain, ToolCommand } from "../commands/toolchain.ts";
import { printCommand } from "../core/command.ts";
import { type Choice, choose, type Fact, fact } from "../core/facts.ts";
import type { Migrations } from "../facts/migrations.ts";
import type { Technologies } from "../facts/technologies.ts";
import { LIST_ANSWERS, type ListAnswer, type Overrides, TEXT_ANSWERS, type TextAnswer } from "../projects/overrides.ts";

/** An answer as it is printed. `value` is null only when it was set so by hand. */
export interface TextChoice extends Choice<string | null> {
  readonly tool?: string;
}

/** The answers for the repository or for one project, by the names they have in the JSON. */
export type Answers =
  & { readonly [Key in TextAnswer]: TextChoice | null }
  & { readonly [Key in ListAnswer]: readonly Fact<string>[] };

type Commands = Record<CommandKey, TextChoice | null>;

function printed(choice: ToolCommand | null | undefined): TextChoice | null {
  return choice ? { ...choice, value: printCommand(choice.value) } : null;
}

export function toAnswers(
  stack: Choice<string>,
  toolchain: Toolchain,
  technologies: Technologies,
  migrations: Migrations | null,
  ci: readonly Fact<string>[],
): Answers {
  const pattern = migrations?.pattern;
  return {
    primary_stack: stack,
    package_manager: toolchain.manager ?? null,
    test_runner: toolchain.runner ?? null,
    ...Object.fromEntries(ALL_KINDS.map((kind) => [keyOf(kind), printed(toolchain[kind])])) as Commands,
    test_single_cmd: printed(toolchain.testOne),
    test_name_cmd: printed(toolchain.testByName),
    migration_path: migrations?.path ?? null,
    migration_pattern: pattern ? choose(pattern.value, "how most migrations are named", pattern.evidence) : null,
    ...technologies,
    ci,
  };
}

export function withOverrides(answers: Answers, overrides: Overrides): Answers {
  const texts = TEXT_ANSWERS.flatMap((key) => {
    const [set, detected] = [overrides[key], answers[key]?.value];
    if (!set) return [];
    const lost = detected && detected !== set.value ? [{ value: detected, reason: "detected, but overridden" }] : [];
    return [[key, choose(set.value, "set by hand", set.evidence, lost)]];
  });
  const lists = LIST_ANSWERS.flatMap((key) => {
    const set = overrides[key];
    return set ? [[key, set.value.map((id) => fact(id, set.evidence))]] : [];
  });
  return { ...answers, ...Object.fromEntries([...texts, ...lists]) };
}
