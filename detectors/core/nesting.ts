/** Parsed data, checked for a parser that has no limit of its own. Throws RangeError if it is nested too deeply. */
export function withinDepth<T>(data: T, maxDepth: number): T {
  // YAML aliases share values, so each is visited once.
  const seen = new Set<unknown>();
  const visit = (value: unknown, depth: number): void => {
    if (typeof value !== "object" || value === null || seen.has(value)) return;
    if (depth > maxDepth) throw new RangeError("nested too deeply");
    seen.add(value);
    for (const member of Object.values(value)) visit(member, depth + 1);
  };
  visit(data, 1);
  return data;
}
