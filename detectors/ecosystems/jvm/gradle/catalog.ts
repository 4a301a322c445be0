// Version catalogs, such as gradle/libs.versions.toml.
import { firstOf } from "../../../core/lists.ts";
import { type Doc, stringsOf, valueAt } from "../../../formats/document.ts";

export interface Coordinates {
  readonly name: string;
  readonly version: string | null;
}

/** Entries by accessor: `libs.junit.api`, `libs.bundles.test`, `libs.plugins.kotlin`, `libs.versions.junit`. */
export type Catalog = ReadonlyMap<string, readonly Coordinates[]>;

/** Dashes, underscores and dots in an alias all become dots in its accessor. */
function accessorOf(alias: string): string {
  return alias.replace(/[-_]/g, ".");
}

function textAt(value: unknown, key: string): string | null {
  const text = valueAt(value, key);
  return typeof text === "string" ? text : null;
}

function versionIn(value: unknown): string | null {
  if (typeof value === "string") return value;
  return firstOf(["strictly", "require", "prefer"], (key) => textAt(value, key));
}

/** The entries of one file, for a catalog called `prefix`. */
export function catalogEntries(doc: Doc, prefix: string): [string, Coordinates[]][] {
  const versions = new Map(doc.entries("versions").map(([alias, value]) => [accessorOf(alias), versionIn(value)]));
  const versionOf = (entry: unknown): string | null => {
    const version = valueAt(entry, "version");
    const reference = textAt(version, "ref");
    return reference ? versions.get(accessorOf(reference)) ?? null : versionIn(version);
  };
  const section = (table: string, nameParts: number): [string, Coordinates[]][] =>
    doc.entries(table).map(([alias, entry]) => {
      const written = typeof entry === "string" ? entry : textAt(entry, "module") ?? textAt(entry, "id");
      const parts = written?.split(":") ?? [textAt(entry, "group"), textAt(entry, "name")].filter((part) => part);
      const found = { name: parts.slice(0, nameParts).join(":"), version: parts[nameParts] ?? versionOf(entry) };
      return [accessorOf(alias), parts.length < nameParts ? [] : [found]];
    });
  const libraries = new Map(section("libraries", 2));
  const bundles = doc.entries("bundles").map(([alias, members]): [string, Coordinates[]] => [
    accessorOf(alias),
    stringsOf(members).flatMap((member) => libraries.get(accessorOf(member)) ?? []),
  ]);
  const under = (path: string, entries: Iterable<[string, Coordinates[]]>): [string, Coordinates[]][] =>
    [...entries].map(([alias, found]) => [`${path}.${alias}`, found]);
  return [
    ...under(prefix, libraries),
    ...under(`${prefix}.bundles`, bundles),
    ...under(`${prefix}.plugins`, section("plugins", 1)),
    ...under(`${prefix}.versions`, [...versions].map(([name, version]) => [name, [{ name, version }]])),
  ];
}

const FINDERS: Readonly<Record<string, string>> = { Library: "", Bundle: "bundles.", Plugin: "plugins." };

/** What an expression such as `libs.junit.get()` or `libs.findLibrary("junit")` stands for. */
export function lookUp(catalog: Catalog, expression: string): readonly Coordinates[] {
  const [, kind, alias] = /\.find(Library|Bundle|Plugin|Version)\(["']([\w.-]+)/.exec(expression) ?? [];
  if (alias) return catalog.get(`libs.${FINDERS[kind] ?? "versions."}${accessorOf(alias)}`) ?? [];
  const accessor = /^(?:rootProject\.|project\.)?([\w.]*)/.exec(expression)?.[1] ?? "";
  return catalog.get(accessor.replace(/\.(?:get|asProvider)$/, "")) ?? [];
}
