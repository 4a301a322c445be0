import { LIMITS } from "../../../detectors/core/limits.ts";
import { dirname, isWithin } from "../../../detectors/core/paths.ts";
import type { Concern } from "../../../detectors/guard/concerns.ts";
import { verdictOn } from "../../../detectors/guard/verdict.ts";
import { entryInfo } from "../../../detectors/libs/npm/fs.ts";
import { type Analysis, analyze } from "../../../detectors/projects/analysis.ts";
import { isGranted } from "../exit.ts";

/** The nearest readable folder, at or above this one, that holds one of these names. */
function nearestWith(folder: string, names: readonly string[]): string | null {
  for (let steps = 0; steps <= LIMITS.folderDepth && folder !== "/" && isGranted("read", folder); steps++) {
    if (names.some((name) => entryInfo(`${folder}/${name}`))) return folder;
    folder = dirname(folder);
  }
  return null;
}

/** The folder that stack-detect would have been run on, so that both judge by the same evidence. */
function rootFor(folder: string, given: string | null, cwd: string): string | null {
  const candidates = [nearestWith(folder, [".git"]), given, nearestWith(cwd, ["package.json", "pyproject.toml"]), cwd];
  const root = candidates.find((candidate) =>
    candidate !== null && isWithin(candidate, folder) && isGranted("read", candidate)
  );
  return root ?? nearestWith(folder, ["package.json", "pyproject.toml"]);
}

/** The reason to deny the first concern that is a mistake, if any is. Folders are absolute. */
export async function judge(concerns: readonly Concern[], given: string | null, cwd: string): Promise<string | null> {
  const analyses = new Map<string, Analysis>();
  for (const concern of concerns) {
    const root = rootFor(concern.folder, given, cwd);
    if (root === null) continue;
    const analysis = analyses.get(root) ?? await analyze(root);
    analyses.set(root, analysis);
    const reason = await verdictOn(concern, analysis, root, cwd);
    if (reason) return reason;
  }
  return null;
}
