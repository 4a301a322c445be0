// Text from a repository stays text in the Markdown we write.
import { printable } from "../../detectors/core/text.ts";

/** A code span that its content cannot end. */
export function code(text: string): string {
  // Commands quote such words, and inside single quotes '' changes nothing; it does keep a comment from forming.
  const content = printable(text).replaceAll("<!--", "<''!--").replaceAll("-->", "--''>");
  const fence = "`".repeat((content.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 0) + 1);
  const padding = /^`|`$/.test(content) ? " " : "";
  return fence + padding + content + padding + fence;
}

/** Prose in which nothing is markup. */
export function plain(text: string): string {
  return printable(text).replace(/[\\`*_[\]]/g, "\\$&").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
}

/** A table row. The cells are already Markdown; no pipe in them ends a cell. */
export function tableRow(cells: readonly string[]): string {
  const escape = (cell: string): string => cell.replaceAll("\\|", "\\''|").replaceAll("|", "\\|");
  return `| ${cells.map(escape).join(" | ")} |`;
}

export function table(header: readonly string[], rows: readonly (readonly string[])[]): string[] {
  return [
    tableRow(header),
    `|${header.map((title) => "-".repeat(title.length + 2)).join("|")}|`,
    ...rows.map(tableRow),
  ];
}
