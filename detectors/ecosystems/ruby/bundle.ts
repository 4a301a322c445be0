// One folder's Gemfile and gemspecs, and the lockfile that goes with them.
import { type Evidence, type Fact, fact } from "../../core/facts.ts";
import { LIMITS } from "../../core/limits.ts";
import { groupBy } from "../../core/lists.ts";
import type { Dependency, RuntimeNeed } from "../../core/manifest.ts";
import { child } from "../../core/paths.ts";
import type { Repo } from "../../core/repo.ts";
import { citeOffset } from "../../formats/source-code.ts";
import { readGemfile, readGemspec } from "./gemfile.ts";

export interface Bundle {
  readonly folder: string;
  readonly name: string | null;
  readonly gemfile: string | null;
  readonly gemspecs: readonly string[];
  readonly dependencies: readonly Dependency[];
  readonly runtimes: readonly RuntimeNeed[];
  /** The bundle whose Gemfile serves a gem that has none. Bundler finds it by looking upwards. */
  readonly parent: Bundle | null;
}

export const GEMFILES = ["gems.rb", "Gemfile"];

export function readBundle(repo: Repo, folder: string, parent: Bundle | null): Bundle {
  const gemfile = GEMFILES.map((name) => child(folder, name)).find((file) => repo.has(file)) ?? null;
  const gemspecs = repo.namesIn(folder).filter((name) => name.endsWith(".gemspec")).map((name) => child(folder, name));
  const specs = gemspecs.map((file) => readGemspec(repo, file));
  const listed = gemfile ? readGemfile(repo, gemfile) : null;
  // A library ships what its gemspec lists; its Gemfile is for working on it.
  const isLibrary = specs.length > 0 && !repo.find(folder, ["config.ru"]);
  const declared = [
    ...specs.flatMap((spec) => spec.dependencies),
    ...(listed?.dependencies ?? []).map((gem): Dependency => isLibrary ? { ...gem, scope: "dev" } : gem),
  ];
  return {
    folder,
    name: specs[0]?.name ?? null,
    gemfile,
    gemspecs,
    dependencies: [...groupBy(declared, ({ name }) => name).values()]
      .map((same) => same.find(({ scope }) => scope === "runtime") ?? same[0]),
    runtimes: [...listed?.runtimes ?? [], ...specs.flatMap((spec) => spec.runtimes)].slice(0, 1),
    parent: gemfile ? null : parent,
  };
}

export function lockfileOf(repo: Repo, bundle: Bundle): string | null {
  const { gemfile } = bundle.parent ?? bundle;
  const file = gemfile?.endsWith(".rb") ? `${gemfile.slice(0, -3)}.locked` : `${gemfile}.lock`;
  return gemfile && repo.has(file) ? file : null;
}

export function lockedVersion(repo: Repo, bundle: Bundle, name: string): Fact<string> | null {
  const file = lockfileOf(repo, bundle);
  const text = (file && repo.text(file, LIMITS.lockfileBytes)) ?? "";
  // Four spaces mark a resolved gem. A hyphen in its version starts the platform.
  const heading = `\n    ${name} (`;
  const start = text.indexOf(heading) + heading.length;
  const version = start < heading.length ? null : /^[\w.]+/.exec(text.slice(start, start + 64))?.[0];
  return file && version ? fact(version, citeOffset(file, text, start)) : null;
}

/** Where a gem is a dependency, or the project itself. A closing `*` matches any ending. */
export function declaredGem(bundle: Bundle, gem: string): Evidence | null {
  const isIt = (name: string): boolean => gem.endsWith("*") ? name.startsWith(gem.slice(0, -1)) : name === gem;
  if (bundle.name === gem) return { file: bundle.gemspecs[0] };
  return [...bundle.dependencies, ...bundle.parent?.dependencies ?? []].find(({ name }) => isIt(name))?.evidence ??
    null;
}

/** The same, or where the lockfile shows that another gem brings it. */
export function gemIn(repo: Repo, bundle: Bundle, gem: string): Evidence | null {
  return declaredGem(bundle, gem) ?? lockedVersion(repo, bundle, gem)?.evidence[0] ?? null;
}

export function isRailsApp(repo: Repo, { folder }: Bundle): boolean {
  return repo.find(folder, ["config/application.rb"]) !== null &&
    repo.find(folder, ["bin/rails", "config.ru"]) !== null;
}

/** A gem's program, in the bundle's versions. */
export function inBundle(bundle: Bundle, argv: readonly string[]): string[] {
  return [...((bundle.parent ?? bundle).gemfile ? ["bundle", "exec"] : []), ...argv];
}
