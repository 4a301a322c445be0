import { enclosingFolders } from "../../core/enclosing.ts";
import type { Evidence } from "../../core/facts.ts";
import { firstOf } from "../../core/lists.ts";
import { child, isOutside, join } from "../../core/paths.ts";
import type { Repo } from "../../core/repo.ts";
import { type Directive, readDirectives, withVerb } from "./manifest.ts";

export interface Workspace {
  readonly path: string;
  readonly directives: readonly Directive[];
  /** The folders of its `use` lines, relative to it. */
  readonly uses: ReadonlySet<string>;
}

/** A folder with a go.mod, a go.work or both. */
export interface Module {
  readonly path: string;
  readonly name: string | null;
  readonly manifests: readonly string[];
  readonly evidence: Evidence;
  /** False for a workspace root with no go.mod. */
  readonly isModule: boolean;
  /** Those of go.mod. */
  readonly directives: readonly Directive[];
  /** The go.work that Go finds from here, whether or not it lists this folder. */
  readonly workspace: Workspace | null;
  readonly isListed: boolean;
}

function readWorkspace(repo: Repo, path: string): Workspace | null {
  const file = child(path, "go.work");
  if (!repo.has(file)) return null;
  const directives = readDirectives(repo, file);
  const uses = withVerb(directives, "use").map(({ args, evidence }) => {
    const used = join(args[0].replaceAll("\\", "/"));
    if (!isOutside(path) && repo.follow(evidence, used) && !repo.info(join(path, used, "go.mod"))) {
      repo.note(`${args[0]} has no go.mod, so Go will refuse this workspace`, evidence);
    }
    return used;
  });
  return { path, directives, uses: new Set(uses) };
}

export function readModules(repo: Repo, folders: readonly string[]): Module[] {
  const workspaces = new Map<string, Workspace | null>();
  return folders.map((path) => {
    const enclosing = firstOf(enclosingFolders(repo, path), ({ path: root, down }) => {
      if (!workspaces.has(root)) workspaces.set(root, readWorkspace(repo, root));
      const workspace = workspaces.get(root);
      return workspace && { workspace, isListed: workspace.uses.has(down) };
    });
    const manifests = ["go.mod", "go.work"].map((name) => child(path, name)).filter((file) => repo.has(file));
    const isModule = manifests[0].endsWith("go.mod");
    const directives = isModule ? readDirectives(repo, manifests[0]) : [];
    const [declaration] = withVerb(directives, "module");
    return {
      path,
      name: declaration?.args[0] ?? null,
      manifests,
      evidence: declaration?.evidence ?? { file: manifests[0] },
      isModule,
      directives,
      workspace: enclosing?.workspace ?? null,
      isListed: enclosing?.isListed ?? false,
    };
  });
}

/** Go refuses to work in a module that the go.work above it leaves out, unless workspaces are turned off. */
export function environmentOf({ isModule, workspace, isListed }: Module): Record<string, string> {
  return isModule && workspace && !isListed ? { GOWORK: "off" } : {};
}
