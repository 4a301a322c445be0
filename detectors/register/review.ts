// Compares what the product uses with what the register approves.
import { compareText, groupBy, sortedUnique, unique } from "../core/lists.ts";
import type { FileSource } from "../core/source.ts";
import { compareVersions } from "../core/versions.ts";
import { toolVersionsOf } from "../facts/runtimes.ts";
import { type Analysis, analyze } from "../projects/analysis.ts";
import { covers, versionText } from "./adopted-version.ts";
import { identifyKnown, type Identity, KNOWN } from "./identity.ts";
import {
  fileOf,
  filesOf,
  isExact,
  type Package,
  packagesOf,
  productProjects,
  refuseBrokenManifests,
  versionsOf,
} from "./inventory.ts";
import type { Listing } from "./lookup.ts";
import { haltWithoutRegister, readRegister, type Register, REGISTER_FILE } from "./register.ts";

/** A direct dependency that tech-stack.md does not plainly list as in use. */
export interface UnlistedDependency {
  /** Its name in its registry: `zod`, `org.slf4j:slf4j-api`, `github.com/spf13/cobra`. */
  name: string;
  /** The locked version, else the pinned or lowest declared one; the highest if projects differ; null if none. */
  version: string | null;
  /** The manifests that declare it, relative to the scanned folder. */
  files: string[];
  /** The line of tech-stack.md that names it without approving it. Left out if none does. */
  line?: number;
}

/** An entry of tech-stack.md whose version is not the one in use. */
export interface VersionDrift {
  /** The package's name in its registry, or the runtime's or package manager's usual one. */
  name: string;
  /** The register's version. Several are joined by ` || `. */
  adopted: string;
  /** The version that the repository locks or pins, or else the lowest that it allows. */
  locked: string;
  /** The manifests or version files that ask for it, relative to the scanned folder. */
  files: string[];
  /** The entry's line in tech-stack.md. */
  line: number;
}

/** What `assess-stack --mode review` finds. */
export interface StackReview {
  /** Sorted by name. Any at all make the script exit 1. */
  unlisted: UnlistedDependency[];
  /** Sorted by name. These never fail a review. */
  drift: VersionDrift[];
  /** Unlisted test and AI libraries, and whatever could not be read. */
  notes: string[];
}

interface InUse {
  readonly version: string;
  readonly isExact: boolean;
  readonly file: string;
}

function driftOf(name: string, { own, versions }: Listing, inUse: readonly InUse[]): VersionDrift[] {
  const line = own.find((entry) => entry.versions.length > 0)?.line;
  if (line === undefined) return [];
  // A range whose floor is below the adopted version may well install that version.
  const drifted = inUse.filter(({ version, isExact }) =>
    versions.every((adopted) => !covers(adopted, version) && (isExact || compareVersions(version, adopted.number) > 0))
  );
  const adopted = unique(versions.map(versionText)).join(" || ");
  return [...groupBy(drifted, ({ version }) => version)].map(([locked, group]) => (
    { name, adopted, locked, files: sortedUnique(group.map(({ file }) => file)), line }
  ));
}

function packageDrift({ identity, uses }: Package, listing: Listing): VersionDrift[] {
  if (listing.versions.length === 0) return [];
  const inUse = uses.flatMap((use) => {
    const version = use.version()?.value.replace(/^v(?=\d)/, "");
    return version && /^\d/.test(version) ? [{ version, isExact: isExact(use), file: fileOf(use) }] : [];
  });
  return driftOf(
    identity.name,
    listing,
    inUse.some(({ isExact }) => isExact) ? inUse.filter(({ isExact }) => isExact) : inUse,
  );
}

async function toolDrift(analysis: Analysis, register: Register): Promise<VersionDrift[]> {
  const tools = groupBy(await toolVersionsOf(analysis.repo, productProjects(analysis)), ({ tool }) => tool);
  return [...tools].flatMap(([tool, found]) => {
    const known = KNOWN.find(({ id }) => id === tool);
    const inUse = found.map(({ version, isPinned, evidence }) => ({ version, isExact: isPinned, file: evidence.file }));
    return known ? driftOf(known.name, register.find(identifyKnown(known)), inUse) : [];
  });
}

/** Tells the owners of the Testing and AI sections of the libraries that are theirs to list, in one note each. */
export function noteForOwners({ repo }: Analysis, packages: readonly Package[]): void {
  for (const [{ name, owner }, own] of groupBy(packages, ({ identity }) => identity.category)) {
    const labels = own.map(({ identity, uses }) => [identity.name, ...versionsOf(uses).slice(-1)].join("@"));
    repo.note(`not listed in the ${name} section, which ${owner} keeps: ${labels.join(", ")}`);
  }
}

/** Cites the line that names an unapproved technology, if there is one. */
export function noteMention({ repo }: Analysis, register: Register, identity: Identity): number | undefined {
  const line = register.mentionOf(identity);
  if (line) repo.note(`${identity.name} is named here, but not plainly as in use`, { file: REGISTER_FILE, line });
  return line;
}

/** Notes go to the repository's diagnostics. Throws an InputError if a manifest of the product cannot be read. */
export async function review(analysis: Analysis, register: Register): Promise<Omit<StackReview, "notes">> {
  await refuseBrokenManifests(analysis);
  const unlisted: UnlistedDependency[] = [];
  const drift = await toolDrift(analysis, register);
  const forOwners: Package[] = [];
  for (const found of packagesOf(analysis)) {
    const { identity, uses } = found;
    const listing = register.find(identity);
    if (listing.entries.length > 0) {
      drift.push(...packageDrift(found, listing));
      continue;
    }
    const line = noteMention(analysis, register, identity);
    const finding = { name: identity.name, version: versionsOf(uses).at(-1) ?? null, files: filesOf(uses) };
    if (identity.category.owner) forOwners.push(found);
    else unlisted.push(line ? { ...finding, line } : finding);
  }
  noteForOwners(analysis, forOwners);
  return { unlisted, drift: drift.sort((a, b) => compareText(a.name, b.name) || compareVersions(a.locked, b.locked)) };
}

/** Reviews a folder, writing nothing. Throws an InputError if it has no tech-stack.md or a manifest is unusable. */
export async function reviewReport(target: string | FileSource): Promise<StackReview> {
  const analysis = await analyze(target);
  const register = readRegister(analysis.repo);
  haltWithoutRegister(register);
  return { ...await review(analysis, register), notes: analysis.repo.notes() };
}
