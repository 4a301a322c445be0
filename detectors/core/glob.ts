// Globs come from the repository, so they are matched without regular expressions, whose backtracking
// `*a*a*a*b` would blow up.
import { maxBy } from "./lists.ts";

/** Matches `items` against a pattern in which a star takes any run, in O(pattern × items). */
function matchWithStars<P, I>(
  pattern: ArrayLike<P>,
  items: ArrayLike<I>,
  star: P,
  fits: (token: P, item: I) => boolean,
): boolean {
  let token = 0;
  let item = 0;
  let lastStar = -1;
  let resume = 0;
  while (item < items.length) {
    if (token < pattern.length && pattern[token] === star) {
      lastStar = token++;
      resume = item;
    } else if (token < pattern.length && fits(pattern[token], items[item])) {
      token++;
      item++;
    } else if (lastStar >= 0) {
      token = lastStar + 1;
      item = ++resume;
    } else return false;
  }
  while (token < pattern.length && pattern[token] === star) token++;
  return token === pattern.length;
}

const NAMED_CLASSES: Readonly<Record<string, string>> = {
  alpha: "A-Za-z",
  digit: "0-9",
  alnum: "A-Za-z0-9",
  upper: "A-Z",
  lower: "a-z",
  xdigit: "0-9A-Fa-f",
  space: " \t-\r",
  blank: " \t",
  punct: "\\!-/:-@[-`{-~",
};

/** `members` has its brackets. */
function classHolds(members: string, character: string): boolean {
  const negated = members[1] === "!" || members[1] === "^";
  const end = members.length - 1;
  for (let index = negated ? 2 : 1; index < end; index++) {
    const low = members[members[index] === "\\" ? ++index : index];
    const high = members[index + 1] === "-" && index + 2 < end ? members[index += 2] : low;
    if (character === low || (character >= low && character <= high)) return !negated;
  }
  return negated;
}

function tokenFits(token: string, character: string): boolean {
  // A class that is never closed, or a backslash with nothing after it, matches nothing.
  if (token.length === 1) return token === "?" || (token === character && token !== "[" && token !== "\\");
  return token[0] === "\\" ? token[1] === character : classHolds(token, character);
}

/** An escaped character, a class, or any other character. A class's first member may be `]`. */
const TOKEN = /\\.|\[(?:[!^]|(?![!^]))(?:\]|(?!\]))(?:\[:[a-z]{1,6}:\]|\\.|(?!\[:[a-z]{1,6}:\])[^\]\\]){0,64}\]|./gs;
const WILDCARD = /[*?[\\]/;

function tokensOf(pattern: string): string[] {
  const spelledOut = (token: string): string =>
    token[0] + token.slice(1).replace(/\[:([a-z]+):\]/g, (_, name: string) => NAMED_CLASSES[name] ?? "");
  return pattern.match(TOKEN)?.map(spelledOut) ?? [];
}

/** The longest text that every name which fits a pattern must hold. */
export function fixedPartOf(pattern: string): string {
  const runs = tokensOf(pattern).map((token) => hasWildcard(token) ? "/" : token).join("").split("/");
  return maxBy(runs, (run) => run.length) ?? "";
}

export function hasWildcard(pattern: string): boolean {
  return WILDCARD.test(pattern);
}

/** Compiles a pattern for one name: `*`, `?`, `[a-z]` and backslash escapes. */
export function nameMatcher(pattern: string): (name: string) => boolean {
  if (!hasWildcard(pattern)) return (name) => name === pattern;
  const prefix = pattern.slice(0, pattern.search(WILDCARD));
  let tail = pattern.length;
  while (tail > 0 && !"*?[]\\".includes(pattern[tail - 1])) tail--;
  const suffix = pattern.slice(tail);
  const middle = pattern.slice(prefix.length, tail);
  if (middle === "*") {
    return (name) => name.startsWith(prefix) && name.endsWith(suffix) && name.length >= prefix.length + suffix.length;
  }
  let tokens: string[] | null = null;
  return (name) =>
    name.startsWith(prefix) && name.endsWith(suffix) &&
    matchWithStars(tokens ??= tokensOf(pattern), name, "*", tokenFits);
}

/** Compiles a pattern for a path given as segments; a `**` segment takes any number of them. */
export function segmentsMatcher(pattern: string): (segments: readonly string[]) => boolean {
  const parts = pattern.split("/").filter((part) => part !== "" && part !== ".");
  // A closing `**` means what is inside the folder, not the folder itself.
  if (parts.at(-1) === "**") parts.push("*");
  const tokens = parts.map((part) => part === "**" ? null : nameMatcher(part));
  return (segments) => matchWithStars(tokens, segments, null, (fits, name) => fits?.(name) ?? false);
}

const MOST_ALTERNATIVES = 256;

export function expandBraces(pattern: string): string[] {
  const pending = [pattern];
  const expanded: string[] = [];
  while (pending.length > 0 && expanded.length + pending.length <= MOST_ALTERNATIVES) {
    const next = pending.pop() as string;
    const group = /\{([^{}]*)\}/.exec(next);
    if (!group) expanded.push(next);
    else {
      const [before, after] = [next.slice(0, group.index), next.slice(group.index + group[0].length)];
      pending.push(...group[1].split(",", MOST_ALTERNATIVES).map((option) => before + option + after));
    }
  }
  return expanded;
}

/** Compiles a list of path globs, with `{a,b}`, in which a leading `!` excludes. */
export function pathMatcher(patterns: readonly string[]): (path: string) => boolean {
  const compile = (list: readonly string[]) => list.flatMap(expandBraces).map(segmentsMatcher);
  const included = compile(patterns.filter((pattern) => !pattern.startsWith("!")));
  const excluded = compile(patterns.filter((pattern) => pattern.startsWith("!")).map((pattern) => pattern.slice(1)));
  return (path) => {
    const segments = path === "." ? [] : path.split("/");
    return included.some((fits) => fits(segments)) && !excluded.some((fits) => fits(segments));
  };
}
