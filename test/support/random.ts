/** A small seeded generator, so that a failing property fails the same way every time. */
export function seeded(seed) {
  const below = (bound) => {
    seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
    return Math.floor(seed / 2 ** 32 * bound);
  };
  const pick = (items) => items[below(items.length)];
  return { below, pick, text: (pieces, most) => Array.from({ length: below(most + 1) }, () => pick(pieces)).join("") };
}
