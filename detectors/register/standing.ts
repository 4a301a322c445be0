// The gate's one rule. Everything that is said around a name is weighed: its headings, its list's lead-in, its row
// and its sentence. It is approved only if all of that is plain, or if it "is adopted" and nothing refuses it.
import { knownAs } from "./identity.ts";
import { isName, type Token } from "./tokens.ts";
import {
  APPROVING,
  APPROVING_SIGNS,
  FILLING,
  HEDGING,
  NEGATING,
  REFUSING,
  REFUSING_SIGNS,
  TOPICS,
} from "./vocabulary.ts";

const STANDINGS = ["plain", "unknown", "hedged", "refused"] as const;

/** `plain` words approve, or only say what a thing is for. `unknown` ones could mean anything. */
export type Standing = typeof STANDINGS[number];

export interface Judged {
  readonly standing: Standing;
  /** Its own sentence says that it is adopted. */
  readonly isStated: boolean;
}

/** After "do not use", these limit the use and do not forbid it. */
const LIMITING = new Set(["in", "on", "for", "outside", "inside", "directly", "with", "without"]);
const NEGATION_REACH = 3;

export function worst(...standings: readonly Standing[]): Standing {
  return STANDINGS.findLast((standing) => standings.includes(standing)) ?? "plain";
}

export function isApproved({ standing, isStated }: Judged): boolean {
  return standing === "plain" || (isStated && standing !== "refused");
}

export function wordsOf(tokens: readonly Token[]): string[] {
  return tokens.flatMap(({ kind, text }) => {
    const lower = text.toLowerCase();
    if (kind === "quoted") return REFUSING.has(lower) ? [lower] : [];
    if (kind === "word") return lower.split(lower.includes("/") ? " " : /[ _-]/);
    return kind === "small" ? [lower] : [];
  });
}

function isTopic(word: string): boolean {
  const stems = [word, word.replace(/s$/, ""), word.replace(/ing$/, ""), word.replace(/ing$/, "e")];
  return word.includes("/") || stems.some((stem) => TOPICS.has(stem));
}

function isNeutral(word: string): boolean {
  return FILLING.has(word) || APPROVING.has(word) || /^\d/.test(word);
}

/** Whether it is a word of our vocabulary, and so hardly a package's name. */
export function isOrdinary(word: string): boolean {
  return isNeutral(word) || isTopic(word) || [REFUSING, HEDGING, NEGATING].some((list) => list.has(word));
}

function refusesAt(words: readonly string[], index: number): boolean {
  const [word, next] = [words[index], words[index + 1]];
  // "To avoid bugs" is a purpose.
  if (word === "avoid" && words[index - 1] === "to" && next && !FILLING.has(next)) return false;
  if ([1, 2, 3].some((length) => REFUSING.has(words.slice(index, index + length).join(" ")))) return true;
  if (!NEGATING.has(word)) return false;
  // "No consent required" is about something else.
  const reach = word === "no" ? 1 : NEGATION_REACH;
  const negated = words.slice(index + 1, index + 1 + reach).findIndex((other) => APPROVING.has(other));
  return next === undefined || (negated >= 0 && !LIMITING.has(words[index + negated + 2]));
}

/** What speaks against a name in free text, where unknown words are to be expected. */
export function doubtIn(tokens: readonly Token[]): Standing {
  const words = wordsOf(tokens);
  const hasSign = tokens.some(({ kind, text }) => kind === "sign" && REFUSING_SIGNS.has(text));
  if (hasSign || words.some((_, index) => refusesAt(words, index))) return "refused";
  const pointsElsewhere = tokens.some(({ text }, index) => text === "use" && isOtherName(tokens[index + 1]));
  return pointsElsewhere || words.some((word) => HEDGING.has(word) || NEGATING.has(word)) ? "hedged" : "plain";
}

export function isOtherName(token: Token | undefined): boolean {
  return isName(token) && (token.kind === "quoted" || !isOrdinary(token.text.split(" ")[0].toLowerCase()));
}

/** A remark is plain if it names a topic, as "fast schema validation" does, or has nothing but neutral words. */
export function weigh(tokens: readonly Token[]): Standing {
  const words = wordsOf(tokens);
  const hasUnknownSign = tokens.some(({ kind, text }) => kind === "sign" && !APPROVING_SIGNS.has(text));
  const isUnderstood = words.some(isTopic) || words[0] === "approved" || words[0] === "adopted" ||
    (words.every(isNeutral) && !hasUnknownSign);
  return worst(doubtIn(tokens), isUnderstood ? "plain" : "unknown");
}

/** A heading or a label may also be a product, with its parts listed below, and may have a picture for decoration. */
export function weighTitle(tokens: readonly Token[]): Standing {
  const namesProduct = tokens.some((token, index) =>
    isName(token) && (knownAs(token.text) || tokens[index + 1]?.version)
  );
  const worded = tokens.filter(({ kind, text }) => kind !== "sign" || /\p{L}/u.test(text));
  const isQuestion = tokens.at(-1)?.text === "?";
  const understood = namesProduct ? "plain" : weigh(wordsOf(worded).length > 0 ? worded : tokens);
  return worst(doubtIn(tokens), isQuestion ? "hedged" : understood);
}

/** A status must approve in so many words: "Adopted", "Yes", a tick. */
export function weighStatus(tokens: readonly Token[]): Standing {
  const [first] = wordsOf(tokens).filter((word) => !FILLING.has(word));
  const isTicked = tokens.some(({ text }) => APPROVING_SIGNS.has(text));
  const approves = first ? APPROVING.has(first) || ["y", "true", "production"].includes(first) : isTicked;
  return approves && doubtIn(tokens) === "plain" ? "plain" : "refused";
}
