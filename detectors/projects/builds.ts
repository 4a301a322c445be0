// Which unit builds a language, where several in one folder could.
import { findCiSystems } from "../catalog/ci.ts";
import { familyOf } from "../catalog/stacks.ts";
import { type Comparison, pickBest } from "../core/comparisons.ts";
import type { StackId } from "../core/manifest.ts";
import { once, oncePer } from "../core/memo.ts";
import type { Repo } from "../core/repo.ts";
import type { Ecosystem, Unit } from "../ecosystems/ecosystem.ts";
import { readChosenManager } from "./overrides.ts";

export interface Build {
  readonly ecosystem: Ecosystem;
  readonly unit: Unit;
}

const ownFamilies = oncePer(({ languages }: Ecosystem) => languages.map(familyOf));
const otherFamilies = oncePer(({ alsoBuilds = [] }: Ecosystem) => alsoBuilds === "any" ? [] : alsoBuilds.map(familyOf));

export function isMadeFor(ecosystem: Ecosystem, family: StackId): boolean {
  return ownFamilies(ecosystem).includes(family);
}

function canBuild(ecosystem: Ecosystem, family: StackId): boolean {
  return isMadeFor(ecosystem, family) || ecosystem.alsoBuilds === "any" || otherFamilies(ecosystem).includes(family);
}

/** Tells whether some files name one of a build's programs outside a comment. They are read when first asked. */
function callsIn(repo: Repo, files: () => readonly string[]): (build: Build) => boolean {
  const words = once(() => {
    const lines = files().flatMap((file) => (repo.text(file) ?? "").split("\n"));
    return new Set(lines.filter((line) => !line.trimStart().startsWith("#")).flatMap((line) => line.split(/[^\w.-]+/)));
  });
  return ({ ecosystem }) => (ecosystem.programs ?? [ecosystem.id]).some((program) => words().has(program));
}

/** Gives the function that picks, among the builds of one folder, the owner of a family's sources. */
export function ownerChooser(repo: Repo): (builds: readonly Build[], family: StackId) => Build | null {
  const isCalledByCi = callsIn(
    repo,
    () => findCiSystems(repo).flatMap(({ evidence }) => evidence.map(({ file }) => file)),
  );
  const isInReadme = callsIn(repo, () => repo.namesIn(".").filter((name) => /^readme\b/i.test(name)));
  const chosenManager = once(() => readChosenManager(repo));
  return (builds, family) => {
    const comparisons: Comparison<Build>[] = [
      { name: "is set by hand", rank: ({ ecosystem }) => ecosystem.tools.some(({ id }) => id === chosenManager()) },
      { name: "is no side build", rank: ({ unit }) => unit.standing !== "side" },
      { name: "is known to be the main build", rank: ({ unit }) => unit.standing === "main" },
      { name: "is called by CI", rank: isCalledByCi },
      { name: "is made for the language", rank: ({ ecosystem }) => isMadeFor(ecosystem, family) },
      { name: "is shown in the README", rank: isInReadme },
      {
        name: "is the more usual of the two",
        rank: ({ ecosystem }, rivals) => !rivals.some((rival) => ecosystem.yieldsTo?.includes(rival.ecosystem.id)),
      },
    ];
    return pickBest(builds.filter(({ ecosystem }) => canBuild(ecosystem, family)), comparisons)?.winner ?? null;
  };
}
