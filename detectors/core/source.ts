export type EntryKind = "file" | "folder" | "link" | "other";

export interface Entry {
  readonly name: string;
  readonly kind: EntryKind;
}

export interface EntryInfo {
  readonly kind: EntryKind;
  readonly size: number;
  readonly executable: boolean;
}

/** The one door to the files. Paths are relative to the scanned folder; methods throw on I/O errors. */
export interface FileSource {
  /** The scanned folder's absolute path, with links resolved and "/" separators. */
  readonly root: string;
  list(folder: string): Entry[];
  /** Describes the entry itself, not what a link points to; null when there is none. */
  info(path: string): EntryInfo | null;
  /** May refuse a file of more than `maxBytes` without reading it. */
  read(path: string, maxBytes?: number): Uint8Array;
  /** The absolute path with every link resolved. */
  realPath(path: string): string;
  /** Whether a path above the scanned folder may be read without a prompt. */
  mayRead(path: string): boolean;
}
