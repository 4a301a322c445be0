import { causeOf } from "../../../detectors/core/diagnostics.ts";
import { isWithin, join, relative, selfAndParents } from "../../../detectors/core/paths.ts";
import type { FileSource } from "../../../detectors/core/source.ts";
import { realPath } from "../../../detectors/libs/npm/fs.ts";
import { EXIT, Failure, requireGrant } from "../exit.ts";
import { overwriteFile } from "../safe-write.ts";

const STATE_FILE = "stack-fingerprint.json";

/** Deno's grants follow links, so a repository that ships `.aimaestro` as one could send the write anywhere. */
function refuseLinksOut(stateFolder: string, folder: string, source: FileSource): void {
  const absolute = join(Deno.cwd(), stateFolder);
  const root = [join(Deno.cwd(), folder), source.root].find((spelling) => isWithin(spelling, absolute));
  if (!root) return;
  for (const path of selfAndParents(relative(root, absolute)).reverse()) {
    if (source.info(path)?.kind !== "link" || isWithin(source.root, source.realPath(path))) continue;
    const cause = "it links outside the repository; name the real folder with --state-dir";
    throw new Failure(EXIT.badInput, `${path}: ${cause}. Nothing was written`);
  }
}

/** Replaces the state file, creating its folder if need be, and returns the file's absolute path. */
export function writeState(stateFolder: string, text: string, target: { folder: string; source: FileSource }): string {
  requireGrant("read", stateFolder);
  requireGrant("write", stateFolder);
  try {
    refuseLinksOut(stateFolder, target.folder, target.source);
    Deno.mkdirSync(stateFolder, { recursive: true });
    overwriteFile(stateFolder, STATE_FILE, text);
    return `${stateFolder.startsWith("/") ? join(stateFolder) : realPath(stateFolder)}/${STATE_FILE}`;
  } catch (error) {
    if (error instanceof Failure || error instanceof Deno.errors.NotCapable) throw error;
    throw new Failure(EXIT.cannotWrite, `${stateFolder} could not be written (${causeOf(error)}); nothing was changed`);
  }
}
