// Runtime conflicts: a package's own requirement excludes the adopted runtime.
import { PLATFORMS } from "../catalog/products.ts";
import { describe } from "../core/diagnostics.ts";
import { place } from "../core/facts.ts";
import { firstOf, unique } from "../core/lists.ts";
import type { RuntimeNeed } from "../core/manifest.ts";
import { type ToolVersion, toolVersionsOf } from "../facts/runtimes.ts";
import type { Analysis } from "../projects/analysis.ts";
import { type AdoptedVersion, agree, versionText } from "./adopted-version.ts";
import { type Candidate, type Conflict, label } from "./choice.ts";
import { identifyKnown, isProductName, KNOWN, type Known } from "./identity.ts";
import { type Package, productProjects } from "./inventory.ts";
import { adoptedRange, toNpmRange } from "./ranges.ts";
import type { Register } from "./register.ts";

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

/** What the chosen package needs; for a chosen runtime, what every dependency needs of it. */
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
    const name = (isProductName(identity) && identity.product?.own[ecosystem]?.[0]) || identity.name;
    const found = (identity.ecosystem ?? ecosystem) === ecosystem ? unit.runtimeNeedOf?.(name) : null;
    // Another release of the package may ask for something else.
    return found && agree(found.version, versions[0]) ? found : null;
  });
  return need ? [{ ...need, name: identity.name }] : [];
}

/** The runtime as this run chooses it, else as the register adopts it, else as the repository pins it. */
function adoptedRuntime(
  known: Known,
  choices: readonly Candidate[],
  register: Register,
  tools: readonly ToolVersion[],
): readonly Adopted[] {
  const exactly = (number: string): Adopted => ({ operator: "", number });
  const chosen = choices.filter(({ identity }) => identity.product === known).flatMap(({ versions }) => versions);
  const pinned = tools.filter(({ tool, isPinned }) => tool === known.id && isPinned).map(({ version }) => version);
  const options = [chosen.map(exactly), register.find(identifyKnown(known)).versions, pinned.map(exactly)];
  return options.find(({ length }) => length > 0) ?? [];
}

/** Loads what the check needs, so that the check itself is synchronous and can run under a lock. */
export async function runtimeCheck(
  analysis: Analysis,
  choices: readonly Candidate[],
  packages: readonly Package[],
): Promise<(choice: Candidate, register: Register) => Verdict> {
  const needs = new Map(choices.map((choice) => [choice, needsOf(analysis, choice, packages)]));
  const hasNeeds = [...needs.values()].some(({ length }) => length > 0);
  const semver = hasNeeds ? await import("../libs/npm/semver.ts") : null;
  const tools = hasNeeds ? await toolVersionsOf(analysis.repo, productProjects(analysis)) : [];
  return (choice, register) => {
    const { name } = choice.identity;
    const own = needs.get(choice) ?? [];
    const conflicts: Conflict[] = [];
    const doubts = own.length > 0 || isPlatform(choice)
      ? []
      : ["no lockfile or installed copy states what this version requires"];
    for (const need of own) {
      const runtime = KNOWN.find(({ id }) => id === need.runtime);
      const runtimeName = runtime?.name ?? need.runtime;
      const adopted = runtime ? adoptedRuntime(runtime, choices, register, tools) : [];
      const range = toNpmRange(need.runtime, need.range);
      const fits = adopted.map((version) => semver?.rangesIntersect(range, adoptedRange(version)));
      const requirement = `${need.name}@${need.version} needs ${runtimeName} ${need.range} (${place(need.evidence)})`;
      if (adopted.length === 0) doubts.push(`${requirement}, and no version of that is adopted`);
      else if (fits.includes(null)) doubts.push(`${requirement}, which is no version range`);
      else if (!fits.includes(true)) {
        const has = unique(adopted.map(versionText)).join(" or ");
        const message =
          `${requirement}, but the stack has ${runtimeName} ${has}: upgrade the runtime, or reject ${name}`;
        conflicts.push({ kind: "runtime", name, with: isPlatform(choice) ? need.name : runtimeName, message });
      }
    }
    return {
      conflicts,
      notes: doubts.map((doubt) =>
        describe({ message: `${label(choice)}: runtime compatibility not verified: ${doubt}` })
      ),
    };
  };
}
