// The projects of a moon workspace, each with its own tasks and those that it inherits.
import type { Evidence } from "../../../core/facts.ts";
import { pathMatcher } from "../../../core/glob.ts";
import { oncePer } from "../../../core/memo.ts";
import { basename, extension, join } from "../../../core/paths.ts";
import type { Repo } from "../../../core/repo.ts";
import { type Doc, isTable, scalarText, stringsOf, type Table, valueAt } from "../../../formats/document.ts";
import { readYaml } from "../../../formats/yaml.ts";
import { MOON_PROJECT_FILES, MOON_WORKSPACE_FILES } from "../registry.ts";

export interface MoonTask {
  /** Each definition of it, the inherited ones first. */
  readonly layers: readonly Table[];
  readonly evidence: Evidence;
}

export interface MoonProject {
  readonly id: string;
  readonly folder: string;
  readonly tasks: ReadonlyMap<string, MoonTask>;
}

/** The languages and toolchains that moon infers from a project's files. */
const TRAITS_BY_FILE = [
  ["package.json", "node", "javascript"],
  ["tsconfig.json", "typescript"],
  ["deno.json", "deno", "javascript"],
  ["Cargo.toml", "rust"],
  ["go.mod", "go"],
  ["pyproject.toml", "python"],
];

function traitsOf(repo: Repo, folder: string, doc: Doc): string[] {
  return [
    ...TRAITS_BY_FILE.flatMap(([file, ...traits]) => repo.has(join(folder, file)) ? traits : []),
    ...["language", "layer", "type", "stack", "platform", "tags"].flatMap((key) => doc.strings(key)),
    ...repo.namesIn(folder),
  ];
}

function meets(condition: unknown, traits: readonly string[]): boolean {
  const has = (trait: string): boolean => traits.includes(trait);
  const anyOf = stringsOf(valueAt(condition, "or") ?? condition);
  return (anyOf.length === 0 || anyOf.some(has)) && stringsOf(valueAt(condition, "and")).every(has) &&
    !stringsOf(valueAt(condition, "not")).some(has);
}

/** moon 2 states the conditions in the file. moon 1 has them in its name: `tag-react`, `node-library`. */
function isInheritedBy(doc: Doc, traits: readonly string[]): boolean {
  if (doc.has("inheritedBy")) return doc.entries("inheritedBy").every(([, condition]) => meets(condition, traits));
  const name = basename(doc.file).replace(/\.ya?ml$/, "");
  if (name.startsWith("tag-")) return traits.includes(name.slice("tag-".length));
  return name === "tasks" || name === "all" || name.split("-").every((trait) => traits.includes(trait));
}

function readProject(repo: Repo, id: string, folder: string, shared: readonly Doc[]): MoonProject {
  const doc = readYaml(repo, repo.find(folder, MOON_PROJECT_FILES) ?? join(folder, MOON_PROJECT_FILES[0]));
  const traits = traitsOf(repo, folder, doc);
  const choice = doc.get("workspace", "inheritedTasks");
  const isWanted = (name: string): boolean =>
    !stringsOf(valueAt(choice, "exclude")).includes(name) &&
    (valueAt(choice, "include") === undefined || stringsOf(valueAt(choice, "include")).includes(name));
  const tasks = new Map<string, MoonTask>();
  for (const source of [...shared.filter((other) => isInheritedBy(other, traits)), doc]) {
    for (const [name, layer] of source.entries("tasks")) {
      if (!isTable(layer) || (source !== doc && !isWanted(name))) continue;
      tasks.set(name, { layers: [...tasks.get(name)?.layers ?? [], layer], evidence: source.cite("tasks", name) });
    }
  }
  return { id: doc.string("id") ?? id, folder, tasks };
}

export const projectsOf: (repo: Repo) => readonly MoonProject[] = oncePer((repo: Repo) => {
  const file = repo.find(".", MOON_WORKSPACE_FILES);
  if (!file) return [];
  const listed = readYaml(repo, file).get("projects");
  const globs = stringsOf(valueAt(listed, "globs") ?? listed).map((glob) => glob.replace(/(?:^|\/)moon\.[^/]+$/, ""));
  const sources = valueAt(listed, "sources") ?? listed;
  const named = Object.entries(isTable(sources) ? sources : {}).filter(([, path]) => typeof path === "string");
  const matched = [...repo.folders].map(({ path }) => path).filter(pathMatcher(globs));
  const shared = [repo.find(".moon", ["tasks.yml"]) ?? [], ...repo.filesUnder(".moon/tasks")].flat()
    .filter((path) => [".yml", ".yaml"].includes(extension(path))).map((path) => readYaml(repo, path));
  const ids = new Map([
    ...matched.map((path): [string, string] => [path, path === "." ? "root" : basename(path)]),
    ...named.map(([id, path]): [string, string] => [join(scalarText(path)), id]),
  ]);
  return [...ids].map(([folder, id]) => readProject(repo, id, folder, shared));
});
