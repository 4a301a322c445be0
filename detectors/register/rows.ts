// Reads a table's row: which cells hold names, and what the others say of them.
import type { Category } from "../catalog/categories.ts";
import { oncePer } from "../core/memo.ts";
import { type Block, ownerOf, type Span } from "./outline.ts";
import { doubtOf, handOut, type Named, readNames, withStanding } from "./sentences.ts";
import { doubtIn, type Standing, weighStatus, weighTitle, wordsOf, worst } from "./standing.ts";
import { type Token, tokenize, tokensOf } from "./tokens.ts";

/** `beaten` lists what lost to the row's name. `against` speaks against that name: "Banned", "Replaced by". */
export type Column = "name" | "version" | "category" | "status" | "reason" | "remark" | "beaten" | "against" | "other";

const COLUMN_TITLES: readonly [Column, RegExp][] = [
  ["beaten", /^from$|instead of|replaces|alternative|rather than|supersedes/i],
  ["against", /instead|replace|successor|migrate to/i],
  ["version", /version/i],
  ["status", /status|\b(?:state|ring|verdict|lifecycle|approval|policy|stage)\b/i],
  ["reason", /rationale|reason|why|evidence/i],
  ["remark", /purpose|notes?\b|description|comment|usage|\buse/i],
  ["category", /category|area|layer|concern|\btype|role|scope/i],
  ["name", /technolog|name|package|tool|librar|choice|component|dependenc|framework/i],
];

const EMPTY_CELL = /^(?:[-—–]*|no|false|none|n\/a)$/i;

function isApproving(title: string): boolean {
  const tokens = tokensOf(title.replace(/\binstead$/i, ""));
  return weighStatus(tokens) === "plain" && !/\b(?:for|by|in|on|at|since|case|date|version)\b ?\w*$/i.test(title);
}

function columnOf(title: string): Column {
  const kind = COLUMN_TITLES.find(([, pattern]) => pattern.test(title))?.[0] ?? "other";
  return kind !== "beaten" && doubtIn(tokensOf(title)) !== "plain" ? "against" : kind;
}

/** "Approved" holds a yes or no beside a column of names, and else the names themselves. */
export const columnsOf = oncePer((titles: readonly string[]): Column[] => {
  const kinds = titles.map(columnOf);
  const hasNames = kinds.includes("name");
  return kinds.map((kind, index): Column => {
    if (hasNames && !kinds.includes("status") && /^decision$/i.test(titles[index])) return "status";
    if (kind === "name" || kind === "version" || !isApproving(titles[index])) return kind;
    return !hasNames ? "name" : kind === "other" || /^in use\W*$/i.test(titles[index]) ? "status" : kind;
  });
});

function trimmed(text: string, { start, end }: Span): Span {
  const content = text.slice(start, end);
  const from = content.trim() === "" ? Math.min(start + 1, end) : end - content.trimStart().length;
  return { start: from, end: from + content.trim().length };
}

/** What a cell says of the names in the row's other cells. */
function weighCell(kind: Column, title: string, content: string, tokens: readonly Token[]): Standing {
  // The rows that release 0.1 added have an empty status.
  if (kind === "status") return content === "" && !isApproving(title) ? "plain" : weighStatus(tokens);
  if (kind === "against") return EMPTY_CELL.test(content) ? "plain" : "refused";
  if (kind === "beaten" || (kind === "remark" && wordsOf(tokens).join() === "none")) return "plain";
  const doubt = doubtOf(tokens);
  return (kind === "reason" || kind === "version") && doubt !== "refused" ? "plain" : doubt;
}

export function readRow(text: string, { cells = [], columns = [] }: Block): { names: Named[]; owned: Category | null } {
  const kinds = columnsOf(columns);
  const row = cells.slice(0, columns.length).map((span, index) => ({
    span,
    kind: kinds[index],
    title: columns[index],
    content: text.slice(span.start, span.end).trim(),
    tokens: tokenize(text, span),
  }));
  const holder = (["name", "other", "category", "remark"] as const).find((kind) => kinds.includes(kind));
  const nameCells = row.filter(({ kind }) => kind === holder);
  // In "| Banned | Use |" each column has its own names.
  const isSideBySide = nameCells.some(({ title }) => isApproving(title));
  const said = row.reduce<Standing>((sofar, { kind, title, content, tokens }) => {
    if ((kind === holder && nameCells.length === 1) || (kind === "against" && isSideBySide)) return sofar;
    // Of several cells of names, one may be a verdict.
    return worst(sofar, weighCell(kind === holder ? "reason" : kind, title, content, tokens));
  }, "plain");
  const readings = nameCells.map(({ tokens, title }) => {
    const { names, loose } = readNames(tokens, true);
    const ofTitle = holder === "other" && !isApproving(title) ? weighTitle(tokensOf(title)) : "plain";
    return { names: names.map((named) => withStanding(named, worst(said, ofTitle))), loose };
  });
  // Of "| Component | Technology |", the later column holds the name that the version is for.
  const names = readings.reverse().flatMap(({ names }) => names);
  handOut(names, readings.flatMap(({ loose }) => loose));
  const owned = ownerOf(row.filter(({ kind }) => kind === "category").map(({ content }) => content).join(" "));
  const version = row.find(({ kind }) => kind === "version");
  if (!version || names.length === 0) return { names, owned };
  const { tokens, span } = version;
  const beside = readNames(tokens, true).names.filter(({ versions }) => versions.length > 0);
  const taken = new Set(beside.flatMap(({ versions }) => versions));
  handOut(names, tokens.flatMap(({ version }) => version && !taken.has(version) ? [version] : []));
  if (tokens.every(({ kind }) => kind === "small" || kind === "mark")) names[0].slot = trimmed(text, span);
  return { names: [...names, ...beside.map((named) => withStanding(named, said))], owned };
}
