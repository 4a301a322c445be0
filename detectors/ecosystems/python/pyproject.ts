// The requirements in pyproject.toml, hatch.toml and Pipfile.
import { lazyEvidence } from "../../core/facts.ts";
import type { Dependency } from "../../core/manifest.ts";
import { dirname } from "../../core/paths.ts";
import type { Repo } from "../../core/repo.ts";
import { type Doc, isTable, type Key, stringsOf, valueAt } from "../../formats/document.ts";
import {
  normalName,
  packageKeys,
  parseRequirement,
  type Requirement,
  type RequirementSet,
  setKey,
  type SetKind,
} from "./requirements.ts";

type Scope = Dependency["scope"];

/** The requirements in a list of PEP 508 strings. */
function listedRequirements(doc: Doc, path: Key[], scope: Scope): Requirement[] {
  return stringsOf(doc.list(...path)).flatMap((text) => {
    const evidence = lazyEvidence(doc.file, () => {
      // The quotes tell `flask` from `flask-login`. Without them, only the part before a marker is written as it reads.
      const exact = doc.citeText(path, `"${text}"`).line;
      return exact === doc.cite(...path).line ? doc.citeText(path, text.split(/["']/, 1)[0]).line : exact;
    });
    return parseRequirement(text, scope, evidence) ?? [];
  });
}

function listedSet(doc: Doc, path: Key[], kind: SetKind, name: string, scope: Scope): RequirementSet {
  const includes = doc.list(...path).flatMap((item) => stringsOf(valueAt(item, "include-group")));
  return {
    kind,
    name,
    requirements: listedRequirements(doc, path, scope),
    includes: includes.map((group) => setKey("group", group)),
    evidence: doc.cite(...path),
  };
}

/** A set from Poetry's and Pipenv's form: `name = "range"` or `name = { version = "range" }`. */
export function tabledSet(doc: Doc, path: Key[], kind: SetKind, name: string, scope: Scope): RequirementSet {
  const requirements = doc.entries(...path).filter(([key]) => key !== "python").map(([key, value]): Requirement => {
    const spec = Array.isArray(value) ? value[0] : value;
    const [range] = stringsOf(isTable(spec) ? valueAt(spec, "version") : spec);
    return {
      name: normalName(key),
      range: range && range !== "*" ? range : null,
      scope: scope === "runtime" && valueAt(spec, "optional") === true ? "optional" : scope,
      extras: stringsOf(valueAt(spec, "extras")),
      ...(valueAt(spec, "path") ? { internal: true } : {}),
      evidence: doc.cite(...path, key),
    };
  });
  return { kind, name, requirements, includes: [], evidence: doc.cite(...path) };
}

/** Extras with these names hold developers' tools, not features of the product. */
export function scopeOfExtra(name: string): Scope {
  return /^(?:dev|test|lint|quality|doc|typ(?:e|ing))/i.test(name) ? "dev" : "optional";
}

function poetrySets(doc: Doc): RequirementSet[] {
  const at = (...path: Key[]): Key[] => ["tool", "poetry", ...path];
  const main = tabledSet(doc, at("dependencies"), "main", "", "runtime");
  const optional = main.requirements.filter(({ scope }) => scope === "optional");
  const extras = doc.entries(...at("extras")).map(([name, members]): RequirementSet => {
    const names = stringsOf(members).map(normalName);
    const requirements = optional.filter((requirement) => names.includes(requirement.name));
    return { kind: "extra", name, requirements, includes: [], evidence: doc.cite(...at("extras", name)) };
  });
  return [
    { ...main, requirements: main.requirements.filter(({ scope }) => scope !== "optional") },
    ...extras,
    tabledSet(doc, at("dev-dependencies"), "group", "dev", "dev"),
    ...doc.entries(...at("group")).map(([name]) =>
      tabledSet(doc, at("group", name, "dependencies"), "group", name, "dev")
    ),
  ];
}

/** Hatch's environments, in the table at `base`. */
export function hatchSets(doc: Doc, base: Key[]): RequirementSet[] {
  return doc.entries(...base).map(([name]) => {
    const at = (key: string): Key[] => [...base, name, key];
    const isDetached = doc.get(...at("detached")) === true || name.startsWith("hatch-");
    return {
      kind: "hatch",
      name,
      requirements: ["dependencies", "extra-dependencies"].flatMap((key) => listedRequirements(doc, at(key), "dev")),
      includes: [
        ...packageKeys(doc.strings(...at("features"))),
        ...doc.strings(...at("dependency-groups")).map((group) => setKey("group", group)),
        ...(isDetached ? [] : [setKey("hatch", doc.string(...at("template")) ?? "default")]),
      ],
      evidence: doc.cite(...base, name),
    };
  });
}

/** The dependencies and extras that the build backend reads from requirements files, and those files. */
export function setsFromFiles(repo: Repo, doc: Doc): { sets: RequirementSet[]; files: string[] } {
  const setuptools = ["tool", "setuptools", "dynamic"];
  const hatch = ["tool", "hatch", "metadata", "hooks", "requirements_txt"];
  const extrasIn = (table: Key[], ...key: Key[]): [string, Key[]][] =>
    doc.entries(...table, "optional-dependencies")
      .map(([name]) => [name, [...table, "optional-dependencies", name, ...key]]);
  const lists: [string, Key[]][] = [
    ["", [...setuptools, "dependencies", "file"]],
    ["", [...hatch, "files"]],
    ...extrasIn(setuptools, "file"),
    ...extrasIn(hatch),
  ];
  const filesAt = (path: Key[]): string[] =>
    doc.strings(...path).flatMap((file) => repo.find(dirname(doc.file), [file]) ?? []);
  const sets = lists.map(([name, path]): RequirementSet => ({
    kind: name ? "extra" : "main",
    name,
    requirements: [],
    includes: filesAt(path).map((file) => setKey("file", file)),
    evidence: doc.cite(...path),
  }));
  return { sets: sets.filter(isFilled), files: lists.flatMap(([, path]) => filesAt(path)) };
}

function isFilled({ requirements, includes }: RequirementSet): boolean {
  return requirements.length + includes.length > 0;
}

export function pyprojectSets(doc: Doc): RequirementSet[] {
  const each = (path: Key[], kind: "extra" | "group"): RequirementSet[] =>
    doc.entries(...path).map(([name]) =>
      listedSet(doc, [...path, name], kind, name, kind === "extra" ? scopeOfExtra(name) : "dev")
    );
  const local = doc.entries("tool", "uv", "sources")
    .filter(([, source]) => valueAt(source, "workspace") || valueAt(source, "path")).map(([name]) => normalName(name));
  const marked = (requirement: Requirement): Requirement =>
    local.includes(requirement.name) ? { ...requirement, internal: true } : requirement;
  return [
    listedSet(doc, ["project", "dependencies"], "main", "", "runtime"),
    listedSet(doc, ["tool", "flit", "metadata", "requires"], "main", "", "runtime"),
    ...each(["project", "optional-dependencies"], "extra"),
    ...each(["tool", "flit", "metadata", "requires-extra"], "extra"),
    ...each(["dependency-groups"], "group"),
    ...each(["tool", "pdm", "dev-dependencies"], "group"),
    listedSet(doc, ["tool", "uv", "dev-dependencies"], "group", "dev", "dev"),
    listedSet(doc, ["tool", "rye", "dev-dependencies"], "group", "dev", "dev"),
    ...poetrySets(doc),
    ...hatchSets(doc, ["tool", "hatch", "envs"]),
  ].filter(isFilled).map((set) => ({ ...set, requirements: set.requirements.map(marked) }));
}

export function pipfileSets(doc: Doc): RequirementSet[] {
  return [
    tabledSet(doc, ["packages"], "pipfile", "packages", "runtime"),
    tabledSet(doc, ["dev-packages"], "pipfile", "dev-packages", "dev"),
  ].filter(isFilled);
}
