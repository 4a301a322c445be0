import { join, relative, selfAndParents } from "./paths.ts";
import type { FolderAbove, Repo } from "./repo.ts";

/** Where a folder's workspace may be: the folder itself, then its parents up to the git root, each with the way down. */
export function* enclosingFolders(repo: Repo, folder: string): Generator<FolderAbove> {
  for (const path of selfAndParents(folder)) yield { path, down: relative(path, folder) };
  for (const { path, down } of repo.above) yield { path, down: join(down, folder) };
}
