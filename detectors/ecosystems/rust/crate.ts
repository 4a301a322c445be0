import { enclosingFolders } from "../../core/enclosing.ts";
import type { Evidence } from "../../core/facts.ts";
import { pathMatcher } from "../../core/glob.ts";
import { firstOf } from "../../core/lists.ts";
import { oncePer } from "../../core/memo.ts";
import { child, dirname, isWithin, join } from "../../core/paths.ts";
import type { Repo } from "../../core/repo.ts";
import type { Doc } from "../../formats/document.ts";
import { readToml } from "../../formats/toml.ts";

/** A folder with a Cargo.toml: a package, a workspace root, or both. */
export interface Crate {
  readonly path: string;
  readonly name: string | null;
  readonly doc: Doc;
  readonly evidence: Evidence;
  /** The manifest of its workspace, which is its own when it is the root or stands alone. */
  readonly root: Doc;
}

/** Cargo refuses a package under a workspace that neither has it nor excludes it, so only exclusion needs checking. */
const exclusionsOf = oncePer((root: Doc) => {
  const isListed = pathMatcher(root.strings("workspace", "members"));
  const excluded = root.strings("workspace", "exclude").map((folder) => join(folder));
  return (down: string): boolean => excluded.some((folder) => isWithin(folder, down)) && !isListed(down);
});

function workspaceOf(repo: Repo, doc: Doc): Doc | null {
  const named = doc.string("package", "workspace");
  const folders = named === null
    ? enclosingFolders(repo, dirname(doc.file))
    : [{ path: join(dirname(doc.file), named), down: "." }];
  return firstOf(folders, ({ path, down }) => {
    const file = child(path, "Cargo.toml");
    const root = repo.has(file) ? readToml(repo, file) : null;
    return root?.has("workspace") && (root === doc || !exclusionsOf(root)(down)) ? root : null;
  });
}

export function readCrate(repo: Repo, file: string): Crate {
  const doc = readToml(repo, file);
  return {
    path: dirname(file),
    name: doc.string("package", "name"),
    doc,
    evidence: doc.cite(doc.has("package") ? "package" : "workspace"),
    root: workspaceOf(repo, doc) ?? doc,
  };
}

/** The folder that holds Cargo.lock and the settings that a workspace shares. */
export function rootFolderOf({ root }: Crate): string {
  return dirname(root.file);
}
