// Gradle scripts are programs and are never run. Both DSLs are read as statements inside named blocks.
import type { Evidence } from "../../../core/facts.ts";
import { LIMITS } from "../../../core/limits.ts";
import { oncePer } from "../../../core/memo.ts";
import type { Repo } from "../../../core/repo.ts";
import { parseOrRecord } from "../../../formats/document.ts";
import { citeOffset, codeOnly, withoutComments } from "../../../formats/source-code.ts";

export interface Statement {
  /** Without comments, and without the block that it opens. */
  readonly text: string;
  /** The statements that open the blocks around it, outermost first. */
  readonly blocks: readonly string[];
  readonly opensBlock: boolean;
  /** Cites the line of an offset in `text`. */
  cite(offset?: number): Evidence;
}

/** A string literal, whose `${…}` parts may hold quotes. The content is in the first or second group. */
export const STRING = String.raw`(?:"((?:[^"\n$]|\$\{[^{}\n]{0,200}\}|\$(?!\{)){0,400})"|'([^'\n]{0,400})')`;
const EVERY_STRING = new RegExp(STRING, "g");
const LONGEST_HEADER = 200;

export function stringsIn(text: string): string[] {
  return [...text.matchAll(EVERY_STRING)].map((match) => match[1] ?? match[2]);
}

function split(repo: Repo, file: string, source: string): Statement[] {
  const [text, code] = [withoutComments(source, "slash"), codeOnly(source, "slash")];
  const statements: Statement[] = [];
  let blocks: readonly string[] = [];
  let [start, brackets, last] = [0, 0, ""];
  const finish = (end: number, opensBlock: boolean): string => {
    const written = text.slice(start, end).trimStart();
    const begins = end - written.length;
    const cite = (offset = 0): Evidence => citeOffset(file, source, begins + offset);
    if (written) statements.push({ text: written.trimEnd(), blocks, opensBlock, cite });
    start = end + 1;
    return written.slice(0, LONGEST_HEADER).trimEnd();
  };
  for (let index = 0; index < code.length; index++) {
    const character = code[index];
    if (character === "(" || character === "[") brackets++;
    else if (character === ")" || character === "]") brackets = Math.max(0, brackets - 1);
    else if (brackets > 0 || character === " " || character === "\t") continue;
    else if (character === "{") {
      blocks = [...blocks, finish(index, true)];
      if (blocks.length > LIMITS.nesting) throw new RangeError();
    } else if (character === "}") {
      finish(index, false);
      blocks = blocks.slice(0, -1);
    } else if (character === "\n" && (last === "," || last === "=" || last === "+")) continue;
    else if (character === "\n" || character === ";") finish(index, false);
    last = character;
  }
  finish(code.length, false);
  // Only a note: Groovy's slashy strings can hide a bracket from this reader in a sound script.
  if (blocks.length + brackets > 0) repo.note("a bracket is never closed, so it may be read only in part", { file });
  return statements;
}

const scriptsOf = oncePer((_repo: Repo) => new Map<string, readonly Statement[]>());

/** A script's statements; none if it is missing or damaged. */
export function readScript(repo: Repo, file: string): readonly Statement[] {
  const scripts = scriptsOf(repo);
  if (!scripts.has(file)) {
    scripts.set(
      file,
      parseOrRecord(repo, file, "Gradle", (text) => split(repo, file, text)) ?? [],
    );
  }
  return scripts.get(file) ?? [];
}
