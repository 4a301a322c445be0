import { basename, dirname, join } from "../core/paths.ts";
import type { Repo } from "../core/repo.ts";
import { orUnreadable, Unreadable, type UnwalkedFiles } from "../core/unwalked-files.ts";
import { declaredHooks, GIT_HOOKS, type GitHook } from "./declared-hooks.ts";
import { settingOf } from "./git-config.ts";
import type { FingerprintHook } from "./types.ts";
import type { WorkTree } from "./work-tree.ts";

/** The folder in which Git looks for hooks; null when there is none. */
function hooksFolder({ files, top, git }: WorkTree): string | null {
  if (git instanceof Unreadable) throw git;
  const configured = settingOf(git.settings, "core.hookspath");
  if (configured === "" || configured === "/dev/null") return null;
  if (configured?.startsWith("~")) throw new Unreadable("core.hooksPath lies in a home folder, which is not read");
  return files.find(configured === null ? join(git.common, "hooks") : join(top, configured))?.path ?? null;
}

/** Husky installs a stub for every hook there is. One does something only if the repository defines that hook. */
function isIdleStub(files: UnwalkedFiles, path: string, isDeclaredByHusky: boolean): boolean {
  const [folder, hook] = [dirname(path), basename(path)];
  if (basename(folder) === "_" && files.find(join(folder, "h"))) return !files.find(join(folder, "..", hook));
  const text = orUnreadable(() => files.text(path));
  return !isDeclaredByHusky && typeof text === "string" && text.startsWith("#!/bin/sh\n# husky\n");
}

function isInstalled(workTree: WorkTree, hook: GitHook, isDeclaredByHusky: boolean): boolean {
  const folder = hooksFolder(workTree);
  if (folder === null) return false;
  const path = join(folder, hook);
  const found = workTree.files.find(path);
  return found?.kind === "file" && found.executable && !isIdleStub(workTree.files, path, isDeclaredByHusky);
}

/** Hooks that are installed or declared, and the hook managers in use. Notes say which hooks are not installed. */
export async function findHooks(repo: Repo, workTree: WorkTree): Promise<FingerprintHook[]> {
  const declarations = await declaredHooks(repo);
  const present: FingerprintHook[] = [];
  for (const hook of GIT_HOOKS) {
    const tools = declarations.filter(({ hooks }) => hooks.includes(hook)).map(({ tool }) => tool);
    const installed = orUnreadable(() => isInstalled(workTree, hook, tools.includes("husky")));
    if (installed instanceof Unreadable) repo.note(`installed hooks are unknown: ${installed.message}`);
    else if (!installed && tools.length > 0) {
      repo.note(`the ${hook} hook is declared by ${tools.join(" and ")}, but not installed`);
    }
    if (installed === true || tools.length > 0) present.push(hook);
  }
  if (repo.info(".githooks")?.kind === "folder") present.push("githooks-dir");
  if (declarations.some(({ tool }) => tool === "pre-commit")) present.push("pre-commit-fwk");
  if (declarations.some(({ tool }) => tool === "husky")) present.push("husky");
  return present.sort();
}
