import { type Fact, fact } from "../../core/facts.ts";
import { LIMITS } from "../../core/limits.ts";
import type { Dependency } from "../../core/manifest.ts";
import { child } from "../../core/paths.ts";
import type { Repo } from "../../core/repo.ts";
import { lowestVersion, versionNumbers } from "../../core/versions.ts";
import { type Doc, stringsOf, valueAt } from "../../formats/document.ts";
import { citeOffset } from "../../formats/source-code.ts";
import { type Crate, rootFolderOf } from "./crate.ts";

export interface CargoDependency extends Dependency {
  /** Those that its own entry, the workspace's entry or one of the package's features turns on. */
  readonly features: readonly Fact<string>[];
}

const SECTIONS: readonly (readonly [string, Dependency["scope"]])[] = [
  ["dependencies", "runtime"],
  ["dev-dependencies", "dev"],
  ["dev_dependencies", "dev"],
  ["build-dependencies", "dev"],
  ["build_dependencies", "dev"],
];

/** The features and optional dependencies that some features turn on. */
export function enabledBy(doc: Doc, features: readonly string[]): Set<string> {
  const enabled = new Set(features);
  for (const feature of enabled) {
    for (const item of doc.strings("features", feature)) enabled.add(item.replace(/^dep:/, "").split("/")[0]);
  }
  return enabled;
}

/** What `[features]` passes on to each dependency, as in `pg = ["sqlx/postgres"]`. */
function forwardedFeatures(doc: Doc): Map<string, Fact<string>[]> {
  const forwarded = new Map<string, Fact<string>[]>();
  for (const [name, items] of doc.entries("features")) {
    for (const item of stringsOf(items)) {
      const [key, feature] = item.split(/\??\//);
      if (!feature) continue;
      if (!forwarded.has(key)) forwarded.set(key, []);
      forwarded.get(key)?.push(fact(feature, doc.citeText(["features", name], item)));
    }
  }
  return forwarded;
}

function featuresAt(doc: Doc, path: readonly string[]): Fact<string>[] {
  return doc.strings(...path, "features").map((feature) => fact(feature, doc.citeText(path, feature)));
}

export function dependenciesOf({ doc, root }: Crate): CargoDependency[] {
  const [enabled, forwarded] = [enabledBy(doc, ["default"]), forwardedFeatures(doc)];
  const tables = [[], ...doc.entries("target").map(([platform]) => ["target", platform])];
  return tables.flatMap((table) =>
    SECTIONS.flatMap(([section, scope]) =>
      doc.entries(...table, section).map(([key, own]): CargoDependency => {
        const [ownPath, sharedPath] = [[...table, section, key], ["workspace", "dependencies", key]];
        const inherits = valueAt(own, "workspace") === true;
        const entry = inherits ? root.get(...sharedPath) : own;
        const isOff = valueAt(own, "optional") === true && !enabled.has(key);
        return {
          name: stringsOf(valueAt(entry, "package"))[0] ?? key,
          range: stringsOf(valueAt(entry, "version") ?? entry)[0] ?? null,
          scope: isOff && scope === "runtime" ? "optional" : scope,
          internal: valueAt(entry, "path") !== undefined,
          evidence: doc.cite(...ownPath),
          features: [
            ...featuresAt(doc, ownPath),
            ...inherits ? featuresAt(root, sharedPath) : [],
            ...forwarded.get(key) ?? [],
          ],
        };
      })
    )
  );
}

/** Cargo treats versions as compatible up to their first number that is not zero. */
function isCompatible(version: string, floor: string): boolean {
  const [have, want] = [versionNumbers(version), versionNumbers(floor)];
  const significant = want.findIndex((number) => number > 0);
  return want.every((number, index) => (significant >= 0 && index > significant) || have[index] === number);
}

/** Cargo.lock may hold several versions of a crate, in rising order: the declared range picks among them. */
export function lockedVersion(repo: Repo, crate: Crate, name: string, range: string | null): Fact<string> | null {
  const file = child(rootFolderOf(crate), "Cargo.lock");
  const text = repo.text(file, LIMITS.lockfileBytes) ?? "";
  const marker = `\nname = "${name}"\nversion = "`;
  const found: Fact<string>[] = [];
  for (let at = text.indexOf(marker); at >= 0; at = text.indexOf(marker, at + 1)) {
    const start = at + marker.length;
    const version = /^[\w.+-]+(?=")/.exec(text.slice(start, start + 128))?.[0];
    if (version) found.push(fact(version, citeOffset(file, text, start)));
  }
  const floor = range && lowestVersion(range);
  return found.findLast(({ value }) => floor && isCompatible(value, floor)) ?? found.at(-1) ?? null;
}
