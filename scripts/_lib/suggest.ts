/** How many characters must be added, dropped or replaced to turn one word into the other. */
function editDistance(from: string, to: string): number {
  let previous = Array.from({ length: to.length + 1 }, (_, index) => index);
  for (let row = 1; row <= from.length; row++) {
    const current = [row];
    for (let column = 1; column <= to.length; column++) {
      const replaced = previous[column - 1] + Number(from[row - 1] !== to[column - 1]);
      current.push(Math.min(replaced, previous[column] + 1, current[column - 1] + 1));
    }
    previous = current;
  }
  return previous[to.length];
}

/** The end of a message about a mistyped word: the known word that it is nearest to or begins, or nothing. */
export function didYouMean(typed: string, known: readonly string[], prefix = ""): string {
  const word = typed.toLowerCase();
  const nearest = known.map((name) => ({ name, distance: editDistance(word, name) }))
    .filter(({ name, distance }) =>
      word.length > 2 && (distance <= 2 || name.startsWith(word) || word.startsWith(name))
    )
    .sort((a, b) => a.distance - b.distance).at(0);
  return nearest ? `; did you mean ${prefix}${nearest.name}?` : "";
}
