// What people see on the terminal.
import { ALL_KINDS, keyOf } from "../../../detectors/commands/kinds.ts";
import { type Evidence, place, settleEvidence } from "../../../detectors/core/facts.ts";
import { printable } from "../../../detectors/core/text.ts";
import { LIST_ANSWERS, TEXT_ANSWERS } from "../../../detectors/projects/overrides.ts";
import type { DetectedStack } from "../../../detectors/stack/detect.ts";
import { doubtsAbout } from "../../../detectors/stack/doubts.ts";
import { aligned } from "../output.ts";
import { saysTheSame } from "./currency.ts";
import { listed } from "./listed.ts";

export function summary(stack: DetectedStack): string {
  const { answers } = stack;
  return aligned([
    ...TEXT_ANSWERS.map((key) => [key, answers[key]?.value]),
    ...LIST_ANSWERS.map((key) => [key, listed(answers[key].map(({ value }) => value).sort(), (item) => item, 12)]),
    ["runtimes", [...answers.runtimes].map(([id, { value }]) => `${id} ${value}`).join(", ")],
    ...doubtsAbout(stack).map((doubt) => ["doubt", doubt]),
  ]);
}

function places(evidence: readonly Evidence[]): string {
  return settleEvidence(evidence).map(place).join(", ");
}

/** Each answer with its reason, its evidence and what lost. */
export function explanation(stack: DetectedStack): string {
  const { answers, context, toolchain, lead } = stack;
  const texts = TEXT_ANSWERS.flatMap((key) => {
    const choice = answers[key];
    const kind = ALL_KINDS.find((other) => keyOf(other) === key);
    const lost = (choice?.lost ?? (kind && toolchain.lostFor?.(kind)) ?? [])
      .map(({ value, reason }) => `  lost      ${value}: ${reason}`);
    if (!choice) return [`${key}: unknown`, ...lost];
    return [
      `${key}: ${choice.value ?? "none"}`,
      `  why       ${choice.reason}`,
      ...(choice.basis ? [`  basis     ${choice.basis}`] : []),
      ...(choice.evidence.length > 0 ? [`  evidence  ${places(choice.evidence)}`] : []),
      ...lost,
    ];
  });
  const lists = LIST_ANSWERS.flatMap((key) => [
    `${key}:${answers[key].length > 0 ? "" : " none"}`,
    ...answers[key].map(({ value, evidence }) => `  ${value}  ${places(evidence)}`),
  ]);
  const { value: needs, evidence } = stack.testNeeds();
  const others = [
    ...[...answers.runtimes].map(([id, pin]) => `runtime: ${id} ${pin.value}  ${places(pin.evidence)}`),
    ...(evidence.length > 0
      ? [`test_needs: ${Object.values(needs).flat().filter(Boolean).join(", ")}`, `  evidence  ${places(evidence)}`]
      : []),
    ...(lead ? [`lead project: ${lead.choice.value}`, `  why       ${lead.choice.reason}`] : []),
    ...(lead?.choice.lost ?? []).map(({ value, reason }) => `  lost      ${value}: ${reason}`),
    ...doubtsAbout(stack).map((doubt) => `doubt: ${doubt}`),
  ];
  const projects = context.projects.map((
    { path, stack, role, sources },
  ) => [`  ${path}`, stack, role, `${sources.code} source and ${sources.tests} test files`]);
  return [...[...texts, ...lists, ...others].map(printable), "projects:", aligned(projects)].join("\n");
}

/** Rows, headings and list items, each on one line and without its padding. */
function itemsOf(block: string): string[] {
  return block.replace(/\r?\n {2,}(?=\S)/g, " ").split(/\r?\n/).map((line) => line.replace(/ {2,}/g, " "))
    .filter((line) => /[\p{L}\p{N}]/u.test(line));
}

/** What differs between the block in the file and the block that is due. */
export function difference(current: string, due: string): string {
  const [old, fresh] = [itemsOf(current), itemsOf(due)];
  const missingFrom = (others: readonly string[]) => (line: string): boolean =>
    !others.some((other) => saysTheSame(other, line));
  const changes = [
    ...old.filter(missingFrom(fresh)).map((line) => `- ${line}`),
    ...fresh.filter(missingFrom(old)).map((line) => `+ ${line}`),
  ];
  return changes.map(printable).join("\n") || "(only the order of its lines)";
}
