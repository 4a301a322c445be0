// Looks one package up in a lockfile, without parsing it.
import { type Fact, fact } from "../../core/facts.ts";
import { LIMITS } from "../../core/limits.ts";
import { firstOf } from "../../core/lists.ts";
import type { RuntimeNeed } from "../../core/manifest.ts";
import { child } from "../../core/paths.ts";
import type { Repo } from "../../core/repo.ts";
import { citeOffset } from "../../formats/source-code.ts";
import type { Manifests } from "./manifests.ts";
import { normalName } from "./requirements.ts";

const TOML_LOCKS = ["uv.lock", "poetry.lock", "pdm.lock", "pylock.toml"];

/** The part of a lockfile that describes one package. */
interface Entry {
  readonly file: string;
  readonly text: string;
  readonly start: number;
  readonly end: number;
}

/** Older lockfiles keep a name's capitals, dots and underscores. */
function spellingsOf(name: string): string {
  return normalName(name).replace(/[^a-z\d-]/g, "").replaceAll("-", "[-_.]");
}

function entryIn(repo: Repo, file: string, find: (text: string) => number, closer: string): Entry | null {
  const text = repo.has(file) ? repo.text(file, LIMITS.lockfileBytes) ?? "" : "";
  const start = find(text);
  const end = start < 0 ? -1 : text.indexOf(closer, start);
  return start < 0 ? null : { file, text, start, end: end < 0 ? text.length : end };
}

function tomlEntry(repo: Repo, folder: string, name: string): Entry | null {
  const find = (text: string): number => {
    // uv lists one entry for each range of Python versions, the newest last.
    const exact = text.lastIndexOf(`\nname = "${normalName(name)}"\n`);
    return exact >= 0 ? exact : text.search(new RegExp(`\nname = "${spellingsOf(name)}"\n`, "i"));
  };
  return firstOf(TOML_LOCKS, (lock) => entryIn(repo, child(folder, lock), find, "\n["));
}

function field(entry: Entry | null, pattern: RegExp): Fact<string> | null {
  const match = entry && pattern.exec(entry.text.slice(entry.start, entry.end));
  return match && fact(match[1], citeOffset(entry.file, entry.text, entry.start + match.index));
}

const TOML_VERSION = /^version = "([^"\n]+)"/m;

/** `lockFolder` is the workspace root's for a member. Exact pins in requirements files count as locked. */
export function lockedVersion(repo: Repo, own: Manifests, lockFolder: string, name: string): Fact<string> | null {
  const inPipfileLock = (text: string): number => text.search(new RegExp(`"${spellingsOf(name)}": ?\\{`, "i"));
  return field(tomlEntry(repo, lockFolder, name), TOML_VERSION) ??
    field(entryIn(repo, child(lockFolder, "Pipfile.lock"), inPipfileLock, "}"), /"version": ?"==([^"\n]+)"/) ??
    firstOf(own.sets.ofKind("file").flatMap(({ requirements }) => requirements), (requirement) => {
      const pin = requirement.name === normalName(name) && /^===?([\w.!+-]+)$/.exec(requirement.range ?? "");
      return pin ? fact(pin[1], requirement.evidence) : null;
    });
}

/** Poetry and PDM record which Python versions each package accepts. */
export function pythonNeedOf(repo: Repo, lockFolder: string, name: string): (RuntimeNeed & { version: string }) | null {
  const entry = tomlEntry(repo, lockFolder, name);
  const version = field(entry, TOML_VERSION);
  const need = field(entry, /^(?:python-versions|requires[_-]python) = "([^"\n]+)"/m);
  return version && need &&
    { runtime: "python", range: need.value, evidence: need.evidence[0], version: version.value };
}
