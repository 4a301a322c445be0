import Range from "npm:semver@7.8.6/classes/range.js";

/** Whether some version lies in both npm-style ranges; null if either is not one. */
export function rangesIntersect(a: string, b: string): boolean | null {
  try {
    return new Range(a).intersects(new Range(b));
  } catch {
    return null;
  }
}
