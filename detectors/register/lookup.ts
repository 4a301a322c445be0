// Finds a technology among a register's entries, under any of its names and never inside a longer one.
import { groupBy, unique } from "../core/lists.ts";
import { printable } from "../core/text.ts";
import type { AdoptedVersion } from "./adopted-version.ts";
import type { Entry } from "./entries.ts";
import { type Identity, isProductName, squash } from "./identity.ts";
import { isOrdinary, weigh } from "./standing.ts";
import { tokensOf } from "./tokens.ts";

/** What the register says of one technology. */
export interface Listing {
  /** The entries that approve it. */
  readonly entries: readonly Entry[];
  /** Those of them whose version is its own, and not that of a family or a server. */
  readonly own: readonly Entry[];
  readonly versions: readonly AdoptedVersion[];
}

interface Spelling {
  readonly text: string;
  readonly entry: Entry;
}

const KIND_OF_THING = new Set(
  [
    "framework",
    "library",
    "orm",
    "runtime",
    "language",
    "sdk",
    "compiler",
    "database",
    "bundler",
    "linter",
    "frontend",
    "backend",
  ],
);
const WILDCARD = /^[@\w].*[/:.-]\*$/;

/** The names that a run of words may stand for. "React Router" never stands for React. */
function spellingsOf(entry: Entry): Spelling[] {
  const { words: parts, versions } = entry;
  const [first, last] = [parts[0], parts[parts.length - 1]];
  const texts = [parts.join(" ")];
  if (parts.length > 1) {
    const endsLongerName = /^[A-Z]/.test(parts[parts.length - 2]) && /^[A-Z]/.test(last);
    if (KIND_OF_THING.has(last.toLowerCase())) texts.push(parts.slice(0, -1).join(" "));
    if (KIND_OF_THING.has(first.toLowerCase())) texts.push(parts.slice(1).join(" "));
    // "HTTP client axios v1.7" names axios. "Ditch axios v1.7" is not known to.
    if (versions.length > 0 && !endsLongerName && weigh(tokensOf(parts.slice(0, -1).join(" "))) === "plain") {
      texts.push(last);
    }
  }
  return texts.flatMap((text) => /^[A-Z].*\.js$/.test(text) ? [text, text.slice(0, -3)] : [text])
    .map((text) => ({ text, entry }));
}

/** "zod/lodash" is two names, unless it is written as a Composer package, a Go module or a folder would be. */
function pairedNames(entry: Entry): Spelling[] {
  const [first, ...rest] = entry.words.length === 1 && !entry.isQuoted ? entry.words[0].split("/") : [];
  const isPair = rest.length > 0 && /^[\w-]+$/.test(first) && !isOrdinary(first) &&
    (entry.versions.length === 0 || rest.every((name) => name.startsWith(`${first}-`)));
  return isPair && !entry.isWeak ? [first, ...rest].map((text) => ({ text, entry })) : [];
}

/** In a display name punctuation is a matter of taste; in a package's name it makes another package. */
function isDisplayName({ text }: Spelling): boolean {
  return /[A-Z ]/.test(text);
}

function isExactName({ text }: Spelling, { name, ecosystem }: Identity): boolean {
  const form = (written: string): string => ecosystem === "python" ? squash(written) : written.toLowerCase();
  return form(text) === form(printable(name));
}

/** The short names that people use for a Maven artifact, a Go module or a Composer package. */
function shortNames({ name, ecosystem }: Identity): string[] {
  const parts = name.replace(/\/v\d+$/, "").split(ecosystem === "jvm" ? ":" : "/");
  const isShortened = ecosystem === "jvm" || ecosystem === "go" || (ecosystem === "php" && parts[0] === parts[1]);
  const withoutHost = ecosystem === "go" && parts.length > 2 ? [parts.slice(1).join("/")] : [];
  return isShortened && parts.length > 1 ? [...parts.slice(-1), ...withoutHost] : [];
}

/** Whoever asks for Turborepo finds `turbo`. */
function mainPackages(identity: Identity): string[] {
  return isProductName(identity)
    ? Object.values(identity.product?.own ?? {}).flatMap((names = []) => names.slice(0, 1))
    : [];
}

export class EntryIndex {
  readonly #bySquashed: ReadonlyMap<string, Spelling[]>;
  /** Entries such as `@radix-ui/*`, by what precedes the star. */
  readonly #byPrefix: ReadonlyMap<string, Spelling[]>;
  readonly #paired: ReadonlyMap<string, Spelling[]>;

  constructor(entries: readonly Entry[]) {
    this.#paired = groupBy(entries.flatMap(pairedNames), ({ text }) => text.toLowerCase());
    const spellings = entries.flatMap(spellingsOf);
    const wildcards = spellings.filter(({ text }) => WILDCARD.test(text));
    this.#bySquashed = groupBy(spellings, ({ text }) => squash(text));
    this.#byPrefix = groupBy(wildcards, ({ text }) => text.slice(0, -1).toLowerCase());
  }

  find(identity: Identity): Listing {
    const { name, product, sharesVersion, shows } = identity;
    const byName = this.#certain([printable(name)]).filter((found) =>
      isExactName(found, identity) || isDisplayName(found)
    );
    const byOtherName = this.#certain([...shortNames(identity), ...mainPackages(identity)]);
    const byProduct = this.#byProduct(identity);
    // "Redis v7" approves the client of that name, but 7 is the server's version.
    const ownOf = (found: readonly Spelling[]): Entry[] =>
      found.filter(({ text }) => !shows.some((row) => row.isServer && row !== product && row.name === text))
        .map(({ entry }) => entry);
    const own = ownOf(byName).some(({ versions }) => versions.length > 0)
      ? unique(ownOf(byName))
      : unique(ownOf([...byName, ...byOtherName, ...(sharesVersion ? byProduct : [])]));
    const all = [
      ...byName,
      ...byOtherName,
      ...byProduct,
      ...this.#byFamily(name),
      ...this.#paired.get(name.toLowerCase()) ?? [],
    ];
    return { entries: unique(all.map(({ entry }) => entry)), own, versions: own.flatMap(({ versions }) => versions) };
  }

  #certain(names: readonly string[]): Spelling[] {
    return names.flatMap((name) => this.#bySquashed.get(squash(name)) ?? []).filter(({ entry }) => !entry.isWeak);
  }

  /** "Prisma" approves `@prisma/client`; `prisma`, a package in its own right, does not. */
  #byProduct(identity: Identity): Spelling[] {
    const { product, ecosystem } = identity;
    const siblings = isProductName(identity) || !ecosystem ? [] : product?.own[ecosystem] ?? [];
    return (product?.keys ?? []).flatMap((key) => this.#bySquashed.get(key) ?? [])
      .filter((found) => (!found.entry.isWeak || isDisplayName(found)) && !siblings.includes(found.text));
  }

  #byFamily(name: string): Spelling[] {
    const lower = name.slice(0, 256).toLowerCase();
    return [...lower.matchAll(/[/:.-]/g)].flatMap(({ index }) => this.#byPrefix.get(lower.slice(0, index + 1)) ?? []);
  }
}
