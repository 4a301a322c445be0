import { LIMITS } from "./limits.ts";
import { child, join } from "./paths.ts";
import type { FileSource } from "./source.ts";

/** A folder above the scanned one. */
export interface FolderAbove {
  /** "..", "../.." and so on. */
  readonly path: string;
  /** The way back down from it to the scanned folder. */
  readonly down: string;
}

export interface Surroundings {
  /** Nearest first, up to the git root or the limit. */
  readonly folders: readonly FolderAbove[];
  /** The way to the git root: ".", ".." and so on. Null if none was found. */
  readonly gitRoot: string | null;
  /** Whether a missing permission cut the climb short. */
  readonly refused: boolean;
}

/** Climbs from the scanned folder to the git root, as far as reading is allowed. */
export function climb(source: FileSource): Surroundings {
  const folders: FolderAbove[] = [];
  const names = source.root.split("/").slice(1);
  const end = (gitRoot: string | null, refused = false): Surroundings => ({
    folders: folders.slice(0, LIMITS.foldersAbove),
    gitRoot,
    refused,
  });
  for (let path = ".";;) {
    try {
      if (source.info(child(path, ".git"))) return end(path);
    } catch {
      return end(null);
    }
    if (folders.length >= names.length - 1) return end(null);
    path = join(path, "..");
    if (!source.mayRead(path)) return end(null, folders.length < LIMITS.foldersAbove);
    folders.push({ path, down: names.slice(-folders.length - 1).join("/") });
  }
}
