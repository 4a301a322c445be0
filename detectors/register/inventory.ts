// The third-party packages that the product declares, each once.
import { categoryOf } from "../catalog/categories.ts";
import { InputError } from "../core/diagnostics.ts";
import { compareText, firstOf, groupBy, sortedUnique } from "../core/lists.ts";
import type { Dependency, EcosystemId } from "../core/manifest.ts";
import { once } from "../core/memo.ts";
import { dirname } from "../core/paths.ts";
import type { Repo } from "../core/repo.ts";
import { roleOfPath } from "../core/roles.ts";
import { compareVersions } from "../core/versions.ts";
import type { Project } from "../ecosystems/ecosystem.ts";
import { type Version, versionOf } from "../facts/dependency-version.ts";
import type { Analysis } from "../projects/analysis.ts";
import { identifyPackage, type Identity } from "./identity.ts";

export interface Use {
  readonly project: Project;
  readonly dependency: Dependency;
  /** Looked up on first call, since it may open a lockfile. */
  version(): Version | null;
}

export interface Package {
  readonly identity: Identity;
  readonly uses: readonly Use[];
}

/** Type declarations, the platform's own parts and Gradle's built-in plugins are nobody's choice of library. */
const NOT_LIBRARIES: Partial<Record<EcosystemId, RegExp>> = {
  node: /^@types\//,
  php: /^[^/]*$/,
  jvm: /^[^.:]*$/,
  dart: /^flutter(?:_localizations|_web_plugins)?$/,
};

const TEMPLATE_FOLDER = /(?:^|[/._-])(?:templates?|skeletons?|boilerplates?|blueprints?)(?:$|[/._-])/i;
const PLACEHOLDER = /\{%|<%|(?<!\$)\{\{[#~ -]{0,3}[a-z_]/i;

/** The product's own projects, the tooling beside them, and the members of its workspaces whatever their names. */
export function productProjects({ projects }: Analysis): Project[] {
  return projects.filter(({ role, path, unit }) =>
    role === "product" ||
    (role !== "example" && role !== "fixture" && (unit.workspace || roleOfPath(path) === "product"))
  );
}

/** A generator's input, which is no manifest until its placeholders are filled in. The top one is never taken for it. */
function isTemplate(repo: Repo, file: string): boolean {
  const folder = dirname(file);
  return folder !== "." && (TEMPLATE_FOLDER.test(folder) || PLACEHOLDER.test(repo.text(file) ?? ""));
}

/** A manifest that cannot be read could hide any dependency, so no verdict may rest on the others. */
export async function refuseBrokenManifests(analysis: Analysis): Promise<void> {
  const { repo } = analysis;
  const manifests = productProjects(analysis).flatMap(({ unit }) => unit.manifests);
  const faulty = manifests.filter((file) => repo.faultIn(file));
  const templates = faulty.filter((file) => isTemplate(repo, file));
  for (const file of templates) repo.note("it looks like a template, so its dependencies are left out", { file });
  const fault = manifests.length > 0
    ? firstOf(faulty, (file) => templates.includes(file) ? null : repo.faultIn(file))
    : (await import("../stack/detect.ts")).unopenedFault(repo);
  if (fault) throw new InputError(fault);
}

export function packagesOf(analysis: Analysis): Package[] {
  const uses = productProjects(analysis).flatMap((project) =>
    project.unit.dependencies
      .filter(({ name, internal }) => !internal && name !== "" && !NOT_LIBRARIES[project.ecosystem]?.test(name))
      .map((dependency): Use => ({ project, dependency, version: once(() => versionOf(project, dependency)) }))
  );
  const groups = groupBy(uses, ({ project, dependency }) => `${dependency.name.toLowerCase()} ${project.ecosystem}`);
  return [...groups].sort(([a], [b]) => compareText(a, b)).map(([, uses]) => {
    const identity = identifyPackage(uses[0].dependency.name, uses[0].project.ecosystem);
    const isForTests = uses.every(({ project }) => project.role === "test") && !identity.category.owner;
    return { identity: isForTests ? { ...identity, category: categoryOf("testing") } : identity, uses };
  });
}

/** The manifest that declares it. A workspace's catalog holds only its version. */
export function fileOf({ project: { ecosystem, unit }, dependency: { evidence } }: Use): string {
  return ecosystem === "node" && !unit.manifests.includes(evidence.file) ? unit.manifests[0] : evidence.file;
}

export function filesOf(uses: readonly Use[]): string[] {
  return sortedUnique(uses.map(fileOf));
}

/** The versions in use, lowest first. A locked one hides the floors that other projects declare. */
export function versionsOf(uses: readonly Use[]): string[] {
  const found = uses.flatMap((use) => use.version() ?? []);
  const exact = uses.filter(isExact).flatMap((use) => use.version() ?? []);
  return sortedUnique((exact.length > 0 ? exact : found).map(({ value }) => value.replace(/^v(?=\d)/, ""))).sort(
    compareVersions,
  );
}

/** Whether the version is locked or pinned, and not merely the lowest allowed. Cargo reads a bare one as a range. */
export function isExact({ project, dependency, version }: Use): boolean {
  const pin = project.ecosystem === "rust" ? /^= ?\d[\w.+-]*$/ : /^=* ?v?\d+\.\d+\.\d[\w.-]*$|^== ?\d[\w.]*$/;
  return version()?.locked || pin.test(dependency.range ?? "");
}
