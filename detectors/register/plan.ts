// Works out what a run would change in the register. Nothing here writes.
import { CATEGORIES, type Category, categoryNamed } from "../catalog/categories.ts";
import { unique } from "../core/lists.ts";
import type { EcosystemId } from "../core/manifest.ts";
import type { Analysis } from "../projects/analysis.ts";
import { alreadyHolds } from "./adopted-version.ts";
import type { Candidate, Conflict, NameAndVersion } from "./choice.ts";
import { identifyName, type Identity, isProductName, knownAs, squash } from "./identity.ts";
import { type Package, packagesOf, productProjects } from "./inventory.ts";
import type { Register } from "./register.ts";
import { categoryConflicts } from "./rivals.ts";
import { runtimeCheck } from "./runtime-needs.ts";

export type Mode = "bootstrap" | "implementation" | "review";

export interface Request {
  readonly mode: Mode | null;
  readonly choices: readonly NameAndVersion[];
  readonly category: string | null;
  readonly rationale: string | null;
}

export interface Change extends Candidate {
  /** `keep` is a duplicate. `refer` would be a change to a section that another skill keeps. */
  readonly action: "add" | "update" | "keep" | "refer";
  /** The register's versions before an update. */
  readonly replaces: readonly string[];
  /** The manifests that declare it. */
  readonly declared: Package | null;
}

export interface Plan {
  readonly mode: Mode;
  readonly changes: readonly Change[];
  readonly conflicts: readonly Conflict[];
  readonly notes: readonly string[];
}

/** Names that only one ecosystem's packages have. */
const NAME_SHAPES: readonly [EcosystemId, RegExp][] = [["jvm", /:/], ["go", /^[\w-]+\.[\w.]+\//], ["node", /^@/]];

function modeOf({ mode, choices }: Request, register: Register): Mode {
  return mode ?? (choices.length > 0 && register.isPopulated ? "implementation" : "bootstrap");
}

export function isWrite({ action }: Change): boolean {
  return action === "add" || action === "update";
}

/** A declared package if the name is its own or its product's. "Redis" is the server even beside its client. */
function identifyChoice(analysis: Analysis, name: string, packages: readonly Package[]): Identity {
  const known = knownAs(name);
  const isNamed = ({ identity }: Package): boolean =>
    identity.ecosystem === "python"
      ? squash(identity.name) === squash(name)
      : identity.name.toLowerCase() === name.toLowerCase();
  const isItsPackage = ({ identity }: Package): boolean => identity.product === known && identity.sharesVersion;
  const declared = known?.isServer && known.name === name
    ? undefined
    : packages.find(isNamed) ?? (known && !name.startsWith("@") ? packages.find(isItsPackage) : undefined);
  if (declared) return declared.identity;
  const shape = NAME_SHAPES.find(([, pattern]) => pattern.test(name))?.[0];
  return identifyName(name, shape ? [shape] : unique(productProjects(analysis).map(({ ecosystem }) => ecosystem)));
}

function toChange(candidate: Candidate, register: Register, packages: readonly Package[]): Change {
  const { identity, versions, category, isChosen } = candidate;
  const { entries, own, versions: adopted } = register.find(identity);
  const declared = packages.find((found) => found.identity === identity) ?? null;
  const change = (action: Change["action"], to: Category = category): Change => (
    { ...candidate, category: to, action, declared, replaces: unique(adopted.map(({ number }) => number)) }
  );
  if (!isChosen && entries.length > 0) return change("keep");
  const owned = own.length > 0 && own.every(({ owned }) => owned) ? own[0].owned : null;
  if (adopted.some((version) => alreadyHolds(version, versions[0]))) return change("keep", owned ?? category);
  const versioned = own.filter((entry) => entry.versions.length > 0);
  const holders = versioned.length > 0 ? versioned : own;
  if (holders.length > 0 && holders.every(({ owned }) => owned)) return change("refer", holders[0].owned ?? category);
  return change(category.owner ? "refer" : own.length > 0 ? "update" : "add");
}

function isSame(a: Identity, b: Identity): boolean {
  return a.name === b.name || (a.product === b.product && isProductName(a) && isProductName(b));
}

function gapsIn(register: Register, detected: readonly Candidate[], packages: readonly Package[]): Change[] {
  const missing = detected.map((candidate) => toChange(candidate, register, packages)).filter(({ action }) =>
    action !== "keep"
  );
  // What has neither a version nor a manifest entry is no reason to reopen an adopted register.
  const hasGap = missing.some(({ action, versions, declared }) =>
    action === "add" && (versions.length > 0 || declared)
  );
  return register.isPopulated && !hasGap ? missing.filter((change) => !isWrite(change)) : missing;
}

function rankOf({ category }: Candidate): number {
  const index = CATEGORIES.findIndex(({ id }) => id === category.id);
  return index < 0 ? CATEGORIES.length : index;
}

/** Does the slow part once. The planner itself is synchronous, so that it can be asked again under the lock. */
export async function planner(
  analysis: Analysis,
  request: Request,
  first: Register,
): Promise<(register: Register) => Plan> {
  const packages = packagesOf(analysis);
  const choices = request.choices.map(({ name, version }): Candidate => {
    const identity = identifyChoice(analysis, name, packages);
    const category = request.category === null ? identity.category : categoryNamed(request.category);
    return { identity, versions: [version], category, rationale: request.rationale, isChosen: true };
  });
  const checkRuntime = await runtimeCheck(analysis, choices, packages);
  const proposed = modeOf(request, first) === "bootstrap"
    ? await (await import("./proposal.ts")).propose(analysis, packages)
    : [];
  const detected = proposed.filter(({ identity }) => !choices.some((choice) => isSame(choice.identity, identity)));
  return (register) => {
    const mode = modeOf(request, register);
    const chosen = choices.map((choice) => toChange(choice, register, packages));
    const verdicts = choices.flatMap((choice, index) =>
      chosen[index].action === "keep" ? [] : [
        { conflicts: categoryConflicts(choice, choices.slice(0, index), register), notes: [] },
        checkRuntime(choice, register),
      ]
    );
    const gaps = mode === "bootstrap" ? gapsIn(register, detected, packages) : [];
    return {
      mode,
      changes: [...chosen, ...gaps].sort((a, b) => rankOf(a) - rankOf(b)),
      conflicts: verdicts.flatMap(({ conflicts }) => conflicts),
      notes: verdicts.flatMap(({ notes }) => notes),
    };
  };
}
