import { findCiSystems } from "../catalog/ci.ts";
import { type Evidence, fact, settleEvidence } from "../core/facts.ts";
import { sortedUnique, unique } from "../core/lists.ts";
import { once } from "../core/memo.ts";
import type { FileSource } from "../core/source.ts";
import { currentRelease } from "./baseline.ts";
import { type Automation, detectAutomation, installedFor, refuseIfUnreadable } from "./detect.ts";
import { whatShows } from "./frameworks.ts";
import { type Freshness, judge } from "./freshness.ts";
import type { PagePattern } from "./page-objects.ts";

/** What `gavel-detect --json` prints. What is unknown is `null` or `[]`. */
export interface AutomationReport {
  /** Null when there is none, as in a Cucumber or Behave suite with no driver. */
  framework: string | null;
  /** The framework's version: the lockfile's, else the pinned or lowest declared one. */
  version: string | null;
  /** What runs the automation suite. */
  test_runner: string | null;
  language: string | null;
  pom_pattern: PagePattern | null;
  /** The most widely used of `ci_systems`. */
  ci_system: string | null;
  ci_systems: string[];
  profile: string | null;
  /** `profile`, and `gavel-cucumber` when the runner is Cucumber or Behave. */
  profiles: string[];
  /** How `installed` stands to `profile_current`; null when there is no suite. */
  freshness: Freshness | null;
  /** The package that `freshness` judges: the framework's, else the runner's. */
  package: string | null;
  installed: string | null;
  profile_current: string | null;
  /** The folder of the project that holds the suite. */
  path: string | null;
  /** The ids of other frameworks in the repository. */
  also_found: string[];
  /** Why `framework` was chosen over those, for people; null when there is no framework. */
  reason: string | null;
  /** Where each answer was read, by the answer's name. */
  evidence: Record<string, Evidence[]>;
  notes: string[];
}

/** Settings for detecting the automation stack. */
export interface AutomationOptions {
  /** Says whether chromedriver is on PATH, or null for unknown. It is asked only about Python projects. */
  chromedriverOnPath?: () => boolean | null;
}

function noteDoubts({ survey, frameworks, driverless }: Automation, chromedriver: () => boolean | null): void {
  const { repo } = survey;
  const own = frameworks.at(0) ?? driverless;
  const shortfall = own && survey.sampleOf(own.tool.ecosystem).shortfall;
  if (shortfall) repo.note(`the scan of sources is partial: it stopped at the limit of ${shortfall}`);
  if (own?.tool.id === "selenium-python" && chromedriver() === null) {
    repo.note("whether chromedriver is on PATH is unknown: permission to read PATH and its folders was not given");
  }
  if (!own && survey.projectsOf("python").length > 0 && chromedriver()) {
    repo.note("chromedriver is on PATH, but nothing here declares or imports Selenium");
  }
}

/** Identifies a repository's test-automation framework, runner, language, page objects and CI. */
export async function automationReport(
  target: string | FileSource,
  options: AutomationOptions = {},
): Promise<AutomationReport> {
  const chromedriver = once(() => options.chromedriverOnPath?.() ?? null);
  const automation = await detectAutomation(target, chromedriver);
  const { survey, frameworks, driverless } = automation;
  const framework = frameworks.at(0);
  const suite = framework ?? driverless;
  if (!suite) refuseIfUnreadable(survey);
  const facts = suite && await (await import("./describe.ts")).describeSuite(automation);
  const installed = suite && installedFor(survey, suite);
  const current = suite && installed && currentRelease(suite.tool, installed.package).version;
  const version = framework && installed?.version ? fact(installed.version, installed.evidence) : null;
  const profiles = unique([suite?.tool.profile, facts?.runner?.value.profile].filter((id) => id !== undefined));
  const ci = findCiSystems(survey.repo);
  const cited = Object.entries({
    framework: framework && whatShows(framework),
    version: version?.evidence,
    test_runner: facts?.runner?.evidence,
    language: facts?.language?.evidence,
    pom_pattern: facts?.pattern.evidence,
    ci_system: ci[0]?.evidence,
    also_found: frameworks.slice(1).flatMap((other) => whatShows(other).slice(0, 1)),
  });
  const evidence = Object.fromEntries(cited.flatMap(([key, all]) => all?.length ? [[key, settleEvidence(all)]] : []));
  noteDoubts(automation, chromedriver);
  return {
    framework: framework?.tool.id ?? null,
    version: version?.value ?? null,
    test_runner: facts?.runner?.value.id ?? null,
    language: facts?.language?.value ?? null,
    pom_pattern: facts?.pattern.value ?? null,
    ci_system: ci[0]?.value ?? null,
    ci_systems: sortedUnique(ci.map(({ value }) => value)),
    profile: profiles[0] ?? null,
    profiles,
    freshness: installed && judge(installed.version, current).freshness,
    package: installed?.package ?? null,
    installed: installed?.version ?? null,
    profile_current: current,
    path: suite ? suite.project?.path ?? "." : null,
    also_found: sortedUnique(frameworks.slice(1).map(({ tool }) => tool.id)),
    reason: automation.reason,
    evidence,
    notes: survey.repo.notes(),
  };
}
