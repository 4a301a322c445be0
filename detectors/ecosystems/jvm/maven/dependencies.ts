import { firstOf, groupBy } from "../../../core/lists.ts";
import type { Dependency, RuntimeNeed } from "../../../core/manifest.ts";
import { oncePer } from "../../../core/memo.ts";
import type { XmlElement } from "../../../formats/xml.ts";
import { withBomVersions } from "../boms.ts";
import { coordinatesOf, pluginSetting, type Pom, type Poms } from "./pom.ts";

interface Managed {
  readonly version: string | null;
  readonly scope: string | null;
}

/** The key of managed entries whose artifact is written with a property. */
const COMPUTED = "$";

function elementsAt(sections: readonly XmlElement[], ...path: string[]): XmlElement[] {
  return sections.flatMap((section) => section.all(...path));
}

/** A section's managed entries and its parent. Kept, as every module goes through its parents' long lists. */
const managedIn = oncePer((section: XmlElement) => {
  const entries = [
    ...section.all("dependencyManagement", "dependencies", "dependency"),
    ...section.all("build", "pluginManagement", "plugins", "plugin"),
    ...section.all("parent"),
  ];
  const keyOf = (artifact: string): string => artifact.includes("$") ? COMPUTED : artifact;
  return {
    byArtifact: groupBy(entries, (entry) => keyOf(entry.textAt("artifactId") ?? "")),
    imports: entries.filter((entry) => entry.textAt("scope") === "import"),
  };
});

/** Looks a name up in dependencyManagement, pluginManagement, the parents themselves and the BOMs that are here. */
function managedBy(poms: Poms, pom: Pom): (name: string) => Managed | null {
  const sources = new Set([pom]);
  for (const source of sources) {
    for (const entry of source.active.flatMap((section) => managedIn(section).imports)) {
      const bom = poms.named(coordinatesOf(source, entry) ?? "");
      if (bom) sources.add(bom);
    }
  }
  return (name) =>
    firstOf(sources, (source) => {
      const entry = source.active.map(managedIn)
        .flatMap(({ byArtifact }) => [name.split(":")[1], COMPUTED].flatMap((key) => byArtifact.get(key) ?? []))
        .find((candidate) => coordinatesOf(source, candidate) === name);
      return entry && { version: source.expand(entry.textAt("version")), scope: entry.textAt("scope") };
    });
}

/** Own and inherited dependencies and plugins. Those of a profile that must be asked for are optional. */
export function dependenciesOf(poms: Poms, pom: Pom): Dependency[] {
  const lookUp = managedBy(poms, pom);
  const found = new Map<string, Dependency>();
  const add = (element: XmlElement, usualScope: Dependency["scope"]): void => {
    const name = coordinatesOf(pom, element);
    if (!name || found.has(name)) return;
    const managed = lookUp(name);
    const isTest = (element.textAt("scope") ?? managed?.scope) === "test";
    const scopeInProduct = element.textAt("optional") === "true" ? "optional" : usualScope;
    found.set(name, {
      name,
      range: pom.expand(element.textAt("version")) ?? managed?.version ?? null,
      scope: isTest ? "dev" : scopeInProduct,
      internal: poms.named(name) !== null,
      evidence: element.all("artifactId")[0].evidence,
    });
  };
  for (const element of elementsAt(pom.active, "dependencies", "dependency")) add(element, "runtime");
  for (const element of elementsAt(pom.inactive, "dependencies", "dependency")) add(element, "optional");
  for (const element of elementsAt([...pom.active, ...pom.inactive], "build", "plugins", "plugin")) add(element, "dev");
  return withBomVersions([...found.values()], (bom) => lookUp(bom)?.version);
}

const JAVA_PROPERTIES = ["maven.compiler.release", "java.version", "maven.compiler.target", "maven.compiler.source"];

export function runtimesOf(pom: Pom): RuntimeNeed[] {
  const need = (runtime: string, element: XmlElement | null): RuntimeNeed | null => {
    const version = element && pom.expand(element.text);
    if (!element || !version || !/^\d/.test(version)) return null;
    const range = runtime === "java" ? `>=${version.replace(/^1\./, "")}` : version;
    return { runtime, range, evidence: element.evidence };
  };
  const java = [
    pluginSetting(pom, "maven-compiler-plugin", "release"),
    ...JAVA_PROPERTIES.map(pom.property),
    pluginSetting(pom, "maven-compiler-plugin", "target"),
  ];
  return [firstOf(java, (element) => need("java", element)), need("kotlin", pom.property("kotlin.version"))]
    .filter((found) => found !== null);
}
