// stack-detect's answers in the fingerprint's words. Nothing is decided here, so the two cannot disagree.
import { findCiSystems } from "../catalog/ci.ts";
import { familyOf, stackOf } from "../catalog/stacks.ts";
import { groupBy, maxBy, sortedUnique } from "../core/lists.ts";
import { depthOf } from "../core/paths.ts";
import type { Context, Project } from "../ecosystems/ecosystem.ts";
import { productTechnologies } from "../facts/technologies.ts";
import type { DetectedStack } from "../stack/detect.ts";
import type { Fingerprint, FingerprintLanguage } from "./types.ts";

type Tools = Pick<
  Fingerprint,
  "primary_language" | "package_manager" | "test_framework" | "lint_setup" | "ci_present" | "ci_files"
>;

/** A manifest at the top is a marker that a reader would stumble on, even where it only serves tooling. */
function noteOtherLanguages({ context, primary }: DetectedStack): void {
  const marked = context.projects.filter(({ role, path, unit }) =>
    role === "product" || (path === "." && unit.manifests.length > 0)
  );
  const markers = [...groupBy(marked, ({ ecosystem }) => ecosystem)].map(([ecosystem, projects]) => {
    const top = maxBy(projects, ({ path }) => -depthOf(path)) as Project;
    return `${ecosystem} (${top.signals[0]?.file ?? top.path})`;
  });
  if (markers.length < 2) return;
  const winner = primary.ecosystem ?? primary.value;
  context.repo.note(`conflicting language markers: ${markers.sort().join(", ")}; ${winner} wins: ${primary.reason}`);
}

const NAMED_LANGUAGES: readonly FingerprintLanguage[] = ["python", "rust", "go", "ruby", "php", "elixir", "dart"];

function languageOf({ context, primary }: DetectedStack): FingerprintLanguage {
  const { id, name } = stackOf(primary.value);
  const family = familyOf(id);
  const language = family === "javascript" ? "node" : NAMED_LANGUAGES.find((named) => named === family);
  if (language) return language;
  context.repo.note(`the language is ${name} (${id}), which the fingerprint records as generic`);
  return "generic";
}

export function describeTools(context: Context, stack: DetectedStack | null): Tools {
  if (stack) noteOtherLanguages(stack);
  const configured = findCiSystems(context.repo);
  const ci = (stack?.answers.ci ?? configured).map(({ value }) => value);
  const manager = stack?.answers.package_manager?.value ?? "none";
  return {
    primary_language: stack ? languageOf(stack) : "generic",
    package_manager: manager === "pip" ? "setuptools" : manager,
    test_framework: stack?.answers.test_runner?.value ?? "none",
    lint_setup: sortedUnique((stack?.answers ?? productTechnologies(context)).linters.map(({ value }) => value)),
    ci_present: ci.length > 0,
    ci_files: sortedUnique(
      configured.filter(({ value }) => ci.includes(value)).flatMap(({ evidence }) => evidence.map(({ file }) => file)),
    ),
  };
}
