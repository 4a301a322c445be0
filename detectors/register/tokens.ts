// Splits a piece of a register into names, versions, small words and punctuation.
import { words } from "../core/lists.ts";
import { compareVersions } from "../core/versions.ts";
import type { AdoptedVersion, Ceiling } from "./adopted-version.ts";
import type { Span } from "./outline.ts";

export interface Token extends Span {
  /**
   * `quoted` is a name in backticks; `small` is a word of grammar, in lower case; `sign` is a picture, a tick box or
   * text in another script.
   */
  readonly kind: "word" | "quoted" | "small" | "mark" | "sign" | "version";
  readonly text: string;
  readonly version?: AdoptedVersion;
}

export function oneOf(row: string): ReadonlySet<string> {
  return new Set(words(row));
}

export function isGrammar(token: Token | undefined, set: ReadonlySet<string>): boolean {
  return (token?.kind === "small" || token?.kind === "mark") && set.has(token.text);
}

export function isName(token: Token | undefined): token is Token & { kind: "word" | "quoted" } {
  return token?.kind === "word" || token?.kind === "quoted";
}

/** A word added here is no longer read as a name where a register already has it without backticks. */
const SMALL_WORDS = oneOf(`
  a an the and or plus with via using on in of at by from to for as is are was were be been it its this these that which
  when because since so but if we our all only also use uses used adopt adopted approved chosen must should may do does
  not no never avoid without instead than over replaces replacing replaced formerly previously unlike requires needs
  supports compatible version versions pinned latest lts tbd todo none n/a name rationale reason why
`);

const TOKEN =
  /``(.{1,600}?)``|`([^`\n]{1,600})`|([~^≥≤]|~[=>]|[<>]=?)? ?((?:@|(?<![\w)\]*`])\.)?[a-z\d](?:[\w@.:/+#\u00c0-\u024f-]|(?<=[/.-])\*(?!\*)){0,255})|(→|[-=]>|[➡⇒⟶])|(\[[ x?~-]?\]|(?<!\S):[\w+-]{1,30}:(?!\w)|\p{So}|\p{L}{1,255})|[(),;:+&|/—–]|[.!?](?![^\s*_)])|(?<=\s)--?(?=\s)/giu;
const DATE = /^\d\d?\.\d\d?\.\d{4}$/;
const VERSION = /^(@?v?)(\d+(?:\.(?:\d+|x|\*)[\w.+*-]*?)?)(\+?)$/i;
const OPERATORS: Readonly<Record<string, AdoptedVersion["operator"]>> = { "^": "^", "~": "~", "~>": "~", "~=": "~" };

function versionToken(text: string, start: number, sign: string | undefined): Token | null {
  const [, prefix, number, plus] = VERSION.exec(text) ?? [];
  if (!number || /^\d{4,}$/.test(text) || (!sign && DATE.test(text))) return null;
  const operator = sign ? OPERATORS[sign] ?? ">=" : plus ? ">=" : "";
  const from = start + prefix.length;
  // "3.20-3.22" is a range, and "1.0.0-1" a pre-release.
  const [, low, high] = /^(\d+\.[\d.x]+)-v?(\d+\.[\d.x]+)$/.exec(number) ?? [];
  const end = from + number.length;
  const version: AdoptedVersion = low && compareVersions(low, high) < 0
    ? {
      number: low,
      operator,
      start: from,
      end: from + low.length,
      ceiling: { number: high, operator: "–", start: end - high.length, end },
    }
    : { number, operator, start: from, end };
  return { kind: "version", text: `${sign ?? ""}${text}`, start, end: start + text.length, version };
}

function wordTokens(text: string, start: number, sign?: string): Token[] {
  const version = versionToken(text, start, sign);
  if (version) return [version];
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

/** The end of a range that starts at `low`, if `high` is one: ">=3.20, <4", "3.20–3.22", "3.20 to 3.22". */
function ceilingOf(low: AdoptedVersion, between: Token | undefined, high: Token): Ceiling | null {
  if (!high.version || compareVersions(low.number, high.version.number) >= 0) return null;
  const { number, start, end } = high.version;
  if (isUpperBound(high)) return { number, start, end, operator: /^(?:<=|≤)/.test(high.text) ? "<=" : "<" };
  return ["–", "—", "-", "to", "through"].includes(between?.text ?? "") ? { number, start, end, operator: "–" } : null;
}

function isUpperBound({ kind, text }: Token): boolean {
  return kind === "version" && /^[<≤]/.test(text);
}

/** Makes one token of each range. An upper bound on its own adopts nothing. */
function withRanges(tokens: readonly Token[]): Token[] {
  const joined: Token[] = [];
  for (const token of tokens) {
    const at = joined.length - (joined.at(-1)?.version ? 1 : 2);
    const low = joined[at]?.version;
    const ceiling = low && ceilingOf(low, joined[at + 1], token);
    if (ceiling) joined.splice(at, 2, { ...joined[at], end: token.end, version: { ...low, ceiling } });
    else if (!isUpperBound(token)) joined.push(token);
  }
  return joined;
}

export function tokensOf(text: string): Token[] {
  return tokenize(text, { start: 0, end: text.length });
}

export function tokenize(text: string, { start, end }: Span): Token[] {
  const tokens: Token[] = [];
  const piece = text.slice(start, end);
  const pattern = new RegExp(TOKEN);
  for (let match; (match = pattern.exec(piece));) {
    const [whole, doubleCode, code, sign, word, arrow, picture] = match;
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
    } else if (picture) tokens.push({ kind: "sign", text: picture.toLowerCase(), ...span });
    else tokens.push({ kind: "mark", text: arrow ? "→" : whole.replace("--", "-"), ...span });
  }
  return withRanges(tokens);
}
