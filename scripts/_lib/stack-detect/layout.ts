// Markdown as Prettier and `deno fmt` leave it, and what such Markdown says whatever a formatter has done to it.
import { tableRow } from "../markdown-text.ts";

const LINE_WIDTH = 80;
const CODE_SPAN = /(?<!\\)(`+)([^`]|[^`][^]*?[^`])\1(?!`)/g;
const WIDE = /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Hangul}\p{Emoji_Presentation}]/gu;
/** At the start of a line, these would begin a list, a quote or a heading. */
const OPENS_BLOCK = /^(?:[-+*>#]|\d+[.)])/;

function widthOf(text: string): number {
  if (!/[^\0-~\u2014]/.test(text)) return text.length;
  return [...text.replace(/\p{Mark}/gu, "").replace(WIDE, "  ")].length;
}

/** A table whose columns line up. The cells are already Markdown. */
export function paddedTable(header: readonly string[], rows: readonly (readonly string[])[]): string[] {
  const cells = [header, ...rows].map((row) => row.map((cell) => tableRow([cell]).slice(2, -2)));
  const widths = header.map((_, column) => Math.max(3, ...cells.map((row) => widthOf(row[column]))));
  const line = (row: readonly string[]): string =>
    `| ${row.map((cell, column) => cell + " ".repeat(widths[column] - widthOf(cell))).join(" | ")} |`;
  return [line(cells[0]), line(widths.map((width) => "-".repeat(width))), ...cells.slice(1).map(line)];
}

/** A paragraph, broken at spaces outside code. `first` begins its first line, and `rest` the others. */
export function wrapped(text: string, first = "", rest = " ".repeat(first.length)): string[] {
  const words = text.replace(CODE_SPAN, (span) => span.replaceAll(" ", "\0")).split(" ");
  const lines = [first + words[0]];
  for (const word of words.slice(1)) {
    const longer = `${lines[lines.length - 1]} ${word}`;
    if (widthOf(longer) <= LINE_WIDTH || OPENS_BLOCK.test(word)) lines[lines.length - 1] = longer;
    else lines.push(rest + word);
  }
  return lines.map((line) => line.replaceAll("\0", " "));
}

/** The contents of a text's code spans, with a table's escapes and a formatter's line breaks undone. */
export function codeSpansIn(text: string): string[] {
  return [...text.matchAll(CODE_SPAN)].map(([, , content]) =>
    content.replaceAll("\\|", "|").replace(/\s+/g, " ").trim()
  );
}

/** The words and the code of some Markdown, with none of its layout. */
export function meaningOf(text: string): string {
  const prose = text.replace(CODE_SPAN, " code ").replaceAll("&lt;", "").replaceAll("&gt;", "").match(
    /[\p{L}\p{N}]+/gu,
  );
  return JSON.stringify([prose, codeSpansIn(text)]);
}
