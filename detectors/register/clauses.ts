// Judges each name in a sentence by what the rest of the sentence says.
import { groupBy } from "../core/lists.ts";
import { doubtIn, isOtherName, type Judged, type Standing, weigh, weighTitle, wordsOf, worst } from "./standing.ts";
import { isGrammar, isName, oneOf, type Token } from "./tokens.ts";
import { APPROVING, APPROVING_SIGNS, NEGATING } from "./vocabulary.ts";

export const VERBS = oneOf("is are was were be been");
const BREAKS = oneOf(": — – - since because but so which");
const JOINS = oneOf(", + & / and with via using plus");
/** The name that follows is the one that lost, or one that is only referred to. */
const CONTRASTS = oneOf("instead than over from replaces replacing replaced formerly previously unlike without");
const REFERS = oneOf("requires needs supports compatible");
const DISOWNS = new Set([...CONTRASTS, ...REFERS, "not", "no", "never", "avoid"]);
const USES = new Set(["use", "uses", "adopt", "adopts", "adopted", "chose", "recommend"]);
const BEFORE_ITEM = new Set([...JOINS, ...USES, "only", "also"]);
const BUILDS = new Set(["built", "written", "based", "powered"]);
const ADVERBS = new Set(["also", "only", "now", "still", "currently", "officially", "hereby", "the", "our", "in"]);

/** A stretch of a sentence between two breaks, or inside brackets. */
interface Part {
  readonly tokens: Token[];
  /** The verb or the mark before it. */
  readonly opener?: Token;
  /** For brackets: the part that they interrupt, and how many of its tokens come before them. */
  readonly host?: { readonly part: Part; readonly after: number };
}

function partsOf(sentence: readonly Token[]): Part[] {
  let main: Part = { tokens: [] };
  const parts = [main];
  let depth = 0;
  for (const token of sentence) {
    if (token.text === "(" && depth++ === 0) {
      parts.push({ tokens: [], host: { part: main, after: main.tokens.length } });
    } else if (token.text === ")") depth = Math.max(0, depth - 1);
    else if (depth > 0) parts[parts.length - 1].tokens.push(token);
    // "Not be used" is weighed as one phrase.
    else if (token.text === "be" && main.tokens.at(-1)?.text === "not") main.tokens.push(token);
    else if (isGrammar(token, VERBS) || isGrammar(token, BREAKS)) parts.push(main = { tokens: [], opener: token });
    else main.tokens.push(token);
  }
  return parts;
}

/** Whether a clause such as "joi was rejected" starts here: one about something else. */
export function hasOwnSubject(tokens: readonly Token[], at = 0): boolean {
  return isOtherName(tokens[at]) && isGrammar(tokens[tokens[at + 1]?.version ? at + 2 : at + 1], VERBS);
}

/** "Instead of joi" and "needs Node 20" say nothing of the subject. "Needs approval" does. */
function ownWords({ tokens, host }: Part): readonly Token[] {
  if (host && hasOwnSubject(tokens)) return [];
  const at = tokens.findIndex((token, index) => {
    const object = tokens[index + 1]?.text === "of" ? index + 2 : index + 1;
    if (token.text === "replaces") return true;
    if (isGrammar(token, REFERS)) return tokens[object + 1]?.version !== undefined;
    return isGrammar(token, CONTRASTS) && (isOtherName(tokens[object]) || tokens[object]?.version !== undefined);
  });
  return at < 0 ? tokens : tokens.slice(0, at);
}

/** Whether a token stands where the item of a list would, and looks like one name. */
function isListed(tokens: readonly Token[], index: number): boolean {
  const [before, token, after] = [tokens[index - 1], tokens[index], tokens[index + 1]];
  if (!isName(token) || isName(before) || (isName(after) && !after.version)) return false;
  if (after?.version || token.kind === "quoted") return true;
  const isOneName = token.text.split(" ").slice(1).every((word) => /^[A-Z\d]/.test(word) || isKindOfThing(word));
  return isOneName && (!before || before.kind === "sign" || isGrammar(before, BEFORE_ITEM));
}

function isKindOfThing(text: string): boolean {
  return weigh([{ kind: "word", text, start: 0, end: 0 }]) === "plain";
}

/** What a part says of the names in it: all but those names, and but what they are for. */
function weighInside(tokens: readonly Token[]): Standing {
  // A package may be called `deprecated` or `future`.
  const isSurelyName = (token: Token, index: number): boolean =>
    isName(token) && (!token.text.includes(" ") || token.kind === "quoted") &&
    (tokens.length === 1 || (tokens[index + 1]?.version !== undefined && !tokens[index - 1]?.version) ||
      (isListed(tokens, index) && /.-.*-|[@/.]/.test(token.text)));
  const purpose = tokens.findIndex(({ text }, index) => text === "for" && index > 0);
  const rest = tokens.slice(0, purpose < 0 ? undefined : purpose).filter((_, index) => !isListed(tokens, index));
  const isUndecided = tokens.some(({ text }, index) => text === "or" && isName(tokens[index + 1]) && purpose < 0);
  const said = tokens.filter((token, index) => !isSurelyName(token, index) && token.text !== "use");
  return worst(doubtIn(said), weigh(rest.filter(({ text }) => text !== "use")), isUndecided ? "hedged" : "plain");
}

/** What a part says of the names in the other parts. */
function weighOutside(part: Part, isLabel: boolean): Standing {
  const tokens = ownWords(part);
  const isPast = part.opener?.text === "was" || part.opener?.text === "were";
  if (isPast && !["adopted", "approved", "chosen", "selected"].includes(wordsOf(tokens)[0])) {
    return worst("hedged", doubtIn(tokens));
  }
  if (isLabel) return weighTitle(tokens);
  const hasEntry = tokens.some((token, index) => isName(token) && tokens[index + 1]?.version);
  return hasEntry ? worst(doubtIn(tokens), weighInside(tokens)) : weigh(tokens);
}

/** "… is adopted", "… has been approved", "… must be used". */
function adoptsSubject({ opener, tokens }: Part, subject: Part): boolean {
  const verb = opener?.text === "be" ? `${subject.tokens.at(-1)?.text} be` : opener?.text ?? "";
  const predicate = wordsOf(tokens.slice(0, 4)).find((word) => !ADVERBS.has(word)) ?? "";
  return ["is", "are", "been", "must be"].includes(verb) && APPROVING.has(predicate);
}

/** "We use …", "… is built on …". */
function adoptsObject({ tokens }: Part): boolean {
  const verb = tokens.findIndex((token) => USES.has(token.text.toLowerCase()) || BUILDS.has(token.text));
  const subject = tokens.slice(0, Math.max(0, verb));
  return verb >= 0 && subject.at(-1)?.text !== "to" && weigh(subject) === "plain";
}

/** The names in their own part that brackets are about: those since the last one that has a version or brackets. */
function namesBefore({ tokens, host }: Part, since: number): Token[] {
  const before = host?.part.tokens.slice(since, host.after) ?? [];
  if (wordsOf(tokens).some((word) => word === "both" || word === "all")) return before;
  return before.slice(before.findLastIndex((token, index) => token.version && before[index + 1]?.text === ",") + 1);
}

/** The worst of all standings but one, for each in turn. */
function worstOfOthers(standings: readonly Standing[]): Standing[] {
  const after: Standing[] = [];
  standings.reduceRight<Standing>((sofar, own, index) => worst(after[index] = sofar, own), "plain");
  let before: Standing = "plain";
  return standings.map((own, index) => {
    const others = worst(before, after[index]);
    before = worst(before, own);
    return others;
  });
}

export function judgeNames(sentence: readonly Token[]): Map<Token, Judged> {
  const parts = partsOf(sentence);
  const mains = parts.filter(({ host }) => !host);
  const asides = groupBy(parts.filter(({ host }) => host), ({ host }) => host?.part);
  const withAsides = (part: Part, standing: Standing): Standing =>
    (asides.get(part) ?? []).reduce((sofar, aside) => worst(sofar, weighOutside(aside, false)), standing);
  const others = worstOfOthers(
    mains.map((part, index) => withAsides(part, weighOutside(part, mains[index + 1]?.opener?.text === ":"))),
  );
  const hasStraySign = sentence.some(({ kind, text }) => kind === "sign" && !APPROVING_SIGNS.has(text));
  const judged = new Map<Token, Judged>();
  mains.forEach((part, index) => {
    const [previous, next] = [mains[index - 1], mains[index + 1]];
    const tokens = ownWords(part);
    const inside = weighInside(tokens);
    const isPredicate = previous !== undefined && adoptsSubject(part, previous);
    const isSubject = next !== undefined && adoptsSubject(next, part) && (inside === "plain" || inside === "unknown");
    const isStated = isSubject || isPredicate || adoptsObject(part);
    const standing = worst(inside, others[index], hasStraySign ? "unknown" : "plain");
    let isJoined = true;
    tokens.forEach((token, at) => {
      // In "is adopted as the successor to `joi`", joi is only spoken of.
      if (token.kind === "small" && !isGrammar(token, JOINS)) isJoined = !isPredicate;
      else if (token.text === "with" || token.text === "via" || token.text === "using") isJoined = true;
      const isNextSubject = isGrammar(tokens[at - 1], JOINS) && tokens[at + 1]?.version !== undefined;
      const isSpokenOf = !isJoined && !isNextSubject;
      judged.set(token, {
        standing: worst(standing, isSpokenOf ? "unknown" : "plain"),
        isStated: isStated && !isSpokenOf,
      });
    });
    let since = 0;
    for (const aside of asides.get(part) ?? []) {
      const [said, own] = [weighOutside(aside, false), weighInside(ownWords(aside))];
      const isLeading = aside.host?.after === 0 && aside === asides.get(part)?.[0];
      for (const token of isLeading ? tokens : namesBefore(aside, since)) {
        const sofar = judged.get(token);
        if (sofar) judged.set(token, { ...sofar, standing: worst(sofar.standing, said) });
      }
      for (const token of ownWords(aside)) {
        judged.set(token, { standing: worst(standing, own), isStated: isStated && own === "plain" });
      }
      since = aside.host?.after ?? 0;
    }
  });
  return judged;
}

/** Of "joi was replaced by zod", "moved from joi to zod" and "joi → zod", the part that names the successor. */
export function successorIn(tokens: readonly Token[]): readonly Token[] | null {
  const moved = tokens.findIndex(({ text }) => /^(?:moved|migrated|switched)$/i.test(text));
  const at = tokens.findIndex(({ text }, index) =>
    text === "→" || (text === "to" && moved >= 0 && index > moved) ||
    ((text === "by" || text === "with") && tokens[index - 1]?.text === "replaced" &&
      isGrammar(tokens[index - 2], VERBS) &&
      tokens[index - 2].text !== "be")
  );
  const before = tokens.slice(0, Math.max(0, at));
  const isAside = before.some((token) =>
    token.text === "(" || token.text === "adopted" || (isGrammar(token, BREAKS) && token.text !== ":")
  );
  const label = before.slice(0, before.findIndex(({ text }) => text === ":") + 1);
  const isDoubted = doubtIn(before.filter(({ text }) => text !== "replaced" && !VERBS.has(text))) !== "plain";
  return at < 0 || isAside || isDoubted ? null : [...label, ...tokens.slice(at + 1)];
}

/** Of "no dependencies except zod", the exception. Of "anything except joi", the part before it. */
export function resolveException(tokens: readonly Token[]): readonly Token[] {
  const at = tokens.findIndex(({ text }) => text === "except");
  if (at < 1) return tokens;
  const [rule, exception] = [tokens.slice(0, at), tokens.slice(tokens[at + 1]?.text === "for" ? at + 2 : at + 1)];
  const [first, ...rest] = wordsOf(rule);
  const forbidsAll = NEGATING.has(first) && doubtIn(rule.slice(1)) === "plain" && rest.length > 0;
  return forbidsAll && isName(exception[0]) ? [{ ...tokens[at], kind: "small", text: "use" }, ...exception] : rule;
}

/** Drops what follows "not", "instead of" and the like, to the end of its brackets or of the sentence. */
export function withoutDisowned(tokens: readonly Token[]): Token[] {
  let [depth, disownedAt] = [0, Infinity];
  return tokens.filter((token) => {
    if (token.kind === "mark") depth += token.text === "(" ? 1 : token.text === ")" ? -1 : 0;
    if (depth < disownedAt) disownedAt = isGrammar(token, DISOWNS) ? depth : Infinity;
    return disownedAt === Infinity && token.kind !== "sign";
  });
}

/** What a further sentence or a note says of the entry before it. Nothing, if it speaks of another name. */
export function weighRemark(tokens: readonly Token[]): Standing {
  const [first] = tokens.filter(({ kind }) => kind !== "sign");
  const isAboutOther = hasOwnSubject(tokens) || (isName(first) && tokens[tokens.indexOf(first) + 1]?.version) ||
    tokens.some(({ text }, index) => {
      const forbids = text === "avoid" || text === ":" || (text === "use" && NEGATING.has(tokens[index - 1]?.text));
      return forbids && isOtherName(tokens[index + 1]) && tokens.length <= index + 3;
    });
  if (isAboutOther) return "plain";
  return partsOf(tokens).reduce<Standing>((sofar, part) => worst(sofar, doubtIn(ownWords(part))), "plain");
}
