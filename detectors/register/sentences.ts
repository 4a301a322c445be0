// Finds the names that a sentence adopts, as opposed to those it only speaks of.
import type { AdoptedVersion } from "./adopted-version.ts";
import type { Span } from "./outline.ts";
import { withoutRefused } from "./refusals.ts";
import { isGrammar, oneOf, type Token } from "./tokens.ts";

export interface Named {
  /** One word, or a run of them such as "React Hook Form". */
  readonly words: readonly string[];
  readonly versions: AdoptedVersion[];
  /** It may be an ordinary word or an aside, so it counts only as the catalog's name for a product. */
  isWeak: boolean;
  /** Where a missing version goes: after the name, or in place of a table's cell. */
  slot: Span;
}

export interface Reading {
  readonly names: Named[];
  /** Versions that follow no name. */
  readonly loose: AdoptedVersion[];
}

const ENDS_SENTENCE = oneOf(". ! ? ;");
const STARTS_PURPOSE = oneOf("for to as because since so that which when — – -");
const STARTS_RATIONALE = oneOf("rationale reason why");
const ADOPTS = oneOf("adopt adopted approved chosen use uses used using");
const JOINS = oneOf("( , : + & / — – - and with via using plus");
const BEFORE_VERSION = oneOf("( : , — – - version versions at pinned is");
const BETWEEN_VERSIONS = oneOf("| / , or and");
const DASHES = oneOf("— – -");

/** Runs of words become one token each. A word that can only be a package's name stands alone. */
function joinWords(tokens: readonly Token[]): Token[] {
  const joined: Token[] = [];
  const isPlain = (token?: Token): boolean => token?.kind === "word" && !/^[a-z@].*[@/:._-]/.test(token.text);
  for (const [index, token] of tokens.entries()) {
    const last = joined.at(-1);
    if (last && isPlain(token) && isPlain(tokens[index - 1]) && token.start === last.end + 1 && last.text.length < 80) {
      joined[joined.length - 1] = { ...last, text: `${last.text} ${token.text}`, end: token.end };
    } else joined.push(token);
  }
  return joined;
}

function sentencesOf(tokens: readonly Token[]): Token[][] {
  const sentences: Token[][] = [[]];
  for (const [index, token] of tokens.entries()) {
    if (isGrammar(token, STARTS_RATIONALE) && tokens[index + 1]?.text === ":") break;
    if (isGrammar(token, ENDS_SENTENCE)) sentences.push([]);
    else sentences[sentences.length - 1].push(token);
  }
  return sentences.map(withoutRefused).map(withDashAsColon);
}

/** The versions from an index on, past words such as "version", and the index after them. */
function versionsFrom(tokens: readonly Token[], start: number): { versions: AdoptedVersion[]; next: number } {
  const versions: AdoptedVersion[] = [];
  let next = start;
  for (let index = start; index < Math.min(tokens.length, next + 4); index++) {
    const { version } = tokens[index];
    if (version) {
      versions.push(version);
      next = index + 1;
    } else if (!isGrammar(tokens[index], versions.length > 0 ? BETWEEN_VERSIONS : BEFORE_VERSION)) break;
  }
  return { versions, next };
}

/** "Validation - Zod" says what "Validation: Zod" does. */
function withDashAsColon(tokens: Token[]): Token[] {
  const isPair = tokens.length === 3 && /^[A-Z]/.test(tokens[0].text) && isGrammar(tokens[1], DASHES);
  return isPair ? tokens.with(1, { ...tokens[1], text: ":" }) : tokens;
}

/** A lone number is a version after a name, but "for 2 teams" is not. */
function isSurelyVersion({ text }: Token): boolean {
  return !/^\d+$/.test(text);
}

function readSentence(tokens: readonly Token[], isListed: boolean): Reading {
  const { names, loose }: Reading = { names: [], loose: [] };
  const isEnumeration = tokens.some(({ text }) => text === "," || text === ":") &&
    tokens.every(({ kind, text }) => kind !== "small" || text === "and");
  const adopts = isListed || isEnumeration || tokens.some((token) => isGrammar(token, ADOPTS));
  let [depth, inPurpose] = [0, false];
  let label: Named | null = null;
  for (let index = 0; index < tokens.length; index++) {
    const [before, token, after] = [tokens[index - 1], tokens[index], tokens[index + 1]];
    if (token.kind === "mark") depth = Math.max(0, depth + (token.text === "(" ? 1 : token.text === ")" ? -1 : 0));
    if (depth === 0 && token.text === ":") inPurpose = false;
    if (depth === 0 && names.length > 0 && isGrammar(token, STARTS_PURPOSE)) inPurpose = true;
    if (token.version && (isSurelyVersion(token) || before?.text === ":")) loose.push(token.version);
    if (token.kind !== "word" && token.kind !== "quoted") continue;

    const isAside = inPurpose || depth > 0;
    const isJoined = isGrammar(before, JOINS);
    const isLabel = after?.text === ":";
    // In "(peer dependency: ^18)" the version is the subject's.
    if (isAside && isLabel && token.kind === "word") continue;
    const { versions, next } = versionsFrom(tokens, index + 1);
    const isVersioned = isAside
      ? (isJoined || before?.text === "is") && after?.version !== undefined
      : versions.length > 0;
    const isCertain = isVersioned || token.kind === "quoted" || token.text.startsWith("@");
    const isNextSubject = isJoined && depth === 0 && after?.kind === "small" && /^(?:for|as|is|are)$/.test(after.text);
    const isPassedOver = isAside && !isCertain && !isNextSubject && (inPurpose || !isJoined);
    // The version in "for validation (v3.22)" is the subject's; the one in "for React 18.2" is nobody's.
    if (!isPassedOver || after?.version) index = next - 1;
    if (isPassedOver) continue;
    const isWeak = !isCertain && (!adopts || depth > 0);
    const parts = token.kind === "quoted" ? [token.text] : token.text.split(" ");
    names.push({ words: parts, versions, isWeak, slot: { start: token.end, end: token.end } });
    // In "Config: dotenv v16" the label is a category.
    if (isVersioned && label) label.isWeak = true;
    if (isLabel && !isCertain) label = names[names.length - 1];
  }
  return { names, loose };
}

/** `isListed` is for list items and table cells, where a bare name is an entry. */
export function readNames(tokens: readonly Token[], isListed: boolean): Reading {
  const readings = sentencesOf(joinWords(tokens)).map((sentence, index) =>
    readSentence(sentence, isListed && (index === 0 || sentence.length === 1))
  );
  return { names: readings.flatMap(({ names }) => names), loose: readings.flatMap(({ loose }) => loose) };
}
