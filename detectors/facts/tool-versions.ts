// The version of a technology: its own package's, a version manager's pin, or its image's tag.
import { isDatabaseEngine } from "../catalog/databases.ts";
import { PRODUCTS } from "../catalog/products.ts";
import type { Listed } from "../catalog/technology.ts";
import { firstOf, unique } from "../core/lists.ts";
import type { Dependency, EcosystemId } from "../core/manifest.ts";
import type { Project } from "../ecosystems/ecosystem.ts";
import { versionOf } from "./dependency-version.ts";
import type { Image } from "./images.ts";
import type { ToolVersion } from "./runtimes.ts";

export interface VersionSources {
  /** The projects that may say, the lead first. */
  readonly projects: readonly Project[];
  readonly pins: readonly ToolVersion[];
  readonly images: readonly Image[];
}

/** A Maven or Gradle plugin only starts the tool, and is numbered on its own. */
function isBuildPlugin(ecosystem: EcosystemId, name: string): boolean {
  return ecosystem === "jvm" && (!name.includes(":") || name.includes("plugin"));
}

function versionedPackages(row: Listed, ecosystem: EcosystemId): readonly string[] {
  // A server's packages are clients.
  if (row.category === "service" || row.images || isDatabaseEngine(row.id)) return [];
  if (row.versionedBy) return row.versionedBy[ecosystem] ?? [];
  const own = PRODUCTS.find(({ id }) => id === row.id)?.packages?.[ecosystem];
  // Only a Maven group is released as one.
  if (own) return own.filter((name) => ecosystem === "jvm" || !name.endsWith("*"));
  const [first] = [...row.shipped?.[ecosystem] ?? [], ...row.packages?.[ecosystem] ?? []];
  return first && !isBuildPlugin(ecosystem, first) && !/^@.*\*$/.test(first) ? [first] : [];
}

/** `>=2.4` says only what is too old. */
function statedVersion(project: Project, dependency: Dependency): string | null {
  const version = versionOf(project, dependency);
  return version && (version.locked || !/>=? ?\d|\|\|/.test(dependency.range?.replaceAll("~>", "") ?? ""))
    ? version.value
    : null;
}

/** A family of packages has a version only if its members agree on one. */
function declaredVersion(project: Project, listed: string): string | null {
  const wanted = listed.toLowerCase();
  const fits = (name: string): boolean => wanted.endsWith("*") ? name.startsWith(wanted.slice(0, -1)) : name === wanted;
  const members = project.unit.dependencies.filter(({ name, internal }) => !internal && fits(name.toLowerCase()));
  const versions = unique(members.flatMap((dependency) => statedVersion(project, dependency) ?? []));
  return versions.length === 1 ? versions[0] : null;
}

export function versionOfTool(rows: readonly Listed[], { projects, pins, images }: VersionSources): string | null {
  const [{ id, images: [ownImage] = [] }] = rows;
  const packages = projects.flatMap((project) =>
    rows.flatMap((row) => versionedPackages(row, project.ecosystem)).map((name) => ({ project, name }))
  );
  // Where the repository is the tool's own, any other copy is an earlier release.
  if (unique(packages.map(({ name }) => name)).some((name) => projects.some(({ unit }) => unit.name === name))) {
    return null;
  }
  // A workspace has one lockfile, and searching it again for each member is slow.
  const roots = packages.filter(({ project }, index) =>
    index === 0 || (project.unit.workspace ?? project.path) === project.path
  );
  return firstOf(packages, ({ project, name }) => declaredVersion(project, name)) ??
    pins.find(({ tool, isPinned }) => tool === id && isPinned)?.version ??
    firstOf(roots, ({ project, name }) => project.unit.lockedVersion?.(name)?.value) ??
    firstOf(images, ({ name, version }) => name === ownImage ? version : null);
}
