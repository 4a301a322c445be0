/**
 * Reads a repository, never running any of it, and says what it is built with and how to work on it.
 *
 * Every function takes a folder, needs only permission to read it, and returns what the script of the same purpose
 * prints with `--json`.
 *
 * @module
 */
import { type StackReport, stackReport } from "./detectors/stack/report.ts";

export { InputError } from "./detectors/core/diagnostics.ts";
export type { Evidence } from "./detectors/core/facts.ts";
export type { NoStack, ProjectReport, StackAnswers, StackFound, StackReport } from "./detectors/stack/report.ts";

/** Finds the stack, its tools and the commands that install, test, build and lint it. */
export function detectStack(folder: string): Promise<StackReport> {
  return stackReport(folder);
}
