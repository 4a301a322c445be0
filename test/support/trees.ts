// Small trees for tests: in memory for detectors, on disk for scripts.
import { chmodSync, mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { memorySource } from "../../detectors/core/memory-source.ts";
import { detectOrRefuse, stackReport } from "../../detectors/stack/report.ts";
import { commandForFile } from "../../detectors/stack/test-file.ts";

export const ROOT = join(import.meta.dir, "../..");

const scratch = realpathSync(mkdtempSync(join(tmpdir(), "stackprint-")));

export function removeTrees() {
  rmSync(scratch, { recursive: true, force: true });
}

function contentOf(value) {
  return typeof value === "string" || value instanceof Uint8Array ? value : `${JSON.stringify(value, null, 2)}\n`;
}

/** A tree in memory. An object is written as JSON. */
export function inMemory(files) {
  return memorySource(Object.fromEntries(Object.entries(files).map(([path, value]) => [path, contentOf(value)])));
}

/** Adds files to a folder. An object is written as JSON, `{ symlink }` makes a link, and `#!` makes an executable. */
export function writeFiles(folder, files) {
  for (const [name, value] of Object.entries(files)) {
    const path = join(folder, name);
    mkdirSync(dirname(path), { recursive: true });
    if (value?.symlink) symlinkSync(value.symlink, path);
    else writeFileSync(path, contentOf(value));
    if (typeof value === "string" && value.startsWith("#!")) chmodSync(path, 0o755);
  }
  return folder;
}

/** A tree in a new temporary folder, removed when the tests end. */
export function onDisk(files = {}) {
  // A worker that runs several test files removes the folder after each.
  mkdirSync(scratch, { recursive: true });
  return writeFiles(mkdtempSync(join(scratch, "tree-")), files);
}

/** stack-detect's JSON for a tree in memory. */
export function detectIn(files) {
  return stackReport(inMemory(files));
}

/** What `stack-detect --for` prints for a tree in memory. */
export async function commandFor(files, file) {
  return commandForFile((await detectOrRefuse(inMemory(files))).stack, file);
}
