// A POM together with the parents that are in the repository.
import { LIMITS } from "../../../core/limits.ts";
import { firstOf, groupBy } from "../../../core/lists.ts";
import { oncePer } from "../../../core/memo.ts";
import { dirname, isOutside } from "../../../core/paths.ts";
import type { Repo } from "../../../core/repo.ts";
import { readXml, type XmlElement } from "../../../formats/xml.ts";
import { type Expand, expander } from "../variables.ts";
import { isDefaultProfile, type Membership, pomAt, withoutDetour } from "./reactor.ts";

export interface Pom {
  readonly file: string;
  /** The project, then its parents. */
  readonly lineage: readonly XmlElement[];
  /** The projects and their default profiles, the one that wins first. */
  readonly active: readonly XmlElement[];
  /** The profiles that must be asked for. */
  readonly inactive: readonly XmlElement[];
  readonly expand: Expand;
  property(name: string): XmlElement | null;
}

/** The POMs of a repository. */
export interface Poms {
  at(file: string): Pom;
  /** The POM that builds `group:artifact`, if it is here. */
  named(name: string): Pom | null;
}

const REFERENCE = /\$\{([^${}]*)\}/g;

function ownValue(project: XmlElement, name: string): string | null {
  return project.textAt(name) ?? (name === "artifactId" ? null : project.textAt("parent", name));
}

const propertiesIn = oncePer((section: XmlElement) =>
  new Map(section.all("properties").flatMap(({ children }) => children).map((element) => [element.name, element]))
);

function toPom(file: string, lineage: readonly XmlElement[]): Pom {
  const profilesOf = (project: XmlElement): readonly XmlElement[] => project.all("profiles", "profile");
  const active = lineage.flatMap((project) => [...profilesOf(project).filter(isDefaultProfile), project]);
  const property = (name: string): XmlElement | null => firstOf(active, (section) => propertiesIn(section).get(name));
  const builtIn = (name: string): string | null => {
    const [, inParent, field] = /^(?:project|pom)\.(parent\.)?(version|groupId|artifactId)$/.exec(name) ?? [];
    if (!field) return null;
    return inParent ? lineage[0].textAt("parent", field) : ownValue(lineage[0], field);
  };
  return {
    file,
    lineage,
    active,
    inactive: lineage.flatMap(profilesOf).filter((profile) => !isDefaultProfile(profile)),
    expand: expander(REFERENCE, (name) => builtIn(name) ?? property(name)?.text),
    property,
  };
}

export function readPoms(repo: Repo, files: readonly string[], memberships: ReadonlyMap<string, Membership>): Poms {
  const byArtifact = groupBy(files, (file) => readXml(repo, file).textAt("artifactId"));
  const fileOf = (group: string | null, artifact: string | null): string | null =>
    (artifact && byArtifact.get(artifact)?.find((file) => ownValue(readXml(repo, file), "groupId") === group)) || null;

  function parentOf(file: string, mayLeave: boolean): string | null {
    const [parent] = readXml(repo, file).all("parent");
    if (!parent) return null;
    const written = parent.all("relativePath")[0]?.text;
    const artifact = parent.textAt("artifactId");
    const path = written === "" ? null : withoutDetour(repo, pomAt(dirname(file), written ?? ".."));
    if (path && isOutside(path) && !mayLeave) {
      if (written || repo.has(path)) repo.follow(parent.evidence, written ?? "../pom.xml");
    } else if (path && repo.has(path) && (!artifact || readXml(repo, path).textAt("artifactId") === artifact)) {
      return path;
    }
    return fileOf(parent.textAt("groupId"), artifact);
  }

  function lineageOf(file: string): XmlElement[] {
    // Above the scanned folder, only a build that includes this module is read.
    const mayLeave = isOutside(memberships.get(file)?.rootFile ?? file);
    const chain = [file];
    for (let parent; (parent = parentOf(chain[chain.length - 1], mayLeave)); chain.push(parent)) {
      const isCycle = chain.includes(parent);
      if (!isCycle && chain.length <= LIMITS.includeChain) continue;
      const cause = isCycle ? "form a cycle" : `go past the limit of ${LIMITS.includeChain}`;
      repo.note(`its parent POMs ${cause}; the rest were not read`, readXml(repo, file).all("parent")[0].evidence);
      break;
    }
    return chain.map((member) => readXml(repo, member));
  }

  const poms = new Map<string, Pom>();
  const at = (file: string): Pom => {
    if (!poms.has(file)) poms.set(file, toPom(file, lineageOf(file)));
    return poms.get(file) as Pom;
  };
  return {
    at,
    named(name) {
      const [group, artifact] = name.split(":");
      const file = fileOf(group, artifact);
      return file ? at(file) : null;
    },
  };
}

const CORE_PLUGINS = "org.apache.maven.plugins";

/** `group:artifact` of a dependency, plugin or parent. */
export function coordinatesOf({ expand }: Pom, element: XmlElement): string | null {
  const group = expand(element.textAt("groupId") ?? (element.name === "plugin" ? CORE_PLUGINS : null));
  const artifact = expand(element.textAt("artifactId"));
  return group && artifact ? `${group}:${artifact}` : null;
}

const pluginsIn = oncePer((section: XmlElement) =>
  [["build"], ["build", "pluginManagement"]].map((place) =>
    groupBy(section.all(...place, "plugins", "plugin"), (plugin) => plugin.textAt("artifactId"))
  )
);

/** Where these sections use a plugin. */
export function pluginUses(sections: readonly XmlElement[], artifact: string): XmlElement[] {
  return sections.flatMap((section) => pluginsIn(section)[0].get(artifact) ?? []);
}

/** Every mention of a plugin in these sections: where it is used, and then where it is only configured. */
export function pluginElements(sections: readonly XmlElement[], artifact: string): XmlElement[] {
  return [
    ...pluginUses(sections, artifact),
    ...sections.flatMap((section) => pluginsIn(section)[1].get(artifact) ?? []),
  ];
}

/** The first setting of a plugin at this path, for the plugin as a whole. */
export function pluginSetting(pom: Pom, artifact: string, ...path: string[]): XmlElement | null {
  return firstOf(pluginElements(pom.active, artifact), (plugin) => plugin.all("configuration", ...path)[0]);
}
