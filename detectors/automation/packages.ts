// Which of a tool's packages a project declares, and at what version.
import type { Signals } from "../catalog/automation.ts";
import type { Evidence } from "../core/facts.ts";
import { firstOf, words } from "../core/lists.ts";
import type { Dependency } from "../core/manifest.ts";
import { oncePer } from "../core/memo.ts";
import type { Project } from "../ecosystems/ecosystem.ts";
import { versionOf } from "../facts/dependency-version.ts";

/** A package as one project has it. */
export interface Installed {
  readonly package: string;
  readonly version: string | null;
  readonly project: Project | null;
  readonly evidence: readonly Evidence[];
}

const lowerNames = oncePer(({ unit }: Project) => unit.dependencies.map(({ name }) => name.toLowerCase()));

/** Whether a listed name, which may end in `*`, stands for a package. Both are in lower case. */
export function standsFor(listed: string, name: string): boolean {
  return listed.endsWith("*") ? name.startsWith(listed.slice(0, -1)) : name === listed;
}

/** A project's dependencies that a space-separated list names, in the list's order. */
export function declaredIn(project: Project, list = ""): Dependency[] {
  const names = lowerNames(project);
  return words(list.toLowerCase()).flatMap((listed) =>
    project.unit.dependencies.filter((_, index) => standsFor(listed, names[index]))
  );
}

/** The packages whose version is the tool's. */
export function ownPackages({ packages = "", companions = "" }: Signals): string {
  return `${packages} ${companions}`;
}

export function asInstalled(project: Project, dependency: Dependency): Installed {
  const version = versionOf(project, dependency);
  const evidence = version?.evidence ?? [dependency.evidence];
  return { package: dependency.name, version: version?.value ?? null, project, evidence };
}

function* readings(tool: Signals, project: Project): Generator<Installed> {
  for (const dependency of declaredIn(project, tool.packages)) yield asInstalled(project, dependency);
  for (const name of words(tool.packages ?? "")) {
    const locked = project.unit.lockedVersion?.(name);
    if (locked) yield { package: name, version: locked.value, project, evidence: locked.evidence };
  }
  for (const dependency of declaredIn(project, tool.companions)) yield asInstalled(project, dependency);
}

/** The first of these projects' readings that has a version: declared, locked through another package, a companion's. */
export function installedIn(tool: Signals, projects: readonly Project[]): Installed {
  let unversioned: Installed | null = null;
  const versioned = firstOf(projects, (project) =>
    firstOf(readings(tool, project), (reading) => {
      unversioned ??= reading;
      return reading.version === null ? null : reading;
    }));
  return versioned ?? unversioned ??
    { package: words(tool.packages ?? tool.id)[0], version: null, project: null, evidence: [] };
}
