// What a crate's features and configuration files say beyond its dependencies' names.
import { type Fact, fact } from "../../core/facts.ts";
import { unique } from "../../core/lists.ts";
import type { RuntimeNeed } from "../../core/manifest.ts";
import { child, join } from "../../core/paths.ts";
import type { Repo } from "../../core/repo.ts";
import type { Doc } from "../../formats/document.ts";
import { readToml } from "../../formats/toml.ts";
import { type Crate, rootFolderOf } from "./crate.ts";
import type { CargoDependency } from "./dependencies.ts";

/** Crates whose features choose the database driver. */
const MULTI_DRIVER = [
  "sqlx",
  "diesel",
  "diesel-async",
  "diesel_migrations",
  "sea-orm",
  "rocket_db_pools",
  "rocket_sync_db_pools",
];
const ENGINE_FEATURE = /^(?:sqlx[-_]|diesel_|deadpool_)?(postgres|mysql|sqlite)(?:[-_]|$)/;

export function technologiesOf({ doc, root }: Crate, dependencies: readonly CargoDependency[]): Fact<string>[] {
  const engines = dependencies.filter(({ name, scope }) => scope === "runtime" && MULTI_DRIVER.includes(name))
    .flatMap(({ features }) => features).flatMap(({ value, evidence }) => {
      const engine = ENGINE_FEATURE.exec(value)?.[1];
      return engine ? [fact(engine, evidence)] : [];
    });
  const lints = [{ from: doc, path: ["lints", "clippy"] }, { from: root, path: ["workspace", "lints", "clippy"] }]
    .filter(({ from, path }) => from.has(...path)).map(({ from, path }) => fact("clippy", from.cite(...path)));
  return [...engines, ...lints];
}

export function migrationFoldersOf(repo: Repo, { path }: Crate): Fact<string>[] {
  const file = child(path, "diesel.toml");
  const key = ["migrations_directory", "dir"];
  const folder = repo.has(file) ? readToml(repo, file).string(...key) : null;
  // `diesel setup` writes the absolute path of the machine it ran on.
  return folder && !/^\w:|^[/\\]/.test(folder) ? [fact(join(path, folder), readToml(repo, file).cite(...key))] : [];
}

export function runtimesOf({ doc, root }: Crate): RuntimeNeed[] {
  const isShared = !doc.has("package") || doc.has("package", "rust-version", "workspace");
  const [from, path] = isShared ? [root, ["workspace", "package", "rust-version"]] : [doc, ["package", "rust-version"]];
  const version = from.string(...path);
  return version ? [{ runtime: "rust", range: `>=${version}`, evidence: from.cite(...path) }] : [];
}

export function editionOf({ doc, root }: Crate): string {
  const isShared = doc.has("package", "edition", "workspace");
  return (isShared ? root.string("workspace", "package", "edition") : doc.string("package", "edition")) ?? "2015";
}

export function cargoConfigIn(repo: Repo, folder: string): Doc | null {
  const file = repo.find(folder, [".cargo/config.toml", ".cargo/config"]);
  return file ? readToml(repo, file) : null;
}

/** Whether Cargo is set to build for a board with no operating system, where the test harness cannot be linked. */
export function buildsForBareMetal(repo: Repo, crate: Crate): boolean {
  return unique([crate.path, rootFolderOf(crate)]).some((folder) =>
    cargoConfigIn(repo, folder)?.strings("build", "target").some((target) => /-none\b/.test(target))
  );
}
