export interface MarkdownLine {
  /** Without its line ending. */
  readonly text: string;
  readonly number: number;
  /** Offsets of its first character, and of the next line's. */
  readonly start: number;
  readonly end: number;
  /** `fence` opens or closes a code block; `code` lies inside one. */
  readonly kind: "prose" | "fence" | "code";
  /** The language of the code block it belongs to, in lower case. */
  readonly language: string;
}

export const BLOCK_BEGIN = "<!-- BEGIN STACK DETECT -->";
export const BLOCK_END = "<!-- END STACK DETECT -->";

/** Splits at any line ending and marks fenced code. A byte-order mark belongs to no line. */
export function markdownLines(text: string): MarkdownLine[] {
  const lines: MarkdownLine[] = [];
  const pattern = /([^\r\n]*)(?:\r\n|\r|\n|$)/y;
  pattern.lastIndex = text.startsWith("\ufeff") ? 1 : 0;
  let open: { fence: string; language: string } | null = null;
  while (pattern.lastIndex < text.length) {
    const start = pattern.lastIndex;
    const content = pattern.exec(text)?.[1] ?? "";
    // A list item may open a fence on its own first line.
    const trimmed: string = open ? content.trim() : content.trim().replace(/^(?:(?:[-*+]|\d{1,9}[.)]) {1,4}){1,8}/, "");
    const fence: string | undefined = /^(?:`{3,}|~{3,})/.exec(trimmed)?.[0];
    const info: string = trimmed.slice(fence?.length).trim();
    const closes: boolean = open !== null && info === "" && fence !== undefined && fence.startsWith(open.fence);
    const opens: boolean = open === null && fence !== undefined && !(fence[0] === "`" && info.includes("`"));
    if (opens && fence) open = { fence, language: info.split(/\s/, 1)[0].toLowerCase() };
    const kind = opens || closes ? "fence" : open ? "code" : "prose";
    const language = open?.language ?? "";
    lines.push({ text: content, number: lines.length + 1, start, end: pattern.lastIndex, kind, language });
    if (closes) open = null;
  }
  return lines;
}

/** A marker counts only alone on its line, outside fenced and indented code. */
export function isMarker({ text, kind }: MarkdownLine, marker: string): boolean {
  return kind === "prose" && text.trim() === marker && !/^(?: {4}|\t)/.test(text);
}

/** The lines that people wrote: everything but the block that stack-detect maintains. */
export function linesOutsideBlock(text: string): MarkdownLine[] {
  let inside = false;
  return markdownLines(text).filter((line) => {
    const wasInside = inside;
    if (isMarker(line, inside ? BLOCK_END : BLOCK_BEGIN)) inside = !inside;
    return !wasInside && !inside;
  });
}

/** The prose that a reader sees: no code, front matter or insides of HTML comments. */
export function visibleLines(lines: readonly MarkdownLine[]): MarkdownLine[] {
  const frontMatterEnd = lines[0]?.text === "---"
    ? lines.findIndex(({ text }, index) => index > 0 && text === "---")
    : -1;
  let inComment = false;
  return lines.slice(frontMatterEnd + 1).filter(({ text, kind }) => {
    const wasInComment = inComment;
    if (kind === "prose") inComment = (inComment || text.trimStart().startsWith("<!--")) && !text.includes("-->");
    return kind === "prose" && !wasInComment;
  });
}
