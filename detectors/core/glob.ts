// Globs come from the repository, so they are matched without regular expressions, whose backtracking
// `*a*a*a*b` would blow up.

/** Matches `items` against a pattern in which a star takes any run, in O(pattern × items). */
function matchWithStars<P, I>(
  pattern: ArrayLike<P>,
  items: ArrayLike<I>,
  star: P,
  fits: (token: P, item: I) => boolean,
): boolean {
  let [token, item, lastStar, resume] = [0, 0, -1, 0];
  while (item < items.length) {
    if (token < pattern.length && pattern[token] === star) [lastStar, resume] = [token++, item];
    else if (token < pattern.length && fits(pattern[token], items[item])) [token, item] = [token + 1, item + 1];
    else if (lastStar >= 0) [token, item] = [lastStar + 1, ++resume];
    else return false;
  }
  while (token < pattern.length && pattern[token] === star) token++;
  return token === pattern.length;
}

function classHolds(members: string, character: string): boolean {
  const negated = members[0] === "!" || members[0] === "^";
  for (let index = Number(negated); index < members.length; index++) {
    const low = members[index];
    const high = members[index + 1] === "-" && index + 2 < members.length ? members[index += 2] : low;
    if (character >= low && character <= high) return !negated;
  }
  return negated;
}

function tokenFits(token: string, character: string): boolean {
  if (token.length === 1) return token === character || token === "?";
  return token[0] === "\\" ? token[1] === character : classHolds(token.slice(1, -1), character);
}

const WILDCARD = /[*?[\\]/;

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
  let tokens: string[] | null = null;
  return (name) =>
    name.startsWith(prefix) && name.endsWith(suffix) &&
    matchWithStars(tokens ??= pattern.match(/\\.|\[[^\]]{1,64}\]|./gs) ?? [], name, "*", tokenFits);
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
