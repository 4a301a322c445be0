import { LIMITS } from "../../core/limits.ts";

/** No coordinate or version is this long; the cap stops variables that multiply each other. */
const LONGEST_VALUE = 512;

/** Fills variables into a text; null if one is unknown, refers to itself or grows past the cap. */
export type Expand = (text: string | null) => string | null;

/** `reference` is a global pattern whose first or second group is a variable's name. */
export function expander(reference: RegExp, lookUp: (name: string) => string | null | undefined): Expand {
  const values = new Map<string, string | null>();
  const valueOf = (name: string, depth: number): string | null => {
    if (!values.has(name)) {
      values.set(name, null);
      values.set(name, expand(lookUp(name) ?? null, depth + 1));
    }
    return values.get(name) ?? null;
  };
  const expand = (text: string | null, depth: number): string | null => {
    if (text === null || text.length > LONGEST_VALUE || depth > LIMITS.includeChain) return null;
    const filled = text.replace(reference, (whole, first, second) => valueOf(first ?? second, depth) ?? whole);
    return filled.includes("$") || filled.length > LONGEST_VALUE ? null : filled;
  };
  return (text) => expand(text, 0);
}
