/**
 * Reads a repository, never running any of it, and says what it is built with and how to work on it.
 *
 * Every function takes a folder, needs only permission to read it, and writes and spawns nothing. It rejects with an
 * {@link InputError} where the script of the same purpose exits 65.
 *
 * @example
 * ```ts
 * import { detectStack } from "./mod.ts";
 *
 * const report = await detectStack(".");
 * if (report.status === "OK") console.log(report.test_cmd);
 * ```
 *
 * @module
 */
import {
  type FreshnessOptions,
  type FreshnessReport,
  freshnessReport,
} from "./detectors/automation/freshness-report.ts";
import { type AutomationReport, automationReport } from "./detectors/automation/report.ts";
import { type ChangeReport, changeReport } from "./detectors/changes/report.ts";
import { join } from "./detectors/core/paths.ts";
import { fingerprintReport } from "./detectors/fingerprint/report.ts";
import type { FingerprintReport } from "./detectors/fingerprint/types.ts";
import { type PrimaryStackReport, primaryStackReport } from "./detectors/primary-stack/report.ts";
import { reviewReport, type StackReview } from "./detectors/register/review.ts";
import { detectOrRefuse, type StackReport, stackReport } from "./detectors/stack/report.ts";
import { commandForFile } from "./detectors/stack/test-file.ts";

export { InputError } from "./detectors/core/diagnostics.ts";
export type { Evidence } from "./detectors/core/facts.ts";
export type { ProjectReport, StackFound } from "./detectors/stack/report.ts";
export type {
  AutomationReport,
  ChangeReport,
  FingerprintReport,
  FreshnessOptions,
  FreshnessReport,
  PrimaryStackReport,
  StackReport,
  StackReview,
};

/** The stack, its tools and the commands that install, test, build and lint it: `stack-detect --json`. */
export function detectStack(folder: string): Promise<StackReport> {
  return stackReport(folder);
}

/**
 * The command that runs one test file, as typed in `folder`: `stack-detect --for`. Null when none is known.
 *
 * @example
 * ```ts
 * import { testCommandFor } from "./mod.ts";
 *
 * console.log(await testCommandFor(".", "src/total.test.ts"));
 * ```
 */
export async function testCommandFor(folder: string, file: string): Promise<string | null> {
  const { stack } = await detectOrRefuse(folder);
  return stack && commandForFile(stack, join(file));
}

/**
 * The few checks that changes to some files need: `what-to-run --json`. The files are relative to `folder`, and may be
 * deleted ones. The git root above `folder` is read too, where that is allowed.
 *
 * @example
 * ```ts
 * import { whatToRun } from "./mod.ts";
 *
 * for (const { cmd } of (await whatToRun(".", ["src/total.ts"])).steps) console.log(cmd);
 * ```
 */
export function whatToRun(folder: string, files: readonly string[]): Promise<ChangeReport> {
  return changeReport(folder, files);
}

/** The stacks found, their signals and the winner: `primary-stack --json`, without a probe. */
export function detectPrimaryStack(folder: string): Promise<PrimaryStackReport> {
  return primaryStackReport(folder);
}

/** The test-automation framework, runner, language and page objects: `gavel-detect --json`, without a look at PATH. */
export function detectAutomation(folder: string): Promise<AutomationReport> {
  return automationReport(folder);
}

/** How the automation packages stand to the baseline: `check-profile-freshness --json`. */
export function checkProfileFreshness(folder: string, options: FreshnessOptions = {}): Promise<FreshnessReport> {
  return freshnessReport(folder, options);
}

/**
 * What `maintainer-fingerprint` prints, less `fingerprint_path`. GitHub is not asked, so `branch_rules` is `unknown`.
 * Rejects outside a git work tree.
 */
export function detectFingerprint(folder: string): Promise<FingerprintReport> {
  return fingerprintReport(folder);
}

/** The dependencies that tech-stack.md lacks or lists at another version. Rejects when there is no such file. */
export function reviewStack(folder: string): Promise<StackReview> {
  return reviewReport(folder);
}
