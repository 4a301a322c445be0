import { AUTOMATION_FRAMEWORKS, type Signals } from "../catalog/automation.ts";
import { BASELINE } from "../catalog/baseline.ts";
import { InputError } from "../core/diagnostics.ts";
import { type Evidence, settleEvidence } from "../core/facts.ts";
import { compareText, groupBy } from "../core/lists.ts";
import type { FileSource } from "../core/source.ts";
import {
  type Baseline,
  baselineFault,
  CHECKED_TOOLS,
  type CheckedTool,
  currentRelease,
  dayNumber,
  isPackageOf,
} from "./baseline.ts";
import { type Automation, detectAutomation, installedFor, refuseIfUnreadable } from "./detect.ts";
import { isOnlyForShow, sight } from "./frameworks.ts";
import { type Freshness, judge } from "./freshness.ts";
import { asInstalled, declaredIn, type Installed, installedIn, ownPackages } from "./packages.ts";
import type { Survey } from "./survey.ts";

/** One package, compared with its current release. */
export interface PackageFreshness {
  ecosystem: "node" | "python" | "dotnet" | "jvm";
  /** A framework's id, or `cucumber`, `behave` or `pytest`. */
  framework: string;
  package: string;
  /** The lockfile's version, else the pinned or lowest declared one. */
  installed: string | null;
  profile: string | null;
  profileCurrent: string | null;
  freshness: Freshness;
  /** The status in words. */
  detail: string;
  /** The date of the table that `profileCurrent` came from. */
  baseline_date: string;
  /** Where the version, or failing that the package, was read. */
  evidence: Evidence[];
}

/** What `check-profile-freshness --json` prints. The top-level keys describe the suite's own package. */
export interface FreshnessReport {
  /** The folder, as it was given. */
  repo: string;
  detected: boolean;
  ecosystem: PackageFreshness["ecosystem"] | null;
  framework: string | null;
  package: string | null;
  installed: string | null;
  profile: string | null;
  profileCurrent: string | null;
  freshness: Freshness;
  detail: string;
  /** The date of the given baseline, else of the built-in one. */
  baseline_date: string;
  /** Whether that date is over 90 days ago; null when today's date was not given. */
  baseline_outdated: boolean | null;
  /** Every supported package, once for each version in use. */
  results: PackageFreshness[];
  notes: string[];
}

/** Settings for the freshness check. */
export interface FreshnessOptions {
  /** Overrides entries of the built-in table. A faulty one throws an `InputError`. */
  baseline?: Baseline;
  /** `YYYY-MM-DD`. With it, a note says when the baseline is over 90 days old. */
  today?: string;
}

const OLD_AFTER_DAYS = 90;

function checkPackage(tool: CheckedTool, installed: Installed, baseline?: Baseline): PackageFreshness {
  const current = currentRelease(tool, installed.package, baseline);
  return {
    ecosystem: tool.ecosystem,
    framework: tool.id,
    package: installed.package,
    installed: installed.version,
    profile: tool.profile ?? null,
    profileCurrent: current.version,
    ...judge(installed.version, current.version),
    baseline_date: current.date,
    evidence: settleEvidence(installed.evidence),
  };
}

/** A project that declares only companions of a tool gets one entry for them all. */
function declaredPackages(survey: Survey, tool: Signals): Installed[] {
  return survey.projectsOf(tool.ecosystem).flatMap((project) => {
    const declared = declaredIn(project, tool.packages).map((dependency) => asInstalled(project, dependency));
    const hasOnlyCompanions = declared.length === 0 && declaredIn(project, ownPackages(tool)).length > 0;
    return hasOnlyCompanions ? [installedIn(tool, [project])] : declared;
  });
}

/** The suite's own package comes first. */
function checkAll({ survey, frameworks, driverless }: Automation, baseline?: Baseline): PackageFreshness[] {
  // Feature files alone name no package.
  const hasPackage = driverless && (driverless.uses.length > 0 || driverless.mentions.some(({ name }) => name));
  const sighted = hasPackage ? [driverless] : frameworks;
  const isForShow = (tool: Signals): boolean =>
    AUTOMATION_FRAMEWORKS.some((framework) => framework === tool) && isOnlyForShow(survey, sight(survey, tool));
  const results = [
    ...sighted.map((sighting) => checkPackage(sighting.tool, installedFor(survey, sighting), baseline)),
    ...CHECKED_TOOLS.filter((tool) => !isForShow(tool)).flatMap((tool) =>
      declaredPackages(survey, tool).map((one) => checkPackage(tool, one, baseline))
    ),
  ];
  const distinct = groupBy(results, (one) => `${one.ecosystem} ${one.package.toLowerCase()} ${one.installed}`);
  return [...distinct.values()].map(([first]) => first);
}

function noteBaseline({ repo }: Survey, date: string, isOutdated: boolean | null, baseline?: Baseline): void {
  for (const name of Object.keys(baseline?.releases ?? {})) {
    const isKnown = CHECKED_TOOLS.some((tool) => isPackageOf(tool, name));
    if (!isKnown) repo.note(`the baseline lists ${name}, which is not a supported package`);
  }
  if (isOutdated) {
    repo.note(`the baseline of ${date} is over ${OLD_AFTER_DAYS} days old, so newer releases may exist`);
  }
}

/** Compares a repository's test-automation packages with the baseline. */
export async function freshnessReport(
  target: string | FileSource,
  options: FreshnessOptions = {},
): Promise<FreshnessReport> {
  const fault = options.baseline === undefined ? null : baselineFault(options.baseline);
  if (fault) throw new InputError(`baseline: ${fault.cause}`);
  const today = dayNumber(options.today);
  if (options.today !== undefined && today === null) {
    throw new InputError("today should be a date written YYYY-MM-DD");
  }
  const automation = await detectAutomation(target);
  const results = checkAll(automation, options.baseline);
  const own: PackageFreshness | undefined = results.at(0);
  if (!own) refuseIfUnreadable(automation.survey);
  const date = options.baseline?.date ?? BASELINE.date;
  const isOutdated = today === null ? null : today - (dayNumber(date) as number) > OLD_AFTER_DAYS;
  noteBaseline(automation.survey, date, isOutdated, options.baseline);
  const sortKey = (one: PackageFreshness): string => `${one.ecosystem} ${one.package} ${one.installed}`;
  return {
    repo: typeof target === "string" ? target : target.root,
    detected: own !== undefined,
    ecosystem: own?.ecosystem ?? null,
    framework: own?.framework ?? null,
    package: own?.package ?? null,
    installed: own?.installed ?? null,
    profile: own?.profile ?? null,
    profileCurrent: own?.profileCurrent ?? null,
    freshness: own?.freshness ?? "unknown",
    detail: own?.detail ?? "no supported package was found",
    baseline_date: date,
    baseline_outdated: isOutdated,
    results: results.sort((a, b) => compareText(sortKey(a), sortKey(b))),
    notes: automation.survey.repo.notes(),
  };
}
