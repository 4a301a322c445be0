// What speaks against a choice: a rival that is already adopted, or a runtime that it cannot run on.
import type { Analysis } from "../analysis.ts";
import { PLATFORMS } from "../catalog/products.ts";
import { place } from "../core/facts.ts";
import { firstOf, unique, words } from "../core/lists.ts";
import type { RuntimeNeed } from "../core/project.ts";
import { type ToolVersion, toolVersionsOf } from "../runtimes.ts";
import { type AdoptedVersion, agree } from "./adopted-version.ts";
import { type Candidate, label } from "./choice.ts";
import { identifyKnown, identifyPackage, isProductName, KNOWN, type Known } from "./identity.ts";
import { type Package, productProjects } from "./inventory.ts";
import { adoptedRange, toNpmRange } from "./ranges.ts";
import type { Register } from "./register.ts";

export interface Conflict {
  kind: "category" | "runtime";
  /** The choice, and the technology that it conflicts with. */
  name: string;
  with: string;
  message: string;
}

export interface Verdict {
  readonly conflicts: Conflict[];
  readonly notes: string[];
}

/** A package's own requirement on a runtime. */
interface Need extends RuntimeNeed {
  readonly name: string;
  readonly version: string;
}

type Adopted = Pick<AdoptedVersion, "operator" | "number">;

/** A runtime, or a language that is one. TypeScript is a package like any other. */
function isPlatform({ identity: { product } }: Candidate): boolean {
  return PLATFORMS.some(({ id }) => id === product?.id && id !== "typescript");
}

function goTogether(a: Known, b: Known): boolean {
  return a === b || words(a.implies ?? "").includes(b.id) || words(b.implies ?? "").includes(a.id);
}

/** Whether the register lists a product, by its name or by a package that is plainly a part of it. */
function isListed(register: Register, known: Known): boolean {
  const packages = known.ecosystems.flatMap((ecosystem) =>
    words(`${known.own[ecosystem] ?? ""} ${known.shipped?.[ecosystem] ?? ""}`).map((name) =>
      identifyPackage(name, ecosystem)
    )
  );
  return [identifyKnown(known), ...packages].some((identity) => register.find(identity).entries.length > 0);
}

/** Rivals count only within an ecosystem: Django on the server does not rule out Express in a gateway. */
function categoryConflicts(choice: Candidate, earlier: readonly Candidate[], register: Register): Conflict[] {
  const { name, ecosystem, shows } = choice.identity;
  const isAdopted = (known: Known): boolean =>
    isListed(register, known) || earlier.some(({ identity }) => identity.shows.includes(known));
  return shows.filter((own) => own.group && !isAdopted(own)).flatMap((own) =>
    KNOWN.filter((rival) =>
      rival.group === own.group && !goTogether(own, rival) &&
      rival.ecosystems.some((other) => ecosystem ? other === ecosystem : own.ecosystems.includes(other)) &&
      isAdopted(rival)
    ).map((rival): Conflict => ({
      kind: "category",
      name,
      with: rival.name,
      message: `${rival.name} is already the adopted ${own.group}: replace it, or reject ${name}`,
    }))
  );
}

function needsOf(analysis: Analysis, choice: Candidate, packages: readonly Package[]): Need[] {
  const { identity, versions } = choice;
  if (isPlatform(choice)) {
    return packages.flatMap(({ identity: { name, ecosystem }, uses }) => {
      const need = ecosystem === identity.ecosystem &&
        firstOf(uses, ({ project }) => project.unit.runtimeNeedOf?.(name));
      return need && need.runtime === identity.product?.id ? [{ ...need, name }] : [];
    });
  }
  const need = firstOf(productProjects(analysis), ({ ecosystem, unit }) => {
    const name = (isProductName(identity) && words(identity.product?.own[ecosystem] ?? "")[0]) || identity.name;
    const found = (identity.ecosystem ?? ecosystem) === ecosystem ? unit.runtimeNeedOf?.(name) : null;
    // Another release of the package may ask for something else.
    return found && agree(found.version, versions[0]) ? found : null;
  });
  return need ? [{ ...need, name: identity.name }] : [];
}

/** The runtime as this run chooses it, else as the register adopts it, else as the repository asks for it. */
function adoptedRuntime(
  known: Known,
  choices: readonly Candidate[],
  register: Register,
  tools: readonly ToolVersion[],
): readonly Adopted[] {
  const chosen = choices.filter(({ identity }) => identity.product === known).flatMap(({ versions }) => versions);
  const asked = tools.filter(({ tool }) => tool === known.id);
  const options: (readonly Adopted[])[] = [
    chosen.map((number) => ({ operator: "", number })),
    register.find(identifyKnown(known)).versions,
    asked.map(({ version, isPinned }) => ({ operator: isPinned ? "" : ">=", number: version })),
  ];
  return options.find(({ length }) => length > 0) ?? [];
}

/** Loads what the checks need, so that the check itself is synchronous and can run under a lock. */
export async function conflictCheck(
  analysis: Analysis,
  choices: readonly Candidate[],
  packages: readonly Package[],
): Promise<(choice: Candidate, register: Register) => Verdict> {
  const needs = new Map(choices.map((choice) => [choice, needsOf(analysis, choice, packages)]));
  const hasNeeds = [...needs.values()].some(({ length }) => length > 0);
  const semver = hasNeeds ? await import("../libs/npm/semver.ts") : null;
  const tools = hasNeeds ? await toolVersionsOf(analysis.repo, productProjects(analysis)) : [];
  return (choice, register) => {
    const conflicts = categoryConflicts(choice, choices.slice(0, choices.indexOf(choice)), register);
    const notes: string[] = [];
    const unverified = (cause: string): number =>
      notes.push(`${label(choice)}: runtime compatibility not verified: ${cause}`);
    if (needs.get(choice)?.length === 0 && !isPlatform(choice)) {
      unverified("no lockfile or installed copy states what this version requires");
    }
    for (const need of needs.get(choice) ?? []) {
      const runtime = KNOWN.find(({ id }) => id === need.runtime);
      const adopted = runtime ? adoptedRuntime(runtime, choices, register, tools) : [];
      const fits = adopted.map((version) =>
        semver?.rangesIntersect(toNpmRange(need.runtime, need.range), adoptedRange(version))
      );
      const requirement = `${need.name}@${need.version} needs ${runtime?.name} ${need.range} (${place(need.evidence)})`;
      if (!runtime || adopted.length === 0) unverified(`${requirement}, and no version of that is adopted`);
      else if (fits.includes(null)) unverified(`${requirement}, which is no version range`);
      else if (!fits.includes(true)) {
        const has = unique(adopted.map(({ operator, number }) => `${operator}${number}`)).join(" or ");
        conflicts.push({
          kind: "runtime",
          name: choice.identity.name,
          with: isPlatform(choice) ? need.name : runtime.name,
          message:
            `${requirement}, but the stack has ${runtime.name} ${has}: upgrade the runtime, or reject ${choice.identity.name}`,
        });
      }
    }
    return { conflicts, notes };
  };
}
