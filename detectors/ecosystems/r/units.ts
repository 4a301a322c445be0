import { type Fact, fact } from "../../core/facts.ts";
import { unique } from "../../core/lists.ts";
import type { Dependency, RuntimeNeed } from "../../core/manifest.ts";
import { child, dirname } from "../../core/paths.ts";
import type { Repo } from "../../core/repo.ts";
import type { Doc } from "../../formats/document.ts";
import { type Field, itemsOf, readFields, topValue } from "../../formats/fields.ts";
import { readJson } from "../../formats/json.ts";
import type { Unit } from "../ecosystem.ts";
import { describe } from "./describe.ts";
import { TOOLS } from "./tools.ts";

const SCOPES = new Map<string, Dependency["scope"]>([
  ["depends", "runtime"],
  ["imports", "runtime"],
  ["linkingto", "runtime"],
  ["suggests", "dev"],
]);
// deno-fmt-ignore
const PARTS_OF_R = ["R", "base", "compiler", "graphics", "grDevices", "grid", "methods", "parallel", "splines", "stats", "stats4", "tcltk", "tools", "utils"];

function declaredIn(fields: readonly Field[]): Dependency[] {
  return fields.flatMap((field) => {
    const scope = SCOPES.get(field.name);
    return itemsOf(field).flatMap(({ text, evidence }) => {
      const [, name, range] = /^([A-Za-z][\w.]{0,99}) *(?:\(([^)]{1,80})\))?/.exec(text) ?? [];
      return scope && name ? [{ name, range: range?.replace(/\s+/g, "") ?? null, scope, evidence }] : [];
    });
  });
}

/** A lockfile lists indirect packages too, so of an application's only the frameworks are taken as its own. */
function frameworksIn(lock: Doc | null): Dependency[] {
  return TOOLS.flatMap(({ shipped }) => shipped?.r ?? []).flatMap((name): Dependency[] =>
    lock?.has("Packages", name) ? [{ name, range: null, scope: "runtime", evidence: lock.cite("Packages", name) }] : []
  );
}

function versionAt(lock: Doc | null, ...path: string[]): Fact<string> | null {
  const version = lock?.string(...path, "Version");
  return lock && version ? fact(version, lock.cite(...path, "Version")) : null;
}

function runtimesOf(lock: Doc | null, declared: readonly Dependency[]): RuntimeNeed[] {
  const pin = versionAt(lock, "R");
  const { range, evidence } = pin
    ? { range: pin.value, evidence: pin.evidence[0] }
    : declared.find(({ name }) => name === "R") ?? {};
  return range && evidence ? [{ runtime: "r", range, evidence }] : [];
}

function readUnit(repo: Repo, path: string): Unit | null {
  const [file, lockfile] = [child(path, "DESCRIPTION"), child(path, "renv.lock")];
  const fields = repo.has(file) ? readFields(repo, file) : [];
  const name = /^[A-Za-z][\w.]{0,99}$/.exec(topValue(fields, "package")?.text ?? "")?.[0] ?? null;
  const lock = repo.has(lockfile) ? readJson(repo, lockfile) : null;
  // Octave's packages, among others, have a DESCRIPTION too.
  const isPackage = name !== null || Boolean(repo.faultIn(file));
  const manifests = [...isPackage ? [file] : [], ...lock ? [lockfile] : []];
  if (manifests.length === 0) return null;
  const declared = declaredIn(fields);
  const roxygen = topValue(fields, "roxygennote") ?? topValue(fields, "config/roxygen2/version");
  const airFile = repo.find(path, ["air.toml", ".air.toml"]);
  return {
    path,
    name,
    manifests,
    dependencies: declared.length > 0 ? declared.filter(({ name }) => !PARTS_OF_R.includes(name)) : frameworksIn(lock),
    runtimes: runtimesOf(lock, declared),
    // Go's reloader has the same name and files as Air, so they show it only here.
    technologies: () => [
      ...roxygen ? [fact("roxygen2", roxygen.evidence)] : [],
      ...airFile ? [fact("air-r", { file: airFile })] : [],
    ],
    lockedVersion: (dependency) => versionAt(lock, "Packages", dependency),
    describe: () => describe(repo, path, manifests, name),
  };
}

export function read(repo: Repo, manifests: readonly string[]): Unit[] {
  return unique(manifests.map(dirname)).flatMap((path) => readUnit(repo, path) ?? []);
}
