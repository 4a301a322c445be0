// Every technology of the catalog that the product uses.
import { findCiSystems } from "../catalog/ci.ts";
import { DATABASES } from "../catalog/databases.ts";
import { matchDependencies, rowsForFile, rowsForImage, rowsForPlacedFile } from "../catalog/match.ts";
import type { Listed } from "../catalog/technology.ts";
import { compareText, groupBy, unique } from "../core/lists.ts";
import { basename, child, depthOf } from "../core/paths.ts";
import type { Repo } from "../core/repo.ts";
import { type Role, roleOfPath } from "../core/roles.ts";
import { FRAMEWORKS, LINTERS } from "../ecosystems/all.ts";
import type { Context, Project } from "../ecosystems/ecosystem.ts";
import { isForeignFolder } from "../projects/places.ts";
import { CATALOG, CATALOG_ROWS } from "./catalog.ts";
import { isComposeFile } from "./compose.ts";
import { imagesIn } from "./images.ts";
import { toolVersionsOf } from "./runtimes.ts";
import { productTechnologies, runByAutomation } from "./technologies.ts";
import { versionOfTool } from "./tool-versions.ts";

export interface ToolReport {
  id: string;
  name: string;
  category: string;
  version: string | null;
}

/** A folder that is no project's: what lies there may be data, unless it describes where the product runs. */
type FolderRole = Role | "plain";

const DEEPEST_SETTINGS = 3;

/** What the other parts of a repository say about the product: a docs site's React is not the product's. */
// deno-fmt-ignore
const CATEGORIES_BY_ROLE: Readonly<Record<Exclude<FolderRole, "product">, readonly string[]>> = {
  test: ["test-runner", "testing"],
  docs: ["docs"],
  tooling: [
    "formatter", "linter", "type-checker", "security", "testing", "monorepo", "task-runner", "code-generator", "environment",
    "git-hooks", "dependency-updates", "release", "docs", "container", "infrastructure", "deployment",
  ],
  plain: ["container", "infrastructure", "service"],
  example: [],
  fixture: [],
};

/** `frameworks`, `databases` and `linters` answer for these, and `tools` must agree with them. */
const REPORTED_ELSEWHERE = new Set([...FRAMEWORKS, ...DATABASES, ...LINTERS].map(({ id }) => id));
const OTHER_ROWS = CATALOG_ROWS.filter(({ id }) => !REPORTED_ELSEWHERE.has(id));
/** A manager's or a runner's file or call may be a leftover, so those count where they were chosen or declared. */
const SHOWN_BY_TRACES = OTHER_ROWS.filter(({ category, files, programs }) =>
  (files || programs) && category !== "package-manager" && category !== "test-runner"
);

function rowsOf(id: string): readonly Listed[] {
  return CATALOG.get(id) ?? [];
}

function counts(role: FolderRole, id: string): boolean {
  return role === "product" || CATEGORIES_BY_ROLE[role].includes(rowsOf(id)[0].category);
}

/** A deep project among the tests that no workspace lists is what the tests work on. */
function isSpecimen({ role, path, unit }: Project): boolean {
  return role === "test" && depthOf(path) > 1 && !unit.workspace;
}

function declaredBy({ ecosystem, unit, role }: Project): string[] {
  const external = unit.dependencies.filter(({ internal }) => !internal);
  return matchDependencies(OTHER_ROWS, ecosystem, external).map(({ value }) => value).filter((id) => counts(role, id));
}

/** The folders where settings are looked for, each with what it is for. */
function settingsFolders(repo: Repo, projects: readonly Project[]): Map<string, FolderRole> {
  const isNear = (path: string): boolean => depthOf(path) <= DEEPEST_SETTINGS && !isForeignFolder(basename(path), "c");
  const roles = new Map<string, FolderRole>();
  for (const { path } of repo.foldersUnder(".", isNear)) {
    const role = roleOfPath(path);
    roles.set(path, role === "product" ? "plain" : role);
  }
  for (const [path, own] of groupBy(projects, ({ path }) => path)) {
    roles.set(path, own.some(({ role }) => role === "product") ? "product" : own[0].role);
  }
  return roles.set(".", "product");
}

function configuredIn(repo: Repo, folder: string, role: FolderRole): string[] {
  // A name with its folder, such as `.changeset/config.json`, is plain enough wherever the product's own files are.
  const isOwn = role === "plain" || role === "tooling";
  return repo.namesIn(folder).flatMap((name) => [
    ...rowsForFile(SHOWN_BY_TRACES, name).filter(({ id }) => counts(role, id)),
    ...isOwn ? rowsForPlacedFile(SHOWN_BY_TRACES, `${basename(folder)}/${name}`) : [],
  ]).map(({ id }) => id);
}

/** `chosenFor` gives the ids of a project's manager and test runner. */
export async function productTools(
  context: Context,
  lead: Project | null,
  chosenFor: (project: Project) => readonly string[],
): Promise<ToolReport[]> {
  const { repo, usage } = context;
  const projects = unique([...lead ? [lead] : [], ...context.projects]).filter((project) => !isSpecimen(project));
  const products = projects.filter(({ role }) => role === "product");
  const folders = [...settingsFolders(repo, context.projects)];
  const ci = findCiSystems(repo);
  const composeFiles = folders.filter(([, role]) => ["product", "plain", "tooling"].includes(role))
    .flatMap(([folder]) => repo.namesIn(folder).filter(isComposeFile).map((name) => child(folder, name)));
  const images = [...composeFiles, ...ci.flatMap(({ evidence }) => evidence.map(({ file }) => file))]
    .flatMap((file) => imagesIn(repo, file));
  const imageNames = [...images.map(({ name }) => name), ...usage.jobs.flatMap(({ services }) => services)];
  const ids = unique([
    ...[...Object.values(productTechnologies(context)).flat(), ...ci, ...runByAutomation(context, SHOWN_BY_TRACES)]
      .map(({ value }) => value),
    ...products.flatMap(chosenFor),
    ...projects.flatMap(declaredBy),
    ...folders.flatMap(([folder, role]) => configuredIn(repo, folder, role)),
    ...imageNames.flatMap((name) => rowsForImage(CATALOG_ROWS, name)).map(({ id }) => id),
  ]);
  const pins = await toolVersionsOf(repo, products);
  return ids.filter((id) => CATALOG.has(id)).sort(compareText).map((id) => {
    const rows = rowsOf(id);
    const showing = unique([...products, ...projects.filter(({ role }) => counts(role, id))]);
    const version = versionOfTool(rows, { projects: showing, pins, images });
    return { id, name: rows[0].name, category: rows[0].category, version };
  });
}
