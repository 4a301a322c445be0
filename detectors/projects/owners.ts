import { familyOf } from "../catalog/stacks.ts";
import { basename, depthOf, isWithin } from "../core/paths.ts";
import type { Project } from "../ecosystems/ecosystem.ts";
import { languageByName } from "./file-language.ts";

/**
 * The projects that a file could belong to, likeliest first: the nearest that builds its language leads. A file in no
 * language, such as a Gherkin feature or a page, fits any project above it. The file need not exist.
 */
export function ownersOf(projects: readonly Project[], file: string): Project[] {
  const found = languageByName(basename(file));
  const family = found?.language.use === "content" ? undefined : found?.family;
  const owns = ({ sources }: Project): boolean => [...sources.byStack.keys()].some((id) => familyOf(id) === family);
  const above = projects.filter((project) => isWithin(project.path, file));
  // Of two builds in one folder, the one that lost the sources may leave files that break the other.
  const isStandIn = ({ path, stack }: Project): boolean =>
    familyOf(stack) === family && !above.some((other) => other.path === path && owns(other));
  return above.filter((project) => !family || owns(project) || isStandIn(project))
    .sort((a, b) => depthOf(b.path) - depthOf(a.path) || Number(owns(b)) - Number(owns(a)));
}
