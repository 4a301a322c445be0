// Finds the git work tree around the scanned folder the way Git does, from its files alone.
import { InputError } from "../core/diagnostics.ts";
import { dirname, isWithin, join } from "../core/paths.ts";
import type { FileSource } from "../core/source.ts";
import { orUnreadable, Unreadable, UnwalkedFiles } from "../core/unwalked-files.ts";
import { isEnabled, readGitConfig, type Setting } from "./git-config.ts";

export class NotAWorkTree extends InputError {
  constructor(cause?: string) {
    super(`not in a git work tree${cause ? `: ${cause}` : ""}`);
  }
}

export interface GitFolder {
  /** The folder that all of a repository's work trees share. */
  readonly common: string;
  /** The repository's settings, then this work tree's own. */
  readonly settings: readonly Setting[];
}

export interface WorkTree {
  readonly files: UnwalkedFiles;
  /** Its top folder, absolute. */
  readonly top: string;
  readonly git: GitFolder | Unreadable;
}

/** The folder that a linked work tree's or a submodule's `.git` file names. */
function linkedFolder(files: UnwalkedFiles, top: string): string {
  const target = files.gitFolderOf(top);
  if (!target) throw new NotAWorkTree(`${files.shown(join(top, ".git"))} does not name a git folder`);
  return target;
}

/** Null if `top` has a `.git` that is no repository, which Git passes over. */
function openGitFolder(files: UnwalkedFiles, top: string): GitFolder | null {
  const marker = files.find(join(top, ".git"));
  const isLinked = marker?.kind === "file";
  const own = isLinked ? files.find(linkedFolder(files, top))?.path : marker?.path;
  if (!own || !files.find(join(own, "HEAD"))) {
    if (isLinked) throw new NotAWorkTree(`the git folder that ${files.shown(marker.path)} names is gone`);
    return null;
  }
  if (isWithin(own, files.root)) throw new NotAWorkTree("it lies inside a git folder");
  const common = files.commonFolderOf(own);
  const shared = readGitConfig(files, join(common, "config"));
  const hasOwnConfig = isEnabled(shared, "extensions.worktreeconfig");
  const settings = [...shared, ...(hasOwnConfig ? readGitConfig(files, join(own, "config.worktree")) : [])];
  if (common === own && isEnabled(settings, "core.bare")) throw new NotAWorkTree("the repository is bare");
  return { common, settings };
}

/** Throws NotAWorkTree if there is none, or if the folders above would have to be read and may not be. */
export function findWorkTree(source: FileSource): WorkTree {
  const files = new UnwalkedFiles(source);
  for (let top = source.root;; top = dirname(top)) {
    const marker = files.shown(join(top, ".git"));
    if (!source.mayRead(marker)) {
      throw new NotAWorkTree("it has no .git; if it lies deeper in one, add the work tree's top to --allow-read");
    }
    const git = source.info(marker) && orUnreadable(() => openGitFolder(files, top));
    if (git) return { files, top, git };
    if (dirname(top) === top) throw new NotAWorkTree();
  }
}
