// Finds every automation framework in a repository and ranks them.
import { AUTOMATION_FRAMEWORKS, type Framework, type Signals } from "../catalog/automation.ts";
import { type Comparison, pickBest, type Ranking } from "../core/comparisons.ts";
import type { Evidence } from "../core/facts.ts";
import { groupBy, unique, words } from "../core/lists.ts";
import { basename } from "../core/paths.ts";
import { isTestName } from "../core/roles.ts";
import type { Project } from "../ecosystems/ecosystem.ts";
import type { SourceFile } from "./sources.ts";
import type { Mention, Survey } from "./survey.ts";

export interface Use {
  readonly file: SourceFile;
  readonly evidence: Evidence;
}

/** A tool, and everything that shows it. */
export interface Sighting<Tool extends Signals = Signals> {
  readonly tool: Tool;
  readonly mentions: readonly Mention[];
  readonly uses: readonly Use[];
  /** The project that holds most of its suite. */
  readonly project: Project | null;
}

/** Whether chromedriver is on PATH; null when that may not be looked at. */
export type ChromedriverProbe = () => boolean | null;

export function usesOf(tool: Signals, isNamed: boolean, files: readonly SourceFile[]): Use[] {
  return files.flatMap((file) => {
    const evidence = file.find(tool.imports) ?? (isNamed ? file.find(tool.habits) : null);
    return evidence ? [{ file, evidence }] : [];
  });
}

function isInSuite({ file }: Use): boolean {
  return file.kind !== "other";
}

export function sight<Tool extends Signals>(survey: Survey, tool: Tool): Sighting<Tool> {
  const mentions = survey.mentionsOf(tool);
  const all = usesOf(tool, mentions.length > 0, survey.sampleOf(tool.ecosystem).files);
  const uses = all.some(isInSuite) ? all.filter(isInSuite) : all;
  const owners = groupBy(uses, ({ file }) => survey.layout.ownerOf(tool.ecosystem, file.path));
  const busiest = pickBest([...owners], [
    { name: "has more tests that use it", rank: ([, own]) => own.filter(({ file }) => file.kind === "test").length },
    { name: "has more files that use it", rank: ([, own]) => own.length },
  ])?.winner;
  const configured = mentions.find(({ by }) => by === "file") ?? mentions[0];
  return { tool, mentions, uses, project: busiest?.[0] ?? configured?.project ?? null };
}

/** The projects that may state a tool's version, best first: the suite's, those above it, any that declares it. */
export function projectsAround(survey: Survey, { tool, project, mentions }: Sighting): Project[] {
  const above = project ? [project, ...survey.layout.enclosing(tool.ecosystem, project.path)] : [];
  const declaring = mentions.flatMap((mention) => mention.project ?? []);
  return unique([...above.filter((other) => declaring.includes(other)), ...declaring, ...above]);
}

/** The declaration, the file and the source that show a tool best. */
export function whatShows({ mentions, uses, project }: Sighting): Evidence[] {
  const own = mentions.filter((mention) => mention.project === project);
  const named = own.length > 0 ? own : mentions;
  const kinds = [named.find(({ by }) => by !== "file"), named.find(({ by }) => by === "file"), uses[0]];
  return kinds.flatMap((one) => one?.evidence ?? []);
}

function isNamedOutright({ mentions }: Sighting): boolean {
  return mentions.some(({ by }) => by !== "wrapper");
}

/** An import that is outside the tests, and that no manifest backs, may be a one-off script's. */
function isFound(sighting: Sighting, chromedriver: ChromedriverProbe): boolean {
  const { tool, mentions, uses, project } = sighting;
  if (isNamedOutright(sighting) || uses.some(isInSuite)) return true;
  if (uses.length === 0) return false;
  const isUndeclarable = project?.role === "product" && project.unit.manifests.length === 0;
  return mentions.length > 0 || isUndeclarable || (tool.id === "selenium-python" && chromedriver() === true);
}

/** Whether one framework's users import the other too. */
export function standsOn(upper: Framework, lower: Framework): boolean {
  return upper.builtOn === lower.id || words(upper.hosts ?? "").includes(lower.id);
}

function isUnderneath(lower: Sighting<Framework>, upper: Sighting<Framework>): boolean {
  if (upper.uses.length === 0 || !standsOn(upper.tool, lower.tool)) return false;
  return !upper.tool.hosts || !lower.uses.some(({ file }) => isTestName(basename(file.path)));
}

/** A package that is declared for the sake of the examples, which alone import it. */
export function isOnlyForShow(survey: Survey, { tool, mentions, uses }: Sighting): boolean {
  if (uses.length > 0 || mentions.length === 0 || mentions.some(({ by }) => by === "file")) return false;
  return survey.showcaseOf(tool.ecosystem).some((file) => file.find(tool.imports));
}

function comparisonsAmong(found: readonly Sighting<Framework>[]): Comparison<Sighting<Framework>>[] {
  // What is written for the framework underneath counts for the one on top.
  const isAnyOf = (fits: (one: Sighting) => boolean) => (upper: Sighting<Framework>): boolean =>
    found.some((one) => (one === upper || isUnderneath(one, upper)) && one.project?.role !== "docs" && fits(one));
  return [
    { name: "is built on the other", rank: (lower) => !found.some((upper) => isUnderneath(lower, upper)) },
    { name: "tests more than the documentation site", rank: isAnyOf(() => true) },
    { name: "is used by the tests", rank: isAnyOf(({ uses }) => uses.some(isInSuite)) },
    { name: "is imported, not only declared", rank: isAnyOf(({ uses }) => uses.length > 0) },
  ];
}

/** The frameworks found, ranked: the winner is the one that the suite is written in. */
export function rankFrameworks(survey: Survey, chromedriver: ChromedriverProbe): Ranking<Sighting<Framework>> | null {
  const found = AUTOMATION_FRAMEWORKS.map((tool) => sight(survey, tool))
    .filter((one) => isFound(one, chromedriver) && !isOnlyForShow(survey, one));
  const candidates = found
    .filter((one) => !found.some(({ tool }) => tool.includes === one.tool.id))
    .filter((one) => isNamedOutright(one) || !found.some((upper) => isUnderneath(one, upper)));
  return pickBest(candidates, comparisonsAmong(found));
}
