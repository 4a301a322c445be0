import { enclosingFolders } from "../../core/enclosing.ts";
import { pathMatcher } from "../../core/glob.ts";
import { firstOf } from "../../core/lists.ts";
import type { Dependency } from "../../core/manifest.ts";
import { oncePer } from "../../core/memo.ts";
import { child } from "../../core/paths.ts";
import type { Repo } from "../../core/repo.ts";
import type { Doc } from "../../formats/document.ts";
import { scalarText } from "../../formats/document.ts";
import { readJson } from "../../formats/json.ts";
import { type Package, readPackage } from "./package.ts";
import { RUSH_FILE, rushMemberFolders } from "./rush.ts";

export const PNPM_WORKSPACE = "pnpm-workspace.yaml";

/** The YAML reader; null when the tree has no file that needs it. */
export type YamlReader = ((repo: Repo, file: string) => Doc) | null;

function pnpmWorkspace(repo: Repo, root: Package, readYaml: YamlReader): Doc | null {
  const file = child(root.path, PNPM_WORKSPACE);
  return readYaml && repo.has(file) ? readYaml(repo, file) : null;
}

function memberPatterns(repo: Repo, pkg: Package, readYaml: YamlReader): string[] {
  const pnpm = pnpmWorkspace(repo, pkg, readYaml);
  // Whichever packages a broken file lists, installing them one by one with npm would be wrong.
  if (pnpm && repo.faultIn(pnpm.file)) return ["**"];
  const declared = [
    ...pnpm?.strings("packages") ?? [],
    ...pkg.rush ? rushMemberFolders(pkg.rush) : [],
    ...pkg.doc.strings("workspaces"),
    ...pkg.doc.strings("workspaces", "packages"),
    ...pkg.deno?.strings("workspace") ?? [],
    ...pkg.deno?.strings("workspace", "members") ?? [],
  ];
  const lerna = child(pkg.path, "lerna.json");
  if (declared.length > 0 || !repo.has(lerna)) return declared;
  const listed = readJson(repo, lerna).strings("packages");
  return listed.length > 0 ? listed : ["packages/*"];
}

/** Replaces `catalog:` ranges, and marks dependencies on the workspace's own packages. */
function resolved(
  dependency: Dependency,
  catalogs: readonly [Doc, string[]][],
  names: ReadonlySet<unknown>,
): Dependency {
  if (names.has(dependency.name)) return { ...dependency, internal: true };
  const catalog = /^catalog:(.*)/.exec(dependency.range ?? "")?.[1];
  if (catalog === undefined) return dependency;
  const keys = catalog && catalog !== "default" ? [["catalogs", catalog]] : [["catalog"], ["catalogs", "default"]];
  const found = firstOf(catalogs, ([doc, base]) =>
    firstOf(keys, (key) => {
      const path = [...base, ...key, dependency.name];
      return doc.has(...path) ? { range: scalarText(doc.get(...path)), evidence: doc.cite(...path) } : null;
    }));
  return { ...dependency, range: found?.range ?? null, evidence: found?.evidence ?? dependency.evidence };
}

/** Joins each package to the outermost workspace that declares it, which may lie above the scanned folder. */
export function linkWorkspaces(repo: Repo, packages: readonly Package[], readYaml: YamlReader): void {
  const above = repo.above.filter(({ path }) =>
    repo.find(path, ["package.json", "deno.json", "deno.jsonc", PNPM_WORKSPACE, RUSH_FILE])
  )
    .map(({ path }) => readPackage(repo, path));
  const byPath = new Map([...packages, ...above].map((pkg) => [pkg.path, pkg]));
  const matcherOf = oncePer((root: Package) => pathMatcher(memberPatterns(repo, root, readYaml)));
  for (const pkg of packages) {
    const declaring = firstOf(enclosingFolders(repo, pkg.path), ({ path, down }) => {
      const root = byPath.get(path);
      return root && root !== pkg && matcherOf(root)(down) ? { root, path: down } : null;
    });
    if (!declaring) continue;
    // Packages come shallowest first, so a nested workspace already knows its own root.
    const { root, path } = declaring;
    [pkg.root, pkg.pathInRoot] = root.root ? [root.root, `${root.pathInRoot}/${path}`] : [root, path];
    pkg.root.members.push(pkg);
  }
  const namesIn = oncePer((root: Package) => new Set(root.members.map(({ name }) => name)));
  for (const pkg of packages) {
    const root = pkg.root ?? pkg;
    const pnpm = pnpmWorkspace(repo, root, readYaml);
    const catalogs: [Doc, string[]][] = [[root.doc, ["workspaces"]], [root.doc, []]];
    if (pnpm) catalogs.unshift([pnpm, []]);
    pkg.dependencies = pkg.dependencies.map((dependency) => resolved(dependency, catalogs, namesIn(root)));
  }
}
