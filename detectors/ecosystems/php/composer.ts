// composer.json and composer.lock.
import { type Evidence, type Fact, fact } from "../../core/facts.ts";
import { LIMITS } from "../../core/limits.ts";
import type { Dependency, RuntimeNeed } from "../../core/manifest.ts";
import { child, dirname } from "../../core/paths.ts";
import type { Repo } from "../../core/repo.ts";
import type { Doc } from "../../formats/document.ts";
import { citeOffset } from "../../formats/source-code.ts";

const SECTIONS = [["require", "runtime"], ["require-dev", "dev"]] as const;
/** The runtime and Composer itself. Extensions stay, since they show database engines. */
const PLATFORM = /^(?:php(?:-\w+)?|hhvm|composer(?:-[\w-]+)?|lib-[\w.-]+)$/;

export function dependenciesOf(doc: Doc, localNames: ReadonlySet<string>): Dependency[] {
  return SECTIONS.flatMap(([section, scope]) =>
    doc.entries(section).filter(([name]) => !PLATFORM.test(name)).map(([name, range]): Dependency => ({
      name: name.toLowerCase(),
      range: typeof range === "string" && range !== "*" ? range : null,
      scope,
      ...(localNames.has(name) ? { internal: true } : {}),
      evidence: doc.cite(section, name),
    }))
  );
}

export function lockfileOf(doc: Doc): string {
  return child(dirname(doc.file), "composer.lock");
}

/** A package's entry, from its name up to the next package. */
function lockEntry(repo: Repo, doc: Doc, name: string) {
  const file = lockfileOf(doc);
  const text = repo.has(file) ? repo.text(file, LIMITS.lockfileBytes) ?? "" : "";
  const escaped = name.replace(/[^\w/-]/g, "\\$&").replace("/", String.raw`\\?/`);
  const match = new RegExp(String.raw`"name": ?"${escaped}",\s{0,64}"version": ?"v?([^"\n]+)"`, "i").exec(text);
  if (!match) return null;
  const end = match.index + match[0].length;
  const next = text.indexOf('"version":', end);
  return {
    version: fact(match[1], citeOffset(file, text, end)),
    body: text.slice(end, next < 0 ? undefined : next),
    cite: (offset: number): Evidence => citeOffset(file, text, end + offset),
  };
}

export function lockedVersion(repo: Repo, doc: Doc, name: string): Fact<string> | null {
  return lockEntry(repo, doc, name)?.version ?? null;
}

export function phpNeedOf(repo: Repo, doc: Doc, name: string): (RuntimeNeed & { version: string }) | null {
  const entry = lockEntry(repo, doc, name);
  const need = entry && /"require": ?\{[^}]{0,8000}?"php": ?"([^"\n]+)"/.exec(entry.body);
  if (!need) return null;
  const evidence = entry.cite(need.index + need[0].length);
  return { runtime: "php", range: need[1], evidence, version: entry.version.value };
}

/** Where the project is shown to install a package, directly or through another. */
export function packageIn(repo: Repo, doc: Doc, name: string): Evidence | null {
  const section = SECTIONS.find(([key]) => doc.has(key, name));
  return section ? doc.cite(section[0], name) : lockedVersion(repo, doc, name)?.evidence[0] ?? null;
}
