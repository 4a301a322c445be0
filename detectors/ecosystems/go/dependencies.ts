import { DATABASES } from "../../catalog/databases.ts";
import { rowsForPackage } from "../../catalog/match.ts";
import { type Fact, fact } from "../../core/facts.ts";
import type { Dependency } from "../../core/manifest.ts";
import { child, isWithin } from "../../core/paths.ts";
import type { Repo } from "../../core/repo.ts";
import { citeOffset } from "../../formats/source-code.ts";
import { FRAMEWORKS } from "../all.ts";
import { type Directive, replacementsIn, withVerb } from "./manifest.ts";

const IMPORT = /^(?:import)?[ \t]{0,8}(?:[\w.]{1,40} )?"([\w.~/-]{1,200})"/gm;

/** The packages that a module's shallowest sources import, tests aside. */
export function readImports(repo: Repo, folder: string, mostFiles: number): Fact<string>[] {
  const imports: Fact<string>[] = [];
  let left = mostFiles;
  for (const file of repo.filesUnder(folder, (path) => !repo.has(child(path, "go.mod")))) {
    if (!file.endsWith(".go") || file.endsWith("_test.go")) continue;
    if (left-- <= 0) break;
    const text = repo.text(file) ?? "";
    const header = text.slice(0, text.search(/^(?:func|type|var|const)\b|$(?![^])/m));
    for (const match of header.matchAll(IMPORT)) imports.push(fact(match[1], citeOffset(file, text, match.index)));
  }
  return imports;
}

function isInCatalog(name: string): boolean {
  return [FRAMEWORKS, DATABASES].some((table) => rowsForPackage(table, "go", name).length > 0);
}

/**
 * The direct requirements and the modules of `tool` lines. `go get` marks a module `// indirect` until somebody runs
 * `go mod tidy`, so where that would hide a framework, a driver or every dependency, the imports decide.
 */
export function dependenciesOf(
  directives: readonly Directive[],
  isLocal: (name: string) => boolean,
  imports: () => readonly Fact<string>[],
): Dependency[] {
  const required = withVerb(directives, "require");
  const tools = withVerb(directives, "tool").map(({ args }) => args[0]);
  const replacements = replacementsIn(directives);
  const isUntidy = required.every(({ isIndirect }) => isIndirect);
  return required.flatMap(({ args: [name, range], isIndirect, evidence }): Dependency[] => {
    const isShipped = !isIndirect ||
      ((isUntidy || isInCatalog(name)) && imports().some(({ value }) => isWithin(name, value)));
    if (!isShipped && !tools.some((tool) => isWithin(name, tool))) return [];
    const internal = isLocal(name) || replacements.get(name)?.args.length === 1;
    return [{ name, range, scope: isShipped ? "runtime" : "dev", internal, evidence }];
  });
}

/** A go.mod's versions are exact, so it is its own lockfile. */
export function selectedVersion(directives: readonly Directive[], name: string): Fact<string> | null {
  const required = directives.find(({ verb, args }) => verb === "require" && args[0] === name);
  const chosen = required && (replacementsIn(directives).get(name) ?? required);
  const version = chosen?.args[1]?.replace(/^v|\+incompatible$/g, "");
  return chosen && version ? fact(version, chosen.evidence) : null;
}
