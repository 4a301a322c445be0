import { LIMITS } from "../../../core/limits.ts";
import { firstOf } from "../../../core/lists.ts";
import type { Dependency, RuntimeNeed } from "../../../core/project.ts";
import type { XmlElement } from "../../../formats/xml.ts";
import { withBomVersions } from "../boms.ts";
import { coordinatesOf, pluginSetting, type Pom, type Poms } from "./pom.ts";

interface Managed {
  readonly version: string | null;
  readonly scope: string | null;
}

function elementsAt(sections: readonly XmlElement[], ...path: string[]): XmlElement[] {
  return sections.flatMap((section) => section.all(...path));
}

/** What dependencyManagement, pluginManagement and local BOMs say of each name, and the parents' own versions. */
function managedBy(poms: Poms, pom: Pom): Map<string, Managed> {
  const managed = new Map<string, Managed>();
  const queue = [pom];
  for (const source of queue) {
    const entries = [
      ...elementsAt(source.active, "dependencyManagement", "dependencies", "dependency"),
      ...elementsAt(source.active, "build", "pluginManagement", "plugins", "plugin"),
      ...elementsAt(source.lineage, "parent"),
    ];
    for (const entry of entries) {
      const name = coordinatesOf(source, entry);
      if (!name || managed.has(name)) continue;
      const scope = entry.textAt("scope");
      managed.set(name, { version: source.expand(entry.textAt("version")), scope });
      const bom = scope === "import" && queue.length <= LIMITS.includeChain ? poms.named(name) : null;
      if (bom) queue.push(bom);
    }
  }
  return managed;
}

/** Own and inherited dependencies and plugins. Those of a profile that must be asked for are optional. */
export function dependenciesOf(poms: Poms, pom: Pom): Dependency[] {
  const managed = managedBy(poms, pom);
  const found = new Map<string, Dependency>();
  const add = (element: XmlElement, usualScope: Dependency["scope"]): void => {
    const name = coordinatesOf(pom, element);
    if (!name || found.has(name)) return;
    const isTest = (element.textAt("scope") ?? managed.get(name)?.scope) === "test";
    found.set(name, {
      name,
      range: pom.expand(element.textAt("version")) ?? managed.get(name)?.version ?? null,
      scope: isTest ? "dev" : element.textAt("optional") === "true" ? "optional" : usualScope,
      internal: poms.named(name) !== null,
      evidence: element.all("artifactId")[0].evidence,
    });
  };
  for (const element of elementsAt(pom.active, "dependencies", "dependency")) add(element, "runtime");
  for (const element of elementsAt(pom.inactive, "dependencies", "dependency")) add(element, "optional");
  for (const element of elementsAt([...pom.active, ...pom.inactive], "build", "plugins", "plugin")) add(element, "dev");
  return withBomVersions([...found.values()], (bom) => managed.get(bom)?.version);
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
