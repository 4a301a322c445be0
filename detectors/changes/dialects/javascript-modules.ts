// From a module specifier to the source file that it means.
import { LIMITS } from "../../core/limits.ts";
import { firstOf } from "../../core/lists.ts";
import { oncePer, oncePerKey } from "../../core/memo.ts";
import { child, dirname, isOutside, join } from "../../core/paths.ts";
import type { Repo } from "../../core/repo.ts";
import { isTable } from "../../formats/document.ts";
import { readJson } from "../../formats/json.ts";
import { readJsonc } from "../../formats/jsonc.ts";
import type { Codebase } from "./dialect.ts";

export const SCRIPT_ENDINGS = [
  ".ts",
  ".tsx",
  ".js",
  ".jsx",
  ".mts",
  ".mjs",
  ".cts",
  ".cjs",
  ".vue",
  ".svelte",
  ".astro",
];

const COMPILED_ENDING = /(?:\.d)?\.[cm]?[jt]sx?$/;
const OUTPUT_FOLDER = /(^|\/)(?:dist|build|lib|out|esm|cjs)(?:\/(?:src|esm|cjs|es|types))?(?=\/|$)/;
/** `@/`, `~/`, `$lib/` and the like, which bundlers define in code that we do not run. */
const CUSTOMARY_ALIAS = /^(?:[@~#$]{1,2}\/?|(?=src\/|app\/))/;

/** A pattern with at most one `*`, and the paths that it stands for. */
type Alias = readonly [pattern: string, targets: readonly string[]];

/** What holds for every file of a folder. */
interface Scope {
  readonly packageFolder: string;
  readonly aliases: readonly Alias[];
}

function fileAt({ has, repo }: Codebase, path: string): string | null {
  if (has(path)) return path;
  const withEnding = (stem: string): string | null =>
    firstOf(SCRIPT_ENDINGS, (ending) => has(stem + ending) ? stem + ending : null);
  return withEnding(path.replace(COMPILED_ENDING, "")) ??
    (repo.hasFolder(path) ? withEnding(child(path, "index")) : null);
}

/** Tests often import build output, which stands for the source that it is built from. */
function sourceAt(codebase: Codebase, path: string): string | null {
  if (isOutside(path)) return null;
  return fileAt(codebase, path) ??
    (OUTPUT_FOLDER.test(path) ? fileAt(codebase, path.replace(OUTPUT_FOLDER, "$1src")) : null);
}

/** The strings in a value of `exports` or `imports`, under whatever conditions. */
function targetsIn(value: unknown): string[] {
  if (typeof value === "string") return [value];
  return isTable(value) || Array.isArray(value) ? Object.values(value).flatMap(targetsIn) : [];
}

function aliasesIn(table: unknown, folder: string): Alias[] {
  return Object.entries(isTable(table) ? table : {}).map(([pattern, value]) => {
    const rest = pattern.endsWith("/") ? "*" : "";
    return [pattern + rest, targetsIn(value).map((target) => join(folder, target + rest))];
  });
}

function throughAliases(codebase: Codebase, aliases: readonly Alias[], specifier: string): string | null {
  return firstOf(aliases, ([pattern, targets]) => {
    const star = pattern.indexOf("*");
    if (star < 0) return pattern === specifier ? firstOf(targets, (target) => sourceAt(codebase, target)) : null;
    const [start, end] = [pattern.slice(0, star), pattern.slice(star + 1)];
    if (!specifier.startsWith(start) || !specifier.endsWith(end)) return null;
    const middle = specifier.slice(start.length, specifier.length - end.length);
    return firstOf(targets, (target) => sourceAt(codebase, join(target.replace("*", () => middle))));
  });
}

/** `paths` and `baseUrl` of a tsconfig and of those that it extends. */
function compilerAliases(repo: Repo, config: string): Alias[] {
  const chain = new Set([config]);
  const aliases: Alias[] = [];
  for (const file of chain) {
    if (chain.size > LIMITS.includeChain) break;
    const doc = readJsonc(repo, file);
    const baseUrl = doc.string("compilerOptions", "baseUrl");
    const base = join(dirname(file), baseUrl ?? ".");
    aliases.push(...aliasesIn(doc.get("compilerOptions", "paths"), base));
    if (baseUrl !== null) aliases.push(["*", [join(base, "*")]]);
    for (const parent of doc.strings("extends")) {
      const found = [parent, `${parent}.json`].map((name) => join(dirname(file), name)).find((path) => repo.has(path));
      if (found) chain.add(found);
    }
  }
  return aliases;
}

const scopesOf = oncePer(({ repo }: Codebase) => {
  const scopeOf: (folder: string) => Scope = oncePerKey((folder: string): Scope => {
    const outer = folder === "." ? { packageFolder: ".", aliases: [] } : scopeOf(dirname(folder));
    const present = (...names: string[]): string[] =>
      names.map((name) => child(folder, name)).filter((path) => repo.has(path));
    const manifests = present("package.json", "deno.json", "deno.jsonc");
    const configs = present("tsconfig.json", "tsconfig.app.json", "jsconfig.json");
    if (manifests.length + configs.length === 0) return outer;
    const own = [
      ...configs.flatMap((config) => compilerAliases(repo, config)),
      ...manifests.flatMap((file) => aliasesIn(readJsonc(repo, file).get("imports"), folder)),
    ];
    return { packageFolder: manifests.length > 0 ? folder : outer.packageFolder, aliases: [...own, ...outer.aliases] };
  });
  return scopeOf;
});

const packagesOf = oncePer(({ projects }: Codebase) =>
  new Map(
    projects.filter(({ ecosystem, role }) => ecosystem === "node" && role !== "fixture").reverse()
      .map(({ unit }) => [unit.name, unit]),
  )
);

function inWorkspace(codebase: Codebase, specifier: string): string | null {
  const name = specifier.split("/", specifier.startsWith("@") ? 2 : 1).join("/");
  const unit = packagesOf(codebase).get(name);
  if (!unit?.manifests[0]) return null;
  const subpath = `.${specifier.slice(name.length)}`;
  const manifest = (unit.manifests[0].endsWith("package.json") ? readJson : readJsonc)(
    codebase.repo,
    unit.manifests[0],
  );
  const exported = manifest.get("exports");
  const bySubpath = isTable(exported) && Object.keys(exported)[0]?.startsWith(".")
    ? exported
    : { ".": [exported, manifest.get("source"), manifest.get("module"), manifest.get("main")] };
  return throughAliases(codebase, aliasesIn(bySubpath, unit.path), subpath) ??
    firstOf(["src", "."], (folder) => sourceAt(codebase, join(unit.path, folder, subpath)));
}

function byCustom(codebase: Codebase, { packageFolder }: Scope, specifier: string): string | null {
  if (!CUSTOMARY_ALIAS.test(specifier)) return null;
  const path = specifier.replace(CUSTOMARY_ALIAS, "");
  return firstOf(["src", ".", "app"], (folder) => sourceAt(codebase, join(packageFolder, folder, path)));
}

const bareResolversOf = oncePer((codebase: Codebase) =>
  oncePer((scope: Scope) =>
    oncePerKey((specifier: string) =>
      throughAliases(codebase, scope.aliases, specifier) ?? inWorkspace(codebase, specifier) ??
        byCustom(codebase, scope, specifier)
    )
  )
);

const sourcesAt = oncePer((codebase: Codebase) => oncePerKey((path) => sourceAt(codebase, path)));

/** Null for a module that is not in the repository. */
export function resolveModule(codebase: Codebase, importer: string, specifier: string): string | null {
  const [path] = specifier.split("?", 1);
  const folder = dirname(importer);
  if (path.startsWith(".")) return sourcesAt(codebase)(join(folder, path));
  return bareResolversOf(codebase)(scopesOf(codebase)(folder))(path);
}
