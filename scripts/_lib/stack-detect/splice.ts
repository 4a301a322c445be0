import { InputError } from "../../../detectors/core/diagnostics.ts";
import {
  BLOCK_BEGIN,
  BLOCK_END,
  isMarker,
  type MarkdownLine,
  markdownLines,
  visibleLines,
} from "../../../detectors/formats/markdown.ts";
import { lineEndingOf } from "../lossless-text.ts";

/** Offsets of the block, from its first marker's line to the end of its last marker's text. */
function findBlock(file: string, text: string): { start: number; end: number } | null {
  const markers = markdownLines(text).filter((line) => isMarker(line, BLOCK_BEGIN) || isMarker(line, BLOCK_END));
  const [begin, end, extra] = markers;
  const refuse = ({ number }: MarkdownLine, cause: string): never => {
    throw new InputError(`${file}:${number}: ${cause}; mend the markers by hand. Nothing was written`);
  };
  if (!begin) return null;
  if (!isMarker(begin, BLOCK_BEGIN)) refuse(begin, "the END marker has no BEGIN marker before it");
  if (!end) refuse(begin, "the BEGIN marker has no END marker after it");
  if (!isMarker(end, BLOCK_END)) refuse(end, "the BEGIN marker is repeated");
  if (extra) refuse(extra, "a marker is repeated after the block");
  return { start: begin.start, end: end.start + end.text.length };
}

/** The block that a file's text holds, with its markers. */
export function blockIn(file: string, text: string): string | null {
  const found = findBlock(file, text);
  return found && text.slice(found.start, found.end);
}

/** Before the first `## ` heading; if that opens another tool's marked block, before that tool's marker. */
function insertionPoint(lines: readonly MarkdownLine[]): number | null {
  const heading = visibleLines(lines).find(({ text }) => /^ {0,3}##(?:[ \t]|$)/.test(text));
  if (!heading) {
    // At the end, the block would fall inside a fence that is never closed.
    const fences = lines.filter(({ kind }) => kind === "fence");
    return fences.length % 2 === 1 ? fences[fences.length - 1].start : null;
  }
  const marker = lines.slice(0, heading.number - 1).findLast(({ text, kind }) =>
    kind === "prose" && text.startsWith("<!--") && /\b(?:begin|start|end)\b/i.test(text)
  );
  return (marker && !/\bend\b/i.test(marker.text) ? marker : heading).start;
}

/** Puts the block into a file's text, in the file's line endings. Every other character stays. */
export function spliceBlock(file: string, text: string | null, block: string): string {
  if (text === null) return `${block}\n`;
  const ending = lineEndingOf(text);
  const found = findBlock(file, text);
  if (found) {
    const own = text.slice(found.start, found.end).includes("\r\n") ? "\r\n" : "\n";
    return text.slice(0, found.start) + block.replaceAll("\n", own) + text.slice(found.end);
  }
  const lines = markdownLines(text);
  const inserted = `${block}\n`.replaceAll("\n", ending);
  const point = insertionPoint(lines);
  if (point !== null) return text.slice(0, point) + inserted + ending + text.slice(point);
  const last = lines.at(-1);
  const gap = !last ? 0 : Number(!/[\r\n]$/.test(text)) + Number(last.text.trim() !== "");
  return text + ending.repeat(gap) + inserted;
}
