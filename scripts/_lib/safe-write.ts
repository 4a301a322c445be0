// Every write goes through here: locked, atomic, verified, and never through a link that leaves the folder.
import { causeOf } from "../../detectors/core/diagnostics.ts";
import { LIMITS } from "../../detectors/core/limits.ts";
import { dirname, isOutside, isWithin, join, relative } from "../../detectors/core/paths.ts";
import type { EntryInfo } from "../../detectors/core/source.ts";
import { entryInfo, realPath } from "../../detectors/libs/npm/fs.ts";
import { contentFault, destinationFault } from "./editable.ts";
import { EXIT, Failure, requireGrant } from "./exit.ts";
import { decodeLossless } from "./lossless-text.ts";

/** Makes the new text from the old, which is null for a missing file. It may be called more than once. */
export type Edit = (text: string | null) => string;

export interface PlannedWrite {
  /** Where the bytes go, after links, spelled the way the caller spelled the folder. */
  readonly path: string;
  readonly before: string | null;
  readonly after: string;
  readonly status: "created" | "updated" | "unchanged";
}

interface Plan extends PlannedWrite {
  readonly bytes: Uint8Array;
}

type Replacement = Pick<Plan, "path" | "bytes" | "status">;

const MOST_LINKS = 16;

function refuse(name: string, cause: string): never {
  throw new Failure(EXIT.badInput, `${name}: ${cause}; nothing was written`);
}

function cannotWrite(name: string, cause: string): Failure {
  return new Failure(EXIT.cannotWrite, `${name} could not be written (${cause}); the old file is intact`);
}

function spelled(folder: string, path: string): string {
  return folder === "." ? path : `${folder.replace(/\/$/, "")}/${path}`;
}

/** Follows links one segment at a time, since the end may not exist yet. Deno's grants follow links out. */
function followLinks(folder: string, name: string): string {
  const root = realPath(folder);
  const pending = join(name).split("/");
  let [resolved, links] = [".", 0];
  for (let segment; (segment = pending.shift()) !== undefined;) {
    const next = join(resolved, segment);
    if (isOutside(next) || name.startsWith("/")) refuse(name, "it leads outside the folder");
    if (entryInfo(spelled(folder, next))?.kind !== "link") resolved = next;
    else {
      if (++links > MOST_LINKS) refuse(name, "its links form a loop");
      const target = join(root, resolved, Deno.readLinkSync(spelled(folder, next)).replaceAll("\\", "/"));
      if (!isWithin(root, target)) refuse(name, "it links outside the folder");
      pending.unshift(...relative(root, target).split("/"));
      resolved = ".";
    }
  }
  return resolved;
}

/** Where `name` leads, and what is there now. */
function locate(folder: string, name: string): { path: string; info: EntryInfo | null } {
  try {
    const target = followLinks(folder, name);
    const fault = destinationFault(name, target);
    if (fault) refuse(name, fault);
    const path = spelled(folder, target);
    return { path, info: entryInfo(path) };
  } catch (error) {
    throw error instanceof Failure || error instanceof Deno.errors.NotCapable
      ? error
      : cannotWrite(name, causeOf(error));
  }
}

function plan(folder: string, name: string, edit: Edit): Plan {
  const { path, info } = locate(folder, name);
  if (info && info.kind !== "file") refuse(name, "it is not a regular file");
  if (info && info.size > LIMITS.fileBytes) {
    refuse(name, `it is larger than the limit of ${LIMITS.fileBytes / 2 ** 20} MiB`);
  }
  let old: Uint8Array | null;
  try {
    old = info && Deno.readFileSync(path);
  } catch (error) {
    refuse(name, `it cannot be read (${causeOf(error)})`);
  }
  const { text, encode } = decodeLossless(old ?? new Uint8Array());
  const fault = contentFault(text);
  if (fault) refuse(name, fault);
  const before = old && text;
  const after = edit(before);
  const bytes = encode(after);
  return { path, before, after, bytes, status: !old ? "created" : areEqual(old, bytes) ? "unchanged" : "updated" };
}

function areEqual(a: Uint8Array, b: Uint8Array): boolean {
  return a.length === b.length && a.every((byte, index) => byte === b[index]);
}

function copyOwnerAndMode({ uid, gid, mode }: Deno.FileInfo, path: string): void {
  const made = Deno.statSync(path);
  try {
    if (made.uid !== uid || made.gid !== gid) Deno.chownSync(path, uid, gid);
  } catch (error) {
    throw new Error(`its owner ${uid}:${gid} cannot be kept: ${causeOf(error)}`);
  }
  // After the owner, whose change clears the set-id bits.
  if (mode) Deno.chmodSync(path, mode & 0o7777);
}

function replaceFile({ path, bytes, status }: Replacement): void {
  const temporary = `${path}.tmp`;
  const old = status === "created" ? null : Deno.statSync(path);
  if ((old?.nlink ?? 1) > 1) {
    throw new Error("it has other hard links, which would keep the old text; use a symbolic link instead");
  }
  // A rename would replace a file that its owner has made read-only.
  if (old) Deno.openSync(path, { write: true }).close();
  if (!entryInfo(dirname(path))) Deno.mkdirSync(dirname(path), { recursive: true });
  // A leftover may be a link, so it is removed rather than written through.
  if (entryInfo(temporary)) Deno.removeSync(temporary);
  const file = Deno.openSync(temporary, { write: true, createNew: true, mode: old ? 0o600 : 0o666 });
  try {
    for (let offset = 0; offset < bytes.length;) offset += file.writeSync(bytes.subarray(offset));
    file.syncSync();
    file.close();
    if (old && Deno.build.os !== "windows") copyOwnerAndMode(old, temporary);
    if (!areEqual(Deno.readFileSync(temporary), bytes)) throw new Error("it read back differently");
    Deno.renameSync(temporary, path);
  } catch (error) {
    Deno.removeSync(temporary);
    throw error;
  }
}

function commit(name: string, replacement: Replacement): void {
  requireGrant("write", replacement.path, `${replacement.path}.tmp`);
  try {
    replaceFile(replacement);
  } catch (error) {
    if (error instanceof Deno.errors.NotCapable) throw error;
    throw cannotWrite(name, causeOf(error));
  }
}

const heldLocks = new Set<string>();

/** Runs synchronous work under the folder's lock. The lock needs only read permission and dies with the process. */
export function withLock<T>(folder: string, work: () => T): T {
  // Windows cannot open a folder; its renames fail rather than interleave.
  if (heldLocks.has(folder) || Deno.build.os === "windows") return work();
  const handle = Deno.openSync(folder);
  try {
    handle.lockSync(true);
    heldLocks.add(folder);
    return work();
  } finally {
    heldLocks.delete(folder);
    handle.close();
  }
}

/** What `updateFile` would do. Needs no write permission. */
export function planUpdate(folder: string, name: string, edit: Edit): PlannedWrite {
  return plan(folder, name, edit);
}

/**
 * Edits the file `name` under `folder`, creating it and its parents if need be. Its encoding, owner, mode and links are
 * kept, and a file that would not change is not touched. Needs to write `name` and `name.tmp`.
 */
export function updateFile(folder: string, name: string, edit: Edit): PlannedWrite {
  return withLock(folder, () => {
    const planned = plan(folder, name, edit);
    if (planned.status !== "unchanged") commit(name, planned);
    return planned;
  });
}

/** Replaces a file that holds nothing of the user's, whatever was in it. */
export function overwriteFile(folder: string, name: string, text: string): void {
  withLock(folder, () => {
    const { path, info } = locate(folder, name);
    if (info && info.kind !== "file") {
      throw cannotWrite(name, "it is not a regular file");
    }
    commit(name, { path, bytes: new TextEncoder().encode(text), status: info ? "updated" : "created" });
  });
}
