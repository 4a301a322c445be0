// .NET files are mostly written on Windows: with backslashes, and with no care for letter case.
import { firstOf } from "../../core/lists.ts";
import { child, isOutside, join, segmentsOf, selfAndParents } from "../../core/paths.ts";
import type { Repo } from "../../core/repo.ts";

/** A file in a folder, whatever the case of its name. */
export function fileIn(repo: Repo, folder: string, name: string): string | null {
  if (repo.has(child(folder, name))) return child(folder, name);
  const found = repo.namesIn(folder).find((other) => other.toLowerCase() === name.toLowerCase());
  return found ? child(folder, found) : null;
}

/** The file that a written path means, spelled as it is on disk; null if there is none. */
export function resolveFile(repo: Repo, folder: string, written: string): string | null {
  const path = join(folder, written.replaceAll("\\", "/"));
  if (repo.has(path)) return path;
  if (isOutside(path)) return null;
  const segments = segmentsOf(path);
  let parent: string | undefined = ".";
  for (const name of segments.slice(0, -1)) {
    const wanted: string = child(parent, name).toLowerCase();
    parent = repo.foldersIn(parent).find((other) => other.toLowerCase() === wanted);
    if (!parent) return null;
  }
  return fileIn(repo, parent, segments.at(-1) ?? "");
}

/** The nearest file with this name in a folder or above it, up to the git root. */
export function fileAbove(repo: Repo, folder: string, name: string): string | null {
  const outer = repo.above.map(({ path }) => path);
  const folders = isOutside(folder)
    ? outer.filter((path) => path.length >= folder.length)
    : [...selfAndParents(folder), ...outer];
  return firstOf(folders, (parent) => fileIn(repo, parent, name));
}
