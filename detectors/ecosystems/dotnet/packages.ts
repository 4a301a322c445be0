// A project's NuGet packages and their versions.
import { type Fact, fact } from "../../core/facts.ts";
import { LIMITS } from "../../core/limits.ts";
import type { Dependency } from "../../core/manifest.ts";
import type { Repo } from "../../core/repo.ts";
import { citeOffset } from "../../formats/source-code.ts";
import { readXml, type XmlElement } from "../../formats/xml.ts";
import { expand } from "./conditions.ts";
import { fileAbove, fileIn } from "./files.ts";
import type { Evaluation } from "./msbuild.ts";

/** Metadata may be an attribute or a child element. */
function metadata(item: XmlElement, name: string): string | null {
  return item.attribute(name) ?? item.textAt(name);
}

function packageReferences({ items, properties }: Evaluation): Dependency[] {
  const known = (text: string | null): string | null => {
    const value = expand(text ?? "", properties).trim();
    return value && !value.includes("$(") ? value : null;
  };
  const namesIn = (list: string | null): string[] =>
    known(list)?.split(";").map((name) => name.trim()).filter(Boolean) ?? [];
  const versionIn = (element: XmlElement | undefined): string | null =>
    element ? known(metadata(element, "VersionOverride") ?? metadata(element, "Version")) : null;
  const central = new Map<string, XmlElement>();
  const found = new Map<string, Dependency>();
  for (const { kind, include, element } of items) {
    if (kind === "packageversion") central.set((include || element.attribute("Update") || "").toLowerCase(), element);
    if (kind !== "packagereference" && kind !== "globalpackagereference") continue;
    const range = versionIn(element);
    const isPrivate = kind !== "packagereference" || metadata(element, "PrivateAssets")?.toLowerCase() === "all";
    for (const name of namesIn(include)) {
      found.set(name.toLowerCase(), { name, range, scope: isPrivate ? "dev" : "runtime", evidence: element.evidence });
    }
    for (const name of namesIn(element.attribute("Update"))) {
      const earlier = found.get(name.toLowerCase());
      if (earlier && range) found.set(name.toLowerCase(), { ...earlier, range });
    }
    for (const name of namesIn(element.attribute("Remove"))) found.delete(name.toLowerCase());
  }
  return [...found].map(([key, entry]) => ({ ...entry, range: entry.range ?? versionIn(central.get(key)) }));
}

function packagesConfig(repo: Repo, folder: string): Dependency[] {
  const file = fileIn(repo, folder, "packages.config");
  return (file ? readXml(repo, file).all("package") : []).flatMap((entry) => {
    const name = entry.attribute("id");
    const scope = entry.attribute("developmentDependency") === "true" ? "dev" : "runtime";
    return name ? [{ name, range: entry.attribute("version"), scope, evidence: entry.evidence }] : [];
  });
}

/** Paket lists a project's packages beside it, and their versions in the lockfile alone. */
function paketReferences(repo: Repo, folder: string): Dependency[] {
  const file = fileIn(repo, folder, "paket.references");
  if (!file) return [];
  return (repo.text(file) ?? "").split("\n").flatMap((line, index) => {
    const name = /^(?!group |File:)\w[\w.-]*/i.exec(line.trim())?.[0];
    return name ? [{ name, range: null, scope: "runtime", evidence: { file, line: index + 1 } }] : [];
  });
}

export function packagesOf(repo: Repo, folder: string, evaluation: Evaluation): Dependency[] {
  return [...packageReferences(evaluation), ...packagesConfig(repo, folder), ...paketReferences(repo, folder)];
}

/** The first group of `entry` is the version. NuGet ignores the case of names, so a plain search would not do. */
const LOCKFILES = [
  {
    find: (repo: Repo, folder: string) => fileIn(repo, folder, "packages.lock.json"),
    entry: (name: string) => `"${name}"\\s{0,8}:\\s{0,8}\\{[^{}]{0,400}?"resolved"\\s{0,8}:\\s{0,8}"([\\w.+-]{1,80})"`,
  },
  {
    find: (repo: Repo, folder: string) =>
      fileIn(repo, folder, "paket.references") && fileAbove(repo, folder, "paket.lock"),
    entry: (name: string) => `\\n {4}${name} \\((\\d[\\w.+-]{0,80})\\)`,
  },
];

export function lockedVersion(repo: Repo, folder: string, name: string): Fact<string> | null {
  if (!/^[\w.-]+$/.test(name)) return null;
  for (const { find, entry } of LOCKFILES) {
    const file = find(repo, folder);
    const text = file && repo.text(file, LIMITS.lockfileBytes);
    const match = text && new RegExp(entry(name.replaceAll(".", "\\.")), "i").exec(text);
    if (match) return fact(match[1], citeOffset(file, text, match.index + match[0].length - 1));
  }
  return null;
}
