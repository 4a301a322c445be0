// What the caller should read, and what is still to choose.
import { CORE_CATEGORIES } from "../../../detectors/catalog/categories.ts";
import type { Repo } from "../../../detectors/core/repo.ts";
import { identifyKnown, KNOWN } from "../../../detectors/register/identity.ts";
import type { Plan } from "../../../detectors/register/plan.ts";
import type { Register } from "../../../detectors/register/register.ts";

const GUIDELINES = ["stack-standards", "framework-selection", "tech-decisions", "conventions"]
  .map((name) => `.pair/knowledge/guidelines/technical-standards/technology-stack/${name}.md`);
const PRD = ".pair/adoption/product/PRD.md";
const ARCHITECTURE = ".pair/adoption/tech/architecture.md";

export function guidanceFiles(repo: Repo): string[] {
  return [...GUIDELINES, PRD, ARCHITECTURE].filter((file) => repo.info(file));
}

export function missingGuidance(repo: Repo, { mode }: Plan): string[] {
  const found = guidanceFiles(repo);
  const lacksGuidelines = mode === "bootstrap" && !GUIDELINES.some((file) => found.includes(file));
  return [
    ...(found.includes(ARCHITECTURE)
      ? []
      : ["No architecture adopted — stack compatibility cannot be verified against architecture."]),
    ...(lacksGuidelines
      ? ["No technology guidelines found — the assessment is minimal: name your own choices with --choice."]
      : []),
  ];
}

/** The core categories that neither the register nor the plan has anything for. */
export function openCategories(register: Register, { changes }: Plan): string[] {
  const listed = KNOWN.map((known) => identifyKnown(known)).filter((identity) =>
    register.find(identity).entries.length > 0
  );
  const filled = new Set([...changes, ...listed].map(({ category }) => category.id));
  const titles = register.sections.filter(({ blocks }) => blocks.some(({ kind }) => kind === "item" || kind === "row"))
    .map(({ title }) => title);
  return CORE_CATEGORIES
    .filter(({ id, heading, isOptional }) =>
      !isOptional && !filled.has(id) && !titles.some((title) => heading?.test(title))
    )
    .map(({ name }) => name);
}
