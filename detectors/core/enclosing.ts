import { join, relative, selfAndParents } from "./paths.ts";
import type { FolderAbove, Repo } from "./repo.ts";

/** Where a folder's workspace may be: the folder itself, then its parents up to the git root, each with the way down. */
export function* enclosingFolders(repo: Repo, folder: string): Generator<FolderAbove> {
  for (const path of selfAndParents(folder)) yield { path, down: relative(path, folder) };
  for (const { path, down } of repo.above) yield { path, down: join(down, folder) };
}

/** Files that a build tool keeps at a workspace's root and not in its members. */
const ROOT_ONLY_FILE =
  /\.lockb?$|-lock\.(?:json|yaml)$|^npm-shrinkwrap\.json$|^pnpm-workspace\.yaml$|^settings\.gradle|^(?:gradle|mvn)w$|^go\.work$|\.slnx?$/;

/** Says so when the project in the scanned folder may be a member of a workspace that could not be looked at. */
export function noteUnseenWorkspace(repo: Repo, manifest: string): void {
  if (!repo.aboveRefused || repo.namesIn(".").some((name) => ROOT_ONLY_FILE.test(name))) return;
  repo.note("a workspace above the folder could not be looked for; allow reading the repository's root", {
    file: manifest,
  });
}
