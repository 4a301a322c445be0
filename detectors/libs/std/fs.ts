import { walkSync } from "jsr:@std/fs@1.0.24/walk";
import { requireSizeWithin } from "../../core/limits.ts";
import { fromSystemPath } from "../../core/paths.ts";
import type { Entry, EntryInfo, EntryKind } from "../../core/source.ts";

function kindOf({ isFile, isDirectory, isSymlink }: Omit<Deno.DirEntry, "name">): EntryKind {
  return isFile ? "file" : isDirectory ? "folder" : isSymlink ? "link" : "other";
}

export function listFolder(path: string): Entry[] {
  const [_itself, ...entries] = walkSync(path, { maxDepth: 1 });
  return entries.map((entry) => ({ name: entry.name, kind: kindOf(entry) }));
}

export function entryInfo(path: string): EntryInfo | null {
  try {
    const info = Deno.lstatSync(path);
    return { kind: kindOf(info), size: info.size, executable: ((info.mode ?? 0o111) & 0o111) !== 0 };
  } catch (error) {
    if (error instanceof Deno.errors.NotFound || error instanceof Deno.errors.NotADirectory) return null;
    throw error;
  }
}

export function readBytes(path: string, maxBytes = Infinity): Uint8Array {
  requireSizeWithin(Deno.statSync(path).size, maxBytes);
  return Deno.readFileSync(path);
}

export function realPath(path: string): string {
  return fromSystemPath(Deno.realPathSync(path));
}

export function isReadGranted(path: string): boolean {
  return Deno.permissions.querySync({ name: "read", path }).state === "granted";
}
