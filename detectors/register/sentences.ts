// Finds the names that a sentence adopts, as opposed to those it only speaks of.
import type { AdoptedVersion } from "./adopted-version.ts";
import type { Span } from "./outline.ts";
import {
  hasOwnSubject,
  judgeNames,
  resolveException,
  successorIn,
  VERBS,
  weighRemark,
  withoutDisowned,
} from "./clauses.ts";
import { type Judged, type Standing, worst } from "./standing.ts";
import { isGrammar, oneOf, type Token } from "./tokens.ts";

export interface Named extends Judged {
  /** One word, or a run of them such as "React Hook Form". */
  readonly words: readonly string[];
  readonly versions: AdoptedVersion[];
  /** It is in backticks. */
  readonly isQuoted?: boolean;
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
const STARTS_CLAUSE = oneOf(", and but since because so");
/** A number after one of these is a date, or a release of the project itself. */
const BEFORE_DATE = new Set(["since", "on", "in", "until", "of", "by", "date"]);

export function withStanding(named: Named, said: Standing): Named {
  return { ...named, standing: worst(named.standing, said) };
}

/** Gives versions that stand apart to the names they are for: one each in order, or all to the first. */
export function handOut(names: readonly Named[], loose: readonly AdoptedVersion[]): void {
  const certain = names.filter(({ isWeak }) => !isWeak);
  const subjects = certain.length > 0 ? certain : names;
  if (subjects.length === 0 || subjects[0].versions.length > 0) return;
  loose.forEach((version, index) => subjects[subjects.length === loose.length ? index : 0].versions.push(version));
}

/** Runs of words become one token each. A word that can only be a package's name stands alone. */
function joinWords(tokens: readonly Token[]): Token[] {
  const joined: Token[] = [];
  const isPlain = (token?: Token): boolean =>
    token?.kind === "word" && token.text !== "except" && !/^[a-z@].*[@/:._-]/.test(token.text);
  for (const [index, token] of tokens.entries()) {
    const last = joined.at(-1);
    if (last && isPlain(token) && isPlain(tokens[index - 1]) && token.start === last.end + 1 && last.text.length < 80) {
      joined[joined.length - 1] = { ...last, text: `${last.text} ${token.text}`, end: token.end };
    } else joined.push(token);
  }
  return joined;
}

/** A clause with a subject of its own is a sentence too: "zod is adopted, and joi is banned". A question keeps its mark. */
function sentencesOf(written: readonly Token[]): Token[][] {
  const tokens = joinWords(written);
  const sentences: Token[][] = [[]];
  let [depth, hasVerb] = [0, false];
  for (const [index, token] of tokens.entries()) {
    if (isGrammar(token, STARTS_RATIONALE) && tokens[index + 1]?.text === ":") break;
    if (token.kind === "mark") depth = Math.max(0, depth + (token.text === "(" ? 1 : token.text === ")" ? -1 : 0));
    const isList = !hasVerb && (token.text === "," || token.text === "and");
    const startsClause = isGrammar(token, STARTS_CLAUSE) && !isList && hasOwnSubject(tokens, index + 1);
    if (token.text === "?") sentences[sentences.length - 1].push({ ...token, kind: "sign", text: "❓" });
    if (depth === 0 && (isGrammar(token, ENDS_SENTENCE) || startsClause)) {
      sentences.push([]);
      hasVerb = false;
    } else sentences[sentences.length - 1].push(token);
    hasVerb ||= depth === 0 && isGrammar(token, VERBS);
  }
  return sentences;
}

/** What a note says against the entry that it belongs to. */
export function doubtOf(tokens: readonly Token[]): Standing {
  return sentencesOf(tokens).reduce<Standing>((sofar, sentence) => worst(sofar, weighRemark(sentence)), "plain");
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

function readSentence(written: readonly Token[], isListed: boolean): Reading {
  const sentence = resolveException(successorIn(written) ?? written);
  const judged = judgeNames(sentence);
  const tokens = withDashAsColon(withoutDisowned(sentence));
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
    const isDate = BEFORE_DATE.has(before?.text.toLowerCase());
    if (token.version && !isDate && (isSurelyVersion(token) || before?.text === ":")) loose.push(token.version);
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
    const slot = { start: token.end, end: token.end };
    const verdict = judged.get(token) ?? { standing: "refused", isStated: false };
    names.push({ words: parts, versions, isWeak, isQuoted: token.kind === "quoted", slot, ...verdict });
    // In "Config: dotenv v16" the label is a category.
    if (isVersioned && label) label.isWeak = true;
    if (isLabel && !isCertain) label = names[names.length - 1];
  }
  return { names, loose };
}

/** `isListed` is for list items and table cells, where a bare name is an entry. */
export function readNames(tokens: readonly Token[], isListed: boolean): Reading {
  const sentences = sentencesOf(tokens);
  let saidLater: Standing = "plain";
  const readings = sentences.map((sentence, index) => ({ sentence, index })).reverse().map(({ sentence, index }) => {
    const { names, loose } = readSentence(sentence, isListed && (index === 0 || sentence.length === 1));
    const reading = { names: names.map((named) => withStanding(named, saidLater)), loose };
    if (index > 0) saidLater = hasOwnSubject(sentence) ? "plain" : worst(saidLater, weighRemark(sentence));
    return reading;
  }).reverse();
  return { names: readings.flatMap(({ names }) => names), loose: readings.flatMap(({ loose }) => loose) };
}
