// Splits a Ruby program into statements, and finds the blocks that hold them. Nothing is evaluated.
import type { Evidence } from "../core/facts.ts";
import { citeOffset } from "./source-code.ts";

export interface Statement {
  /** On one line, without comments, and up to its `do` or `{` if it has a block. */
  readonly text: string;
  readonly evidence: Evidence;
  /** The statement whose block holds it. */
  readonly parent: Statement | null;
  /** Everything in its block, at any depth. */
  inside(): readonly Statement[];
}

export interface RubyProgram {
  /** In the order of the file. */
  readonly statements: readonly Statement[];
  /** A bracket or a block is never closed. */
  readonly isCutShort: boolean;
}

const LONGEST_STATEMENT = 4096;
const HEREDOC = /^[^#]{0,300}?<<[~-]?["']?([A-Z][A-Z_\d]*)|^[^#]{0,300}?<<[~-]["']?([a-z_]+)/;

/** One level of nested brackets is allowed for. */
function percentLiteral(brackets: string): string {
  const [open, close] = [...brackets].map((bracket) => `\\${bracket}`);
  const other = `[^${open}${close}]`;
  return `%[wWiIqQrx]?${open}(?:${other}|${open}${other}{0,400}${close}){0,9000}${close}`;
}

const LITERALS = [
  String.raw`"(?:#\{[^}\n]{0,200}\}|[^"\\\n]|\\[^])*"?`,
  String.raw`'(?:[^'\\\n]|\\[^])*'?`,
  "`[^`\\n]*`?",
  ...["()", "[]", "{}", "<>"].map(percentLiteral),
  String.raw`(?<=[(,=~|&!] ?|when )/(?:[^/\\\n]|\\.){1,400}/`,
];
const PIECES = new RegExp(String.raw`(#.*|(?<![^\n])=begin\b[^]*?(?:\n=end|$))|${LITERALS.join("|")}`, "g");
const TOKENS = /[()[\]{};\n]|(?<![\w.:@$])(?:do|end|if|unless|case|begin|while|until|for|def|class|module)(?![\w:?!])/g;
const LOOP = /^(?:while|until|for)\b/;
const ENDLESS_METHOD = /^def [\w.?!]+(?:\([^)]*\))? = /;

const blank = (text: string): string => text.replace(/[^\n]/g, " ");

function withoutHeredocs(source: string): string {
  let awaited: string | undefined;
  return source.split("\n").map((line) => {
    if (awaited === undefined) {
      awaited = line.includes("<<") ? HEREDOC.exec(line)?.slice(1).find(Boolean) : undefined;
      return line;
    }
    if (line.trim() === awaited) awaited = undefined;
    return blank(line);
  }).join("\n");
}

/** `before` is the end of the statement so far. A keyword after other words only modifies them. */
function opensBlock(token: string, before: string, after: string): boolean {
  if (token === "do") return !LOOP.test(before);
  if (token === "{") return /(?:[\w)?!]|->)$/.test(before);
  if (token === "def") return !ENDLESS_METHOD.test(after);
  return /^[a-z]/.test(token) && /(?:^|[=(,|&])$/.test(before);
}

export function readRuby(file: string, source: string): RubyProgram {
  const plain = withoutHeredocs(source);
  const text = plain.replace(PIECES, (piece, comment?: string) => comment ? blank(piece) : piece);
  const code = plain.replace(PIECES, (piece, comment?: string) => comment ? blank(piece) : "0".repeat(piece.length));
  const statements: Statement[] = [];
  const ends = new Map<Statement, number>();
  /** What is open, innermost last: a block's statement, or null for a bracket. */
  const open: (Statement | null)[] = [];
  const blocks: Statement[] = [];
  let start = 0;

  function finish(end: number, next: number): Statement {
    const written = text.slice(start, Math.min(end, start + LONGEST_STATEMENT));
    const first = statements.length + 1;
    const statement: Statement = {
      text: written.replace(/\\\r?\n/g, " ").replace(/\s+/g, " ").replace(/^ ?\|[^|]*\|/, "").trim(),
      evidence: citeOffset(file, text, start + written.length - written.trimStart().length),
      parent: blocks.at(-1) ?? null,
      inside: () => statements.slice(first, ends.get(statement) ?? first),
    };
    if (statement.text !== "") statements.push(statement);
    start = next;
    return statement;
  }

  for (const { 0: token, index } of code.matchAll(TOKENS)) {
    const before = code.slice(Math.max(start, index - 200), index).trim();
    const next = index + token.length;
    if (token === "\n" || token === ";") {
      if (open.at(-1) !== null && !/(?:[,\\]|=>|&&|\|\|)$/.test(before)) finish(index, next);
    } else if (token === "end" || ")]}".includes(token)) {
      const block = open.pop();
      if (!block) continue;
      finish(index, next);
      ends.set(blocks.pop() as Statement, statements.length);
    } else if (opensBlock(token, before, code.slice(index, index + 200))) {
      const block = finish(token === "do" || token === "{" ? index : next, next);
      open.push(block);
      blocks.push(block);
    } else if ("([{".includes(token)) open.push(null);
  }
  finish(code.length, code.length);
  return { statements, isCutShort: open.length > 0 };
}

/** The strings and symbols in a piece of code, those of `%w[]` and `%i[]` included. Escapes stay as written. */
export function literalsIn(code: string): string[] {
  const literal =
    /%[wWiI][[({]([^\])}]*)|%[qQ]?[({]([^)}]*)|"((?:#\{[^}]{0,200}\}|#(?!\{)|[^"\\#]|\\.)*)"|'([^']*)'|(?<![\w:]):(\w+)/g;
  return [...code.matchAll(literal)].flatMap(([, list, ...single]) =>
    list === undefined ? single.filter((value) => value !== undefined) : list.match(/\S+/g) ?? []
  );
}
