import { pathMatcher } from "../../core/glob.ts";
import { firstOf, groupBy, unique } from "../../core/lists.ts";
import type { RuntimeNeed } from "../../core/manifest.ts";
import { dirname, relative, selfAndParents } from "../../core/paths.ts";
import type { Repo } from "../../core/repo.ts";
import { compareVersions } from "../../core/versions.ts";
import type { Unit } from "../ecosystem.ts";
import { describe } from "./describe.ts";
import { type HaskellFolder, isHaskellManifest, readFolder } from "./manifests.ts";

function runtimesOf(folder: HaskellFolder, root: HaskellFolder): RuntimeNeed[] {
  const source = root.compiler ?? folder.own?.testedWith;
  const versions = unique(source?.text.slice(0, 400).match(/(?<!\d)\d+(?:\.\d+)+/g) ?? []);
  if (!source || versions.length === 0) return [];
  const lowest = versions.sort(compareVersions)[0];
  return [{ runtime: "ghc", range: root.compiler ? lowest : `>=${lowest}`, evidence: source.evidence }];
}

export async function read(repo: Repo, manifests: readonly string[]): Promise<Unit[]> {
  const byFolder = groupBy(manifests.filter((file) => isHaskellManifest(repo, file)), dirname);
  const folders = await Promise.all([...byFolder].map(([path, files]) => readFolder(repo, path, files)));
  const listers = new Map(folders.map((folder) => [folder.path, { folder, lists: pathMatcher(folder.listed) }]));
  const rootOf = (folder: HaskellFolder): HaskellFolder =>
    firstOf(selfAndParents(folder.path).reverse(), (path) => {
      const lister = listers.get(path);
      return lister?.lists(relative(path, folder.path)) ? lister.folder : null;
    }) ?? folder;
  return [...groupBy(folders, rootOf)].flatMap(([root, members]) => {
    const names = new Set(members.map(({ own }) => own?.name));
    return members.map((folder): Unit => {
      const { dependencies = [], suites = [], name = null } = folder.own ?? {};
      const declared = groupBy([...dependencies, ...suites.flatMap((suite) => suite.dependencies)], ({ name }) => name);
      return {
        path: folder.path,
        name,
        manifests: folder.files,
        dependencies: [...declared.values()].map(([first]) => ({ ...first, internal: names.has(first.name) })),
        workspace: folder === root ? null : root.path,
        runtimes: runtimesOf(folder, root),
        describe: (context, project) => describe(context, project, folder, root, members),
      };
    });
  });
}
