// The register that the repository's own files suggest. Every rationale is the evidence.
import { type Evidence, type Fact, fact } from "../core/facts.ts";
import { groupBy, sortedUnique } from "../core/lists.ts";
import { compareVersions } from "../core/versions.ts";
import type { Project } from "../ecosystems/ecosystem.ts";
import { type ToolVersion, toolVersionsOf } from "../facts/runtimes.ts";
import { productTechnologies } from "../facts/technologies.ts";
import type { Analysis } from "../projects/analysis.ts";
import { toolchainOf } from "../stack/toolchain.ts";
import type { Candidate } from "./choice.ts";
import { identifyKnown, type Identity, KNOWN, squash } from "./identity.ts";
import { filesOf, type Package, productProjects, refuseBrokenManifests, versionsOf } from "./inventory.ts";

const MOST_FILES = 3;
/** They come with the language, and have no version of their own. */
const BUILT_IN = new Set(["gomod", "cargo", "mix", "pub", "nuget", "django-orm"]);

function detected(identity: Identity, versions: readonly string[], verb: string, files: readonly string[]): Candidate {
  const more = files.length > MOST_FILES ? ` and ${files.length - MOST_FILES} more` : "";
  const rationale = `${verb} ${files.slice(0, MOST_FILES).join(", ")}${more}`;
  return { identity, versions, category: identity.category, rationale, isChosen: false };
}

/** The lowest version that ^5 allows is 5.0. */
function withMinor(floor: string): string {
  return /^\d+$/.test(floor) ? `${floor}.0` : floor;
}

function fromPackage({ identity, uses }: Package): Candidate {
  const versions = versionsOf(uses).filter((version) => /^\d[\w.+-]*$/.test(version)).map(withMinor);
  return detected(identity, sortedUnique(versions).sort(compareVersions), "declared in", filesOf(uses));
}

/** A pin of 20 means any 20.x. A floor is written with a `+`, and only where no pin says more. */
function fromTool(identity: Identity, found: readonly ToolVersion[]): Candidate {
  const pins = found.filter(({ isPinned }) => isPinned);
  const floors = found.filter(({ isPinned }) => !isPinned).map(({ version }) => version).sort(compareVersions);
  const pinned = sortedUnique(pins.map(({ version }) => /^\d+$/.test(version) ? `${version}.x` : version));
  const versions = [...floors.slice(0, 1).map((floor) => `${withMinor(floor)}+`), ...pinned.sort(compareVersions)];
  const files = sortedUnique(found.map(({ evidence }) => evidence.file));
  return detected(identity, versions, floors.length > 0 ? "required by" : "pinned in", files);
}

function languageOf({ stack, sources, signals }: Project): Fact<string> {
  const scripted = sources.byStack.has("typescript") ? "typescript" : "javascript";
  return fact(stack === "react-native" ? scripted : stack, signals.slice(0, 1));
}

/** Languages, managers, databases and linters that files show without a version. */
async function shownByFiles(analysis: Analysis): Promise<Fact<string>[]> {
  const products = analysis.projects.filter(({ role }) => role === "product");
  if (products.length === 0) return [];
  const context = await analysis.context();
  const { databases, linters } = productTechnologies(context);
  const managers = products.flatMap((project) => toolchainOf(context, project).manager ?? []);
  const servers = databases.filter(({ value }) => KNOWN.some(({ id, isServer }) => id === value && isServer));
  return [...products.map(languageOf), ...managers, ...servers, ...linters].filter(({ value }) => !BUILT_IN.has(value));
}

/** Throws an InputError if a manifest of the product cannot be read. */
export async function propose(analysis: Analysis, packages: readonly Package[]): Promise<Candidate[]> {
  await refuseBrokenManifests(analysis);
  const tools = groupBy(await toolVersionsOf(analysis.repo, productProjects(analysis)), ({ tool }) => tool);
  const shown = groupBy(await shownByFiles(analysis), ({ value }) => value);
  const declared = new Set(packages.flatMap(({ identity }) => [squash(identity.name), identity.product?.id]));
  const others = KNOWN.filter(({ id }) => !declared.has(id)).flatMap((known) => {
    const versions = tools.get(known.id);
    if (versions) return [fromTool(identifyKnown(known), versions)];
    const evidence: Evidence[] = shown.get(known.id)?.flatMap(({ evidence }) => evidence.slice(0, 1)) ?? [];
    const files = sortedUnique(evidence.map(({ file }) => file));
    return files.length > 0 ? [detected(identifyKnown(known), [], "shown by", files)] : [];
  });
  return [...others, ...packages.map(fromPackage)];
}
