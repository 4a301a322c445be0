/** The lowest version that a range or pin in any ecosystem's syntax allows, as written; null if it has no floor. */
export function lowestVersion(range: string): string | null {
  const spec = range.slice(0, 256).trim().replace(/^npm:.+@/, "");
  if (/^[a-z+]+:|[/$]|^\(\s*,/.test(spec)) return null;
  const floors: string[] = [];
  for (const [, operator, version] of spec.matchAll(/([<>=!~^]*)\s*v?(\d+(?:\.\d+)*(?:[.+-]?[a-z][\w.+-]*)?)/gi)) {
    if (!/^[<!]/.test(operator)) floors.push(version.replace(/(?:\.x)+$/i, ""));
  }
  return floors.sort(compareVersions)[0] ?? null;
}

/** The leading numbers of a version: "1.2.3-rc.1" gives [1, 2, 3]. */
export function versionNumbers(version: string): number[] {
  return (/^v?(\d+(?:\.\d+)*)/.exec(version)?.[1].split(".") ?? []).map(Number);
}

/** Orders by the leading numbers alone; a missing part counts as 0. */
export function compareVersions(a: string, b: string): number {
  const [left, right] = [versionNumbers(a), versionNumbers(b)];
  for (let index = 0; index < Math.max(left.length, right.length); index++) {
    const difference = (left[index] ?? 0) - (right[index] ?? 0);
    if (difference !== 0) return difference;
  }
  return 0;
}
