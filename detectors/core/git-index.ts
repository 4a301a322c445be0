// Reads the names and modes in git's index, versions 2 to 4. The format is described in gitformat-index(5).

/** Paths from the work tree's top, in the index's order, and whether each is recorded as executable. */
export interface IndexEntries {
  readonly paths: string[];
  readonly executable: boolean[];
}

const SIGNATURE = 0x44495243; // DIRC
const LINK_EXTENSION = 0x6c696e6b; // link
const HEADER_BYTES = 12;
const MODE_OFFSET = 24;
const STAT_BYTES = 40;
const HAS_MORE_FLAGS = 0x4000;
const LONGEST_PATH = 4096;

function viewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
}

function readEntries(bytes: Uint8Array, hashBytes: number): IndexEntries & { end: number } {
  const view = viewOf(bytes);
  if (view.getUint32(0) !== SIGNATURE) throw new Error("it is not a git index");
  const version = view.getUint32(4);
  if (version < 2 || version > 4) throw new Error(`its version is ${version}`);
  const [paths, executable]: [string[], boolean[]] = [[], []];
  const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
  const path = new Uint8Array(LONGEST_PATH);
  let [offset, length] = [HEADER_BYTES, 0];
  for (let left = view.getUint32(8); left > 0; left--) {
    const start = offset;
    executable.push((view.getUint32(start + MODE_OFFSET) & 0o100) !== 0);
    offset += STAT_BYTES + hashBytes;
    offset += view.getUint16(offset) & HAS_MORE_FLAGS ? 4 : 2;
    if (version === 4) {
      // A name is the one before it, less some bytes at its end, plus its own.
      let dropped = bytes[offset] & 0x7f;
      while (bytes[offset++] & 0x80) dropped = (dropped + 1) * 128 + (bytes[offset] & 0x7f);
      length -= dropped;
    } else length = 0;
    while (bytes[offset] > 0) path[length++] = bytes[offset++];
    if (length < 0 || length > LONGEST_PATH || offset >= bytes.length) throw new RangeError();
    paths.push(decoder.decode(path.subarray(0, length)));
    offset = version === 4 ? offset + 1 : start + ((offset - start + 8) & ~7);
  }
  return { paths, executable, end: offset };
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
function withShared(own: IndexEntries, shared: IndexEntries, view: DataView, bitmaps: number): IndexEntries {
  const deleted = readBitmap(view, bitmaps, shared.paths.length);
  const replaced = readBitmap(view, deleted.end, shared.paths.length).positions;
  replaced.forEach((position, index) => shared.executable[position] = own.executable[index]);
  const gone = new Set(deleted.positions);
  const merge = <T>(old: T[], changes: T[]): T[] =>
    old.filter((_, position) => !gone.has(position)).concat(changes.slice(replaced.length));
  return { paths: merge(shared.paths, own.paths), executable: merge(shared.executable, own.executable) };
}

/** `read` gives a file of the git folder by name. Throws an error that says what is wrong with the index. */
export function readGitIndex(read: (name: string) => Uint8Array, hashBytes: number): IndexEntries {
  const bytes = read("index");
  try {
    const entries = readEntries(bytes, hashBytes);
    const view = viewOf(bytes);
    for (let offset = entries.end; offset + 8 < bytes.length - hashBytes; offset += 8 + view.getUint32(offset + 4)) {
      if (view.getUint32(offset) !== LINK_EXTENSION) continue;
      const hash = bytes.subarray(offset + 8, offset + 8 + hashBytes);
      if (hash.every((byte) => byte === 0)) break;
      const name = `sharedindex.${Array.from(hash, (byte) => byte.toString(16).padStart(2, "0")).join("")}`;
      return withShared(entries, readEntries(read(name), hashBytes), view, offset + 8 + hashBytes);
    }
    return entries;
  } catch (error) {
    throw error instanceof RangeError ? new Error("it is damaged or cut short") : error;
  }
}
