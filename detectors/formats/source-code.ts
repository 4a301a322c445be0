// Comment-aware scanning. Blanked text keeps its length and line breaks, so offsets still give the right lines.
import { type Evidence, lazyEvidence } from "../core/facts.ts";
import type { Repo } from "../core/repo.ts";
import { lineAt } from "../core/text.ts";
import { readManifestText } from "./document.ts";

/**
 * `slash` has line and block comments (JavaScript, Java, Kotlin, C#, Go); `hash` has `#` (Python, Ruby, Elixir). The
 * rest are Erlang's, Lua's, Lisp's and HCL's.
 */
export type CommentStyle = "slash" | "hash" | "percent" | "dashes" | "semicolon" | "hcl";

// Every alternative also ends at the end of its line or of the text, so that none can fail and backtrack.
const STRINGS = String.raw`"""[^]*?(?:"{3,}|$)|'''[^]*?(?:'''|$)|"(?:[^"\\\n]+|\\[^])*"?|'(?:[^'\\\n]+|\\[^])*'?`;
const DOUBLE_QUOTED = String.raw`"(?:[^"\\\n]+|\\[^])*"?`;
const PIECES: Record<CommentStyle, RegExp> = {
  slash: new RegExp(String.raw`\\.|(//.*|/\*[^]*?(?:\*/|$))|(${STRINGS}|\x60(?:[^\x60\\]+|\\[^])*\x60?)`, "g"),
  hash: new RegExp(String.raw`(#.*|(?<![^\n])=begin\b[^]*?(?:\n=end|$))|(${STRINGS})`, "g"),
  percent: new RegExp(`(%.*)|(${DOUBLE_QUOTED})`, "g"),
  dashes: new RegExp(String.raw`(--\[\[[^]*?(?:\]\]|$)|--.*)|(\[\[[^]*?(?:\]\]|$)|${STRINGS})`, "g"),
  semicolon: new RegExp(`(;.*)|(${DOUBLE_QUOTED})`, "g"),
  hcl: new RegExp(String.raw`(#.*|//.*|/\*[^]*?(?:\*/|$))|(${DOUBLE_QUOTED})`, "g"),
};

function blank(text: string): string {
  return text.includes("\n") ? text.replace(/[^\n]/g, " ") : " ".repeat(text.length);
}

export function withoutComments(text: string, style: CommentStyle): string {
  return text.replace(PIECES[style], (piece, comment?: string) => comment ? blank(piece) : piece);
}

/** A manifest that is scanned rather than parsed, with no comments or alignment; "" if it is missing or damaged. */
export function readUncommented(repo: Repo, file: string, style: CommentStyle): string {
  return singleSpaced(withoutComments(readManifestText(repo, file), style), style);
}

/** Tabs and alignment between words become one space. Strings, indentation and line numbers stay; offsets do not. */
function singleSpaced(text: string, style: CommentStyle): string {
  const pieceOrGap = new RegExp(String.raw`${PIECES[style].source}|(?<=\S)(?:\t| [ \t])[ \t]*`, "g");
  return text.replace(pieceOrGap, (piece) => piece.trim() === "" ? " " : piece);
}

/** Blanks comments and the insides of strings. */
export function codeOnly(text: string, style: CommentStyle): string {
  return text.replace(PIECES[style], (piece, comment?: string, string?: string) => {
    if (comment) return blank(piece);
    return string && piece.length > 2 ? piece[0] + blank(piece.slice(1, -1)) + piece[0] : piece;
  });
}

/**
 * Where the expression that starts at `start` ends: at a character of `stops` outside brackets, or at the bracket that
 * closes around it. `code` must come from `codeOnly`.
 */
export function expressionEnd(code: string, start: number, stops = ""): number {
  let depth = 0;
  for (let index = start; index < code.length; index++) {
    const character = code[index];
    if ("([{".includes(character)) depth++;
    else if (")]}".includes(character) && --depth < 0) return index;
    else if (depth === 0 && stops.includes(character)) return index;
  }
  return code.length;
}

/** The contents of the one-line string literals in a piece of code, escapes left as written. */
export function stringLiterals(code: string): string[] {
  return [...code.matchAll(/"([^"\n]*)"|'([^'\n]*)'|`([^`\n]*)`/g)].map((match) => match[1] ?? match[2] ?? match[3]);
}

export function citeOffset(file: string, text: string, offset: number): Evidence {
  return lazyEvidence(file, () => lineAt(text, offset));
}
