import { type Choice, choose, type Fact, fact } from "../core/facts.ts";
import { groupBy, maxBy } from "../core/lists.ts";
import { oncePer } from "../core/memo.ts";
import { basename, child, dirname, isOutside, relative, segmentsOf, selfAndParents } from "../core/paths.ts";
import type { Repo } from "../core/repo.ts";
import { roleOfName } from "../core/roles.ts";
import type { Context, Project } from "../ecosystems/ecosystem.ts";
import { technologiesOf } from "./technologies.ts";

export interface Migrations {
  /** With a closing slash. */
  readonly path: Choice<string>;
  /** How the existing migrations are named, such as `YYYYMMDDHHMMSS_description.js`. */
  readonly pattern: Fact<string> | null;
  readonly count: number;
}

const CONVENTIONAL = /^(?:(?:db[_-])?migrations?|migrate|drizzle|alembic|changelog)$/i;

/** How a name may begin, and the placeholder for it. The first that fits is used. */
const PREFIXES: readonly [RegExp, string | ((digits: string) => string)][] = [
  [/^\d{4}_\d\d_\d\d_\d{6}/, "YYYY_MM_DD_HHMMSS"],
  [/^\d{4}-\d\d-\d\d-\d{6}/, "YYYY-MM-DD-HHMMSS"],
  [/^\d{4}-\d\d-\d\d/, "YYYY-MM-DD"],
  [/^Version\d{14}/, "VersionYYYYMMDDHHMMSS"],
  [/^Migration\d{14}/, "MigrationYYYYMMDDHHMMSS"],
  [/^(?:19|20)\d{12}(?!\d)/, "YYYYMMDDHHMMSS"],
  [/^(?:19|20)\d{6}_\d{6}(?!\d)/, "YYYYMMDD_HHMMSS"],
  [/^(?:19|20)\d{10}(?!\w*[a-f\d]_)(?=[_.-])/, "YYYYMMDDHHMM"],
  [/^(?:19|20)\d{6}(?=[_.-])/, "YYYYMMDD"],
  [/^1\d{12}(?!\d)/, "EPOCHMILLIS"],
  [/^V\d+(?:[._]\d+)*(?=__)/, "VN"],
  [/^(?=\d*[a-f])[\da-f]{12}(?=_)/, "REVISION"],
  [/^\d{1,20}/, (digits) => "N".repeat(digits.length)],
];

function shapeOf(name: string): string | null {
  for (const [pattern, placeholder] of PREFIXES) {
    const prefix = pattern.exec(name)?.[0];
    if (!prefix) continue;
    const rest = name.slice(prefix.length);
    const ending = /(?:\.(?:up|down))?\.\w{1,6}$/.exec(rest)?.[0] ?? "";
    const separator = rest === ending ? null : /^[_.-]{0,2}/.exec(rest)?.[0] ?? "";
    const description = separator === null ? "" : `${separator}description`;
    return (typeof placeholder === "string" ? placeholder : placeholder(prefix)) + description +
      ending.replace(".down", ".up");
  }
  return null;
}

/** The migrations in a folder, files or one folder each, with the shape of their names. */
function entriesIn(repo: Repo, folder: string): { file: string; shape: string }[] {
  const files = repo.namesIn(folder).map((name) => ({ file: child(folder, name), shape: shapeOf(name) }));
  const folders = repo.foldersIn(folder).flatMap((path) => {
    const [name, shape] = [
      repo.namesIn(path).findLast((inner) => /\.(?:sql|[jt]s)$/.test(inner)),
      shapeOf(basename(path)),
    ];
    return name && shape && /^[\w.-]+$/.test(name) ? [{ file: child(path, name), shape: `${shape}/${name}` }] : [];
  });
  return [...files, ...folders].flatMap(({ file, shape }) => shape ? [{ file, shape }] : []);
}

function describeFolder(repo: Repo, named: Choice<string>): Migrations {
  const versions = child(named.value, "versions");
  const folder = repo.hasFolder(versions) ? versions : named.value;
  const entries = entriesIn(repo, folder);
  const commonest = maxBy([...groupBy(entries, ({ shape }) => shape)].reverse(), ([, group]) => group.length)?.[1].at(
    -1,
  );
  return {
    path: { ...named, value: `${folder}/` },
    pattern: commonest ? fact(commonest.shape, { file: commonest.file }) : null,
    count: entries.length,
  };
}

/** Folders with a customary name, by the folder of the nearest project above each. */
const conventionalFolders = oncePer(({ repo, projects }: Context) => {
  const projectFolders = new Set(projects.map(({ path }) => path));
  const folders = [...repo.folders].map(({ path }) => path).filter((path) => CONVENTIONAL.test(basename(path)));
  return groupBy(folders, (path) => selfAndParents(dirname(path)).find((parent) => projectFolders.has(parent)));
});

function byConvention(context: Context, project: Project): Migrations | null {
  const { repo } = context;
  const candidates = (conventionalFolders(context).get(project.path) ?? []).flatMap((folder) => {
    const roles = segmentsOf(relative(project.path, folder)).map(roleOfName);
    const inPackage = folder.includes("src/main/");
    if (!inPackage && roles.some((role) => role !== "product" && role !== "tooling")) return [];
    const [file] = repo.filesUnder(folder);
    if (!file) return [];
    const found = describeFolder(repo, choose(folder, "a folder with a customary name", { file }));
    const isSql = file.endsWith(".sql") && found.count > 0;
    const hasDatabase = technologiesOf(repo, project).databases.length > 0;
    const isPlainlyNamed = /migrations$/i.test(folder) ||
      (/changelog$/i.test(folder) && /\bdb\/|liquibase/.test(folder));
    return isSql || (hasDatabase && (found.count > 0 || isPlainlyNamed)) ? [found] : [];
  });
  const best = maxBy(candidates, ({ count }) => count);
  const lost = candidates.filter((other) => other !== best).map(({ path, count }) => (
    { value: path.value, reason: `${count} migrations` }
  ));
  return best && { ...best, path: { ...best.path, lost } };
}

/** Where a project keeps its migrations: what its configuration names, else the fullest customary folder. */
export function migrationsOf(context: Context, project: Project): Migrations | null {
  const { repo } = context;
  const configured = (project.unit.migrationFolders?.() ?? []).filter(({ value }) => !isOutside(value))
    .map(({ value, evidence }) => choose(value, "the configuration names it", evidence));
  const existing = configured.find(({ value }) => repo.hasFolder(value));
  if (existing) return describeFolder(repo, existing);
  return byConvention(context, project) ?? (configured[0] ? describeFolder(repo, configured[0]) : null);
}
