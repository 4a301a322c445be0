// Database facts that go.mod does not show.
import { type Fact, fact } from "../../core/facts.ts";
import { join } from "../../core/paths.ts";
import type { Repo } from "../../core/repo.ts";
import { citeOffset } from "../../formats/source-code.ts";

export const GORM_1 = "github.com/jinzhu/gorm";

const ENGINES = new Map([
  ["postgres", "postgres"],
  ["postgresql", "postgres"],
  ["mysql", "mysql"],
  ["sqlite", "sqlite"],
  ["mssql", "sqlserver"],
]);
const SQLC_SETTING = /^[ \t-]{0,20}"?(engine|schema)"?: {0,4}["']?([\w./-]{1,200})/gm;

function asEngines(names: readonly Fact<string>[]): Fact<string>[] {
  return names.flatMap(({ value, evidence }) => {
    const id = ENGINES.get(value);
    return id ? [fact(id, evidence)] : [];
  });
}

function sqlcSetting(repo: Repo, folder: string, key: "engine" | "schema"): Fact<string>[] {
  const file = repo.find(folder, ["sqlc.yaml", "sqlc.yml", "sqlc.json"]);
  const text = file && repo.text(file);
  if (!text) return [];
  return [...text.matchAll(SQLC_SETTING)].filter((match) => match[1] === key)
    .map((match) => fact(match[2], citeOffset(file, text, match.index)));
}

export function sqlcEngines(repo: Repo, folder: string): Fact<string>[] {
  return asEngines(sqlcSetting(repo, folder, "engine"));
}

/** sqlc reads the schema from one file or from a folder of numbered migrations. */
export function sqlcMigrationFolders(repo: Repo, folder: string): Fact<string>[] {
  return sqlcSetting(repo, folder, "schema").map(({ value, evidence }) => fact(join(folder, value), evidence))
    .filter(({ value }) => repo.namesIn(value).some((name) => /^\d/.test(name)));
}

/** GORM 1 requires every driver itself; the dialect that the code imports tells which is used. */
export function gormDialects(imports: readonly Fact<string>[]): Fact<string>[] {
  return asEngines(imports.map(({ value, evidence }) => fact(value.replace(`${GORM_1}/dialects/`, ""), evidence)));
}
