import { SyntaxFault } from "../core/diagnostics.ts";
import { type Evidence, lazyEvidence } from "../core/facts.ts";
import { LIMITS } from "../core/limits.ts";
import type { Repo } from "../core/repo.ts";

export type Key = string | number;
export type Table = Readonly<Record<string, unknown>>;

export function isTable(value: unknown): value is Table {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** The value at a key path. Only own keys count, so `constructor` is a key like any other. */
export function valueAt(value: unknown, ...path: Key[]): unknown {
  for (const key of path) {
    if (typeof value !== "object" || value === null || !Object.hasOwn(value, key)) return undefined;
    value = (value as Table)[key];
  }
  return value;
}

/** A list, or a lone value as a list of one. */
export function itemsOf(value: unknown): readonly unknown[] {
  if (Array.isArray(value)) return value;
  return value === undefined || value === null ? [] : [value];
}

/** A string, or the strings of a list, as a list. */
export function stringsOf(value: unknown): string[] {
  return (Array.isArray(value) ? value : [value]).filter((item) => typeof item === "string");
}

/** A string, number or boolean as text, and "" for anything else. `String` throws on a table with a key `toString`. */
export function scalarText(value: unknown): string {
  return value === undefined || typeof value === "object" ? "" : String(value);
}

/** A file format: how to parse it, and how to find the line of a key path, or of its deepest part that is written. */
export interface Syntax {
  readonly name: string;
  parse(text: string): unknown;
  locator(text: string): (path: readonly Key[]) => number | undefined;
}

/** A parsed file whose top level is a table. A missing or broken file reads as an empty one. */
export class Doc {
  #locate: ((path: readonly Key[]) => number | undefined) | null = null;
  #lines: string[] | null = null;

  constructor(
    private readonly repo: Repo,
    readonly file: string,
    readonly data: Table,
    private readonly source: string,
    private readonly syntax: Syntax,
  ) {}

  get(...path: Key[]): unknown {
    return valueAt(this.data, ...path);
  }

  has(...path: Key[]): boolean {
    return this.get(...path) !== undefined;
  }

  string(...path: Key[]): string | null {
    const value = this.get(...path);
    return typeof value === "string" ? value : null;
  }

  strings(...path: Key[]): string[] {
    return stringsOf(this.get(...path));
  }

  /** The entries of a table. Anything else that is there leaves a note, so that no fact vanishes silently. */
  entries(...path: Key[]): [string, unknown][] {
    const value = this.get(...path);
    return isTable(value) ? Object.entries(value) : this.#wrongType(path, "a table of names and values");
  }

  /** The items of a list. Anything else that is there leaves a note. */
  list(...path: Key[]): readonly unknown[] {
    const value = this.get(...path);
    return Array.isArray(value) ? value : this.#wrongType(path, "a list");
  }

  cite(...path: Key[]): Evidence {
    return lazyEvidence(this.file, () => this.#lineOf(path));
  }

  /** Cites the first line, at or after the key, that holds `text`: an item of a list, a line of a script. */
  citeText(path: readonly Key[], text: string): Evidence {
    return lazyEvidence(this.file, () => {
      const start = this.#lineOf(path);
      const lines = this.#lines ??= this.source.split("\n");
      for (let index = (start ?? Infinity) - 1; index < lines.length; index++) {
        if (lines[index].includes(text) && !lines[index].trimStart().startsWith("#")) return index + 1;
      }
      return start;
    });
  }

  #lineOf(path: readonly Key[]): number | undefined {
    return (this.#locate ??= this.syntax.locator(this.source))(path);
  }

  #wrongType(path: Key[], wanted: string): never[] {
    const value = this.get(...path);
    // PHP writes an empty table as [], and YAML writes an empty anything as null.
    const isEmpty = value === undefined || value === null || (Array.isArray(value) && value.length === 0);
    if (!isEmpty) this.repo.note(`${path.join(".")} should be ${wanted}, and was ignored`, this.cite(...path));
    return [];
  }
}

/** Why a text that should be source or data is neither, with the line; null if it looks sound. */
export function damageIn(text: string): SyntaxFault | null {
  if (text.includes("\0")) return new SyntaxFault("it holds binary data", 1);
  if (!text.includes("<<<<<<< ")) return null;
  const line = text.split("\n").findIndex((content) => content.startsWith("<<<<<<< ")) + 1;
  return line > 0 && /^>{7} /m.test(text) ? new SyntaxFault("it has merge-conflict markers", line) : null;
}

/** Runs a parser on a file's text. A failure is recorded against the file and gives undefined. */
export function parseOrRecord<T>(repo: Repo, file: string, format: string, parse: (text: string) => T): T | undefined {
  const text = repo.text(file);
  if (text === null) return undefined;
  try {
    const damage = damageIn(text);
    if (damage) throw damage;
    return parse(text);
  } catch (error) {
    const tooDeep = `it is nested past the limit of ${LIMITS.nesting} levels`;
    const cause = error instanceof RangeError ? tooDeep : (error as Error).message;
    repo.unusable({ file, line: (error instanceof SyntaxFault && error.line) || 1 }, `not valid ${format}: ${cause}`);
    return undefined;
  }
}

/** The text of a manifest that is scanned rather than parsed (go.mod, Gemfile); "" if it is missing or damaged. */
export function readManifestText(repo: Repo, file: string): string {
  return parseOrRecord(repo, file, "text", (text) => text) ?? "";
}

/** Makes the reader for a format. Each file is parsed once. */
export function documentReader(syntax: Syntax): (repo: Repo, file: string) => Doc {
  const parsed = new WeakMap<Repo, Map<string, Doc>>();
  return (repo, file) => {
    const docs = parsed.get(repo) ?? new Map<string, Doc>();
    parsed.set(repo, docs);
    let doc = docs.get(file);
    if (!doc) {
      const data = parseOrRecord(repo, file, syntax.name, (text) => {
        const value = syntax.parse(text);
        if (!isTable(value)) throw new SyntaxFault("the top level should be a table of names and values", 1);
        return value;
      });
      docs.set(file, doc = new Doc(repo, file, data ?? {}, repo.text(file) ?? "", syntax));
    }
    return doc;
  };
}

/** Looks a key path up in a map of written paths, falling back to its longest known beginning. */
export function deepestLine(lines: ReadonlyMap<string, number>, path: readonly Key[]): number | undefined {
  for (let length = path.length; length > 0; length--) {
    const line = lines.get(path.slice(0, length).join("\0"));
    if (line !== undefined) return line;
  }
  return undefined;
}
