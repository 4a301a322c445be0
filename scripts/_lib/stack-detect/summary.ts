// What people see on the terminal.
import { ALL_KINDS, keyOf } from "../../../detectors/commands/kinds.ts";
import { type Evidence, place, settleEvidence } from "../../../detectors/core/facts.ts";
import { printable } from "../../../detectors/core/text.ts";
import { LIST_ANSWERS, TEXT_ANSWERS } from "../../../detectors/projects/overrides.ts";
import type { DetectedStack } from "../../../detectors/stack/detect.ts";
import { aligned } from "../output.ts";

export function summary({ answers }: DetectedStack): string {
  return aligned([
    ...TEXT_ANSWERS.map((key) => [key, answers[key]?.value]),
    ...LIST_ANSWERS.map((key) => [key, answers[key].map(({ value }) => value).sort().join(", ")]),
  ]);
}

function places(evidence: readonly Evidence[]): string {
  return settleEvidence(evidence).map(place).join(", ");
}

/** Each answer with its reason, its evidence and what lost. */
export function explanation({ answers, context, testNeeds, toolchain }: DetectedStack): string {
  const texts = TEXT_ANSWERS.flatMap((key) => {
    const choice = answers[key];
    const kind = ALL_KINDS.find((other) => keyOf(other) === key);
    const lost = (choice?.lost ?? (kind && toolchain.lostFor?.(kind)) ?? [])
      .map(({ value, reason }) => `  lost      ${value}: ${reason}`);
    if (!choice) return [`${key}: unknown`, ...lost];
    return [
      `${key}: ${choice.value ?? "none"}`,
      `  why       ${choice.reason}`,
      ...(choice.evidence.length > 0 ? [`  evidence  ${places(choice.evidence)}`] : []),
      ...lost,
    ];
  });
  const lists = LIST_ANSWERS.flatMap((key) => [
    `${key}:${answers[key].length > 0 ? "" : " none"}`,
    ...answers[key].map(({ value, evidence }) => `  ${value}  ${places(evidence)}`),
  ]);
  const needs = testNeeds
    ? [
      `test_needs: ${[...testNeeds.value.services, ...testNeeds.value.steps].join(", ")}`,
      `  evidence  ${places(testNeeds.evidence)}`,
    ]
    : [];
  const projects = context.projects.map((
    { path, stack, role, sources },
  ) => [`  ${path}`, stack, role, `${sources.code} source and ${sources.tests} test files`]);
  return [...[...texts, ...lists, ...needs].map(printable), "projects:", aligned(projects)].join("\n");
}

/** The lines that differ between the block in the file and the block that is due. */
export function difference(current: string, due: string): string {
  const [old, fresh] = [current.split(/\r?\n/), due.split("\n")];
  const changes = [
    ...old.filter((line) => !fresh.includes(line)).map((line) => `- ${line}`),
    ...fresh.filter((line) => !old.includes(line)).map((line) => `+ ${line}`),
  ].filter((line) => line.length > 2);
  return changes.join("\n") || "(only the order or the spacing of its lines)";
}
