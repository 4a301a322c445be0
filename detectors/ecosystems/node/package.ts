import type { Evidence } from "../../core/facts.ts";
import type { Dependency } from "../../core/manifest.ts";
import { basename, child } from "../../core/paths.ts";
import type { Repo } from "../../core/repo.ts";
import { type Doc, valueAt } from "../../formats/document.ts";
import { readJson } from "../../formats/json.ts";
import { readJsonc } from "../../formats/jsonc.ts";
import { RUSH_FILE, rushScripts } from "./rush.ts";

export interface Script {
  readonly text: string;
  readonly evidence: Evidence;
}

/** A folder with a package.json, a deno.json or both. */
export interface Package {
  readonly path: string;
  readonly name: string | null;
  readonly manifests: readonly string[];
  /** Empty when there is no package.json. */
  readonly doc: Doc;
  readonly deno: Doc | null;
  /** Set at the root of a Rush workspace. */
  readonly rush: Doc | null;
  readonly scripts: ReadonlyMap<string, Script>;
  dependencies: readonly Dependency[];
  /** The workspace that declares it, if any, and its folder as that workspace sees it. */
  root: Package | null;
  pathInRoot: string;
  readonly members: Package[];
}

const SECTIONS: readonly (readonly [string, Dependency["scope"]])[] = [
  ["dependencies", "runtime"],
  ["optionalDependencies", "runtime"],
  ["devDependencies", "dev"],
  ["peerDependencies", "peer"],
];

function readDependencies(doc: Doc): Dependency[] {
  const byName = new Map<string, Dependency>();
  for (const [section, written] of SECTIONS) {
    for (const [name, range] of doc.entries(section)) {
      const isOptional = written === "peer" && doc.get("peerDependenciesMeta", name, "optional") === true;
      const scope = isOptional ? "optional" : written;
      const earlier = byName.get(name);
      // A peer that is also a dev dependency is shipped against, at the version that development pins.
      if (earlier) byName.set(name, earlier.scope === "dev" && scope === "peer" ? { ...earlier, scope } : earlier);
      else {
        const text = typeof range === "string" ? range : null;
        const internal = /^(?:workspace|file|link|portal):/.test(text ?? "");
        byName.set(name, { name, range: text, scope, internal, evidence: doc.cite(section, name) });
      }
    }
  }
  return [...byName.values()];
}

function readImports(deno: Doc): Dependency[] {
  return deno.entries("imports").flatMap(([alias, specifier]): Dependency[] => {
    const match = /^(?:npm|jsr):\/?((?:@[^/@]+\/)?[^/@]+)(?:@([^/]+))?/.exec(
      typeof specifier === "string" ? specifier : "",
    );
    return match
      ? [{ name: match[1], range: match[2] ?? null, scope: "runtime", evidence: deno.cite("imports", alias) }]
      : [];
  });
}

function readScripts(repo: Repo, doc: Doc, section: string): [string, Script][] {
  return doc.entries(section).flatMap(([name, value]): [string, Script][] => {
    // A Deno task may be an object, and may have only dependencies.
    const needs = doc.strings(section, name, "dependencies").map((needed) => `deno task ${needed}`);
    const text = section === "tasks" ? [...needs, valueAt(value, "command") ?? value] : [value];
    const lines = text.filter((line) => typeof line === "string");
    const evidence = doc.cite(section, name);
    if (lines.length === 0) repo.note(`${section}.${name} should be a string, and was ignored`, evidence);
    return lines.length === 0 || name.startsWith("-") ? [] : [[name, { text: lines.join(" && "), evidence }]];
  });
}

/** Whether Deno runs a folder that has a deno.json. A package.json beside it may be there only for publishing. */
export function belongsToDeno(repo: Repo, folder: string, manifest: Doc): boolean {
  const lockfiles = ["package-lock.json", "yarn.lock", "pnpm-lock.yaml", "bun.lock", "bun.lockb"];
  const hasOtherManager = manifest.has("scripts") && repo.find(folder, lockfiles) !== null;
  return !repo.has(manifest.file) || (repo.has(child(folder, "deno.lock")) && !hasOtherManager);
}

/** Readers that are loaded only for a tree that needs them, by the name of the manifest that pnpm also takes. */
export type OtherManifests = ReadonlyMap<string, (repo: Repo, file: string) => Doc>;

function readManifest(repo: Repo, folder: string, others: OtherManifests): Doc {
  const file = repo.find(folder, ["package.json", ...others.keys()]) ?? child(folder, "package.json");
  // Bun, unlike the other managers, takes comments and trailing commas in package.json.
  const read = others.get(basename(file)) ?? (repo.find(folder, ["bun.lock", "bun.lockb"]) ? readJsonc : readJson);
  return read(repo, file);
}

export function readPackage(repo: Repo, path: string, others: OtherManifests = new Map()): Package {
  const doc = readManifest(repo, path, others);
  const rushFile = repo.find(path, [RUSH_FILE]);
  const denoFile = repo.find(path, ["deno.json", "deno.jsonc"]);
  const deno = denoFile ? readJsonc(repo, denoFile) : null;
  const tasks = deno && belongsToDeno(repo, path, doc) ? readScripts(repo, deno, "tasks") : [];
  return {
    path,
    name: doc.string("name") ?? deno?.string("name") ?? null,
    manifests: [rushFile, repo.has(doc.file) ? doc.file : null, denoFile].filter((file) => file !== null),
    doc,
    deno,
    rush: rushFile ? readJsonc(repo, rushFile) : null,
    scripts: new Map(rushFile ? rushScripts(repo, path) : [...readScripts(repo, doc, "scripts"), ...tasks]),
    dependencies: [...readDependencies(doc), ...(deno ? readImports(deno) : [])],
    root: null,
    pathInRoot: ".",
    members: [],
  };
}

/** A dependency of the package itself. */
export function ownDependency(pkg: Package, name: string): Dependency | null {
  return pkg.dependencies.find((dependency) => dependency.name === name) ?? null;
}

/** A dependency of the package or of its workspace root, whose binaries every member can call. */
export function dependencyOf(pkg: Package, name: string): Dependency | null {
  return ownDependency(pkg, name) ?? (pkg.root && ownDependency(pkg.root, name));
}
