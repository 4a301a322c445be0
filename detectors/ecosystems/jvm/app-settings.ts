// What a Spring Boot, Quarkus or Micronaut application's own settings say about its database.
import { type Fact, fact } from "../../core/facts.ts";
import { child, dirname, join } from "../../core/paths.ts";
import type { Repo } from "../../core/repo.ts";
import { citeOffset } from "../../formats/source-code.ts";

const RESOURCES = "src/main/resources";
const SETTINGS_FILE = /^application(?!-test)[\w-]*\.(?:properties|ya?ml)$/;
const ENGINE_URL = /\b(?:jdbc|r2dbc):(postgresql|mysql|mariadb|sqlite|sqlserver):/g;
const ENGINE_IDS: Readonly<Record<string, string>> = { postgresql: "postgres", mariadb: "mysql" };
const MIGRATIONS =
  /(?:flyway[.:]\s{0,20}locations|change-?log) {0,8}[:=] {0,8}["']?(?:classpath:)?\/?([\w./-]{1,200})(?![\w./:{-])/gi;

/** The first group of each match, outside comment lines. */
function findInSettings(repo: Repo, folder: string, pattern: RegExp): Fact<string>[] {
  const places = [child(folder, RESOURCES), child(folder, `${RESOURCES}/config`)];
  return places.flatMap((place) =>
    repo.namesIn(place).filter((name) => SETTINGS_FILE.test(name)).flatMap((name) => {
      const file = child(place, name);
      const text = (repo.text(file) ?? "").replace(/^[ \t]*#.*/gm, "");
      return [...text.matchAll(pattern)].map((match) =>
        fact(match[1], citeOffset(file, text, match.index + match[0].length))
      );
    })
  );
}

export function engineUrls(repo: Repo, folder: string): Fact<string>[] {
  return findInSettings(repo, folder, ENGINE_URL).map((url) => ({ ...url, value: ENGINE_IDS[url.value] ?? url.value }));
}

/** Flyway's location, or the folder of Liquibase's change logs. */
export function migrationFolders(repo: Repo, folder: string): Fact<string>[] {
  return findInSettings(repo, folder, MIGRATIONS).flatMap(({ value, evidence }) => {
    const path = join(folder, RESOURCES, value);
    const candidates = repo.has(path) ? [child(dirname(path), "changelog"), dirname(path)] : [path];
    const found = candidates.find((candidate) => repo.hasFolder(candidate) && !candidate.endsWith(RESOURCES));
    return found ? [fact(found, evidence)] : [];
  });
}
