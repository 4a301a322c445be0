// What a fresh clone lacks: files that a package's build writes, and that tests or other packages import.
import type { Kind } from "../../commands/kinds.ts";
import type { Selection } from "../../commands/plan.ts";
import { runsAmong } from "../../commands/run.ts";
import { pathMatcher } from "../../core/glob.ts";
import { firstOf } from "../../core/lists.ts";
import { oncePer } from "../../core/memo.ts";
import { child, dirname, isOutside, isWithin, join, relative, segmentsOf } from "../../core/paths.ts";
import type { Repo } from "../../core/repo.ts";
import { isTable, stringsOf } from "../../formats/document.ts";
import { readJsConfig } from "../../formats/js-config.ts";
import { readJsonc } from "../../formats/jsonc.ts";
import type { Leaf } from "../../tasks/follow.ts";
import type { Package } from "./package.ts";
import type { Site } from "./site.ts";
import { testsOf } from "./test-files.ts";

const OUTPUT_FOLDERS = ["dist", "build", "out", "lib", "esm", "cjs", ".build", ".tmp"];
/** The conditions of `exports` that Node follows by itself. */
const CONDITIONS = [".", "node", "import", "require", "default"];
const ENDINGS = ["", ".js", ".ts", ".mjs", ".cjs", ".tsx", "/index.js", "/index.ts"];
const RESOLVER_CONFIGS = ["vitest.config.*", "vite.config.*", "jest.config.*"];
const FOLLOWS_SOURCES =
  /\b(?:tsconfigPaths|tsconfig-paths|pathsToModuleNameMapper|conditions|customExportConditions)\b/;
const IMPORT = /\b(?:from|import|require)[ (]{1,2}["']([^"'\n]{1,200})["']/g;
const FILES_SAMPLED = 12;

/** Whether a path lies in one of the usual output folders of `folder`, and that folder is not there. */
export function isBuildOutput(repo: Repo, folder: string, path: string): boolean {
  const [top] = segmentsOf(relative(folder, path));
  return OUTPUT_FOLDERS.includes(top) && !repo.hasFolder(join(folder, top));
}

function exportedFiles(value: unknown, depth = 0): string[] {
  if (!isTable(value)) return stringsOf(value);
  return depth > CONDITIONS.length ? [] : CONDITIONS.flatMap((key) => exportedFiles(value[key], depth + 1));
}

/** Whether importing a package by its name fails until it is built. */
export function isUnbuilt(repo: Repo, { doc, path }: Package): boolean {
  const exported = exportedFiles(doc.get("exports"));
  const entries = (exported.length > 0 ? exported : doc.strings("main")).map((entry) => join(path, entry));
  const isMissing = (entry: string): boolean =>
    !isOutside(entry) && !ENDINGS.some((ending) => repo.has(entry + ending)) &&
    (isBuildOutput(repo, path, entry) || repo.isIgnored(entry));
  return entries.length > 0 && entries.every(isMissing);
}

/** Whether the configuration of `importer`'s tests sends a package's name to its sources. */
export function isAliased(repo: Repo, importer: Package, name: string): boolean {
  const owners = importer.root && !importer.scripts.has("test") ? [importer.root, importer] : [importer, importer.root];
  const file = firstOf(owners, (owner) => owner && repo.find(owner.path, RESOLVER_CONFIGS)) ?? importer.doc.file;
  const config = readJsConfig(repo, file);
  const [scope] = name.split("/");
  const mayNameIt = ({ text }: { text: string }): boolean =>
    text.includes(scope) || !/^[{[]|^$/.test(text) ||
    text.includes("...");
  return FOLLOWS_SOURCES.test(config.text) ||
    [...config.all("alias"), ...config.all("moduleNameMapper")].some(mayNameIt);
}

function importsOwnOutput({ repo, pkg }: Site, file: string): boolean {
  const isOutput = (specifier: string): boolean => {
    const { name } = pkg;
    if (name && isWithin(name, specifier) && pkg.doc.has("exports")) {
      return isUnbuilt(repo, pkg) && !isAliased(repo, pkg, name);
    }
    if (!specifier.startsWith(".")) return false;
    const path = join(dirname(file), specifier);
    return path === pkg.path
      ? isUnbuilt(repo, pkg) && !repo.find(path, ["index.*"])
      : isBuildOutput(repo, pkg.path, path);
  };
  return repo.has(file) && [...(repo.text(file) ?? "").matchAll(IMPORT)].some(([, specifier]) => isOutput(specifier));
}

function sampledTests({ pkg, project }: Site): readonly string[] {
  return pkg.members.length > 0 ? [] : testsOf(project).slice(0, FILES_SAMPLED);
}

const importersOfOutput = oncePer((site: Site) => sampledTests(site).filter((file) => importsOwnOutput(site, file)));

function isCompiledWith({ repo, pkg }: Site, file: string): boolean {
  const config = readJsonc(repo, child(pkg.path, "tsconfig.json"));
  const path = relative(pkg.path, file);
  const lists = (key: string): boolean =>
    pathMatcher(config.strings(key).flatMap((pattern) => [pattern, `${pattern}/**`]))(path);
  const isIncluded = config.has("include") ? lists("include") : !config.has("files") && !config.has("extends");
  return /\.[cm]?tsx?$/.test(file) && isIncluded && !lists("exclude");
}

/** Whether every CI job that does a job in this package first runs its `build` script. */
export function ciBuildsBefore({ context, pkg }: Site, kinds: readonly Kind[]): boolean {
  const isBuild = ({ via: [task] }: Leaf): boolean => task?.name === "build" && task.book.folder === pkg.path;
  const orders = context.usage.jobs.flatMap(({ calls }) => {
    const leaves = calls.flatMap((call) => context.usage.follow(call));
    const first = runsAmong(context, leaves).find(({ kind, leaf }) =>
      kinds.includes(kind) && leaf.cwd === pkg.path && !isBuild(leaf)
    );
    return first ? [leaves.slice(0, leaves.indexOf(first.leaf)).some(isBuild)] : [];
  });
  return orders.length > 0 && orders.every(Boolean);
}

export function needsBuild(site: Site, kind: Kind, selection?: Selection): boolean {
  if (kind !== "test" && kind !== "lint" && kind !== "typecheck") return false;
  const importers = importersOfOutput(site);
  if (kind === "test") {
    if (!selection) return importers.length > 0;
    // Where most tests read the output, the rest probably do so through a helper.
    return importers.length * 2 > sampledTests(site).length ||
      selection.files.some((file) => importsOwnOutput(site, file));
  }
  if (kind === "typecheck" && importers.some((file) => isCompiledWith(site, file))) return true;
  return importers.length > 0 && ciBuildsBefore(site, [kind]);
}

/** The file that the compiler makes of a source, where tsconfig.json says so. */
export function compiledFile({ repo, pkg }: Site, file: string): string | null {
  const config = readJsonc(repo, child(pkg.path, "tsconfig.json"));
  const [from, to] = ["rootDir", "outDir"].map((key) => config.string("compilerOptions", key));
  if (!from || !to || !isWithin(join(pkg.path, from), file)) return null;
  return join(pkg.path, to, relative(join(pkg.path, from), file)).replace(/\.([cm]?)tsx?$/, ".$1js");
}
