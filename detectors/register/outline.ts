// The shape of a register: its sections, and the headings, list items, rows and paragraphs in them.
import { type Category, OWNED_CATEGORIES } from "../catalog/categories.ts";
import { type MarkdownLine, markdownLines } from "../formats/markdown.ts";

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
}

export interface Section {
  readonly title: string;
  /** 0 for the text before any heading, and for the document's title. */
  readonly level: number;
  readonly start: number;
  /** Set when another skill keeps it. */
  readonly owned: Category | null;
  /** It names what must not be used. */
  readonly isExcluded: boolean;
  readonly blocks: Block[];
}

export const EXCLUDING_HEADING =
  /\b(?:rejected|forbidden|banned|prohibited|disallowed|deprecated|removed|retired|avoid|alternatives|not (?:adopted|approved|allowed|used?))\b/i;

const REFUSING_LABEL = new RegExp(`^(?:${EXCLUDING_HEADING.source})|(?:${EXCLUDING_HEADING.source})$`, "i");

/** Python's extras, as in `uvicorn[standard]`, are no part of a name. */
const EXTRAS = /(?<=\w)\[[\w,-]{1,80}\](?!\()/g;
const UNREAD =
  /(`[^`\n]{1,300}`)|<!--[^]*?(?:-->|$)|~~[^~\n]{1,300}~~|(?<=\])\([^()\s]{1,500}\)|https?:\/\/[^\s|)>]+|<\/?(?:t[rdh]|table|tbody|[uo]l|li|b|code|strong)>/g;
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

/** Whether words before a colon, such as "Banned" or "Libraries to avoid", introduce what must not be used. */
export function isRefusingLabel(label: string): boolean {
  return !/\d/.test(label) && REFUSING_LABEL.test(label);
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

function blocksOf(text: string): (Block & { level?: number })[] {
  const blocks: (Block & { level?: number })[] = [];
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

/** A line such as "Do not use:" or "**Rejected**", which stands in for a heading. */
function isRefusingLeadIn(text: string, { kind, start, end }: Block): boolean {
  if (kind === "heading" || kind === "row") return false;
  const line = text.slice(start, end).trim();
  return /:[*_]{0,2}$|^\*\*[^*]+\*\*$/.test(line) && isRefusingLabel(line.replace(/[*_:]/g, "").trim());
}

/** Leaves out such lines and the lists that they introduce: nothing is read from them, or added to them. */
function withoutRefusedLists<B extends Block>(text: string, blocks: readonly B[]): B[] {
  const indentOf = ({ marker }: Block): number => marker?.search(/[^ \t>]/) ?? -1;
  let refusedBeyond = Infinity;
  return blocks.filter((block) => {
    if (indentOf(block) > refusedBeyond) return false;
    refusedBeyond = isRefusingLeadIn(text, block) ? indentOf(block) : Infinity;
    return refusedBeyond === Infinity;
  });
}

/** The sections of a text that `readablePart` made. A sub-section inherits what its parents say. */
export function sectionsOf(text: string): Section[] {
  const blocks = withoutRefusedLists(text, blocksOf(text));
  const tops = blocks.filter(({ level }) => level === 1);
  const sections: Section[] = [{ title: "", level: 0, start: 0, owned: null, isExcluded: false, blocks: [] }];
  const parents: Section[] = [];
  for (const block of blocks) {
    if (block.level) {
      const title = text.slice(block.start, block.end).replace(/^ *#+/, "").trim();
      const isTitle = block === tops[0] && (/stack/i.test(title) || (tops.length === 1 && sections.length === 1));
      while ((parents.at(-1)?.level ?? 0) >= block.level) parents.pop();
      const parent = parents.at(-1);
      const owned = isTitle ? null : parent?.owned ?? ownerOf(title);
      const isExcluded = parent?.isExcluded || EXCLUDING_HEADING.test(title);
      sections.push({ title, level: isTitle ? 0 : block.level, start: block.start, owned, isExcluded, blocks: [] });
      parents.push(sections[sections.length - 1]);
    }
    sections[sections.length - 1].blocks.push(block);
  }
  return sections;
}
