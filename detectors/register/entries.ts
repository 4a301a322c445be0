// Reads the entries out of a register's blocks.
import type { Category } from "../catalog/categories.ts";
import { knownAs } from "./identity.ts";
import { type Block, indentOf, type Section } from "./outline.ts";
import { readRow } from "./rows.ts";
import { doubtOf, handOut, type Named, readNames, withStanding } from "./sentences.ts";
import { isOtherName, type Standing, weighStatus, worst } from "./standing.ts";
import { type Token, tokenize } from "./tokens.ts";

/** One place where the register names a technology, whether or not it approves it. */
export interface Entry extends Readonly<Named> {
  readonly line: number;
  /** Set when another skill keeps it. */
  readonly owned: Category | null;
}

/** A heading or an item, and the names in it that the lines below may go on about. */
interface Subject {
  readonly block: Block;
  readonly names: readonly Named[];
  said: Standing;
}

/** What a line such as "Status: on hold" or "Will be removed" says of the name above it. */
function weighDetail(tokens: readonly Token[]): Standing {
  if (/^(?:status|state|decision|approved)$/i.test(tokens[0]?.text ?? "") && tokens[1]?.text === ":") {
    return weighStatus(tokens.slice(2));
  }
  return isOtherName(tokens.find(({ kind }) => kind !== "sign")) || tokens.at(-1)?.text === ":"
    ? "plain"
    : doubtOf(tokens);
}

function isDetailOf({ block, names }: Subject, detail: Block, text: string): boolean {
  if (block.kind === "item") {
    return detail.kind === "item" ? indentOf(detail) > indentOf(block) : /\s/.test(text[detail.start]);
  }
  return names.some(({ versions, words }) => versions.length > 0 || knownAs(words.join(" "))) || detail.kind === "item";
}

export function entriesOf(text: string, section: Section): Entry[] {
  const found: { named: Named; block: Block; owned: Category | null; subject?: Subject }[] = [];
  let subject: Subject | undefined;
  for (const block of section.blocks) {
    if (block.kind === "row") {
      const { names, owned } = readRow(text, block);
      for (const named of names) found.push({ named, block, owned });
      continue;
    }
    const tokens = tokenize(text, block);
    const { names, loose } = readNames(tokens, block.kind === "item");
    if (subject && isDetailOf(subject, block, text)) subject.said = worst(subject.said, weighDetail(tokens));
    // "Version: 3.2" under a heading or an item is that one's version.
    if (tokens[0]?.text === "version" && names.length === 0) {
      handOut(subject?.names ?? [], loose);
      continue;
    }
    handOut(names, loose);
    const isLabelled = tokens[1]?.text === ":" && subject?.block.kind === "heading";
    const isNested = subject?.block.kind === "item" && indentOf(block) > indentOf(subject.block);
    const isSubject = block.kind === "heading" || !(isLabelled || (isNested && !isOtherName(tokens[0])));
    if (isSubject) subject = { block, names, said: "plain" };
    if (section.level === 0 && block.kind === "heading") continue;
    for (const named of names) found.push({ named, block, owned: null, subject: isSubject ? subject : undefined });
  }
  return found.map(({ named, block, owned, subject }) => ({
    ...withStanding(named, worst(block.standing, subject?.said ?? "plain")),
    isWeak: named.isWeak && named.versions.length === 0,
    line: block.line,
    owned: section.owned ?? owned,
  }));
}
