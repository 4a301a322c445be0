// Splits a piece of a register into names, versions, small words and punctuation.
import { words } from "../core/lists.ts";
import type { AdoptedVersion } from "./adopted-version.ts";
import type { Span } from "./outline.ts";

export interface Token extends Span {
  /** `quoted` is a name in backticks; `small` is a word of grammar, in lower case. */
  readonly kind: "word" | "quoted" | "small" | "mark" | "version";
  readonly text: string;
  readonly version?: AdoptedVersion;
}

export function oneOf(row: string): ReadonlySet<string> {
  return new Set(words(row));
}

export function isGrammar(token: Token | undefined, set: ReadonlySet<string>): boolean {
  return (token?.kind === "small" || token?.kind === "mark") && set.has(token.text);
}

const SMALL_WORDS = oneOf(`
  a an the and or plus with via using on in of at by from to for as is are was were be been it its this these that which
  when because since so but if we our all only also use uses used adopt adopted approved chosen must should may do does
  not no never avoid without instead than over replaces replacing replaced formerly previously unlike requires needs
  supports compatible version versions pinned latest lts tbd todo none n/a name rationale reason why
`);

const TOKEN =
  /``(.{1,600}?)``|`([^`\n]{1,600})`|([~^≥≤]|~[=>]|[<>]=?)? ?((?:@|(?<![\w)\]*`])\.)?[a-z\d](?:[\w@.:/+#\u00c0-\u024f-]|(?<=[/.-])\*(?!\*)){0,255})|[(),;:+&|/—–]|[.!?](?![^\s*_])|(?<=\s)-(?=\s)/gi;
const VERSION = /^(@?v?)(\d+(?:\.(?:\d+|x|\*)[\w.+*-]*?)?)(\+?)$/i;
const OPERATORS: Readonly<Record<string, AdoptedVersion["operator"]>> = { "^": "^", "~": "~", "~>": "~", "~=": "~" };

function versionToken(text: string, start: number, sign: string | undefined): Token | null {
  const [, prefix, number, plus] = VERSION.exec(text) ?? [];
  if (!number || /^\d{4,}$/.test(text)) return null;
  const operator = sign ? OPERATORS[sign] ?? ">=" : plus ? ">=" : "";
  const from = start + prefix.length;
  const version = { number, operator, start: from, end: from + number.length };
  return { kind: "version", text: `${sign ?? ""}${text}`, start, end: start + text.length, version };
}

function wordTokens(text: string, start: number, sign?: string): Token[] {
  const version = versionToken(text, start, sign);
  // An upper bound adopts nothing.
  if (version) return /^[<≤]/.test(sign ?? "") ? [] : [version];
  const joint = Math.max(text.lastIndexOf("@"), text.lastIndexOf(":"));
  const attached = joint > 0 ? versionToken(text.slice(joint + 1), start + joint + 1, undefined) : null;
  if (attached) return [{ kind: "word", text: text.slice(0, joint), start, end: start + joint }, attached];
  // "ESLint/Prettier" is two names, unlike a scoped package or a Go path.
  const slash = /^[A-Z][^/]+\/[A-Z]/.test(text) ? text.indexOf("/") : -1;
  if (slash > 0) {
    const mark: Token = { kind: "mark", text: "/", start: start + slash, end: start + slash + 1 };
    return [...wordTokens(text.slice(0, slash), start), mark, ...wordTokens(text.slice(slash + 1), mark.end)];
  }
  const isSmall = SMALL_WORDS.has(text.toLowerCase());
  return [{
    kind: isSmall ? "small" : "word",
    text: isSmall ? text.toLowerCase() : text,
    start,
    end: start + text.length,
  }];
}

/** A code span holds a version, a name and its version, or else one name, whatever its characters. */
function codeTokens(text: string, outer: Span, inner: Span, isFirst: boolean): Token[] {
  const content = text.slice(inner.start, inner.end).trim();
  const tokens = /^[\w@./:+*,|<>=~^≥ -]+$/.test(content) ? tokenize(text, inner) : [];
  const [first, second] = tokens;
  const endsInVersions = tokens.slice(1).every(({ kind }) => kind === "version" || kind === "mark");
  // In "`v8` v0.106 is adopted" it is a package.
  const isSubject = isFirst && /^ (?:v\d|is )/.test(text.slice(outer.end, outer.end + 4));
  if (first?.version && endsInVersions && !isSubject) return tokens;
  const isVersioned = second?.version && endsInVersions && content.startsWith(first.text) &&
    /^[ @:<>=~^≥]/.test(text[first.end]);
  return isVersioned
    ? [{ ...first, kind: "quoted" }, ...tokens.slice(1)]
    : [{ kind: "quoted", text: content, ...outer }];
}

export function tokenize(text: string, { start, end }: Span): Token[] {
  const tokens: Token[] = [];
  const piece = text.slice(start, end);
  const pattern = new RegExp(TOKEN);
  for (let match; (match = pattern.exec(piece));) {
    const [whole, doubleCode, code, sign, word] = match;
    const span = { start: start + match.index, end: start + pattern.lastIndex };
    if (word && /^n['’]t\b/i.test(piece.slice(pattern.lastIndex - 1, pattern.lastIndex + 3))) {
      pattern.lastIndex += 2;
      tokens.push({ kind: "small", text: word.slice(0, -1).toLowerCase(), ...span }, {
        kind: "small",
        text: "not",
        ...span,
      });
    } else if (word) {
      let length = word.length;
      while ("._:/@-".includes(word[length - 1])) length--;
      pattern.lastIndex -= word.length - length;
      tokens.push(...wordTokens(word.slice(0, length), span.end - word.length, sign));
    } else if (doubleCode ?? code) {
      const fence = doubleCode ? 2 : 1;
      tokens.push(...codeTokens(text, span, { start: span.start + fence, end: span.end - fence }, tokens.length === 0));
    } else tokens.push({ kind: "mark", text: whole, ...span });
  }
  return tokens;
}
