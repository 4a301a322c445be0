// Looks one package up in a lockfile. Lockfiles reach tens of megabytes, so none is ever parsed.
import { type Fact, fact } from "../../core/facts.ts";
import { LIMITS } from "../../core/limits.ts";
import { firstOf } from "../../core/lists.ts";
import type { RuntimeNeed } from "../../core/manifest.ts";
import { basename, child, join } from "../../core/paths.ts";
import type { Repo } from "../../core/repo.ts";
import { compareVersions, lowestVersion } from "../../core/versions.ts";
import { readJson } from "../../formats/json.ts";
import { citeOffset } from "../../formats/source-code.ts";
import { declarationIn, lockfilesIn } from "./manager.ts";
import { dependencyOf, ownDependency, type Package } from "./package.ts";

interface Query {
  readonly name: string;
  readonly range: string | null;
  readonly pkg: Package;
}

interface Hit {
  readonly version: string;
  readonly offset: number;
}

const VERSION = String.raw`(\d+\.\d+\.\d+(?:[-+][A-Za-z\d.+-]+)?)`;
const ENTRY_LENGTH = 8192;

function* occurrences(text: string, needle: string, from = 0, to = text.length): Generator<number> {
  for (let index = text.indexOf(needle, from); index >= 0 && index < to; index = text.indexOf(needle, index + 1)) {
    yield index;
  }
}

/** The version at the first place where `pattern` follows `needle`. */
function versionAfter(text: string, needle: string, pattern: string, from?: number, to?: number): Hit | null {
  const follows = new RegExp(`^${pattern}${VERSION}`);
  return firstOf(occurrences(text, needle, from, to), (index) => {
    const start = index + needle.length;
    const match = follows.exec(text.slice(start, start + 1024));
    return match && { version: match[1], offset: start + match[0].length - 1 };
  });
}

/** Where a package's own entry starts in a version 1 lockfile. Only its depth tells it from a nested copy. */
function hoistedEntry(text: string, key: string): number | null {
  const last = text.lastIndexOf(key);
  let depth = 0;
  for (const { 0: token, index } of text.slice(0, last < 0 ? 0 : last + key.length).matchAll(/"[^"\n]*"|[{}]/g)) {
    if (token === "{") depth++;
    else if (token === "}") depth--;
    else if (depth === 2 && token === key) return index;
  }
  return null;
}

function inNpm(text: string, { name, pkg }: Query): Hit | null {
  const field = String.raw`\s*:\s*\{[^{}]*?"version"\s*:\s*"(?:npm:@?[^"@]+@)?`;
  if (text.includes('"node_modules/')) {
    const keys = [`"${child(pkg.pathInRoot, "node_modules")}/${name}"`, `"node_modules/${name}"`];
    return firstOf(new Set(keys), (key) => versionAfter(text, key, field));
  }
  const offset = hoistedEntry(text, `"${name}"`);
  return offset === null ? null : versionAfter(text, `"${name}"`, field, offset, offset + 1);
}

function inYarn(text: string, { name, range }: Query): Hit | null {
  const hits: Hit[] = [];
  for (const index of occurrences(text, `${name}@`)) {
    // One header lists every request that the entry serves, and another package's alias may come first.
    if (!/(?:^|\n|, )"?$/.test(text.slice(Math.max(0, index - 3), index))) continue;
    const around = Math.max(0, index - ENTRY_LENGTH);
    const start = around + text.slice(around, index).lastIndexOf("\n") + 1;
    if (/[\s#]/.test(text[start])) continue;
    const entry = text.slice(index, index + ENTRY_LENGTH).split("\n\n", 1)[0];
    const hit = versionAfter(entry, "\n  version", ':? "?');
    if (!hit) continue;
    const found = { ...hit, offset: index + hit.offset };
    const [request] = entry.split(/"|, |:\n/, 1);
    if (request === `${name}@${range}` || request === `${name}@npm:${range}`) return found;
    hits.push(found);
  }
  return hits.find(({ version }) => fitsRange(version, range)) ?? hits[0] ?? null;
}

function inPnpm(text: string, { name, pkg }: Query): Hit | null {
  const keys = [`${name}:`, `'${name}':`, `"${name}":`];
  // Since version 6 an entry is a block with its specifier; before, it was the bare version.
  const entry = String.raw`(?:\n +specifier: .*\n +version:)? ['"]?(?:[@a-z/][@\w./-]{0,213}@)?`;
  const inSection = (from: number, indent: string, next: RegExp): Hit | null => {
    const length = text.slice(from + 1, from + 1_000_000).search(next);
    const section = text.slice(from, length < 0 ? undefined : from + 1 + length);
    const start = Math.max(0, section.search(/ependencies:\n/));
    const hit = firstOf(keys, (key) => versionAfter(section, `\n${indent}${key}`, entry, start));
    return hit && { ...hit, offset: from + hit.offset };
  };
  // With two documents, the first one's importer holds only the manager itself.
  const importers = [`\n  ${pkg.pathInRoot}:\n`, `\n  '${pkg.pathInRoot}':\n`];
  return firstOf(importers, (key) => firstOf(occurrences(text, key), (at) => inSection(at, "      ", /\n {0,2}\S/))) ??
    firstOf(
      ["\ndependencies:\n", "\ndevDependencies:\n"],
      (key) => firstOf(occurrences(text, key), (at) => inSection(at, "  ", /\n\S/)),
    ) ??
    firstOf([`\n  ${name}@`, `\n  '${name}@`, `\n  /${name}@`, `\n  /${name}/`], (key) => versionAfter(text, key, ""));
}

function inBun(text: string, { name, pkg }: Query): Hit | null {
  return firstOf([`"${pkg.name}/${name}"`, `"${name}"`], (key) => versionAfter(text, key, String.raw`: \["@?[^"@]+@`));
}

function inDeno(text: string, { name }: Query): Hit | null {
  const resolution = String.raw`(?:@[^"]*)?": "(?:(?:npm|jsr):@?[^"@]+@)?`;
  return firstOf([`"npm:${name}`, `"jsr:${name}`], (key) => versionAfter(text, key, resolution));
}

const FINDERS = new Map([
  ["package-lock.json", inNpm],
  ["npm-shrinkwrap.json", inNpm],
  ["yarn.lock", inYarn],
  ["pnpm-lock.yaml", inPnpm],
  ["bun.lock", inBun],
  ["deno.lock", inDeno],
]);

/** Enough of a range check to tell a current lockfile from an abandoned one. */
function fitsRange(version: string, range: string | null): boolean {
  return compareVersions(version, lowestVersion(range ?? "") ?? "0") >= 0;
}

function lookUp(repo: Repo, pkg: Package, name: string): (Hit & { file: string; text: string }) | null {
  const root = pkg.root ?? pkg;
  const query = { name, range: ownDependency(pkg, name)?.range ?? null, pkg };
  const all = lockfilesIn(repo, root.path);
  const declared = all.filter(({ value }) => value === declarationIn(root)?.value);
  const hits = (declared.length > 0 ? declared : all).flatMap(({ evidence: [{ file }] }) => {
    const find = FINDERS.get(basename(file));
    const text = find ? repo.text(file, LIMITS.lockfileBytes) : null;
    const hit = find && text ? find(text, query) : null;
    return hit && text ? [{ ...hit, file, text }] : [];
  });
  return hits.find(({ version }) => fitsRange(version, query.range)) ?? hits[0] ?? null;
}

export function lockedVersion(repo: Repo, pkg: Package, name: string): Fact<string> | null {
  const hit = lookUp(repo, pkg, name);
  return hit && fact(hit.version, citeOffset(hit.file, hit.text, hit.offset));
}

/** The major version of a dependency of the package or its root: by its range, else by the lockfile. */
export function majorVersionOf(repo: Repo, pkg: Package, name: string): number | null {
  const range = dependencyOf(pkg, name)?.range;
  const version = (range && lowestVersion(range)) || lockedVersion(repo, pkg, name)?.value;
  return version ? parseInt(version) : null;
}

/** The Node versions that a package accepts: from the npm or pnpm lockfile, else from its installed copy. */
export function nodeNeedOf(repo: Repo, pkg: Package, name: string): (RuntimeNeed & { version: string }) | null {
  const hit = lookUp(repo, pkg, name);
  if (hit) {
    const { file, text, version } = hit;
    const start = file.endsWith(".yaml")
      ? firstOf(occurrences(text, `${name}@${version}`), (index) => index)
      : hit.offset;
    const entry = text.slice(start ?? text.length, (start ?? 0) + ENTRY_LENGTH).split(
      /\n\n|node_modules\/[^"\n]{0,1000}": ?\{/,
      1,
    )[0];
    const engines = /engines"?: ?\{[^{}]*?node"?: ?(?:"([^"]+)"|'([^']+)'|([^,}]+))/.exec(entry);
    const evidence = citeOffset(file, text, (start ?? 0) + (engines ? engines.index + engines[0].length - 1 : 0));
    if (engines) return { runtime: "node", range: engines[1] ?? engines[2] ?? engines[3], version, evidence };
  }
  if (!/^(?:@[\w.-]+\/)?\w[\w.-]*$/.test(name)) return null;
  return firstOf([pkg, pkg.root ?? pkg], ({ path }) => {
    const installed = readJson(repo, join(path, "node_modules", name, "package.json"));
    const [range, version] = [installed.string("engines", "node"), installed.string("version")];
    return range && version ? { runtime: "node", range, version, evidence: installed.cite("engines", "node") } : null;
  });
}
