// Picks the runner of the automation suite, which need not be the one that runs the unit tests.
import type { Framework } from "../catalog/automation.ts";
import { SUITE_RUNNERS, type SuiteRunner } from "../catalog/automation-runners.ts";
import { type Fact, fact } from "../core/facts.ts";
import { firstOf, maxBy } from "../core/lists.ts";
import { basename, isWithin } from "../core/paths.ts";
import { usesOf } from "./frameworks.ts";
import { bareFeatures, gherkinInUse } from "./gherkin.ts";
import { readSource, type SourceFile } from "./sources.ts";
import { drivingFiles, type Suite } from "./suite.ts";
import type { Mention, Survey } from "./survey.ts";

/** A runner that could run the suite, and what names it there. */
interface Contender {
  readonly runner: SuiteRunner;
  readonly mentions: readonly Mention[];
}

type Pick = Fact<SuiteRunner> | null;

const WDIO_FRAMEWORK = /\bframework\s{0,8}:\s{0,8}["'`](?:@wdio\/)?(mocha|jasmine|cucumber)\b/;
const WDIO_MAIN_CONFIG = /^wdio\.(?:(?:shared|base|common)\.)?conf/;
const WDIO_CONFIGS_READ = 20;

function contendersFor(survey: Survey, { tool, scope, project }: Suite<Framework>): Contender[] {
  const isInReach = ({ project: other }: Mention): boolean =>
    scope.has(other) || !other || !project || isWithin(other.path, project.path);
  return SUITE_RUNNERS
    .filter(({ ecosystem, onlyFor = tool.id }) => ecosystem === tool.ecosystem && onlyFor === tool.id)
    .map((runner) => ({ runner, mentions: survey.mentionsOf(runner).filter(isInReach) }));
}

/** WebdriverIO's test runner needs an adapter, names it in its configuration, and takes Mocha by default. */
function chosenByWdio({ repo }: Survey, suite: Suite<Framework>, contenders: readonly Contender[]): Pick {
  if (suite.tool.id !== "webdriverio") return null;
  const withId = (id: string): SuiteRunner => contenders.find(({ runner }) => runner.id === id)?.runner as SuiteRunner;
  const configs = suite.mentions.filter(({ by, project }) => by === "file" && suite.scope.has(project))
    .map(({ evidence }) => evidence.file);
  const ordered = [...configs.filter((path) => WDIO_MAIN_CONFIG.test(basename(path))), ...configs];
  const configured = firstOf(ordered.slice(0, WDIO_CONFIGS_READ), (path) => {
    const config = readSource(repo, "javascript", path, "other");
    const [match] = config.matches(WDIO_FRAMEWORK);
    return match && fact(withId(match[1]), config.cite(match.index));
  });
  const adapted = firstOf(contenders, ({ runner, mentions }) => {
    const adapter = mentions.find(({ name }) => name?.includes("wdio"));
    return adapter && fact(runner, adapter.evidence);
  });
  const isCucumber = contenders.some(({ runner, mentions }) => runner.gherkin && mentions.length > 0);
  return configured ?? adapted ?? (configs[0] && !isCucumber ? fact(withId("mocha"), { file: configs[0] }) : null);
}

function mostUsed(contenders: readonly Contender[], files: readonly SourceFile[]): Pick {
  const counted = contenders.map(({ runner, mentions }) => ({
    runner,
    uses: usesOf(runner, mentions.length > 0, files),
  }));
  const best = maxBy(counted, ({ uses }) => uses.length);
  return best?.uses[0] ? fact(best.runner, best.uses[0].evidence) : null;
}

/** A Gherkin runner first, as it is declared beside the runner or library that it drives; then the framework's own. */
function bestNamed(contenders: readonly Contender[]): Pick {
  const hasFile = ({ mentions }: Contender): boolean => mentions.some(({ by }) => by === "file");
  const best = maxBy(
    contenders.filter(({ mentions }) => mentions.length > 0),
    (one) => one.runner.gherkin ? 3 : one.runner.onlyFor ? 2 : Number(hasFile(one)),
  );
  return best && fact(best.runner, best.mentions[0].evidence);
}

/** Only where several runners are declared is it worth reading which of them the scripts give the suite to. */
async function chosenByScript(survey: Survey, suite: Suite, contenders: readonly Contender[]): Promise<Pick> {
  const named = contenders.filter(({ runner, mentions }) => runner.programs && mentions.length > 0);
  if (named.length < 2) return null;
  const { runnerInScripts } = await import("./scripted-runner.ts");
  return runnerInScripts(survey.repo, suite, named.map(({ runner }) => runner));
}

export async function findRunner(survey: Survey, suite: Suite<Framework>): Promise<Pick> {
  const all = contendersFor(survey, suite);
  const own = all.find(({ runner }) => runner.onlyFor);
  const builtIn = own && !own.runner.packages ? fact(own.runner, suite.mentions[0].evidence) : null;
  if (builtIn && suite.tool.language) return builtIn;
  const regular = all.filter(({ runner }) => !runner.lastResort);
  const plain = regular.filter(({ runner }) => !runner.gherkin);
  const config = own?.mentions.find(({ by }) => by === "file");
  return chosenByWdio(survey, suite, all) ??
    firstOf(all, ({ runner, mentions }) => runner.gherkin ? gherkinInUse(survey, suite, runner, mentions) : null) ??
    builtIn ??
    mostUsed(plain, drivingFiles(suite)) ??
    await chosenByScript(survey, suite, regular) ??
    (own && config ? fact(own.runner, config.evidence) : null) ??
    (suite.tool.ecosystem === "node" ? null : mostUsed(plain, suite.files)) ??
    bestNamed(regular) ??
    firstOf(all, ({ runner }) => {
      const file = bareFeatures(survey, runner, suite.scope);
      return file ? fact(runner, { file }) : null;
    }) ??
    mostUsed(all, suite.files);
}
