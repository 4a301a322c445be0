import { causeOf, type Diagnostic } from "./diagnostics.ts";
import { IgnoreFile, isIgnored } from "./gitignore.ts";
import { expandBraces } from "./glob.ts";
import { LIMITS } from "./limits.ts";
import { child } from "./paths.ts";
import { FOREIGN_MARKERS, isPruned } from "./pruning.ts";
import type { Entry, FileSource } from "./source.ts";

export interface Folder {
  readonly path: string;
  /** Names of its regular files, and of links to regular files inside the scanned folder; sorted. */
  readonly files: readonly string[];
  /** The sub-folders that were walked; sorted. */
  readonly folders: Folder[];
}

/** An entry that is there but will never be opened. */
export interface Unopened {
  readonly path: string;
  readonly cause: string;
}

export interface Tree {
  /** Every walked folder, parents before children. */
  readonly folders: Map<string, Folder>;
  readonly links: Set<string>;
  readonly unopened: Unopened[];
  readonly diagnostics: Diagnostic[];
}

interface Reader {
  /** Why a link must not be read, or null if it leads to a regular file inside the scanned folder. */
  linkFault(path: string): string | null;
  ignoreText(path: string): string | null;
}

/** The one walk: breadth first, so that a partial scan still holds the manifests near the top. */
export function walk(source: FileSource, unwanted: readonly string[], reader: Reader): Tree {
  const tree: Tree = { folders: new Map(), links: new Set(), unopened: [], diagnostics: [] };
  const partial = (file: string, cause: string): void => {
    tree.diagnostics.push({ at: { file }, message: `${cause}; the scan is partial` });
  };
  const queue: { path: string; parent: Folder | null; depth: number; ignores: IgnoreFile[] }[] = [
    { path: ".", parent: null, depth: 0, ignores: [] },
  ];
  const unwantedRules = new IgnoreFile(".", unwanted.flatMap(expandBraces).join("\n"));
  let seen = 0;
  for (let { path, parent, depth, ignores } of queue) {
    if (seen > LIMITS.entries) {
      partial(path, `not walked: past the limit of ${LIMITS.entries} entries`);
      break;
    }
    let entries: Entry[];
    try {
      entries = source.list(path);
    } catch (error) {
      if (!parent) throw error;
      partial(path, `the folder cannot be listed (${causeOf(error)})`);
      continue;
    }
    seen += entries.length;
    if (parent && entries.some(({ name }) => FOREIGN_MARKERS.includes(name))) continue;
    if (entries.some(({ name, kind }) => name === ".gitignore" && kind === "file")) {
      const file = child(path, ".gitignore");
      ignores = [new IgnoreFile(path, reader.ignoreText(file) ?? ""), ...ignores];
      if (ignores[0].truncated) partial(file, `rules past the limit of ${LIMITS.ignoreRules} were not applied`);
    }
    if (unwanted.length > 0) {
      entries = entries.filter(({ name, kind }) => !unwantedRules.verdict(path, name, kind === "folder"));
    }
    const { files, subfolders } = sortEntries(path, entries, ignores, tree, reader);
    const folder: Folder = { path, files, folders: [] };
    tree.folders.set(path, folder);
    parent?.folders.push(folder);
    for (const name of subfolders) {
      if (isPruned(name, path, files)) continue;
      if (depth < LIMITS.folderDepth) {
        queue.push({ path: child(path, name), parent: folder, depth: depth + 1, ignores });
      } else partial(child(path, name), `not walked: past the limit of ${LIMITS.folderDepth} folders deep`);
    }
  }
  return tree;
}

function sortEntries(
  folder: string,
  entries: readonly Entry[],
  ignores: readonly IgnoreFile[],
  tree: Tree,
  reader: Reader,
): { files: string[]; subfolders: string[] } {
  const files: string[] = [];
  const subfolders: string[] = [];
  for (const { name, kind } of entries) {
    if (isIgnored(ignores, folder, name, kind === "folder")) continue;
    if (kind === "file") files.push(name);
    else if (kind === "folder") subfolders.push(name);
    else {
      const path = child(folder, name);
      const cause = kind === "link" ? reader.linkFault(path) : "it is not a regular file";
      if (cause) tree.unopened.push({ path, cause });
      else {
        tree.links.add(path);
        files.push(name);
      }
    }
  }
  return { files: files.sort(), subfolders: subfolders.sort() };
}
