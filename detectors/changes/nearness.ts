import { maxBy } from "../core/lists.ts";
import { segmentsOf } from "../core/paths.ts";

/** How many folders two paths have in common, from the top. */
export function sharedDepth(a: string, b: string): number {
  const [first, second] = [segmentsOf(a), segmentsOf(b)];
  let depth = 0;
  while (depth < first.length && first[depth] === second[depth]) depth++;
  return depth;
}

export function nearestTo(path: string, others: readonly string[]): string | null {
  return others.length === 1 ? others[0] : maxBy(others, (other) => sharedDepth(other, path));
}
