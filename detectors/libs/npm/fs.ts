// Deno's own calls where they exist. Node and Bun get `node:fs` on demand: importing it costs Deno 30 ms.
import { requireSizeWithin } from "../../core/limits.ts";
import { fromSystemPath } from "../../core/paths.ts";
import type { Entry, EntryInfo, EntryKind } from "../../core/source.ts";

interface NodeKind {
  isFile(): boolean;
  isDirectory(): boolean;
  isSymbolicLink(): boolean;
}

interface NodeFs {
  readdirSync(path: string, options: { withFileTypes: true }): (NodeKind & { name: string })[];
  lstatSync(path: string): NodeKind & { size: number; mode: number };
  statSync(path: string): { size: number };
  readFileSync(path: string): Uint8Array;
  realpathSync(path: string): string;
}

const nodeFs = typeof Deno === "undefined"
  ? (globalThis as unknown as { process: { getBuiltinModule(id: string): NodeFs } }).process.getBuiltinModule("node:fs")
  : null;

function kindOf(isFile: boolean, isFolder: boolean, isLink: boolean): EntryKind {
  return isFile ? "file" : isFolder ? "folder" : isLink ? "link" : "other";
}

function nodeKindOf(entry: NodeKind): EntryKind {
  return kindOf(entry.isFile(), entry.isDirectory(), entry.isSymbolicLink());
}

export function listFolder(path: string): Entry[] {
  if (nodeFs) {
    return nodeFs.readdirSync(path, { withFileTypes: true }).map((item) => ({
      name: item.name,
      kind: nodeKindOf(item),
    }));
  }
  const entries: Entry[] = [];
  for (const item of Deno.readDirSync(path)) {
    entries.push({ name: item.name, kind: kindOf(item.isFile, item.isDirectory, item.isSymlink) });
  }
  return entries;
}

export function entryInfo(path: string): EntryInfo | null {
  try {
    if (nodeFs) {
      const info = nodeFs.lstatSync(path);
      return { kind: nodeKindOf(info), size: info.size, executable: (info.mode & 0o111) !== 0 };
    }
    const { isFile, isDirectory, isSymlink, size, mode } = Deno.lstatSync(path);
    return { kind: kindOf(isFile, isDirectory, isSymlink), size, executable: ((mode ?? 0o111) & 0o111) !== 0 };
  } catch (error) {
    const { code } = error as { code?: string };
    if (code === "ENOENT" || code === "ENOTDIR") return null;
    throw error;
  }
}

export function readBytes(path: string, maxBytes = Infinity): Uint8Array {
  if (nodeFs) {
    requireSizeWithin(nodeFs.statSync(path).size, maxBytes);
    return nodeFs.readFileSync(path);
  }
  // On a large lockfile, this takes half the time of Deno.readFileSync.
  const file = Deno.openSync(path);
  try {
    // Deno 2.2 refuses `statSync` on an open file under a scoped permission.
    const size = file.seekSync(0, Deno.SeekMode.End);
    requireSizeWithin(size, maxBytes);
    const bytes = new Uint8Array(size);
    file.seekSync(0, Deno.SeekMode.Start);
    let length = 0;
    for (let count; length < bytes.length && (count = file.readSync(bytes.subarray(length)));) length += count;
    return bytes.subarray(0, length);
  } finally {
    file.close();
  }
}

export function realPath(path: string): string {
  return fromSystemPath(nodeFs ? nodeFs.realpathSync(path) : Deno.realPathSync(path));
}

export function isReadGranted(path: string): boolean {
  return nodeFs !== null || Deno.permissions.querySync({ name: "read", path }).state === "granted";
}
