// Category conflicts: a choice does the same job as something that is already adopted.
import type { Candidate, Conflict } from "./choice.ts";
import { identifyKnown, identifyPackage, KNOWN, type Known } from "./identity.ts";
import type { Register } from "./register.ts";

function goTogether(a: Known, b: Known): boolean {
  return a === b || (a.implies ?? []).includes(b.id) || (b.implies ?? []).includes(a.id);
}

/** Whether the register lists a product, by its name or by a package that is plainly a part of it. */
function isListed(register: Register, known: Known): boolean {
  const packages = known.ecosystems.flatMap((ecosystem) =>
    [...known.own[ecosystem] ?? [], ...known.shipped?.[ecosystem] ?? []].map((name) => identifyPackage(name, ecosystem))
  );
  return [identifyKnown(known), ...packages].some((identity) => register.find(identity).entries.length > 0);
}

/** Rivals count only within an ecosystem: Django on the server does not rule out Express in a gateway. */
export function categoryConflicts(choice: Candidate, earlier: readonly Candidate[], register: Register): Conflict[] {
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
