// What people see on the terminal.
import { stackOf } from "../../../detectors/catalog/stacks.ts";
import { place } from "../../../detectors/core/facts.ts";
import { depthOf } from "../../../detectors/core/paths.ts";
import type { PrimaryStackReport, StackSummary } from "../../../detectors/primary-stack/report.ts";
import { aligned } from "../output.ts";

const MOST_SIGNALS = 4;

function stackRow({ name, path, source_files, signals }: StackSummary): string[] {
  const shown = signals.toSorted((a, b) => depthOf(a) - depthOf(b)).slice(0, MOST_SIGNALS).join(", ");
  const hidden = signals.length - MOST_SIGNALS;
  return [name, path, String(source_files), hidden > 0 ? `${shown} and ${hidden} more` : shown];
}

export function summary(report: PrimaryStackReport): string {
  const { primary_stack: primary, decided_by, reason, evidence, stacks, docker_compose: compose, skills } = report;
  const answers = aligned([
    ["primary_stack", primary ? `${primary} (${stackOf(primary).name})` : "none: no manifest and no known source"],
    ["decided_by", decided_by && `${decided_by} (${reason})`],
    ["evidence", evidence.map(place).join(", ")],
    ["docker_compose", compose === null ? "not probed" : compose || "not installed"],
    ["skills", skills.join(", ")],
  ]);
  if (stacks.length === 0) return answers;
  return `${answers}\n\n${aligned([["Stack", "Path", "Source files", "Signals"], ...stacks.map(stackRow)])}`;
}
