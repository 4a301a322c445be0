import { groupBy } from "../core/lists.ts";
import { oncePer, oncePerKey } from "../core/memo.ts";
import { basename, dirname, extension, selfAndParents } from "../core/paths.ts";
import type { Repo } from "../core/repo.ts";
import type { Project } from "../ecosystems/ecosystem.ts";
import { dialectOf } from "./dialects/all.ts";
import type { Codebase, Import } from "./dialects/dialect.ts";
import { SourceFile } from "./source-file.ts";

/** A codebase whose files are read and parsed once, and only when they are asked for. */
export interface SearchedCodebase extends Codebase {
  file(path: string): SourceFile;
  /** The folder of the nearest project, of whatever language. */
  projectFolderOf(path: string): string;
  projectsIn(folder: string): readonly Project[];
  declaredIn(file: SourceFile): readonly string[];
  importsIn(file: SourceFile): readonly Import[];
}

export function openCodebase(repo: Repo, projects: readonly Project[], changed: readonly string[]): SearchedCodebase {
  const unwalked = new Set(changed.filter((path) => !repo.has(path)));
  const byName = oncePerKey((ending) =>
    groupBy([...repo.withExtension(ending), ...[...unwalked].filter((path) => extension(path) === ending)], basename)
  );
  const projectFolders = groupBy(projects, ({ path }) => path);
  const nearestProject = oncePerKey((folder) => selfAndParents(folder).find((path) => projectFolders.has(path)) ?? ".");
  const codebase: SearchedCodebase = {
    repo,
    projects,
    has: (path) => repo.has(path) || unwalked.has(path),
    endingWith: oncePerKey((suffix) => {
      const [name, tail] = [basename(suffix), `/${suffix}`];
      return byName(extension(name)).get(name)?.filter((path) => path.endsWith(tail) || path === suffix) ?? [];
    }),
    file: oncePerKey((path) => new SourceFile(repo, path)),
    projectFolderOf: (path) => nearestProject(dirname(path)),
    projectsIn: (folder) => projectFolders.get(folder) ?? [],
    declaredIn: oncePer((file: SourceFile) => [...new Set(dialectOf(file.path).declaredIn(file))]),
    importsIn: oncePer((file: SourceFile) => dialectOf(file.path).importsIn?.(file, codebase) ?? []),
  };
  return codebase;
}
