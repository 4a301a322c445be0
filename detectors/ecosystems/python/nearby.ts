import { basename, child, dirname } from "../../core/paths.ts";
import type { Repo } from "../../core/repo.ts";
import { roleOfName } from "../../core/roles.ts";

/** A file in the project's folder or up to two product folders below it, where no other project begins. */
export function findNear(repo: Repo, folder: string, name: string): string | null {
  const enter = (path: string): boolean =>
    (dirname(path) === folder || dirname(dirname(path)) === folder) && roleOfName(basename(path)) === "product" &&
    !repo.find(path, ["pyproject.toml", "setup.py", "requirements.txt", "Pipfile"]);
  for (const { path, files } of repo.foldersUnder(folder, enter)) if (files.includes(name)) return child(path, name);
  return null;
}
