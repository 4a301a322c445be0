// The one shape that every Python manifest is read into: named sets of requirements.
import type { Evidence } from "../../core/facts.ts";
import { firstOf, groupBy } from "../../core/lists.ts";
import type { Dependency } from "../../core/manifest.ts";

/**
 * A set's kind says how it is installed. `group` covers PEP 735, Poetry and the older tables of uv and PDM. A `session`
 * is what tox or nox installs for the tests, which no manager can be asked for by name.
 */
export type SetKind = "main" | "extra" | "group" | "file" | "pipfile" | "conda" | "hatch" | "pixi" | "session";

export interface Requirement extends Dependency {
  readonly extras: readonly string[];
  /** A compiled requirements file lists it only because another package needs it. */
  readonly indirect?: boolean;
}

export interface RequirementSet {
  readonly kind: SetKind;
  /** The name of the extra, group or environment, or the path of the file. */
  readonly name: string;
  readonly requirements: readonly Requirement[];
  /** Keys of the sets that installing this one brings too. */
  readonly includes: readonly string[];
  /** pip refuses to install anything without a hash in the same run as a file that has hashes. */
  readonly isHashed?: boolean;
  readonly evidence: Evidence;
}

const HOSTS = ["pytest", "flake8", "robotframework", "pylint", "tox"];
const LONGEST_REQUIREMENT = 1024;
const SPECIFIER = /^([A-Za-z0-9][\w.-]*) ?(?:\[([^\]]*)\])? ?(?:(@.*)|\(?([<>=!~][^;)]*)?\)? ?(?:;.*)?)$/;

/** PEP 503's form of a name. */
export function normalName(name: string): string {
  return name.toLowerCase().replace(/[-_.]+/g, "-");
}

export function setKey(kind: SetKind, name = ""): string {
  return `${kind}:${kind === "file" ? name : normalName(name)}`;
}

/** The keys of the package's own requirements and of these extras of it. */
export function packageKeys(extras: readonly string[]): string[] {
  return [setKey("main"), ...extras.map((extra) => setKey("extra", extra))];
}

export function splitNames(list = ""): string[] {
  return list.split(/[,\s]+/).filter(Boolean);
}

/** Reads a PEP 508 requirement such as `name[extra]>=1; marker`; null if the text is none. */
export function parseRequirement(text: string, scope: Dependency["scope"], evidence: Evidence): Requirement | null {
  const match = SPECIFIER.exec(text.slice(0, LONGEST_REQUIREMENT).trim().replace(/\s+/g, " "));
  if (!match) return null;
  const [, name, extras, url, range] = match;
  return {
    name: normalName(name),
    range: range?.replaceAll(" ", "") || null,
    scope,
    extras: splitNames(extras),
    ...(url && /^@ ?(?:file:|[.{])/.test(url) ? { internal: true } : {}),
    evidence,
  };
}

/** A plugin brings its host: `pytest-cov` brings pytest. */
function isPluginOf(host: string, name: string): boolean {
  return name.startsWith(`${host}-`) && HOSTS.includes(host) && name !== "pytest-runner";
}

function keyOf({ kind, name }: RequirementSet): string {
  return setKey(kind, name);
}

/** A project's sets, with what each brings when it is installed. */
export class RequirementSets {
  readonly #byKey: Map<string, RequirementSet[]>;
  /** The keys that each set includes. A requirement on the package itself includes the extras it names. */
  readonly #includes: Map<RequirementSet, string[]>;

  constructor(readonly all: readonly RequirementSet[], private readonly packageName: string | null) {
    this.#byKey = groupBy(all, keyOf);
    this.#includes = new Map(all.map((set) => {
      const own = set.requirements.filter(({ name }) => name === packageName);
      return [set, [...set.includes, ...own.flatMap(({ extras }) => packageKeys(extras))]];
    }));
  }

  ofKind(...kinds: SetKind[]): RequirementSet[] {
    return this.all.filter(({ kind }) => kinds.includes(kind));
  }

  /** These sets and all that they include. */
  closure(sets: readonly RequirementSet[]): RequirementSet[] {
    const reached = new Set(sets);
    for (const set of reached) {
      for (const key of this.#includes.get(set) ?? []) this.#byKey.get(key)?.forEach((other) => reached.add(other));
    }
    return [...reached];
  }

  /** The requirement by which these sets bring a package. */
  providing(sets: readonly RequirementSet[], wanted: string): Requirement | null {
    const reached = sets === this.all ? sets : this.closure(sets);
    const first = (fits: (name: string) => boolean): Requirement | null =>
      firstOf(reached, ({ requirements }) => requirements.find(({ name }) => fits(name)));
    return first((name) => name === wanted) ?? first((name) => isPluginOf(wanted, name));
  }

  /** Every set that brings a package, by itself or through what it includes. */
  providersOf(wanted: string): Set<RequirementSet> {
    const links = [...this.#includes].flatMap(([set, keys]) => keys.map((key) => ({ set, key })));
    const includers = groupBy(links, ({ key }) => key);
    const providers = new Set(
      this.all.filter((set) => set.requirements.some(({ name }) => name === wanted || isPluginOf(wanted, name))),
    );
    for (const provider of providers) includers.get(keyOf(provider))?.forEach(({ set }) => providers.add(set));
    return providers;
  }

  /** The direct dependencies, each once, in the widest scope that declares it. */
  dependencies(): Dependency[] {
    const direct = this.all.flatMap((set) => set.requirements)
      .filter(({ name, indirect }) => !indirect && name !== this.packageName);
    const byName = new Map<string, Dependency>();
    for (const scope of ["runtime", "optional", "dev"]) {
      for (const { extras: _extras, indirect: _indirect, ...dependency } of direct) {
        const known = byName.get(dependency.name);
        const isBetter = !known || (known.scope === scope && !known.range && dependency.range);
        if (dependency.scope === scope && isBetter) byName.set(dependency.name, dependency);
      }
    }
    return [...byName.values()];
  }
}
