import { type Fact, fact } from "../../core/facts.ts";
import { pathMatcher } from "../../core/glob.ts";
import { firstOf } from "../../core/lists.ts";
import { oncePer } from "../../core/memo.ts";
import { child, dirname, join, relative, segmentsOf, selfAndParents } from "../../core/paths.ts";
import type { Repo } from "../../core/repo.ts";
import { type Doc, stringsOf, valueAt } from "../../formats/document.ts";
import { readJson } from "../../formats/json.ts";
import { citeOffset } from "../../formats/source-code.ts";
import type { Unit } from "../ecosystem.ts";
import { dependenciesOf, lockedVersion, phpNeedOf } from "./composer.ts";
import { describe } from "./describe.ts";
import { scriptBook } from "./scripts.ts";

/** Laravel's connection names and Doctrine's URL schemes. */
const ENGINE_SETTING = /^(?:DB_CONNECTION|DATABASE_URL)=["']?(pgsql|postgres|mysql|mariadb|sqlite)/m;
const ENGINE_ALIASES = new Map([["pgsql", "postgres"], ["mariadb", "mysql"]]);

/** Composer takes a list, or a table by name. */
function repositoriesOf(doc: Doc): readonly unknown[] {
  return Array.isArray(doc.get("repositories"))
    ? doc.list("repositories")
    : doc.entries("repositories").map(([, entry]) => entry);
}

const pathRepositoriesOf = oncePer((doc: Doc) =>
  pathMatcher(
    repositoriesOf(doc).filter((entry) => valueAt(entry, "type") === "path")
      .flatMap((entry) => stringsOf(valueAt(entry, "url"))),
  )
);

/** The nearest project above that takes this package from its folder, or that replaces it, as monorepos do. */
function workspaceOf(doc: Doc, byFolder: ReadonlyMap<string, Doc>): string | null {
  const [folder, name] = [dirname(doc.file), doc.string("name") ?? ""];
  return selfAndParents(folder).slice(1).find((parent) => {
    const root = byFolder.get(parent);
    return root && (root.has("replace", name) || pathRepositoriesOf(root)(relative(parent, folder)));
  }) ?? null;
}

/** Only the engine's name is taken from an environment file. */
function engineOf(repo: Repo, folder: string): Fact<string> | null {
  return firstOf([".env.example", ".env.dist", ".env"].map((name) => child(folder, name)), (file) => {
    const text = repo.has(file) ? repo.text(file) ?? "" : "";
    const match = ENGINE_SETTING.exec(text);
    return match && fact(ENGINE_ALIASES.get(match[1]) ?? match[1], citeOffset(file, text, match.index));
  });
}

function doctrineMigrations(repo: Repo, folder: string): Fact<string>[] {
  const file = repo.find(folder, ["config/packages/doctrine_migrations.y*ml"]);
  const text = (file && repo.text(file)) ?? "";
  const match = /^[^#\n]{0,200}%kernel\.project_dir%\/([\w./-]+)/m.exec(text);
  return file && match ? [fact(join(folder, match[1]), citeOffset(file, text, match.index))] : [];
}

export function read(repo: Repo, manifests: readonly string[]): Unit[] {
  const byFolder = new Map(manifests.map((file) => [dirname(file), readJson(repo, file)]));
  const workspaces = new Map([...byFolder.values()].map((doc) => [doc, workspaceOf(doc, byFolder)]));
  const localNames = new Set([...workspaces].flatMap(([doc, root]) => root === null ? [] : doc.strings("name")));
  return [...byFolder].map(([folder, doc]): Unit => {
    const workspace = workspaces.get(doc) ?? null;
    const root = byFolder.get(workspace ?? folder) ?? doc;
    const php = doc.string("require", "php");
    return {
      path: folder,
      name: doc.string("name"),
      manifests: [doc.file],
      dependencies: dependenciesOf(doc, localNames),
      workspace,
      role: segmentsOf(folder).includes("vendor-bin") ? "tooling" : null,
      runtimes: php ? [{ runtime: "php", range: php, evidence: doc.cite("require", "php") }] : [],
      technologies: () => [engineOf(repo, folder)].filter((engine) => engine !== null),
      migrationFolders: () => doctrineMigrations(repo, folder),
      lockedVersion: (name) => lockedVersion(repo, doc, name) ?? lockedVersion(repo, root, name),
      runtimeNeedOf: (name) => phpNeedOf(repo, doc, name) ?? phpNeedOf(repo, root, name),
      books: () => [scriptBook(doc)],
      describe: (context, project) => describe(context, project, doc),
    };
  });
}
