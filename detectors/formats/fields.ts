// `Name: value` files whose values continue on further-indented lines: R's DESCRIPTION, and Cabal's files.
import type { Evidence } from "../core/facts.ts";
import type { Repo } from "../core/repo.ts";
import { readManifestText } from "./document.ts";

export interface Piece {
  readonly text: string;
  readonly evidence: Evidence;
}

export interface Field {
  /** In lower case. */
  readonly name: string;
  /** The unindented heading above it, such as `test-suite spec`, with its first word in lower case; "" for none. */
  readonly section: string;
  readonly lines: Piece[];
}

const FIELD = /^([\w@/.-]{1,80})[ \t]{0,80}:(.*)/;
const COMMENT = /^(?:--|#)/;

export function readFields(repo: Repo, file: string): Field[] {
  const fields: Field[] = [];
  let section = "";
  let fieldIndent = Infinity;
  readManifestText(repo, file).split("\n").forEach((line, index) => {
    const text = line.trim().replaceAll("\t", " ");
    if (text === "" || COMMENT.test(text)) return;
    const indent = line.length - line.trimStart().length;
    const evidence = { file, line: index + 1 };
    if (indent > fieldIndent) {
      fields[fields.length - 1].lines.push({ text, evidence });
      return;
    }
    const [, name, value] = FIELD.exec(text) ?? [];
    if (indent === 0) section = name ? "" : text.replace(/^\S+\s*/, (word) => `${word.trim().toLowerCase()} `).trim();
    fieldIndent = name ? indent : Infinity;
    if (name) fields.push({ name: name.toLowerCase(), section, lines: [{ text: value.trim(), evidence }] });
  });
  return fields;
}

/** The value of a field that is in no section, on one line. */
export function topValue(fields: readonly Field[], name: string): Piece | null {
  const lines = fields.find((field) => field.name === name && field.section === "")?.lines;
  return lines ? { text: lines.map(({ text }) => text).join(" ").trim(), evidence: lines[0].evidence } : null;
}

/** The comma-separated items of a field, each cited where it begins. Braces keep their commas. */
export function itemsOf({ lines }: Field): Piece[] {
  const items: Piece[] = [];
  let open: Piece | null = null;
  let depth = 0;
  for (const { text, evidence } of lines) {
    for (const token of ` ${text}`.split(/([,{}])/)) {
      depth += Number(token === "{") - Number(token === "}");
      if (token === "," && depth <= 0) open = null;
      else if (open) items[items.length - 1] = open = { text: open.text + token, evidence: open.evidence };
      else if (token.trim() !== "") items.push(open = { text: token, evidence });
    }
  }
  return items.map(({ text, evidence }) => ({ text: text.trim(), evidence }));
}
