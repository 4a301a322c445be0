import type { Framework } from "../catalog/automation.ts";
import type { SuiteRunner } from "../catalog/automation-runners.ts";
import { findCiSystems } from "../catalog/ci.ts";
import { type Evidence, type Fact, fact, settleEvidence } from "../core/facts.ts";
import { sortedUnique, unique } from "../core/lists.ts";
import { once } from "../core/memo.ts";
import type { FileSource } from "../core/source.ts";
import { currentRelease } from "./baseline.ts";
import { type Automation, detectAutomation, installedFor, refuseIfUnreadable } from "./detect.ts";
import { type Sighting, standsOn, usesOf } from "./frameworks.ts";
import { type Freshness, judge } from "./freshness.ts";
import { findPagePattern, type PagePattern } from "./page-objects.ts";
import { findRunner } from "./runner.ts";
import { drivingFiles, languageOfSuite, type Suite, suiteOf } from "./suite.ts";
import type { Survey } from "./survey.ts";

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
  /** The likeliest of `ci_systems`. */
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
  /** Where each answer was read, by the answer's name. */
  evidence: Record<string, Evidence[]>;
  notes: string[];
}

/** Settings for detecting the automation stack. */
export interface AutomationOptions {
  /** Says whether chromedriver is on PATH, or null for unknown. It is asked only about Python projects. */
  chromedriverOnPath?: () => boolean | null;
}

interface SuiteFacts {
  readonly suite: Suite<Framework | SuiteRunner>;
  readonly runner: Fact<SuiteRunner> | null;
  readonly language: Fact<string> | null;
  readonly pattern: Fact<PagePattern>;
}

function whatShows({ mentions, uses, project }: Sighting): Evidence[] {
  const own = mentions.filter((mention) => mention.project === project);
  const named = own.length > 0 ? own : mentions;
  const kinds = [named.find(({ by }) => by !== "file"), named.find(({ by }) => by === "file"), uses[0]];
  return kinds.flatMap((one) => one?.evidence ?? []);
}

function describeSuite(survey: Survey, suite: SuiteFacts["suite"], runner: Fact<SuiteRunner> | null): SuiteFacts {
  // Unit tests of the steps may call the framework too, in another language.
  const steps = runner?.value.gherkin ? usesOf(runner.value, false, suite.files).map(({ file }) => file) : [];
  const driving = drivingFiles(suite);
  const language = "language" in suite.tool && suite.tool.language
    ? fact(suite.tool.language, whatShows(suite).slice(-1))
    : languageOfSuite(suite, [steps, driving]);
  return { suite, runner, language, pattern: findPagePattern(survey, suite) };
}

async function suiteFacts({ survey, frameworks, driverless }: Automation): Promise<SuiteFacts | null> {
  if (driverless) {
    return describeSuite(survey, suiteOf(survey, driverless), fact(driverless.tool, whatShows(driverless)));
  }
  if (frameworks.length === 0) return null;
  const [own, ...others] = frameworks;
  const suite = suiteOf(survey, own, others.filter(({ tool }) => !standsOn(own.tool, tool)));
  return describeSuite(survey, suite, await findRunner(survey, suite));
}

function noteDoubts({ survey, frameworks }: Automation, chromedriver: () => boolean | null): void {
  const { repo } = survey;
  const [own] = frameworks;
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
  const { survey, frameworks } = automation;
  const facts = await suiteFacts(automation);
  if (!facts) refuseIfUnreadable(survey);
  const framework = frameworks.at(0);
  const installed = facts && installedFor(survey, facts.suite);
  const current = facts && installed && currentRelease(facts.suite.tool, installed.package).version;
  const version = framework && installed?.version ? fact(installed.version, installed.evidence) : null;
  const profiles = unique([facts?.suite.tool.profile, facts?.runner?.value.profile].filter((id) => id !== undefined));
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
    path: facts ? facts.suite.project?.path ?? "." : null,
    also_found: sortedUnique(frameworks.slice(1).map(({ tool }) => tool.id)),
    evidence,
    notes: survey.repo.notes(),
  };
}
