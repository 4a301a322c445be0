// Everything that configures one Gradle project: its script, what its parents share, and its convention plugins.
import { rowsForPackage } from "../../../catalog/match.ts";
import { LIMITS } from "../../../core/limits.ts";
import { unique } from "../../../core/lists.ts";
import type { Dependency } from "../../../core/manifest.ts";
import { oncePer } from "../../../core/memo.ts";
import { child, isOutside, isWithin, join, selfAndParents } from "../../../core/paths.ts";
import type { Repo } from "../../../core/repo.ts";
import { withBomVersions } from "../boms.ts";
import { TOOLS } from "../tools.ts";
import type { BuildLogic } from "./build-logic.ts";
import { type Layout, type Member, scriptIn } from "./builds.ts";
import type { Catalog } from "./catalog.ts";
import { classAppliedBy, dependenciesIn, isConstraint, type Plugin, pluginIn } from "./declarations.ts";
import { readScript, type Statement } from "./script.ts";
import { pathIn } from "./settings.ts";
import { expanderFor, parseProperties, type Variables, variablesIn } from "./variables.ts";

export interface Build extends Layout {
  readonly catalog: Catalog;
  readonly logic: BuildLogic;
  /** The settings or a catalog cannot be read, so the plugins and with them the tasks are unknown. */
  readonly isBroken: boolean;
}

export interface GradleProject extends Member {
  readonly build: Build;
  /** The script, or else the settings that include it. */
  readonly manifest: string;
  readonly statements: readonly Statement[];
  /** The applied ones, by id. */
  readonly plugins: ReadonlyMap<string, Plugin>;
  readonly dependencies: readonly Dependency[];
  expand(text: string): string | null;
}

const HELPER_CALL = /^(?:\w{1,40}\.)?(\w+)\(/;
const FOR_MEMBERS = /^(?:subprojects\b|configure\b.*(?:subprojects|[pP]rojects\b))/;
const FOR_ONE = /^project\(["'](:[^"']*)/;

function isShared({ blocks: [outer = ""] }: Statement): boolean {
  return outer.startsWith("allprojects") || FOR_MEMBERS.test(outer) || FOR_ONE.test(outer);
}

function reaches({ blocks: [outer = ""] }: Statement, { projectPath }: Member, isOwnScript: boolean): boolean {
  const only = FOR_ONE.exec(outer)?.[1];
  if (only) return only === projectPath;
  return !isOwnScript || !FOR_MEMBERS.test(outer);
}

/** The script that an `apply from` statement names, if it is a file of the build. */
function appliedScript(repo: Repo, build: Build, folder: string, { text, cite }: Statement): string | null {
  if (!/^apply[ (]{1,4}from\b/.test(text) || text.includes("://")) return null;
  const path = pathIn(
    text.replace(/\$\{?(?:(?:project\.)?rootDir|rootProject\.(?:rootDir|projectDir))\}?/, "$$rootDir"),
  );
  if (!path) return null;
  const file = join(/rootDir|rootProject/.test(text) ? build.root : folder, path);
  if (isOutside(file) && !isOutside(build.root)) {
    repo.note(`${path} lies outside the scanned folder and was not read`, cite());
  } else if (repo.has(file)) return file;
  return null;
}

/** Statements with those of the scripts they apply, each script once. Applied ones stand in the applying block. */
function withApplied(repo: Repo, build: Build, folder: string, script: string): Statement[] {
  const seen = new Set([script]);
  const follow = (statement: Statement, depth: number): Statement[] => {
    const file = appliedScript(repo, build, folder, statement);
    if (!file || seen.has(file)) return [statement];
    if (depth >= LIMITS.includeChain) {
      repo.note(`scripts apply each other past the limit of ${LIMITS.includeChain}`, statement.cite());
      return [statement];
    }
    seen.add(file);
    const outer = isShared(statement) ? statement.blocks.slice(0, 1) : [];
    return readScript(repo, file).flatMap((inner) =>
      follow({ ...inner, blocks: [...outer, ...inner.blocks] }, depth + 1)
    );
  };
  return readScript(repo, script).flatMap((statement) => follow(statement, 0));
}

interface Scope {
  readonly statements: readonly Statement[];
  readonly shared: readonly Statement[];
  readonly versioned: readonly Statement[];
  readonly properties: Variables;
}

const scopesOf = oncePer((_build: Build) => new Map<string, Scope>());

/** What one folder of a build declares. Its members ask again and again, so it is kept. */
function scopeAt(repo: Repo, build: Build, folder: string): Scope {
  const scopes = scopesOf(build);
  if (!scopes.has(folder)) {
    const script = scriptIn(repo, folder);
    const statements = script ? withApplied(repo, build, folder, script) : [];
    const settings = folder === build.root && build.settingsFile ? readScript(repo, build.settingsFile) : [];
    scopes.set(folder, {
      statements,
      shared: statements.filter(isShared),
      versioned: [...statements, ...settings].filter(({ blocks }) => blocks.at(-1) === "plugins"),
      properties: parseProperties(repo.text(child(folder, "gradle.properties")) ?? ""),
    });
  }
  return scopes.get(folder) as Scope;
}

/** One entry for each name: the shipped one if there is one, with the first version that anything gives it. */
function oneForEachName(declared: readonly Dependency[], versionSources: readonly Dependency[]): Dependency[] {
  const versions = new Map<string, string>();
  for (const { name, range } of [...declared, ...versionSources]) {
    if (range && !versions.has(name)) versions.set(name, range);
  }
  const byName = new Map<string, Dependency>();
  for (const dependency of declared) {
    const { name, scope } = dependency;
    const isBetter = !byName.has(name) || (scope === "runtime" && byName.get(name)?.scope !== scope);
    if (isBetter) byName.set(name, { ...dependency, range: dependency.range ?? versions.get(name) ?? null });
  }
  return withBomVersions([...byName.values()], (bom) => versions.get(bom));
}

/** Gradle's own plugins, such as `java`, have no dot in their id and are no dependency, unless they bring a linter. */
function isWorthListing({ name }: Plugin): boolean {
  return name.includes(".") || rowsForPackage(TOOLS, "jvm", name).length > 0;
}

export function readProject(repo: Repo, build: Build, member: Member): GradleProject {
  const inBuild = selfAndParents(member.path).filter((folder) => isOutside(build.root) || isWithin(build.root, folder));
  const scopes = unique([member.path, ...inBuild, build.root]).map((folder) => scopeAt(repo, build, folder));
  const [own, ...parents] = scopes;
  const statements = [
    ...own.statements.filter((statement) => reaches(statement, member, true)),
    ...parents.flatMap(({ shared }) => shared).filter((statement) => reaches(statement, member, false)),
  ];
  const conventions = new Map<string, readonly Statement[]>();
  const variables = [
    ...scopes.flatMap((scope) => [() => variablesIn(scope.statements), () => scope.properties]),
    () => new Map([...conventions.values()].flatMap((convention) => [...variablesIn(convention)])),
    build.logic.constants,
  ];
  const resolver = { catalog: build.catalog, expand: expanderFor(variables, build.catalog) };
  const include = (file: string | undefined): void => {
    if (!file || conventions.has(file)) return;
    conventions.set(file, readScript(repo, file));
    for (const statement of readScript(repo, file)) statements.push(statement);
  };

  const requested: Plugin[] = [];
  // The list grows as convention plugins and their helpers are met.
  for (const statement of statements) {
    const helper = HELPER_CALL.exec(statement.text)?.[1];
    if (helper) include(build.logic.functions().get(helper));
    include(build.logic.classes.get(classAppliedBy(statement) ?? ""));
    const plugin = pluginIn(statement, resolver);
    if (!plugin) continue;
    requested.push({ ...plugin, internal: build.logic.plugins.has(plugin.name) });
    if (plugin.applied) include(build.logic.plugins.get(plugin.name));
  }
  const plugins = new Map(requested.filter(({ applied }) => applied).reverse().map((plugin) => [plugin.name, plugin]));
  const libraries = (from: readonly Statement[]) => from.flatMap((statement) => dependenciesIn(statement, resolver));
  const declared = libraries(statements.filter((statement) => !isConstraint(statement)));
  const dependencies = oneForEachName([...declared, ...requested.filter(isWorthListing)], [
    ...libraries(statements.filter(isConstraint)),
    ...scopes.flatMap(({ versioned }) => versioned).flatMap((statement) => pluginIn(statement, resolver) ?? []),
  ]);
  const manifest = member.script ?? build.settingsFile ?? member.path;
  return { ...member, build, manifest, statements, plugins, dependencies, expand: resolver.expand };
}
