// Which POMs are built together.
import { child, dirname, isOutside, join, relative } from "../../../core/paths.ts";
import type { Repo } from "../../../core/repo.ts";
import { readXml, type XmlElement } from "../../../formats/xml.ts";

/** A POM's place in the build that includes it. */
export interface Membership {
  /** The outermost aggregator. */
  readonly rootFile: string;
  /** The module's folder as seen from that aggregator's. */
  readonly selector: string;
  /** The profiles without which it is not part of the build. */
  readonly profiles: readonly string[];
}

/** Whether a plain call on a current JDK has it: by default, unless a property is set, or from some JDK on. */
export function isDefaultProfile(profile: XmlElement): boolean {
  const conditions = profile.all("activation")[0]?.children.filter(({ name }) => name !== "activeByDefault") ?? [];
  const holds = (condition: XmlElement): boolean =>
    condition.name === "jdk"
      ? /^[[(][\d.]+, ?[)\]]$/.test(condition.text)
      : condition.name === "property" && (condition.textAt("value") ?? condition.textAt("name"))?.[0] === "!";
  return profile.textAt("activation", "activeByDefault") === "true" ||
    (conditions.length > 0 && conditions.every(holds));
}

/** The POM that a `<module>` or `<relativePath>` means, which is a folder or a file. */
export function pomAt(folder: string, written: string): string {
  const path = join(folder, written.replaceAll("\\", "/"));
  return path.endsWith(".xml") ? path : child(path, "pom.xml");
}

/** Rewrites a path that goes up and then back down into the scanned folder. */
export function withoutDetour(repo: Repo, path: string): string {
  const above = isOutside(path) && repo.above.find((folder) => path.startsWith(`${folder.path}/${folder.down}/`));
  return above ? path.slice(above.path.length + above.down.length + 2) : path;
}

function modulesOf(project: XmlElement): { written: string; profiles: string[] }[] {
  return [project, ...project.all("profiles", "profile")].flatMap((section) => {
    const id = section === project || isDefaultProfile(section) ? null : section.textAt("id");
    return [...section.all("modules", "module"), ...section.all("subprojects", "subproject")]
      .map(({ text }) => ({ written: text, profiles: id ? [id] : [] }));
  });
}

/** Every POM's membership, by file. A POM that no other lists is the root of its own build. */
export function findMemberships(repo: Repo, files: readonly string[]): Map<string, Membership> {
  const own = new Set(files);
  const above = repo.above.map(({ path }) => child(path, "pom.xml")).filter((file) => repo.has(file)).reverse();
  const known = new Set([...above, ...files]);
  const listed = (file: string) =>
    modulesOf(readXml(repo, file)).map((module) => ({
      ...module,
      file: withoutDetour(repo, pomAt(dirname(file), module.written)),
    })).filter((module) => known.has(module.file));
  const modules = new Map([...known].map((file) => [file, listed(file)]));
  const included = new Set([...modules.values()].flat().map(({ file }) => file));
  const memberships = new Map<string, Membership>();
  // Aggregators that list each other have no outermost one, so every POM is tried after the true roots.
  for (const rootFile of [...[...known].filter((file) => !included.has(file)), ...known]) {
    const queue: [string, Membership][] = [[rootFile, { rootFile, selector: ".", profiles: [] }]];
    for (const [file, membership] of queue) {
      if (memberships.has(file)) continue;
      memberships.set(file, membership);
      for (const module of modules.get(file) ?? []) {
        const selector = own.has(rootFile)
          ? relative(dirname(rootFile), dirname(module.file))
          : dirname(pomAt(membership.selector, module.written));
        queue.push([module.file, { rootFile, selector, profiles: [...membership.profiles, ...module.profiles] }]);
      }
    }
  }
  return memberships;
}
