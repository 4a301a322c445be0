import type { ChangeReport } from "../../../detectors/changes/report.ts";
import { printable } from "../../../detectors/core/text.ts";

/** The plan for people: one command a line, each under its reason. */
export function shellScript({ files, steps }: ChangeReport): string {
  if (steps.length === 0) return `# Nothing to run${files.length === 0 ? ": no file has changed" : ""}.`;
  return steps.map(({ kind, cmd, reason, warning }) => {
    // In a subshell, a `cd` does not outlast its line, and `sh -e` sees a failure anywhere in a chain.
    const line = steps.length > 1 && cmd.includes(" && ") ? `(${cmd.startsWith("(") ? " " : ""}${cmd})` : cmd;
    // The plan may be piped to a shell.
    const offered = warning ? `# Ask first: ${warning}.\n# ${printable(cmd)}` : line;
    return `# ${kind}: ${printable(reason)}\n${offered}`;
  }).join("\n");
}
