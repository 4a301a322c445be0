// The shape of a register: its sections, and the headings, list items, rows and paragraphs in them.
import { type Category, OWNED_CATEGORIES } from "../catalog/categories.ts";
import { type MarkdownLine, markdownLines } from "../formats/markdown.ts";
import { doubtIn, type Standing, weighTitle, worst } from "./standing.ts";
import { tokenize, tokensOf } from "./tokens.ts";

export interface Span {
  readonly start: number;
  readonly end: number;
}

export interface Block extends Span {
  readonly kind: "heading" | "item" | "row" | "paragraph";
  readonly line: number;
  /** Where its last line ends, after the line ending. */
  readonly next: number;
  /** An item's indent and marker. */
  readonly marker?: string;
  /** A row's cells, and the titles of its table's columns. */
  readonly cells?: readonly Span[];
  readonly columns?: readonly string[];
  /** What the headings and lead-ins above it say of the names in it. */
  readonly standing: Standing;
}

type Shape = Omit<Block, "standing"> & { readonly level?: number };

export interface Section {
  readonly title: string;
  /** 0 for the text before any heading, and for the document's title. */
  readonly level: number;
  readonly start: number;
  /** Set when another skill keeps it. */
  readonly owned: Category | null;
  /** What its heading and those above it say. */
  readonly standing: Standing;
  readonly blocks: Block[];
}

/** Python's extras, as in `uvicorn[standard]`, are no part of a name. */
const EXTRAS = /(?<=\w)\[[\w,-]{1,80}\](?!\()/g;
const UNREAD =
  /(`[^`\n]{1,300}`)|<!--[^]*?(?:-->|$)|~~[^~\n]{1,300}~~|(?<![\w~])~[a-z@`*][^~\n]{0,300}~|<(del|s|strike)\b[^<>]{0,200}>[^]*?(?:<\/\2>|$)|(?<=\])\([^()\s]{1,500}\)|https?:\/\/[^\s|)>]+|<\/?(?:t[rdh]|table|tbody|[uo]l|li|b|i|em|code|strong|details|summary|br ?\/?)>/gi;
const FRONT_MATTER = /^\ufeff?---\r?\n[\w-]+:[^]{0,4000}?\n---(?=\r?\n)/;
const ITEM = /^[ \t>]*(?:[-*+]|\d{1,9}[.)])[ \t]+/;

function blank(text: string): string {
  return text.replace(/[^\r\n]/g, " ");
}

/** The text with code blocks, comments, tags, link targets and struck-out words blanked; offsets are unchanged. */
export function readablePart(text: string): string {
  const lines = markdownLines(text).map(({ kind, start, end }) =>
    kind === "prose" ? text.slice(start, end) : blank(text.slice(start, end))
  );
  return lines.join("").padStart(text.length, "\ufeff").replace(FRONT_MATTER, blank).replace(EXTRAS, blank)
    .replace(UNREAD, (found, codeSpan) => codeSpan ?? blank(found));
}

export function ownerOf(title: string): Category | null {
  return OWNED_CATEGORIES.find(({ heading }) => heading?.test(title)) ?? null;
}

function cellsOf({ text, start }: MarkdownLine): Span[] {
  const pipes = [...text.matchAll(/(?<!\\)\|/g)].map(({ index }) => index);
  const edges = [
    ...(text.trimStart().startsWith("|") ? [] : [-1]),
    ...pipes,
    ...(pipes.at(-1) === text.trimEnd().length - 1 ? [] : [text.length]),
  ];
  return edges.slice(1).map((edge, index) => ({ start: start + edges[index] + 1, end: start + edge }));
}

function isTableRule(text = ""): boolean {
  return /^[\s:|-]+$/.test(text) && text.includes("|") && text.includes("-");
}

function blocksOf(text: string): Shape[] {
  const blocks: Shape[] = [];
  const lines = markdownLines(text);
  let columns: string[] | null = null;
  lines.forEach((line, index) => {
    const place = { start: line.start, end: line.start + line.text.length, line: line.number, next: line.end };
    const open = blocks.at(-1)?.next === line.start ? blocks.at(-1) : undefined;
    const [hashes, marker] = [/^ {0,3}(#{1,6})\s/.exec(line.text)?.[1], ITEM.exec(line.text)?.[0]];
    const underline = /^ {0,3}(?:={3,}|-{3,})$/.exec(line.text.trimEnd())?.[0];
    if (!line.text.includes("|")) columns = null;
    if (line.text.trim() === "" || isTableRule(line.text)) return;
    if (underline && open?.kind === "paragraph") {
      blocks[blocks.length - 1] = { ...open, kind: "heading", next: line.end, level: underline.endsWith("=") ? 1 : 2 };
    } else if (underline) return;
    else if (hashes) blocks.push({ ...place, kind: "heading", level: hashes.length });
    else if (isTableRule(lines[index + 1]?.text)) {
      columns = cellsOf(line).map(({ start, end }) => text.slice(start, end).trim());
    } else if (columns) blocks.push({ ...place, kind: "row", cells: cellsOf(line), columns });
    else if (marker) blocks.push({ ...place, kind: "item", start: line.start + marker.length, marker });
    else if (open?.kind === "item") blocks[blocks.length - 1] = { ...open, end: place.end, next: line.end };
    else blocks.push({ ...place, kind: "paragraph" });
  });
  return blocks;
}

/** How deep an item lies in its list. Any other block is above them all. */
export function indentOf({ marker }: Pick<Block, "marker">): number {
  return marker?.search(/[^ \t>]/) ?? -1;
}

/** What a line says of the list or table below it: "Do not use:", "**Rejected**", an item with items under it. */
function weighLeadIn(text: string, block: Shape): Standing {
  const tokens = tokenize(text, block);
  const line = text.slice(block.start, block.end).trim();
  const lastSentence = tokens.slice(tokens.slice(0, -1).findLastIndex(({ text }) => text === ".") + 1);
  const saysAdopted = /\b(?:is|are) (?:adopted|approved)\b/.test(line);
  if (saysAdopted) return doubtIn(tokens) === "refused" && line.endsWith(":") ? "refused" : "plain";
  if (/^(?:we )?use (?:these|the following)\b/i.test(line)) return doubtIn(tokens);
  if (!/[.!][*_]{0,2}$/.test(line)) return weighTitle(lastSentence);
  // A full sentence may be about anything, so it counts only if it points at the list or passes a verdict.
  const doubt = doubtIn(tokens);
  const pointsBelow = /\b(?:these|following|below|here)\b/i.test(line);
  return doubt === "refused" || (doubt === "hedged" && pointsBelow) ? "hedged" : "plain";
}

/** Gives each block of a section what the lead-ins above it say. */
function withLeadIns(text: string, shapes: readonly Shape[], ofSection: Standing, ofHeading: Standing): Block[] {
  const open: { indent: number; standing: Standing }[] = [];
  let ofRows: Standing = "plain";
  return shapes.map((shape, index) => {
    if (shape.kind === "heading") return { ...shape, standing: ofHeading };
    const next = shapes[index + 1];
    if (shape.kind === "row") {
      // A row with nothing beyond its first cell may head the rows below it.
      const [first, ...rest] = (shape.cells ?? []).map(({ start, end }) => text.slice(start, end).trim());
      if (shape.columns !== shapes[index - 1]?.columns) ofRows = "plain";
      if (/^\*\*.*\*\*$/.test(first) && rest.every((cell) => cell === "")) ofRows = doubtIn(tokensOf(first));
      return { ...shape, standing: worst(ofSection, open[0]?.indent === -1 ? open[0].standing : "plain", ofRows) };
    }
    // A paragraph goes on from the one above it until an empty line or a list comes between.
    const previous = shapes[index - 1];
    const continues = shape.kind === "paragraph" && previous?.kind === "paragraph" && previous.next === shape.start;
    const carried = continues ? open.at(-1)?.standing ?? "plain" : "plain";
    while (open.length > 0 && open[open.length - 1].indent >= indentOf(shape)) open.pop();
    const above = open.at(-1)?.standing ?? (carried === "unknown" ? "plain" : carried);
    const leads = next && (shape.kind === "paragraph" || indentOf(next) > indentOf(shape));
    if (leads) open.push({ indent: indentOf(shape), standing: worst(above, weighLeadIn(text, shape)) });
    return { ...shape, standing: worst(ofSection, above) };
  });
}

/** The sections of a text that `readablePart` made. A sub-section inherits what its parents say. */
export function sectionsOf(text: string): Section[] {
  const shapes = blocksOf(text);
  const tops = shapes.filter(({ level }) => level === 1);
  const runs: Shape[][] = [[]];
  for (const shape of shapes) {
    if (shape.level) runs.push([]);
    runs[runs.length - 1].push(shape);
  }
  const parents: Section[] = [];
  return runs.map((run, index): Section => {
    if (index === 0) {
      const blocks = withLeadIns(text, run, "plain", "plain");
      return { title: "", level: 0, start: 0, owned: null, standing: "plain", blocks };
    }
    const [{ start, end, level = 0 }] = run;
    const title = text.slice(start, end).replace(/^ *#+/, "").trim();
    const isTitle = run[0] === tops[0] && (/stack/i.test(title) || (tops.length === 1 && index === 1));
    while ((parents.at(-1)?.level ?? 0) >= level) parents.pop();
    const parent = parents.at(-1);
    const above = parent?.standing ?? "plain";
    // A document's title is often just the project's name.
    const standing = worst(above, (isTitle ? doubtIn : weighTitle)(tokensOf(title)));
    const owned = isTitle ? null : parent?.owned ?? ownerOf(title);
    const blocks = withLeadIns(text, run, standing, above);
    parents.push({ title, level: isTitle ? 0 : level, start, owned, standing, blocks });
    return parents[parents.length - 1];
  });
}
