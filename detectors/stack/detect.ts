import { findCiSystems } from "../catalog/ci.ts";
import type { Toolchain } from "../commands/toolchain.ts";
import { choose, type Fact, fact } from "../core/facts.ts";
import { firstOf, maxBy } from "../core/lists.ts";
import { once, oncePer } from "../core/memo.ts";
import { depthOf, dirname, isWithin } from "../core/paths.ts";
import type { Context, Project } from "../ecosystems/ecosystem.ts";
import { type ComposeForm, findComposeFile, recordedCompose } from "../facts/compose.ts";
import { generatedPaths } from "../facts/generated.ts";
import { migrationsOf } from "../facts/migrations.ts";
import { runtimesReader } from "../facts/runtimes.ts";
import { productTechnologies, technologiesOf } from "../facts/technologies.ts";
import type { Analysis } from "../projects/analysis.ts";
import { isManifestName } from "../projects/find.ts";
import { isInBindingsFolder, isInFolderOfItsLanguage } from "../projects/measures.ts";
import type { Overrides, TestNeeds } from "../projects/overrides.ts";
import { choosePrimaryStack, type PrimaryStack } from "../projects/primary-stack.ts";
import { type Answers, toAnswers } from "./answers.ts";
import { correctedDetails, overridesAtTop, overridesOfProject, type TestDetails } from "./corrections.ts";
import { chooseLead, type Lead } from "./lead.ts";
import { testNeedsOf } from "./test-needs.ts";
import { testPatternsOf } from "./test-patterns.ts";
import { noteOn, toolchainOf } from "./toolchain.ts";

/** Everything stack-detect knows. The JSON, the block and the explanation are views of it. */
export interface DetectedStack {
  readonly context: Context;
  readonly primary: PrimaryStack;
  readonly lead: Lead | null;
  /** Those that hold for the top-level answers. */
  readonly overrides: Overrides;
  readonly answers: Answers;
  /** What the top-level answers were made from, before the overrides. */
  readonly toolchain: Toolchain;
  /** Set only when the repository has a Compose file and a probe was recorded. */
  readonly compose: { readonly form: Fact<ComposeForm>; readonly file: string } | null;
  /** Why the main manifest cannot be used. Answers that depend on it are then missing. */
  readonly fault: string | null;
  details(): TestDetails;
  testNeeds(): Fact<TestNeeds>;
  overridesOf(project: Project): Overrides;
  answersOf(project: Project): Answers;
}

const DEEPEST_MAIN_PART = 2;

/** The manifests without which the answers would mislead: the lead's, and those of its ecosystem above it. */
function mainFault({ repo, projects }: Context, lead: Lead | null): string | null {
  if (!lead) return null;
  const main = projects.filter(({ ecosystem, path, role }) =>
    ecosystem === lead.project.ecosystem && role === "product" && isWithin(path, lead.project.path)
  );
  return firstOf(main.flatMap(({ unit }) => unit.manifests.slice(0, 1)), (file) => repo.faultIn(file)) ??
    (lead.project.unit.manifests.length > 0 ? null : unopenedFault(repo));
}

/** A manifest at the top that could not even be opened, which leaves no project to carry its fault. */
export function unopenedFault(repo: Context["repo"]): string | null {
  const files = [...repo.unopened.map(({ path }) => path), ...repo.foldersIn(".")];
  return firstOf(files.filter((file) => dirname(file) === "." && isManifestName(file)), (file) => repo.faultIn(file));
}

/** Bindings, ports and clients deep in the tree need their runtimes only from those who work on them. */
function isMainPart(project: Project, lead: Lead | null): boolean {
  return project.ecosystem === lead?.project.ecosystem ||
    (depthOf(project.path) <= DEEPEST_MAIN_PART && !isInBindingsFolder(project) && !isInFolderOfItsLanguage(project));
}

/** Null when there is no code at all. */
export async function detect(analysis: Analysis): Promise<DetectedStack | null> {
  const primary = await choosePrimaryStack(analysis);
  if (!primary) return null;
  const context = await analysis.context();
  const { repo } = context;
  const lead = chooseLead(context, primary);
  const overrides = overridesAtTop(analysis.overrides(), context, lead);
  const overridesOf = (project: Project): Overrides => overridesOfProject(analysis.overrides(), context, lead, project);
  const products = context.projects.filter(({ role }) => role === "product");
  for (const project of products) {
    for (const note of context.workbenchOf(project)?.description.notes ?? []) noteOn(context, project, note);
  }
  const migrationsIn = oncePer((project: Project) => migrationsOf(context, project));
  const runtimesOf = await runtimesReader(repo);
  const generatedIn = (folder: string): Fact<string>[] =>
    generatedPaths(repo).filter(({ value }) => isWithin(folder, value.path))
      .map(({ value, evidence }) => fact(value.path, evidence));
  const ci = findCiSystems(repo).map(({ value, evidence }) => fact(value, evidence[0]));
  const toolchain = lead?.toolchain ?? {};
  const form = recordedCompose(repo);
  const composeFile = form && findComposeFile(repo);
  const answers = toAnswers({
    stack: primary,
    toolchain,
    ci,
    technologies: once(() => productTechnologies(context)),
    migrations: once(() =>
      firstOf(
        [products.filter(({ ecosystem }) => ecosystem === primary.ecosystem), products],
        (group) => maxBy(group.flatMap((project) => migrationsIn(project) ?? []), ({ count }) => count),
      )
    ),
    runtimes: () =>
      runtimesOf([...(lead ? [lead.project] : []), ...products.filter((project) => isMainPart(project, lead))]),
    generatedPaths: () => generatedIn("."),
  }, overrides);
  return {
    context,
    primary,
    lead,
    overrides,
    answers,
    toolchain,
    compose: form && composeFile ? { form, file: composeFile } : null,
    fault: mainFault(context, lead),
    details: once(() => correctedDetails(toolchain, lead && testPatternsOf(context, lead), overrides)),
    testNeeds: once(() => testNeedsOf(context, lead?.tested ?? null, form?.value ?? null, overrides.test_needs)),
    overridesOf,
    answersOf: oncePer((project: Project) =>
      toAnswers({
        stack: choose(project.stack, "its manifest and sources", project.signals),
        toolchain: toolchainOf(context, project),
        ci: project.path === "." ? ci : [],
        technologies: () => technologiesOf(repo, project),
        migrations: () => migrationsIn(project),
        runtimes: () => runtimesOf([project]),
        generatedPaths: () => generatedIn(project.path),
      }, overridesOf(project))
    ),
  };
}
