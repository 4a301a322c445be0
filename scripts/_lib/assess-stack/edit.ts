// Changes tech-stack.md by splicing: every byte outside the affected entries stays as it is.
import type { Category } from "../../../detectors/catalog/categories.ts";
import { InputError } from "../../../detectors/core/diagnostics.ts";
import { firstOf, groupBy, maxBy } from "../../../detectors/core/lists.ts";
import { versionNumbers } from "../../../detectors/core/versions.ts";
import { markdownLines } from "../../../detectors/formats/markdown.ts";
import { type AdoptedVersion, alreadyHolds, isBelow } from "../../../detectors/register/adopted-version.ts";
import { type Block, ownerOf, type Section, type Span } from "../../../detectors/register/outline.ts";
import { type Change, isWrite } from "../../../detectors/register/plan.ts";
import { Register, REGISTER_FILE } from "../../../detectors/register/register.ts";
import { columnsOf } from "../../../detectors/register/rows.ts";
import { lineEndingOf } from "../lossless-text.ts";
import { plain, tableRow } from "../markdown-text.ts";
import { entryText, nameText, rationaleText, UNVERSIONED, versionsText } from "./wording.ts";

interface Splice extends Span {
  readonly text: string;
}

function insertion(at: number, text: string): Splice {
  return { start: at, end: at, text };
}

/** A range stays a range that holds the choice: 4.1 turns ">=3.20 <4" into ">=4.1 <5". */
function replacing({ start, end, ceiling }: AdoptedVersion, version: string): Splice[] {
  if (ceiling?.operator === "–") return [{ start, end: ceiling.end, text: version }];
  if (!ceiling || isBelow(ceiling, version)) return [{ start, end, text: version }];
  const kept = Math.max(1, versionNumbers(ceiling.number).findLastIndex((part) => part > 0) + 1);
  const parts = versionNumbers(version).slice(0, kept);
  const next = parts.with(-1, parts[parts.length - 1] + 1).join(".");
  return [{ start, end, text: version }, { ...ceiling, text: ceiling.operator === "<" ? next : version }];
}

/** Of several adopted majors, only the chosen one's own is replaced. An entry with no version gains one. */
function versionSplices(register: Register, { identity, versions: [version] }: Change): Splice[] {
  const entries = register.find(identity).own.filter(({ owned }) => !owned);
  const adopted = entries.flatMap(({ versions }) => versions);
  if (adopted.length === 0) {
    const { slot } = entries[0];
    if (register.text?.startsWith(UNVERSIONED, slot.end + 1)) {
      return [{ start: slot.end, end: slot.end + 1 + UNVERSIONED.length, text: ` v${version} is adopted` }];
    }
    const isCell = slot.end > slot.start || /[\s|]/.test(register.text?.[slot.start - 1] ?? "");
    const loneBound = /^ ?[<≤]=? ?v?\d+(?:\.\d+)*/.exec(register.text?.slice(slot.end, slot.end + 40) ?? "")?.[0] ?? "";
    return [{ start: slot.start, end: slot.end + loneBound.length, text: `${isCell ? "" : " "}v${version}` }];
  }
  const majorOf = (number: string): number => versionNumbers(number)[0];
  const nearest = maxBy(
    adopted.map(({ number }) => majorOf(number)),
    (major) => -Math.abs(major - majorOf(version) + 0.1),
  );
  return adopted.filter(({ number }) => majorOf(number) === nearest).flatMap((old) => replacing(old, version));
}

function sectionFor({ sections }: Register, { name, askedAs = name, heading }: Category): Section | undefined {
  const open = sections.filter(({ level, owned, standing }) => level > 0 && !owned && standing !== "refused");
  const titled = (text: string): Section | undefined =>
    open.find(({ title }) => title.toLowerCase() === text.toLowerCase());
  return firstOf([askedAs, plain(askedAs), name], titled) ??
    open.find(({ title, standing }) => standing !== "hedged" && heading?.test(title));
}

/** Indented text under a list's last item belongs to that item. */
function pastIndented(text: string, from: number): number {
  let end = from;
  for (const line of markdownLines(text.slice(from))) {
    if (/^\S/.test(line.text)) break;
    if (line.text.trim() !== "") end = from + line.end;
  }
  return end;
}

/** Whether an entry added after this item or row would count as approved. */
function takesEntries({ kind, standing, columns = [] }: Block): boolean {
  if (kind === "item") return standing === "plain" || standing === "unknown";
  return standing === "plain" && columnsOf(columns).includes("name") && columnsOf(columns).includes("version");
}

function rowText(change: Change, columns: readonly string[]): string {
  const kinds = columnsOf(columns);
  const cells = new Map([
    [kinds.indexOf("category"), plain(change.category.name)],
    [kinds.indexOf("status"), "Adopted"],
    [
      kinds.indexOf(kinds.includes("reason") ? "reason" : "remark"),
      change.rationale ? rationaleText(change.rationale) : "",
    ],
    [kinds.lastIndexOf("name"), nameText(change)],
    [kinds.indexOf("version"), versionsText(change)],
  ]);
  return tableRow(columns.map((_, index) => cells.get(index) ?? ""));
}

/** Lines that continue the section's first list or table, or else start a list at its end. */
function linesAfter(text: string, { blocks }: Section, changes: readonly Change[]): { at: number; lines: string[] } {
  const first = blocks.findIndex(takesEntries);
  if (first < 0) {
    // Below a line such as "Do not use:", the entry would not count.
    const hasDoubts = blocks.slice(1).some(({ standing }) => standing !== "plain");
    const at = blocks[hasDoubts ? 0 : blocks.length - 1].next;
    // Text straight after a list would become a part of its last item.
    const gap = /[^\s#]/.test(text.charAt(at)) ? [""] : [];
    return { at, lines: ["", ...changes.map((change) => `- ${entryText(change)}`), ...gap] };
  }
  const { kind, columns, marker = "" } = blocks[first];
  const beyond = blocks.findIndex((block, index) =>
    index > first && (block.kind !== kind || block.columns !== columns)
  );
  const bullet = /^ ?[-*+] $/.test(marker) ? marker : "- ";
  const { next } = blocks[(beyond < 0 ? blocks.length : beyond) - 1];
  return {
    at: columns ? next : pastIndented(text, next),
    lines: changes.map((change) => columns ? rowText(change, columns) : `${bullet}${entryText(change)}`),
  };
}

/** A register that is one table for every category gains a row rather than a section. */
function sharedTable({ sections }: Register): Section | undefined {
  return sections.find(({ owned, blocks }) =>
    !owned && columnsOf(blocks.find(takesEntries)?.columns ?? []).includes("category")
  );
}

function additionSplices(register: Register, additions: readonly Change[], eol: string): Splice[] {
  const text = register.text ?? "";
  const headed = register.sections.filter(({ level }) => level > 0);
  const level = headed.reduce((least, section) => Math.min(least, section.level), headed[0]?.level ?? 2);
  // New sections go before Testing and AI, so that those stay the tail of the file if they were.
  const before = headed.find((section) => section.level === level && ownerOf(section.title))?.start;
  const splices: Splice[] = [];
  const fresh: string[] = [];
  for (const changes of groupBy(additions, ({ category }) => category.id).values()) {
    const { category } = changes[0];
    const section = sectionFor(register, category) ?? sharedTable(register);
    if (section) {
      const { at, lines } = linesAfter(text, section, changes);
      splices.push(insertion(at, lines.map((line) => `${line}${eol}`).join("")));
    } else {
      fresh.push(
        `${"#".repeat(level)} ${plain(category.name)}`,
        "",
        ...changes.map((change) => `- ${entryText(change)}`),
        "",
      );
    }
  }
  if (fresh.length === 0) return splices;
  const lead = /^\ufeff?$/.test(text)
    ? ["# Tech Stack", ""]
    : /\n\r?\n$/.test(text.slice(0, before).slice(-3))
    ? []
    : [""];
  return [
    ...splices,
    insertion(before ?? text.length, [...lead, ...fresh, ...(before === undefined ? [] : [""])].join(eol)),
  ];
}

function spliced(text: string, splices: readonly Splice[], eol: string): string {
  let [result, from] = ["", 0];
  let lacksEnding = /[^\r\n\ufeff]$/.test(text.slice(-1));
  for (const { start, end, text: inserted } of splices.toSorted((a, b) => a.start - b.start)) {
    const needsEnding = lacksEnding && start === text.length && inserted.endsWith(eol);
    if (needsEnding) lacksEnding = false;
    result += text.slice(from, start) + (needsEnding ? eol : "") + inserted;
    from = end;
  }
  return result + text.slice(from);
}

/** The register's new text. Throws an InputError rather than write an entry that would not be read back. */
export function editRegister(register: Register, changes: readonly Change[]): string {
  const text = register.text ?? "";
  const eol = lineEndingOf(text);
  const updates = changes.filter(({ action }) => action === "update").flatMap((change) =>
    versionSplices(register, change)
  );
  const edited = spliced(text, [
    ...new Map(updates.map((splice) => [splice.start, splice])).values(),
    ...additionSplices(register, changes.filter(({ action }) => action === "add"), eol),
  ], eol);
  const readBack = new Register(edited);
  // A name that no registry would take may have been defused on the way, and a review will go on reporting it.
  const checked = changes.filter((change) => isWrite(change) && /^[\w@./:+#~ -]{1,256}$/.test(change.identity.name));
  const lost = checked.find(({ identity, versions, isChosen }) => {
    const { entries, versions: adopted } = readBack.find(identity);
    return isChosen ? !adopted.some((version) => alreadyHolds(version, versions[0])) : entries.length === 0;
  });
  if (!lost) return edited;
  throw new InputError(
    `${REGISTER_FILE}:${
      text.trimEnd().split("\n").length
    }: an entry for ${lost.identity.name} would not be read back ` +
      "(is a code block or a comment left open, or does its heading or rationale speak against it?); nothing was written",
  );
}
