import type { Repo } from "../core/repo.ts";

/** The folders that .gitmodules lists. A fresh clone has them empty. */
export function submodulePaths(repo: Repo): string[] {
  const text = repo.has(".gitmodules") ? repo.text(".gitmodules") ?? "" : "";
  return [...text.matchAll(/^[ \t]*path *= *(\S+)/gm)].map(([, path]) => path);
}
