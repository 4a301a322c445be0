import { rangeIntersects } from "jsr:@std/semver@1.0.8/range-intersects";
import { tryParseRange } from "jsr:@std/semver@1.0.8/try-parse-range";

/** Whether some version lies in both npm-style ranges; null if either is not one. */
export function rangesIntersect(a: string, b: string): boolean | null {
  const [first, second] = [tryParseRange(a), tryParseRange(b)];
  return first && second ? rangeIntersects(first, second) : null;
}
