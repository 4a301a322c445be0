// tech-stack.md, read so that a technology can be looked up in it.
import { InputError } from "../core/diagnostics.ts";
import { groupBy, unique, words } from "../core/lists.ts";
import type { Repo } from "../core/repo.ts";
import { printable } from "../core/text.ts";
import { damageIn } from "../formats/document.ts";
import type { AdoptedVersion } from "./adopted-version.ts";
import { entriesOf, type Entry } from "./entries.ts";
import { type Identity, squash } from "./identity.ts";
import { readablePart, type Section, sectionsOf } from "./outline.ts";

export const REGISTER_FILE = ".pair/adoption/tech/tech-stack.md";
export const NO_REGISTER = "No tech stack defined — run /pair-capability-assess-stack in bootstrap mode first.";

/** What the register says of one technology. */
export interface Listing {
  /** The entries that approve it. */
  readonly entries: readonly Entry[];
  /** Those of them whose version is its own, and not that of a family or a server. */
  readonly own: readonly Entry[];
  readonly versions: readonly AdoptedVersion[];
}

const KIND_OF_THING = new Set(words("framework library orm runtime language sdk compiler database bundler linter"));
const MOST_WILDCARDS = 1_000;

/** Python's registry makes no difference between `_`, `.` and `-`. */
function pythonForm(name: string): string {
  return name.replace(/[_.]/g, "-");
}

/** The names that a run of words may stand for. "React Router" never stands for React. */
function spellingsOf({ words: parts, versions }: Entry): string[] {
  const [first, last] = [parts[0], parts[parts.length - 1]];
  const isCapital = (word: string): boolean => /^[A-Z.]/.test(word);
  const spellings = [parts.join(" ")];
  if (parts.length === 1) return spellings;
  if (KIND_OF_THING.has(last.toLowerCase())) spellings.push(parts.slice(0, -1).join(" "));
  if (KIND_OF_THING.has(first.toLowerCase())) spellings.push(parts.slice(1).join(" "));
  if (versions.length > 0 && !(isCapital(last) && isCapital(parts[parts.length - 2]))) spellings.push(last);
  return spellings;
}

/** The short name that people use for a Maven artifact, a Go module or a Composer package. */
function shortName({ name, ecosystem }: Identity): string | null {
  const parts = name.toLowerCase().replace(/\/v\d+$/, "").split(ecosystem === "jvm" ? ":" : "/");
  const isShortened = ecosystem === "jvm" || ecosystem === "go" || (ecosystem === "php" && parts[0] === parts[1]);
  return isShortened && parts.length > 1 ? parts[parts.length - 1] : null;
}

interface Spelling {
  readonly text: string;
  readonly entry: Entry;
}

export class Register {
  readonly sections: readonly Section[];
  readonly entries: readonly Entry[];
  readonly #bySquashed: ReadonlyMap<string, Spelling[]>;
  readonly #wildcards: readonly Spelling[];

  /** `text` is null when there is no file. Throws an InputError for one that cannot be edited or trusted. */
  constructor(readonly text: string | null) {
    const damage = damageIn(text ?? "");
    if (damage) throw new InputError(`${REGISTER_FILE}:${damage.line}: ${damage.message}`);
    const readable = readablePart(text ?? "");
    this.sections = sectionsOf(readable);
    this.entries = this.sections.flatMap((section) => entriesOf(readable, section));
    const spellings = this.entries.flatMap((entry) =>
      spellingsOf(entry).flatMap((text) => /^[A-Z].*\.js$/.test(text) ? [text, text.slice(0, -3)] : [text])
        .map((text) => ({ text, entry }))
    );
    this.#bySquashed = groupBy(spellings, ({ text }) => squash(text));
    this.#wildcards = spellings.filter(({ text }) => /^[@\w].*[/:.-]\*$/.test(text)).slice(0, MOST_WILDCARDS);
  }

  /** The entries of the sections that assess-stack keeps. */
  get core(): Entry[] {
    return this.entries.filter(({ owned, isWeak }) => !owned && !isWeak);
  }

  get isPopulated(): boolean {
    return this.core.length > 0;
  }

  find(identity: Identity): Listing {
    const { product, sharesVersion, shows } = identity;
    const name = printable(identity.name).toLowerCase();
    const spelledAs = (key: string | null): Spelling[] => this.#bySquashed.get(key ?? "") ?? [];
    const form = identity.ecosystem === "python" ? pythonForm : (text: string): string => text;
    const isSameName = ({ text }: Spelling): boolean => form(text.toLowerCase()) === form(name);
    const isDisplayName = ({ text }: Spelling): boolean => /[A-Z ]/.test(text);
    const isServerName = ({ text }: Spelling): boolean =>
      shows.some((row) => row !== product && row.isServer && row.name === text);
    const isSibling = ({ text }: Spelling): boolean =>
      identity.name !== product?.name && words(product?.own[identity.ecosystem ?? "node"] ?? "").includes(text);

    const named = spelledAs(squash(name)).filter((found) =>
      !found.entry.isWeak && (isSameName(found) || isDisplayName(found))
    );
    const short = spelledAs(squash(shortName(identity) ?? "")).filter(({ entry }) => !entry.isWeak);
    const asProduct = (product?.keys ?? []).flatMap(spelledAs)
      .filter((found) => (!found.entry.isWeak || isDisplayName(found)) && (isSameName(found) || !isSibling(found)));
    const asPackage = identity.name === product?.name || product?.keys.includes(squash(name))
      ? Object.values(product?.own ?? {}).flatMap((names) => spelledAs(squash(words(names)[0] ?? "")))
        .filter(({ entry }) => !entry.isWeak)
      : [];
    const asFamily = this.#wildcards.filter(({ text }) => name.startsWith(text.slice(0, -1).toLowerCase()));

    const exact = named.filter((found) => !isServerName(found));
    const related = [...short, ...asPackage, ...(sharesVersion ? asProduct : [])].filter((found) =>
      !isServerName(found)
    );
    const hasOwnVersion = exact.some(({ entry }) => entry.versions.length > 0);
    const own = unique([...exact, ...(hasOwnVersion ? [] : related)].map(({ entry }) => entry));
    const entries = unique([...named, ...short, ...asProduct, ...asPackage, ...asFamily].map(({ entry }) => entry));
    return { entries, own, versions: own.flatMap(({ versions }) => versions) };
  }
}

/** Throws an InputError if the file is there but cannot be read. */
export function readRegister(repo: Repo): Register {
  const text = repo.text(REGISTER_FILE);
  const fault = repo.faultIn(REGISTER_FILE);
  if (fault) throw new InputError(fault);
  return new Register(text);
}
