// A Rush workspace has no package.json at its root: rush.json lists the members, and Rush's commands are its scripts.
import { child } from "../../core/paths.ts";
import type { Repo } from "../../core/repo.ts";
import type { Doc } from "../../formats/document.ts";
import { readJsonc } from "../../formats/jsonc.ts";
import type { Script } from "./package.ts";

export const RUSH_FILE = "rush.json";
/** Rush checks this in, so that nobody needs a global installation. */
export const RUSH_STARTER = "common/scripts/install-run-rush.js";

export function rushMemberFolders(rush: Doc): string[] {
  return rush.list("projects").flatMap((_, index) => rush.strings("projects", index, "projectFolder"));
}

/** Each command as the shell line that would do the same. `build` is built in, and may be redefined. */
export function rushScripts(repo: Repo, folder: string): [string, Script][] {
  const doc = readJsonc(repo, child(folder, "common/config/rush/command-line.json"));
  const inEveryMember = (names: readonly string[]): string => names.map((name) => `pnpm -r run ${name}`).join(" && ");
  const custom = doc.list("commands").flatMap((_, index): [string, Script][] => {
    const at = ["commands", index];
    const name = doc.string(...at, "name");
    if (!name || doc.get(...at, "watchOptions", "alwaysWatch") || doc.get(...at, "watchForChanges")) return [];
    const phases = doc.strings(...at, "phases");
    const text = doc.string(...at, "shellCommand") ?? inEveryMember(phases.length > 0 ? phases : [name]);
    return [[name, { text, evidence: doc.cite(...at, "name") }]];
  });
  return [["build", { text: inEveryMember(["build"]), evidence: { file: child(folder, RUSH_FILE) } }], ...custom];
}
