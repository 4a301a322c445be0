/** Code-unit order. `localeCompare` would vary by machine, and its first call costs 15 ms. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

export function unique<T>(items: Iterable<T>): T[] {
  return [...new Set(items)];
}

export function sortedUnique(items: Iterable<string>): string[] {
  return unique(items).sort();
}

export function groupBy<T, K>(items: Iterable<T>, keyOf: (item: T) => K): Map<K, T[]> {
  const groups = new Map<K, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

/** The first result of `pick` that is neither null nor undefined. */
export function firstOf<T, R>(items: Iterable<T>, pick: (item: T) => R | null | undefined): R | null {
  for (const item of items) {
    const picked = pick(item);
    if (picked !== null && picked !== undefined) return picked;
  }
  return null;
}

/** The item with the highest score; the earliest wins a tie. */
export function maxBy<T>(items: Iterable<T>, scoreOf: (item: T) => number): T | null {
  let best: T | null = null;
  let bestScore = -Infinity;
  for (const item of items) {
    const score = scoreOf(item);
    if (score > bestScore) [best, bestScore] = [item, score];
  }
  return best;
}

export function startsWithWords(words: readonly string[], prefix: readonly string[]): boolean {
  return prefix.every((word, index) => words[index] === word);
}

/** Whether a list in code-unit order holds an item. */
export function sortedIncludes(sorted: readonly string[], item: string): boolean {
  let low = 0;
  for (let high = sorted.length; low < high;) {
    const middle = (low + high) >> 1;
    if (sorted[middle] < item) low = middle + 1;
    else high = middle;
  }
  return sorted[low] === item;
}

/** The words of a text, which white space separates. */
export function words(row: string): string[] {
  return row.match(/\S+/g) ?? [];
}

/** The items that share the commonest key; the earliest such group in a tie. */
export function largestGroup<T>(items: Iterable<T>, keyOf: (item: T) => unknown): T[] {
  return maxBy(groupBy(items, keyOf).values(), (group) => group.length) ?? [];
}
