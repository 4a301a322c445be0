// The tracked files that a generator owns, which are regenerated and never edited.
import { type Generator, GENERATORS, SCHEMA_NAMES } from "../catalog/generators.ts";
import { type Fact, fact } from "../core/facts.ts";
import { hasWildcard, nameMatcher, pathMatcher } from "../core/glob.ts";
import { compareText, groupBy } from "../core/lists.ts";
import { once, oncePer } from "../core/memo.ts";
import { basename, child, dirname, extension, isOutside, isWithin, join, selfAndParents } from "../core/paths.ts";
import type { Repo } from "../core/repo.ts";
import { roleOfPath } from "../core/roles.ts";
import { type MarkRule, readMarkRules } from "../projects/linguist-marks.ts";

export interface Generated {
  /** A file, a folder with a closing slash, or a glob; from the scanned folder. */
  readonly path: string;
  /** Its name, such as `sqlc`. Null where only .gitattributes marks the path. */
  readonly generator: string | null;
  /** The file that configures the generator. */
  readonly config: string | null;
}

/** Marked only to fold them in a diff. Their package manager keeps them, and no generator. */
const LOCKFILE = /[.-]lock(?:b|file|\.json|\.yaml)?$|^go\.sum$|^npm-shrinkwrap\.json$|^Package\.resolved$/;
const GENERATED_FOLDER = /^_*(?:gen|generated)_*$/i;
const ANY_CONFIG = new RegExp(GENERATORS.map(({ config }) => config.source).join("|"));

export function isLockfileName(name: string): boolean {
  return LOCKFILE.test(name);
}

/** Also true in a folder that the walk leaves out by its name, such as `generated`. */
function kindInCheckout(repo: Repo, path: string): "file" | "folder" | null {
  if (repo.has(path)) return "file";
  if (repo.hasFolder(path)) return "folder";
  const isLeftOut = path.split("/").some((name) => GENERATED_FOLDER.test(name)) && !repo.isIgnored(path);
  const kind = isLeftOut ? repo.info(path)?.kind : null;
  return kind === "file" || kind === "folder" ? kind : null;
}

/** What a generator owns of the output that it is given. A folder that may hold people's files is narrowed to globs. */
function ownedPaths(repo: Repo, { writes }: Generator, config: string, output: string): string[] {
  const kind = isOutside(output) ? null : kindInCheckout(repo, output);
  if (kind !== "folder") return kind ? [output] : [];
  const isDedicated = !isWithin(output, config) && (!writes || GENERATED_FOLDER.test(basename(output)));
  if (isDedicated) return [`${output}/`];
  const names = [...repo.filesUnder(output)].map(basename);
  const used = (writes ?? []).filter((pattern) => names.some(nameMatcher(pattern)));
  const isAllWritten = names.length > 0 && names.every(pathMatcher(used));
  if (isAllWritten) return [`${output}/`];
  return used.map((pattern) => child(output, hasWildcard(pattern) ? `**/${pattern}` : pattern))
    .filter((path) => hasWildcard(path) || repo.has(path));
}

function configuredBy(repo: Repo, config: string): Fact<Generated>[] {
  return GENERATORS.filter((generator) => generator.config.test(basename(config))).flatMap((generator) =>
    generator.outputs(repo, config).flatMap(({ value, evidence }) =>
      ownedPaths(repo, generator, config, join(dirname(config), value))
        .map((path) => fact({ path, generator: generator.name, config }, evidence))
    )
  );
}

function markedPath(repo: Repo, rule: MarkRule): string | null {
  const { pattern } = rule;
  const folder = pattern.endsWith("/**") ? pattern.slice(0, -"/**".length) : null;
  if (folder && !hasWildcard(folder)) return kindInCheckout(repo, folder) === "folder" ? `${folder}/` : null;
  if (!hasWildcard(pattern)) return kindInCheckout(repo, pattern) === "file" ? pattern : null;
  for (const { path, files } of repo.folders) if (rule.reaches(path) && files.some(rule.fits)) return pattern;
  return pattern.split("/").some((name) => GENERATED_FOLDER.test(name)) ? pattern : null;
}

function markedBy(repo: Repo, attributes: string): Fact<Generated>[] {
  const rules = readMarkRules(repo, attributes).filter(({ mark }) => mark === "generated");
  const lastOfEach = [...new Map(rules.map((rule) => [rule.pattern, rule])).values()];
  return lastOfEach.filter(({ isSet, pattern }) => isSet && !isLockfileName(basename(pattern))).flatMap((rule) => {
    const path = markedPath(repo, rule);
    return path ? [fact({ path, generator: null, config: null }, rule.evidence)] : [];
  });
}

/** Sorted by path. Those of examples and fixtures are left out. */
export const generatedPaths: (repo: Repo) => readonly Fact<Generated>[] = oncePer((repo: Repo) => {
  const configured: Fact<Generated>[] = [];
  const marked: Fact<Generated>[] = [];
  for (const { path, files } of repo.folders) {
    const telling = files.filter((name) => name === ".gitattributes" || ANY_CONFIG.test(name));
    if (telling.length === 0 || ["example", "fixture"].includes(roleOfPath(path))) continue;
    for (const name of telling) {
      if (name === ".gitattributes") marked.push(...markedBy(repo, child(path, name)));
      else configured.push(...configuredBy(repo, child(path, name)));
    }
  }
  return [...groupBy([...configured, ...marked], ({ value }) => value.path).values()]
    .map(([first]) => first)
    .sort((a, b) => compareText(a.value.path, b.value.path));
});

function covers(path: string, file: string): boolean {
  if (hasWildcard(path)) return pathMatcher([path])(file);
  return path.endsWith("/") ? file.startsWith(path) : file === path;
}

/** What says that a file is generated, the entry that names a generator first. The file need not exist. */
export function generatedEntryFor(repo: Repo, file: string): Fact<Generated> | null {
  const covering = generatedPaths(repo).filter(({ value }) => covers(value.path, file));
  const named = covering.find(({ value }) => value.generator);
  if (named || covering.length === 0) return named ?? null;
  const rules = covering.flatMap(({ evidence }) => readMarkRules(repo, evidence[0].file));
  const last = rules.findLast((rule) =>
    rule.mark === "generated" && rule.reaches(dirname(file)) && rule.fits(basename(file))
  );
  return last?.isSet ? covering[0] : null;
}

const schemaMatcher = once(() => pathMatcher(SCHEMA_NAMES));

/** Whether code has to be generated again when this file changes. */
export function feedsGenerator(repo: Repo, file: string): boolean {
  const name = basename(file);
  const isConfiguredAbove = ({ config }: Generator): boolean =>
    selfAndParents(dirname(file)).some((folder) => repo.namesIn(folder).some((other) => config.test(other)));
  return schemaMatcher()(name) || ANY_CONFIG.test(name) ||
    GENERATORS.some((generator) => generator.reads?.includes(extension(name)) && isConfiguredAbove(generator));
}
