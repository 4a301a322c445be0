// Reads the entries out of a register's blocks.
import type { Category } from "../catalog/categories.ts";
import { type Block, ownerOf, type Section, type Span } from "./outline.ts";
import { type Named, readNames } from "./sentences.ts";
import { tokenize } from "./tokens.ts";

/** One place where the register names a technology. */
export interface Entry extends Readonly<Named> {
  readonly line: number;
  /** Set when another skill keeps it. */
  readonly owned: Category | null;
}

export type Column = "name" | "version" | "category" | "status" | "remark" | "other";

const COLUMN_TITLES: readonly [Column, RegExp][] = [
  ["version", /version/i],
  ["remark", /rationale|reason|why|purpose|notes?\b|description|comment|alternative|usage|\buse|evidence|replace/i],
  ["status", /status/i],
  ["category", /category|area|layer|concern|\btype|role|scope/i],
  ["name", /technolog|name|package|tool|librar|choice|component|dependenc|framework/i],
];

const REFUSED_STATUS = /rejected|banned|forbidden|removed|not (?:adopted|approved)/i;

export function columnOf(title: string): Column {
  return COLUMN_TITLES.find(([, pattern]) => pattern.test(title))?.[0] ?? "other";
}

function trimmed(text: string, { start, end }: Span): Span {
  const content = text.slice(start, end);
  const from = content.trim() === "" ? Math.min(start + 1, end) : end - content.trimStart().length;
  return { start: from, end: from + content.trim().length };
}

/** Gives versions that stand apart to the names they are for: one each in order, or all to the first. */
function handOut(names: readonly Named[], loose: Named["versions"]): void {
  const certain = names.filter(({ isWeak }) => !isWeak);
  const subjects = certain.length > 0 ? certain : names;
  if (subjects.length === 0 || subjects[0].versions.length > 0) return;
  loose.forEach((version, index) => subjects[subjects.length === loose.length ? index : 0].versions.push(version));
}

function readRow(text: string, { cells = [], columns = [] }: Block): { names: Named[]; owned: Category | null } {
  const kinds = columns.map(columnOf);
  const cellsIn = (...wanted: Column[]): Span[] => cells.filter((_, index) => wanted.includes(kinds[index]));
  const textIn = (kind: Column): string => cellsIn(kind).map(({ start, end }) => text.slice(start, end)).join(" ");
  if (REFUSED_STATUS.test(textIn("status"))) return { names: [], owned: null };
  const nameCells = kinds.includes("name") ? cellsIn("name") : cellsIn("other");
  const readings = (nameCells.length > 0 ? nameCells : cells).map((cell) => readNames(tokenize(text, cell), true));
  // Of "| Component | Technology |", the later column holds the name that the version is for.
  const names = readings.reverse().flatMap(({ names }) => names);
  handOut(names, readings.flatMap(({ loose }) => loose));
  const [versionCell] = cellsIn("version");
  if (versionCell && names.length > 0) {
    const tokens = tokenize(text, versionCell);
    const beside = readNames(tokens, true).names.filter(({ versions }) => versions.length > 0);
    const taken = new Set(beside.flatMap(({ versions }) => versions));
    handOut(names, tokens.flatMap(({ version }) => version && !taken.has(version) ? [version] : []));
    if (tokens.every(({ kind }) => kind === "small" || kind === "mark")) names[0].slot = trimmed(text, versionCell);
    return { names: names.concat(beside), owned: ownerOf(textIn("category")) };
  }
  return { names, owned: ownerOf(textIn("category")) };
}

export function entriesOf(text: string, section: Section): Entry[] {
  const entries: Entry[] = [];
  let subject: Named[] = [];
  for (const block of section.isExcluded ? [] : section.blocks) {
    const add = (names: readonly Named[], owned: Category | null = null): void => {
      for (const named of names) entries.push({ ...named, line: block.line, owned: section.owned ?? owned });
    };
    if (block.kind === "row") {
      const { names, owned } = readRow(text, block);
      add(names, owned);
      continue;
    }
    const tokens = tokenize(text, block);
    const { names, loose } = readNames(tokens, block.kind === "item");
    // "Version: 3.2" under a heading or an item is that one's version.
    if (tokens[0]?.text === "version" && names.length === 0) handOut(subject, loose);
    else {
      handOut(names, loose);
      if (section.level > 0 || block.kind !== "heading") add(names);
      if (block.kind === "heading" || tokens[1]?.text !== ":") subject = names;
    }
  }
  return entries.map((entry) => entry.versions.length > 0 ? { ...entry, isWeak: false } : entry);
}
