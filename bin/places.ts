// Finds the places on disk that permissions name. A place that cannot be found is not granted; the script then says why.
import { existsSync, readFileSync, readlinkSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";

const MOST_LINKS = 16;

function orNull<T>(read: () => T): T | null {
  try {
    return read();
  } catch {
    return null;
  }
}

/** Deno compares grants by spelling, so a place behind a link needs both of its names. */
export function spellingsOf(path: string): string[] {
  return [resolve(path), orNull(() => realpathSync.native(path)) ?? resolve(path)];
}

/** A place as the shell names it, whose current folder may lie behind a link; null if that name leads elsewhere. */
export function spellingFrom(shellFolder: string, path: string): string | null {
  const [spelled, real] = spellingsOf(resolve(shellFolder, path));
  return real === spellingsOf(path)[1] ? spelled : null;
}

/** The nearest folder, at or above this one, that holds `.git`. */
export function gitRootOf(folder: string): string | null {
  let path = orNull(() => realpathSync.native(folder));
  while (path && !existsSync(join(path, ".git"))) path = dirname(path) === path ? null : dirname(path);
  return path;
}

/** The git folder that a file of `folder` points to. A repository's text must not earn it a grant on anything else. */
function gitFolderNamedIn(folder: string, name: string): string | null {
  const file = join(folder, name);
  const text = orNull(() => statSync(file).isFile() ? readFileSync(file, "utf8") : null);
  const target = text && resolve(folder, text.replace(/^gitdir:/, "").trim());
  return target && existsSync(join(target, "HEAD")) ? target : null;
}

/** The git folders of a linked work tree or a submodule, which lie outside it. */
export function gitFoldersOf(gitRoot: string): string[] {
  const own = gitFolderNamedIn(gitRoot, ".git") ?? orNull(() => realpathSync.native(join(gitRoot, ".git")));
  return [own, own && gitFolderNamedIn(own, "commondir")].filter((path) => path !== null);
}

/** Like `realpath`, for a path whose end may not exist yet. */
function followLinks(path: string, links = 0): string {
  if (dirname(path) === path || links > MOST_LINKS) return path;
  const parent = followLinks(dirname(path), links);
  const here = join(parent, basename(path));
  const target = orNull(() => readlinkSync(here));
  return target === null ? here : followLinks(resolve(parent, target), links + 1);
}

/** Where a write to `name` lands after links, spelled under `folder`; null if that is outside it. */
export function landingOf(folder: string, name: string): string | null {
  const root = spellingsOf(folder)[1];
  const way = relative(root, followLinks(resolve(root, name)));
  return way === "" || way.split(sep)[0] === ".." || isAbsolute(way) ? null : resolve(folder, way);
}

/** What replacing a file takes: the file, its temporary twin, and its folder if that has to be made. */
export function pathsToReplace(file: string): string[] {
  return existsSync(dirname(file)) ? [file, `${file}.tmp`] : [dirname(file)];
}

/** Deno's flags cannot hold a comma. This is the path from the current folder, or failing that the nearest folder above. */
export function withoutComma(path: string): string {
  if (!path.includes(",")) return path;
  const way = relative(".", path) || ".";
  return way.includes(",") ? withoutComma(dirname(path)) : way;
}
