// Says what a name stands for: what else it is called, where it belongs, and what it competes with.
import { CATEGORIES, type Category, categoryOf } from "../catalog/categories.ts";
import { DATABASES, isDatabaseEngine } from "../catalog/databases.ts";
import { LANGUAGES } from "../catalog/languages.ts";
import { rowsForPackage } from "../catalog/match.ts";
import { PLATFORMS, type Product, PRODUCTS } from "../catalog/products.ts";
import type { PackageNames, Technology } from "../catalog/technology.ts";
import { TOPIC_ROWS } from "../catalog/topics/all.ts";
import { firstOf, unique } from "../core/lists.ts";
import type { EcosystemId } from "../core/manifest.ts";
import { FRAMEWORKS, LINTERS, MANAGERS, RUNNERS, TOOLS } from "../ecosystems/all.ts";

/** A row of any of the catalog's tables. */
export interface Known extends Technology {
  readonly category?: string;
  /** Its names, squashed. */
  readonly keys: readonly string[];
  readonly ecosystems: readonly EcosystemId[];
  /** The packages that its name approves, as opposed to those that merely show it. */
  readonly own: PackageNames;
  /** A database server: its packages are clients with versions of their own. */
  readonly isServer: boolean;
}

export interface Identity {
  readonly name: string;
  readonly ecosystem: EcosystemId | null;
  readonly category: Category;
  /** The product that it is, or is a part of. */
  readonly product: Known | null;
  /** Whether a version given for the product is its version too. */
  readonly sharesVersion: boolean;
  /** The rows that it shows, whose `group`s say what it competes with. */
  readonly shows: readonly Known[];
}

const CHOSEN_MANAGERS = ["node", "python", "jvm"];

/** A name without case, spaces or punctuation, so that "Tailwind CSS" meets `tailwindcss`. */
export function squash(name: string): string {
  return name.toLowerCase().replace(/^\./, "dot").replace(/[\s@/._-]+/g, "");
}

function toKnown(base: Product & { ecosystem?: EcosystemId }, isServer = false): Known {
  const added = PRODUCTS.find(({ id }) => id === base.id);
  const { id, name = id, packages, shipped, aliases } = { ...added, ...base };
  const ecosystems = base.ecosystem ? [base.ecosystem] : Object.keys({ ...packages, ...shipped }) as EcosystemId[];
  const mainPackage = (ecosystem: EcosystemId): string[] => {
    const listed = [...shipped?.[ecosystem] ?? [], ...packages?.[ecosystem] ?? []];
    return listed.filter((other) => other === listed[0] || other === `${listed[0]}/*`);
  };
  const own = isServer ? {} : added?.packages ?? Object.fromEntries(ecosystems.map((key) => [key, mainPackage(key)]));
  return { ...base, name, ecosystems, own, isServer, keys: [name, ...aliases?.split(",") ?? []].map(squash) };
}

function otherProduct(product: Product): Known[] {
  const row = [...TOPIC_ROWS, ...TOOLS].find(({ id }) => id === product.id);
  if (!row) return [];
  const whole = { name: row.name, packages: row.packages, group: row.group, implies: row.implies, ...product };
  return [{ ...toKnown(whole), own: whole.packages ?? {} }];
}

/** Every language that is no platform of ours. Its aliases are left out: they include its frameworks. */
const OTHER_LANGUAGES: readonly Product[] = LANGUAGES.filter(({ id }) => !PLATFORMS.some((row) => row.id === id))
  .map(({ id, name }) => ({ id, name, aliases: id, category: "language" }));

const ROWS: readonly Known[] = [
  ...PLATFORMS.map((row) => toKnown(row)),
  ...FRAMEWORKS.map((row) => toKnown({ ...row, category: row.group === "bundler" ? "bundling" : "framework" })),
  ...DATABASES.map((row) => toKnown({ ...row, category: "database" }, isDatabaseEngine(row.id))),
  ...LINTERS.map((row) => toKnown({ ...row, category: "linting" })),
  ...RUNNERS.map((row) => toKnown({ ...row, category: "testing" })),
  // A language that is its own build tool counts as the language.
  ...MANAGERS.filter(({ id }) => !LANGUAGES.some((language) => language.id === id)).map((row) => {
    const group = CHOSEN_MANAGERS.includes(row.ecosystem) && row.id !== "pip" ? "package manager" : undefined;
    return toKnown({ ...row, category: "package-manager", group });
  }),
  ...PRODUCTS.flatMap(otherProduct),
  ...OTHER_LANGUAGES.map((row) => toKnown(row)),
];

/** Bun, Deno and Flutter are in two tables each; they count as platforms. */
export const KNOWN: readonly Known[] = ROWS.filter((row) => ROWS.find(({ id }) => id === row.id) === row);

const BY_KEY = new Map(KNOWN.toReversed().flatMap((known) => known.keys.map((key) => [key, known] as const)));
const OWN_PACKAGES = KNOWN.map((known) => ({ id: known.id, name: known.name, packages: known.own, known }));

function categoryFor(name: string, ecosystem: EcosystemId | null, rows: readonly Known[], isOwn: boolean): Category {
  const ofRow = firstOf(rows, ({ category }) => category);
  const listed = ecosystem ? rowsForPackage(CATEGORIES, ecosystem, name) : [];
  const fitting = CATEGORIES.filter((category) => listed.includes(category) || category.pattern?.test(name));
  // A lint plugin for a test runner is a linter.
  const ofName = fitting.find(({ id }) => id === "linting") ?? fitting[0];
  if (ofName?.owner) return ofName;
  return ofRow && (isOwn || !ofName) ? categoryOf(ofRow) : ofName ?? categoryOf("core-libraries");
}

export function identifyPackage(name: string, ecosystem: EcosystemId): Identity {
  const product = (rowsForPackage(OWN_PACKAGES, ecosystem, name) as typeof OWN_PACKAGES)[0]?.known ?? null;
  const shows = unique([...(product ? [product] : []), ...rowsForPackage(KNOWN, ecosystem, name) as Known[]]);
  const sharesVersion = (product?.own[ecosystem] ?? []).some((own) => own.toLowerCase() === name.toLowerCase());
  return { name, ecosystem, product, sharesVersion, shows, category: categoryFor(name, ecosystem, shows, !!product) };
}

export function identifyKnown(product: Known, name = product.name): Identity {
  const ecosystem = product.ecosystems.length === 1 ? product.ecosystems[0] : null;
  const main = Object.values(product.own)[0]?.[0] ?? name;
  const category = categoryFor(main, ecosystem, [product], true);
  return { name, ecosystem, product, sharesVersion: true, shows: [product], category };
}

export function knownAs(name: string): Known | null {
  return BY_KEY.get(squash(name)) ?? null;
}

/** Whether it is called by its product's name, as `react` and "Next.js" are and `next` is not. */
export function isProductName({ name, product }: Identity): boolean {
  return product?.keys.includes(squash(name)) ?? false;
}

/** A name that no manifest declares: a product's, else a package's in the likeliest of these ecosystems. */
export function identifyName(name: string, likely: readonly EcosystemId[]): Identity {
  const known = name.startsWith("@") ? null : knownAs(name);
  if (known) {
    const identity = identifyKnown(known, name);
    return { ...identity, ecosystem: identity.ecosystem ?? likely.find((id) => known.ecosystems.includes(id)) ?? null };
  }
  const candidates = unique([...likely, ...PLATFORMS.map(({ ecosystem }) => ecosystem)])
    .map((ecosystem) => identifyPackage(name, ecosystem));
  const isPlaced = ({ shows, category }: Identity): boolean => shows.length > 0 || category.id !== "core-libraries";
  return candidates.slice(0, likely.length || undefined).find(isPlaced) ??
    { ...candidates[0], ecosystem: likely.length === 1 ? likely[0] : null };
}
