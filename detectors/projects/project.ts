// Makes a project of a unit and the sources that it builds.
import { familyOf, stackOf } from "../catalog/stacks.ts";
import type { Evidence } from "../core/facts.ts";
import { groupBy, maxBy } from "../core/lists.ts";
import type { StackId } from "../core/manifest.ts";
import { child, segmentsOf } from "../core/paths.ts";
import type { Repo } from "../core/repo.ts";
import { type Role, roleOfPath } from "../core/roles.ts";
import type { Ecosystem, Project, Unit } from "../ecosystems/ecosystem.ts";
import { type Build, isMadeFor } from "./builds.ts";
import { isForeignFolder } from "./places.ts";
import type { Tally } from "./sources.ts";

/** Own source files, tests included. */
export function sizeOf(projects: readonly Pick<Project, "sources">[]): number {
  return projects.reduce((sum, { sources }) => sum + sources.code + sources.tests, 0);
}

/** A package's C has to be this many times its own language's code before it is a C project. */
const NATIVE_CODE_LEADS_AT = 4;

/** Files by language within the largest family. Tests count only where the code is all headers, or there is none. */
function tellingCounts({ codeByLanguage, byStack }: Tally, ecosystem?: Ecosystem): Map<StackId, number> {
  const families = [...groupBy(codeByLanguage, ([{ family }]) => family)];
  const products = families.filter(([family]) => !stackOf(family).use);
  const isCGuest = ecosystem && !isMadeFor(ecosystem, "c") && products.some(([family]) => isMadeFor(ecosystem, family));
  const largest = maxBy(products.length > 0 ? products : families, ([family, counts]) => {
    const files = counts.reduce((sum, [, count]) => sum + count, 0);
    return isCGuest && family === "c" ? files / NATIVE_CODE_LEADS_AT : files;
  });
  if (!largest) return byStack;
  const [family, counts] = largest;
  // A TypeScript package often has a JavaScript entry point or two, so there the tests tell as much.
  const own = family === "javascript" ? [] : counts.filter(([{ isShared }]) => !isShared);
  if (own.length > 0) return new Map(own.map(([{ language }, count]) => [language.id, count]));
  return new Map([[family, 0], ...[...byStack].filter(([id]) => familyOf(id) === family)]);
}

/** The language that most of a tally is written in; null for an empty one. */
export function mainLanguageOf(tally: Tally): StackId | null {
  return maxBy(tellingCounts(tally), ([, count]) => count)?.[0] ?? tally.stray?.stack ?? null;
}

function stackFor(ecosystem: Ecosystem, hint: Ecosystem["hint"], tally: Tally): StackId {
  const counts = tellingCounts(tally, ecosystem);
  const usual = hint?.stack ?? ecosystem.languages[0];
  const isUsualPossible = counts.size === 0 || [...counts.keys()].some((id) => familyOf(id) === familyOf(usual));
  return maxBy(
    [...isUsualPossible ? [usual] : [], ...counts.keys()],
    (id) => id === hint?.stack ? ((counts.get(id) ?? 0) + 0.5) * hint.weight : counts.get(id) ?? 0,
  ) as StackId;
}

function roleFor(unit: Unit, stack: StackId, { code, marked }: Tally): Role {
  const byPath = roleOfPath(unit.path);
  if (byPath !== "product") return byPath;
  const isCopied = familyOf(stack) === "c" && segmentsOf(unit.path).some((name) => isForeignFolder(name, "c"));
  return unit.role ?? (isCopied || (code === 0 && marked > 0) ? "tooling" : "product");
}

export function toProject(repo: Repo, { ecosystem, unit }: Build, tally: Tally): Project {
  const hint = ecosystem.hint && repo.has(child(unit.path, ecosystem.hint.file)) ? ecosystem.hint : undefined;
  const stack = unit.stack?.value ?? stackFor(ecosystem, hint, tally);
  const files = [...unit.manifests, ...(hint?.stack === stack ? [child(unit.path, hint.file)] : [])];
  const signals: Evidence[] = [...files.map((file) => ({ file })), ...unit.stack?.evidence ?? []];
  const role = roleFor(unit, stack, tally);
  return { path: unit.path, ecosystem: ecosystem.id, stack, role, signals, sources: tally, unit };
}
