import { type Fact, fact } from "../../core/facts.ts";
import { firstOf, unique } from "../../core/lists.ts";
import { child, dirname, join, selfAndParents } from "../../core/paths.ts";
import type { Repo } from "../../core/repo.ts";
import type { Role } from "../../core/roles.ts";
import { citeOffset, withoutComments } from "../../formats/source-code.ts";
import type { Unit } from "../ecosystem.ts";
import { type Bundle, GEMFILES, lockedVersion, readBundle } from "./bundle.ts";
import { describe } from "./describe.ts";
import { rakeBooks } from "./rake.ts";

/** A Gemfile with one of these, and no gem or application beside it, serves a project in another language. */
const ROLE_BY_GEM: readonly [RegExp, Role][] = [
  [/^(?:fastlane|cocoapods|danger|xcpretty|xcodeproj|jazzy|slather)(?:-|$)/, "tooling"],
  [/^(?:jekyll|github-pages|just-the-docs)(?:-|$)/, "docs"],
];

const ENGINE_BY_ADAPTER = new Map([
  ["postgresql", "postgres"],
  ["postgis", "postgres"],
  ["mysql2", "mysql"],
  ["trilogy", "mysql"],
  ["sqlite3", "sqlite"],
]);

function roleOf(repo: Repo, { folder, gemspecs, dependencies }: Bundle): Role | null {
  if (gemspecs.length > 0 || repo.find(folder, ["config.ru", "config/application.rb"])) return null;
  return ROLE_BY_GEM.find(([pattern]) => dependencies.some(({ name }) => pattern.test(name)))?.[1] ?? null;
}

/** Rails brings Active Record without naming it. database.yml is a template, so it is scanned rather than parsed. */
function databasesOf(repo: Repo, { folder, dependencies }: Bundle): Fact<string>[] {
  const file = repo.find(folder, ["config/database.yml", "config/database*.yml*", "db/schema.rb", "db/migrate/*.rb"]);
  const isRails = repo.find(folder, ["config/application.rb"]) ?? dependencies.some(({ name }) => name === "rails");
  if (!file || !isRails) return [];
  const text = withoutComments(repo.text(file) ?? "", "hash");
  const engines = [...text.matchAll(/\badapter: {1,8}["']?(\w+)/g)].flatMap((match) => {
    const id = ENGINE_BY_ADAPTER.get(match[1]);
    return id ? [fact(id, citeOffset(file, text, match.index))] : [];
  });
  return [fact("activerecord", { file }), ...engines];
}

function toUnit(repo: Repo, bundle: Bundle): Unit {
  const { folder, name, gemfile, gemspecs, dependencies, runtimes, parent } = bundle;
  const migrations = child(folder, "db/migrate");
  return {
    path: folder,
    name,
    manifests: [...(gemfile ? [gemfile] : []), ...gemspecs],
    dependencies,
    workspace: parent?.folder,
    role: roleOf(repo, bundle),
    runtimes,
    technologies: () => databasesOf(repo, bundle),
    migrationFolders: () =>
      repo.namesIn(migrations).slice(0, 1).map((first) => fact(migrations, { file: child(migrations, first) })),
    lockedVersion: (gem) => lockedVersion(repo, bundle, gem),
    books: (context) => rakeBooks(context, bundle),
    describe: (context, project) => describe(context, project, bundle),
  };
}

function bundleAbove(repo: Repo): Bundle | null {
  const above = repo.above.find(({ path }) => GEMFILES.some((name) => repo.has(join(path, name))));
  return above ? readBundle(repo, above.path, null) : null;
}

export function read(repo: Repo, manifests: readonly string[]): Unit[] {
  const bundles = new Map<string, Bundle>();
  for (const folder of unique(manifests.map(dirname))) {
    const parent = repo.find(folder, GEMFILES) ? null : firstOf(selfAndParents(folder), (path) => {
      const bundle = bundles.get(path);
      return bundle?.gemfile ? bundle : null;
    }) ?? bundleAbove(repo);
    bundles.set(folder, readBundle(repo, folder, parent));
  }
  return [...bundles.values()].map((bundle) => toUnit(repo, bundle));
}

export function withoutManifest(repo: Repo): Unit {
  return toUnit(repo, readBundle(repo, ".", null));
}
