import { basename, dirname, join } from "./paths.ts";
import type { Entry, EntryKind, FileSource } from "./source.ts";

const ROOT = "/memory";

/** A tree held in memory: path to content. */
export function memorySource(files: Readonly<Record<string, string | Uint8Array>>): FileSource {
  const contents = new Map<string, Uint8Array>();
  const folders = new Map<string, Map<string, EntryKind>>([[".", new Map()]]);
  for (const [name, content] of Object.entries(files)) {
    contents.set(join(name), typeof content === "string" ? new TextEncoder().encode(content) : content);
    for (let path = join(name); path !== "."; path = dirname(path)) {
      const siblings = folders.get(dirname(path)) ?? new Map<string, EntryKind>();
      folders.set(dirname(path), siblings.set(basename(path), contents.has(path) ? "file" : "folder"));
    }
  }
  function read(path: string): Uint8Array {
    const bytes = contents.get(path);
    if (!bytes) throw new Error(`no such file: ${path}`);
    return bytes;
  }
  return {
    root: ROOT,
    list: (folder) => [...folders.get(folder) ?? []].map(([name, kind]): Entry => ({ name, kind })),
    info(path) {
      if (folders.has(path)) return { kind: "folder", size: 0, executable: true };
      if (!contents.has(path)) return null;
      const bytes = read(path);
      return { kind: "file", size: bytes.length, executable: bytes[0] === 0x23 && bytes[1] === 0x21 };
    },
    read,
    realPath: (path) => join(ROOT, path),
    mayRead: () => true,
  };
}
