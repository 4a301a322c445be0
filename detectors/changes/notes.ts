import { basename } from "../core/paths.ts";
import type { Repo } from "../core/repo.ts";

/** "a.ts", "a.ts and b.ts", "a.ts and 7 more files". */
export function named(paths: readonly string[], name: (path: string) => string = basename): string {
  const [first, second, ...rest] = new Set(paths);
  if (second === undefined) return name(first);
  return `${name(first)} and ${rest.length === 0 ? name(second) : `${rest.length + 1} more files`}`;
}

/** One note for any number of files. */
export function noteOnFiles(repo: Repo, paths: readonly string[], message: string): void {
  if (paths.length > 0) repo.note(`${named(paths, (path) => path)}: ${message}`);
}
