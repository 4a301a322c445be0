import { stackOf, STACKS } from "../catalog/stacks.ts";
import type { Evidence } from "../core/facts.ts";
import { compareText, firstOf, groupBy, maxBy, unique, words } from "../core/lists.ts";
import type { StackId } from "../core/manifest.ts";
import { basename, child, depthOf, dirname, extension, isWithin } from "../core/paths.ts";
import type { Repo } from "../core/repo.ts";
import { roleOfPath } from "../core/roles.ts";
import { ECOSYSTEMS } from "../ecosystems/all.ts";
import type { Ecosystem, Project, Unit } from "../ecosystems/ecosystem.ts";
import { assignRoles } from "./roles.ts";
import { countSources, type Tally } from "./sources.ts";

const ANY_MANIFEST = new RegExp(ECOSYSTEMS.map(({ manifests }) => manifests.source).join("|"));

export function isManifestName(name: string): boolean {
  return ANY_MANIFEST.test(name);
}

function isManifestOf({ manifests, manifestFolder }: Ecosystem, path: string): boolean {
  return manifests.test(basename(path)) ||
    (manifestFolder?.name === basename(dirname(path)) && manifestFolder.files.test(path));
}

function findManifests(repo: Repo): string[] {
  const manifests: string[] = [];
  for (const { path, files, folders } of repo.folders) {
    const isManifestFolder = ECOSYSTEMS.some(({ manifestFolder }) => manifestFolder?.name === basename(path));
    for (const name of files) if (isManifestFolder || ANY_MANIFEST.test(name)) manifests.push(child(path, name));
    for (const folder of folders) {
      const isMisnamed = ANY_MANIFEST.test(basename(folder.path));
      if (isMisnamed) repo.unusable({ file: folder.path }, "not read: it is a folder");
    }
  }
  for (const { path, cause } of repo.unopened) {
    if (ANY_MANIFEST.test(basename(path)) || /lock|\.(?:ya?ml|toml)$/.test(basename(path))) {
      repo.unusable({ file: path }, `not read: ${cause}`);
    }
  }
  return manifests;
}

/** A source file in one of the places that show its stack without a manifest. */
function looseSignal(entry: Ecosystem, { samples }: Tally): string | null {
  return firstOf(STACKS.filter(({ ecosystem }) => ecosystem === entry.id), ({ extensions, looseIn }) => {
    const isSource = (path: string): boolean => words(extensions).includes(extension(path));
    return firstOf(
      words(looseIn ?? ""),
      (folder) =>
        samples.find((path) => isSource(path) && (folder === "." ? depthOf(path) === 1 : isWithin(folder, path))),
    );
  });
}

function stackFor(repo: Repo, entry: Ecosystem, folder: string, byStack: ReadonlyMap<StackId, number>): StackId {
  const hint = entry.hint && repo.has(child(folder, entry.hint.file)) ? entry.hint : null;
  const candidates = [hint?.stack ?? entry.languages[0], ...byStack.keys()];
  return maxBy(
    candidates,
    (id) => id === hint?.stack ? ((byStack.get(id) ?? 0) + 0.5) * hint.weight : byStack.get(id) ?? 0,
  ) as StackId;
}

function toProject(repo: Repo, entry: Ecosystem, unit: Unit, tally: Tally, loose: string | null): Project {
  const stack = unit.stack?.value ?? stackFor(repo, entry, unit.path, tally.byStack);
  const hint = entry.hint?.stack === stack ? child(unit.path, entry.hint.file) : null;
  const files = [...unit.manifests, ...(hint && repo.has(hint) ? [hint] : []), ...(loose ? [loose] : [])];
  const signals: Evidence[] = [...files.map((file) => ({ file })), ...unit.stack?.evidence ?? []];
  const role = unit.role && roleOfPath(unit.path) === "product" ? unit.role : roleOfPath(unit.path);
  return { path: unit.path, ecosystem: entry.id, stack, role, signals, sources: tally, unit };
}

/** A workspace root or a thin wrapper has no sources to judge by, so it takes the stack of the projects under it. */
function withInheritedStack(project: Project, all: readonly Project[]): Project {
  if (project.sources.code > 0 || project.unit.stack) return project;
  const below = all.filter((other) =>
    other.ecosystem === project.ecosystem && other.role === "product" && other.sources.code > 0 &&
    isWithin(project.path, other.path)
  );
  const largest = maxBy(groupBy(below, ({ stack }) => stack), ([, group]) => sizeOf(group));
  return largest ? { ...project, stack: largest[0] } : project;
}

/** Own source files, tests included. */
export function sizeOf(projects: readonly Project[]): number {
  return projects.reduce((sum, { sources }) => sum + sources.code + sources.tests, 0);
}

async function looseUnit(repo: Repo, entry: Ecosystem): Promise<Unit> {
  return await entry.withoutManifest?.(repo) ??
    { path: ".", name: null, manifests: [], dependencies: [], toolchain: () => ({}) };
}

/** A project that was taken for tooling because it has little code yet is the product if the repository says so. */
async function withDeclaredStack(repo: Repo, projects: Project[]): Promise<Project[]> {
  const products = projects.filter(({ role }) => role === "product");
  const demoted = projects.filter(({ path, role, ecosystem }) =>
    role !== "product" && roleOfPath(path) === "product" && !products.some((other) => other.ecosystem === ecosystem)
  );
  if (demoted.length === 0) return projects;
  const { findDeclaration } = await import("./stack-declaration.ts");
  const declared = findDeclaration(repo, unique([...products, ...demoted].map(({ stack }) => stackOf(stack))));
  return projects.map((project) =>
    project.stack === declared?.value && demoted.includes(project) ? { ...project, role: "product" } : project
  );
}

function byPathThenStack(a: Project, b: Project): number {
  const order = ({ stack }: Project): number => STACKS.indexOf(stackOf(stack));
  return Number(b.path === ".") - Number(a.path === ".") || compareText(a.path, b.path) || order(a) - order(b);
}

/** Every project in the repository, sorted by path. Only the ecosystems whose files are there get loaded. */
export async function findProjects(repo: Repo): Promise<Project[]> {
  const manifests = findManifests(repo);
  const units = await Promise.all(ECOSYSTEMS.map(async (entry) => {
    const own = manifests.filter((path) => isManifestOf(entry, path));
    return own.length > 0 ? await entry.read(repo, own) : [];
  }));
  const tallies = countSources(repo, units);
  const projects = ECOSYSTEMS.flatMap((entry, index) =>
    units[index].map((unit) => toProject(repo, entry, unit, tallies.of(unit), null))
  );
  const hasProduct = projects.some(({ role }) => role === "product");
  for (const entry of ECOSYSTEMS) {
    const tally = tallies.unclaimed(entry.id);
    const isCovered = projects.some(({ ecosystem, role }) => ecosystem === entry.id && role === "product");
    const anyOwnSource = hasProduct ? null : tally.samples[0] ?? (projects.length > 0 ? null : tally.stray);
    const signal = isCovered ? null : looseSignal(entry, tally) ?? anyOwnSource;
    if (signal) projects.push(toProject(repo, entry, await looseUnit(repo, entry), tally, signal));
  }
  const placed = assignRoles(projects.map((project) => withInheritedStack(project, projects)));
  return (await withDeclaredStack(repo, placed)).sort(byPathThenStack);
}
