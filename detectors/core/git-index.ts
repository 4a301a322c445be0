// Reads the names and modes in git's index, versions 2 to 4. The format is described in gitformat-index(5).
import { LIMITS, requireSizeWithin } from "./limits.ts";
import { compareText } from "./lists.ts";

export interface IndexEntry {
  /** From the work tree's top. */
  readonly path: string;
  readonly executable: boolean;
}

/** Entries in the order of their paths. Each is decoded when asked for, since a search looks at a dozen. */
export interface GitIndex {
  readonly length: number;
  at(position: number): IndexEntry | undefined;
}

const SIGNATURE = 0x44495243; // DIRC
const LINK_EXTENSION = 0x6c696e6b; // link
const HEADER_BYTES = 12;
const MODE_OFFSET = 24;
const STAT_BYTES = 40;
const HAS_MORE_FLAGS = 0x4000;
/** The flags hold a name's length, or this for any longer one. */
const LONG_NAME = 0xfff;

function viewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
}

/** In version 4 a name is the one before it, less some bytes at its end, plus its own. This spells them all out. */
class SpelledNames {
  bytes = new Uint8Array(0);
  lastStart = 0;
  #length = 0;

  /** Adds the name at an offset of the index, and returns where it ends there. */
  add(index: Uint8Array, offset: number): number {
    let dropped = index[offset] & 0x7f;
    while (index[offset++] & 0x80) dropped = (dropped + 1) * 128 + (index[offset] & 0x7f);
    const kept = Math.max(0, this.#length - 1 - this.lastStart - dropped);
    const end = index.indexOf(0, offset) + 1;
    if (end === 0) throw new RangeError();
    const start = this.#length;
    this.#length += kept + end - offset;
    if (this.#length > this.bytes.length) this.#grow();
    this.bytes.copyWithin(start, this.lastStart, this.lastStart + kept).set(index.subarray(offset, end), start + kept);
    this.lastStart = start;
    return end;
  }

  #grow(): void {
    requireSizeWithin(this.#length, LIMITS.gitIndexBytes);
    const larger = new Uint8Array(2 * this.#length);
    larger.set(this.bytes);
    this.bytes = larger;
  }
}

function readEntries(bytes: Uint8Array, hashBytes: number): GitIndex & { end: number } {
  const view = viewOf(bytes);
  if (view.getUint32(0) !== SIGNATURE) throw new Error("it is not a git index");
  const version = view.getUint32(4);
  if (version < 2 || version > 4) throw new Error(`its version is ${version}`);
  const spelled = version === 4 ? new SpelledNames() : null;
  const starts: number[] = [];
  const nameStarts: number[] = [];
  let offset = HEADER_BYTES;
  for (let left = view.getUint32(8); left > 0; left--) {
    const flagsStart = offset + STAT_BYTES + hashBytes;
    const flags = view.getUint16(flagsStart);
    const nameStart = flagsStart + (flags & HAS_MORE_FLAGS ? 4 : 2);
    starts.push(offset);
    if (spelled) offset = spelled.add(bytes, nameStart);
    else {
      const nameEnd = (flags & LONG_NAME) < LONG_NAME ? nameStart + (flags & LONG_NAME) : bytes.indexOf(0, nameStart);
      if (bytes[nameEnd] !== 0) throw new RangeError();
      offset += (nameEnd - offset + 8) & ~7;
    }
    nameStarts.push(spelled ? spelled.lastStart : nameStart);
  }
  const names = spelled?.bytes ?? bytes;
  const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
  const decoded = new Map<number, IndexEntry>();
  function at(position: number): IndexEntry | undefined {
    if (position < starts.length && !decoded.has(position)) {
      decoded.set(position, {
        path: decoder.decode(names.subarray(nameStarts[position], names.indexOf(0, nameStarts[position]))),
        executable: (view.getUint32(starts[position] + MODE_OFFSET) & 0o100) !== 0,
      });
    }
    return decoded.get(position);
  }
  return { length: starts.length, at, end: offset };
}

function listOf({ length, at }: GitIndex): IndexEntry[] {
  return Array.from({ length }, (_, position) => at(position) as IndexEntry);
}

/** The positions below `count` that are set in a run-length bitmap (EWAH), and where the bitmap ends. */
function readBitmap(view: DataView, start: number, count: number): { positions: number[]; end: number } {
  const wordsEnd = start + 8 + 8 * view.getUint32(start + 4);
  const positions: number[] = [];
  let position = 0;
  for (let offset = start + 8; offset < wordsEnd;) {
    const marker = view.getBigUint64(offset);
    offset += 8;
    const runEnd = position + 64 * Number(marker >> 1n & 0xffffffffn);
    for (; marker & 1n && position < Math.min(runEnd, count); position++) positions.push(position);
    position = runEnd;
    for (let literals = Number(marker >> 33n); literals > 0; literals--, offset += 8) {
      const word = view.getBigUint64(offset);
      for (let bit = 0n; bit < 64n; bit++, position++) {
        if (word >> bit & 1n && position < count) positions.push(position);
      }
    }
  }
  return { positions, end: wordsEnd + 4 };
}

/** A split index holds only the changes to a shared one: its deletions, then its replacements, then new entries. */
function withShared(own: IndexEntry[], shared: IndexEntry[], view: DataView, bitmaps: number): GitIndex {
  const deleted = readBitmap(view, bitmaps, shared.length);
  const replaced = readBitmap(view, deleted.end, shared.length).positions;
  if (replaced.length > own.length) throw new RangeError();
  replaced.forEach((position, index) => shared[position] = { ...own[index], path: shared[position].path });
  const gone = new Set(deleted.positions);
  return shared.filter((_, position) => !gone.has(position)).concat(own.slice(replaced.length))
    .sort((a, b) => compareText(a.path, b.path));
}

/** `read` gives a file of the git folder by name. Throws an error that says what is wrong with the index. */
export function readGitIndex(read: (name: string) => Uint8Array, hashBytes: number): GitIndex {
  const bytes = read("index");
  try {
    const entries = readEntries(bytes, hashBytes);
    const view = viewOf(bytes);
    for (let offset = entries.end; offset + 8 < bytes.length - hashBytes; offset += 8 + view.getUint32(offset + 4)) {
      if (view.getUint32(offset) !== LINK_EXTENSION) continue;
      const hash = bytes.subarray(offset + 8, offset + 8 + hashBytes);
      if (hash.every((byte) => byte === 0)) break;
      const name = `sharedindex.${Array.from(hash, (byte) => byte.toString(16).padStart(2, "0")).join("")}`;
      return withShared(listOf(entries), listOf(readEntries(read(name), hashBytes)), view, offset + 8 + hashBytes);
    }
    return entries;
  } catch (error) {
    throw error instanceof RangeError ? new Error("it is damaged or cut short") : error;
  }
}

/** The entry with this path, or else the first that comes after it. */
export function entryFrom(index: GitIndex, path: string): IndexEntry | undefined {
  let low = 0;
  for (let high = index.length; low < high;) {
    const middle = (low + high) >> 1;
    if ((index.at(middle) as IndexEntry).path < path) low = middle + 1;
    else high = middle;
  }
  return index.at(low);
}
