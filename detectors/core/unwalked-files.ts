// Looks up by absolute path what the walk leaves out: linked folders, and Git's files, which may lie outside.
import { causeOf } from "./diagnostics.ts";
import { LIMITS, requireSizeWithin } from "./limits.ts";
import { fromSystemPath, join, relative } from "./paths.ts";
import type { EntryInfo, FileSource } from "./source.ts";
import { decodeText } from "./text.ts";

/** Something is, or may be, at the path, but it cannot be looked at. The message says why. */
export class Unreadable extends Error {}

export interface Found extends EntryInfo {
  /** Absolute, with links resolved. */
  readonly path: string;
}

export class UnwalkedFiles {
  constructor(private readonly source: FileSource) {}

  /** The scanned folder. */
  get root(): string {
    return this.source.root;
  }

  /** A path as notes show it. */
  shown(path: string): string {
    return relative(this.root, path);
  }

  /** What a path leads to, or null if nothing. A link is followed only to where reading was granted. */
  find(path: string): Found | null {
    return this.#attempt(path, () => {
      if (!this.source.info(this.#granted(path))) return null;
      const real = this.source.realPath(this.shown(path));
      const info = this.source.info(this.#granted(real));
      return info && { ...info, path: real };
    });
  }

  /** A file's content, or null if there is none. */
  bytes(path: string, maxBytes: number): Uint8Array | null {
    const found = this.find(path);
    return found && this.#attempt(path, () => {
      if (found.kind !== "file") throw new Error("it is not a regular file");
      requireSizeWithin(found.size, maxBytes);
      return this.source.read(this.shown(found.path));
    });
  }

  /** A file's text, or null if there is none. */
  text(path: string): string | null {
    const bytes = this.bytes(path, LIMITS.fileBytes);
    return bytes && decodeText(bytes);
  }

  /** A work tree's git folder: its `.git`, or the folder which that file names in a linked work tree or a submodule. */
  gitFolderOf(top: string): string | null {
    const marker = this.find(join(top, ".git"));
    if (marker?.kind !== "file") return marker?.path ?? null;
    const target = /^gitdir: (.+)/.exec(this.text(marker.path) ?? "")?.[1];
    return target ? join(top, fromSystemPath(target.trimEnd())) : null;
  }

  /** The git folder that all of a repository's work trees share. */
  commonFolderOf(gitFolder: string): string {
    return join(gitFolder, this.text(join(gitFolder, "commondir"))?.trim() ?? ".");
  }

  #granted(path: string): string {
    if (this.source.mayRead(this.shown(path))) return this.shown(path);
    throw new Unreadable(`${path} may not be read; add it to --allow-read`);
  }

  #attempt<T>(path: string, work: () => T): T | null {
    try {
      return work();
    } catch (error) {
      if (error instanceof Unreadable) throw error;
      if ((error as { code?: string }).code === "ENOENT") return null;
      throw new Unreadable(`${this.shown(path)} cannot be read (${causeOf(error)})`);
    }
  }
}

/** The result of `read`, or the reason why a file would not give it. */
export function orUnreadable<T>(read: () => T): T | Unreadable {
  try {
    return read();
  } catch (error) {
    if (error instanceof Unreadable) return error;
    throw error;
  }
}
