// Takes out of a sentence what it turns down or leaves behind.
import { isRefusingLabel } from "./outline.ts";
import { isGrammar, oneOf, type Token } from "./tokens.ts";

const DISOWNS = oneOf(`not no never avoid without instead than over from replaces replacing replaced formerly previously
  unlike requires needs supports compatible`);
const STARTS_CLAUSE = oneOf("( since because but so — – -");
const REFERS_BACK = oneOf("the this that these it its which");
const PRECEDES_VERDICT = oneOf(", : — – -");

const REFUSED = "rejected|banned|forbidden|prohibited|removed|replaced|dropped";
const NOT_ADOPTED = "(?:not|never|no longer) (?:\\w+ ){0,2}(?:adopted|approved|allowed|permitted|used|use)";
/** What follows the subject in "joi is not allowed". */
const PREDICATE = new RegExp(`^(?:is|are|was|were|been|must|should|may) (?:${NOT_ADOPTED}|${REFUSED})\\b`);
/** All that is said of it in "joi (rejected)" or "joi: do not use". */
const VERDICT = new RegExp(`^(?:(?:do )?${NOT_ADOPTED}|${REFUSED})(?: \\)|$)`, "i");
const LONGEST_PHRASE = 7;

function phraseAt(tokens: readonly Token[], index: number): string {
  return tokens.slice(index, index + LONGEST_PHRASE).map(({ text }) => text).join(" ");
}

function isName(token: Token | undefined): boolean {
  return token?.kind === "word" || token?.kind === "quoted";
}

/** Of "joi was replaced by zod" and "moved from joi to zod", the part that names the successor. */
function successorIn(tokens: readonly Token[]): readonly Token[] | null {
  const moved = tokens.findIndex(({ text }) => /^(?:moved|migrated|switched)$/i.test(text));
  const at = tokens.findIndex(({ text }, index) =>
    text === "to" ? moved >= 0 && index > moved : /^(?:by|with)$/.test(text) &&
      /^(?:is|are|was|were|been) replaced/.test(phraseAt(tokens, Math.max(0, index - 2)))
  );
  const isAside = tokens.slice(0, at).some((token) => isGrammar(token, STARTS_CLAUSE) || token.text === "adopted");
  return at < 0 || isAside ? null : tokens.slice(at + 1);
}

/** Drops the clause that refuses something, and all after it. One with no subject of its own is about the whole. */
function withoutRefusedClause(tokens: readonly Token[]): readonly Token[] {
  const at = tokens.findIndex(({ kind }, index) => kind === "small" && PREDICATE.test(phraseAt(tokens, index)));
  if (at < 0) return tokens;
  const adoption = tokens.slice(0, at).findLastIndex(({ text }) => text === "adopted");
  const start = tokens.slice(0, at).findLastIndex((token) => isGrammar(token, STARTS_CLAUSE));
  const subject = tokens.slice(start + 1, at);
  const hasSubject = subject.some(isName) && !isGrammar(subject[0], REFERS_BACK) &&
    !subject.some(({ text }) => text === ")");
  if (start > adoption && hasSubject) return tokens.slice(0, start);
  // "zod is adopted and must not be used in the UI" only restricts it.
  return tokens[at - 1]?.text === "and" || tokens[at - 1]?.text === "but" ? tokens.slice(0, at - 1) : [];
}

/** A verdict in brackets is about the name before it; one that ends the sentence is about all of it. */
function withoutVerdicts(tokens: readonly Token[]): Token[] {
  const kept: Token[] = [];
  for (const [index, token] of tokens.entries()) {
    const verdict = token.kind === "mark" && VERDICT.exec(phraseAt(tokens, index + 1))?.[0];
    if (verdict && token.text === "(") {
      while (kept.at(-1)?.version) kept.pop();
      if (isName(kept.at(-1))) kept.pop();
    } else if (verdict && !verdict.endsWith(")") && isGrammar(token, PRECEDES_VERDICT)) return [];
    kept.push(token);
  }
  return kept;
}

/** Drops what follows "not", "instead of" and the like, to the end of its brackets or of the sentence. */
function withoutDisowned(tokens: readonly Token[]): Token[] {
  let [depth, disownedAt] = [0, Infinity];
  return tokens.filter((token) => {
    if (token.kind === "mark") depth += token.text === "(" ? 1 : token.text === ")" ? -1 : 0;
    if (depth < disownedAt) disownedAt = isGrammar(token, DISOWNS) ? depth : Infinity;
    return disownedAt === Infinity;
  });
}

export function withoutRefused(sentence: readonly Token[]): Token[] {
  const colon = sentence.findIndex(({ text }) => text === ":");
  if (colon > 0 && isRefusingLabel(sentence.slice(0, colon).map(({ text }) => text).join(" "))) return [];
  return withoutDisowned(withoutVerdicts(withoutRefusedClause(successorIn(sentence) ?? sentence)));
}
