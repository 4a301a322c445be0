// Finds the project that a call is about, and asks for the verdict. Everything that knows an ecosystem loads from here.
import { LIMITS } from "../../../detectors/core/limits.ts";
import { dirname, isAbsolute, isWithin, join } from "../../../detectors/core/paths.ts";
import { ECOSYSTEMS } from "../../../detectors/ecosystems/all.ts";
import { concernsAmong } from "../../../detectors/guard/concerns.ts";
import type { LineCall } from "../../../detectors/guard/line.ts";
import { entryInfo, listFolder, realPath } from "../../../detectors/libs/npm/fs.ts";
import type { Analysis } from "../../../detectors/projects/analysis.ts";
import { isGranted } from "../exit.ts";

/** All folders are absolute. */
export interface Setting {
  /** DIR, if it was given. */
  readonly given: string | null;
  /** Where the line starts. */
  readonly start: string;
  /** The agent may really start it elsewhere. */
  readonly isUnsure: boolean;
  /** Advice for tests may set a variable, which PowerShell writes differently. */
  readonly judgesTests: boolean;
}

/** A folder without its links, if both spellings may be read. */
function resolved(folder: string): string {
  const real = isGranted("read", folder) && entryInfo(folder) ? realPath(folder) : folder;
  return isGranted("read", real) ? real : folder;
}

/** The nearest readable folder, at or above this one, that holds such a name. */
function nearestWith(folder: string, isWanted: (name: string) => boolean): string | null {
  for (let steps = 0; steps <= LIMITS.folderDepth && folder !== dirname(folder) && isGranted("read", folder); steps++) {
    if (entryInfo(folder) && listFolder(folder).some(({ name }) => isWanted(name))) return folder;
    folder = dirname(folder);
  }
  return null;
}

/** The folder that stack-detect would have been run on, so that both judge by the same evidence. */
function rootFor(folder: string, given: string | null, start: string): string | null {
  const isManifest = (name: string): boolean => ECOSYSTEMS.some(({ manifests }) => manifests.test(name));
  const candidates = [nearestWith(folder, (name) => name === ".git"), given, nearestWith(start, isManifest), start];
  const root = candidates.find((candidate) =>
    candidate !== null && isWithin(candidate, folder) && isGranted("read", candidate)
  );
  return root ?? nearestWith(folder, isManifest);
}

/** The reason to deny the first call that is a mistake, if any is. */
export async function judge(calls: readonly LineCall[], setting: Setting): Promise<string | null> {
  const [given, start] = [setting.given && resolved(setting.given), resolved(setting.start)];
  const withoutLinks = calls.map((call) => isAbsolute(call.cwd) ? { ...call, cwd: resolved(call.cwd) } : call);
  const concerns = concernsAmong(withoutLinks).filter(({ install }) => install || setting.judgesTests);
  if (concerns.length === 0) return null;
  const [{ analyze }, { verdictOn }] = await Promise.all([
    import("../../../detectors/projects/analysis.ts"),
    import("../../../detectors/guard/verdict.ts"),
  ]);
  const analyses = new Map<string, Analysis>();
  for (const concern of concerns) {
    const root = rootFor(join(start, concern.folder), given, start);
    if (root === null) continue;
    const analysis = analyses.get(root) ?? await analyze(root);
    analyses.set(root, analysis);
    const reason = await verdictOn(concern, analysis, {
      root,
      start,
      isUnsure: setting.isUnsure && !isAbsolute(concern.folder),
    });
    if (reason) return reason;
  }
  return null;
}
