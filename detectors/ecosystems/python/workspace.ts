// uv workspaces.
import { pathMatcher } from "../../core/glob.ts";
import { oncePer } from "../../core/memo.ts";
import { dirname, join, relative, selfAndParents } from "../../core/paths.ts";
import type { Repo } from "../../core/repo.ts";
import type { Doc } from "../../formats/document.ts";
import { type Manifests, readManifests, tomlAt } from "./manifests.ts";

const membershipOf = oncePer((pyproject: Doc) =>
  pathMatcher([
    ...pyproject.strings("tool", "uv", "workspace", "members"),
    ...pyproject.strings("tool", "uv", "workspace", "exclude").map((pattern) => `!${pattern}`),
  ])
);

/** The root of the workspace that lists a project, inside the scanned folder or above it. */
export async function workspaceRootOf(
  repo: Repo,
  { folder, pyproject }: Manifests,
  byFolder: ReadonlyMap<string, Manifests>,
): Promise<Manifests | null> {
  if (!pyproject || pyproject.has("tool", "uv", "workspace")) return null;
  for (const parent of folder === "." ? [] : selfAndParents(dirname(folder))) {
    const root = byFolder.get(parent);
    if (root?.pyproject && membershipOf(root.pyproject)(relative(parent, folder))) return root;
  }
  for (const { path, down } of repo.above) {
    const above = await tomlAt(repo, join(path, "pyproject.toml"));
    if (above && membershipOf(above)(join(down, folder))) return readManifests(repo, path);
  }
  return null;
}
