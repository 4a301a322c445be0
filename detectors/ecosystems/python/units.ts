import { groupBy } from "../../core/lists.ts";
import { oncePer } from "../../core/memo.ts";
import { basename, child, dirname, selfAndParents } from "../../core/paths.ts";
import type { Repo } from "../../core/repo.ts";
import type { Context, Project, Unit } from "../ecosystem.ts";
import { booksOf } from "./books/all.ts";
import { describe } from "./describe.ts";
import { lockedVersion, pythonNeedOf } from "./lockfile.ts";
import { type Manifests, readManifests } from "./manifests.ts";
import type { Site } from "./site.ts";
import { migrationFoldersIn, technologiesIn } from "./technologies.ts";
import { workspaceRootOf } from "./workspace.ts";

/** Requirements files in a `requirements` folder belong to the folder above. */
function folderOf(manifest: string): string {
  const folder = dirname(manifest);
  return /^requirements?$/.test(basename(folder)) ? dirname(folder) : folder;
}

/** Whether a folder inside another project only adds to it: tool settings, `manage.py`, or the tests' requirements. */
function isPartOfParent(repo: Repo, own: Manifests, parent: string): boolean {
  const { folder, files, name, packagedBy, pipfile, pixi, sets } = own;
  const isBesideTests = dirname(folder) === parent && /^(?:tests?|testing)$/.test(basename(folder));
  // The parent's package of tests may have a manifest only so that it can be published.
  if (isBesideTests && repo.has(child(folder, "__init__.py")) && sets.providersOf("pytest").size === 0) return true;
  if (name !== null || packagedBy || pipfile || pixi) return false;
  return isBesideTests || (sets.dependencies().length === 0 && !files.some((file) => file.endsWith(".txt")));
}

function toUnit(repo: Repo, own: Manifests, root: Manifests | null, members: readonly Manifests[]): Unit {
  const lockFolder = (root ?? own).folder;
  const subjectsIn = oncePer((context: Context) =>
    oncePer((project: Project): Site => ({ context, project, own, root, members }))
  );
  return {
    path: own.folder,
    name: own.name,
    manifests: own.files,
    dependencies: own.sets.dependencies(),
    workspace: root?.folder,
    runtimes: own.python ? [{ runtime: "python", range: own.python.value, evidence: own.python.evidence[0] }] : [],
    technologies: () => technologiesIn(repo, own),
    migrationFolders: () => migrationFoldersIn(repo, own),
    lockedVersion: (name) => lockedVersion(repo, own, lockFolder, name),
    runtimeNeedOf: (name) => pythonNeedOf(repo, lockFolder, name),
    books: (context, project) => booksOf(subjectsIn(context)(project)),
    describe: (context, project) => describe(subjectsIn(context)(project)),
  };
}

export async function read(repo: Repo, manifests: readonly string[]): Promise<Unit[]> {
  const candidates = await Promise.all([...groupBy(manifests, folderOf).keys()].map((at) => readManifests(repo, at)));
  const byFolder = new Map(candidates.filter(({ files }) => files.length > 0).map((own) => [own.folder, own]));
  const projects = [...byFolder.values()].filter((own) => {
    const parent = selfAndParents(own.folder).slice(1).find((folder) => byFolder.has(folder));
    return parent === undefined || repo.faultIn(own.files[0]) !== null || !isPartOfParent(repo, own, parent);
  });
  const roots = new Map(
    await Promise.all(projects.map(async (own) => [own, await workspaceRootOf(repo, own, byFolder)] as const)),
  );
  const membersByRoot = groupBy(projects, (own) => roots.get(own));
  return [...roots].map(([own, root]) => toUnit(repo, own, root, membersByRoot.get(own) ?? []));
}

export async function withoutManifest(repo: Repo): Promise<Unit> {
  return toUnit(repo, await readManifests(repo, "."), null, []);
}
