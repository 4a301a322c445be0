import { findCiSystems } from "../catalog/ci.ts";
import { choose, type Fact, fact } from "../core/facts.ts";
import { firstOf, maxBy } from "../core/lists.ts";
import { oncePer } from "../core/memo.ts";
import { dirname, isWithin } from "../core/paths.ts";
import type { Context, Project, Toolchain } from "../ecosystems/ecosystem.ts";
import { type ComposeForm, findComposeFile, recordedCompose } from "../facts/compose.ts";
import { migrationsOf } from "../facts/migrations.ts";
import { productTechnologies, technologiesOf } from "../facts/technologies.ts";
import type { Analysis } from "../projects/analysis.ts";
import { isManifestName } from "../projects/find.ts";
import type { Overrides } from "../projects/overrides.ts";
import { choosePrimaryStack, type PrimaryStack } from "../projects/primary-stack.ts";
import { type Answers, toAnswers, withOverrides } from "./answers.ts";
import { chooseLead, type Lead } from "./lead.ts";
import { type TestNeeds, testNeedsOf } from "./test-needs.ts";
import { noteOn, toolchainOf } from "./toolchain.ts";

/** Everything stack-detect knows. The JSON, the block and the explanation are views of it. */
export interface DetectedStack {
  readonly context: Context;
  readonly primary: PrimaryStack;
  readonly lead: Lead | null;
  readonly overrides: Overrides;
  readonly answers: Answers;
  /** What the top-level answers were made from, after the overrides. */
  readonly toolchain: Toolchain;
  readonly testNeeds: Fact<TestNeeds> | null;
  /** Set only when the repository has a Compose file and a probe was recorded. */
  readonly compose: { readonly form: Fact<ComposeForm>; readonly file: string } | null;
  /** Why the main manifest cannot be used. Answers that depend on it are then missing. */
  readonly fault: string | null;
  answersOf(project: Project): Answers;
}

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

/** Applies the overrides that are not answers of every project, and drops what the others have outdated. */
function corrected(toolchain: Toolchain, overrides: Overrides): Toolchain {
  const { test_runner: runner, test_environment: environment, test_single_takes: takes } = overrides;
  const isRedirected = overrides.package_manager ?? overrides.install_cmd ?? runner ?? overrides.test_cmd;
  const isOtherRunner = runner && toolchain.runner && runner.value !== toolchain.runner.value;
  return {
    ...toolchain,
    cautions: isRedirected ? [] : toolchain.cautions,
    testOne: isOtherRunner ? null : toolchain.testOne,
    testOneTakes: takes?.value ?? (overrides.test_single_cmd ? undefined : toolchain.testOneTakes),
    testPatterns: overrides.test_patterns ?? toolchain.testPatterns,
    setupFiles: overrides.setup_files ?? toolchain.setupFiles,
    testEnvironment: !environment
      ? toolchain.testEnvironment
      : environment.value
      ? fact(environment.value, environment.evidence)
      : null,
  };
}

/** Null when there is no manifest and no source of any known stack. */
export async function detect(analysis: Analysis): Promise<DetectedStack | null> {
  const primary = await choosePrimaryStack(analysis);
  if (!primary) return null;
  const context = await analysis.context();
  const { repo } = context;
  const overrides = analysis.overrides();
  const lead = chooseLead(context, primary);
  const products = context.projects.filter(({ role }) => role === "product");
  for (const project of products) {
    for (const note of toolchainOf(context, project).notes ?? []) noteOn(context, project, note);
  }
  const migrationsIn = oncePer((project: Project) => migrationsOf(context, project));
  const isPrimary = ({ ecosystem }: Project): boolean => ecosystem === primary.ecosystem;
  const migrations = firstOf(
    [products.filter(isPrimary), products],
    (group) => maxBy(group.flatMap((project) => migrationsIn(project) ?? []), ({ count }) => count),
  );
  const ci = findCiSystems(repo).map(({ value, evidence }) => fact(value, evidence[0]));
  const toolchain = corrected(lead?.toolchain ?? {}, overrides);
  const form = recordedCompose(repo);
  const composeFile = form && findComposeFile(repo);
  return {
    context,
    primary,
    lead,
    overrides,
    answers: withOverrides(toAnswers(primary, toolchain, productTechnologies(context), migrations, ci), overrides),
    toolchain,
    testNeeds: lead && testNeedsOf(context, lead.tested, toolchain, form?.value ?? null),
    compose: form && composeFile ? { form, file: composeFile } : null,
    fault: mainFault(context, lead),
    answersOf: oncePer((project: Project) =>
      toAnswers(
        choose(project.stack, "its manifest and sources", project.signals),
        toolchainOf(context, project),
        technologiesOf(repo, project),
        migrationsIn(project),
        project.path === "." ? ci : [],
      )
    ),
  };
}
