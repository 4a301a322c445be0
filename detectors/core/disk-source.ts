import { entryInfo, isReadGranted, listFolder, readBytes, realPath } from "../libs/npm/fs.ts";
import type { FileSource } from "./source.ts";

/** Opens a folder on disk. Throws if it does not exist. */
export function diskSource(folder: string): FileSource {
  const root = realPath(folder);
  // Deno compares grants by spelling, so paths keep the caller's unless ".." would have to cross a link.
  const spelled = (path: string): string => `${path.startsWith("..") ? root : folder}/${path}`;
  return {
    root,
    list: (path) => listFolder(spelled(path)),
    info: (path) => entryInfo(spelled(path)),
    read: (path, maxBytes) => readBytes(spelled(path), maxBytes),
    realPath: (path) => realPath(spelled(path)),
    mayRead: (path) => isReadGranted(spelled(path)),
  };
}
