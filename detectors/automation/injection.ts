// Tells page objects that a container hands out from those that the tests construct.
import * as custom from "../catalog/page-objects.ts";
import type { Evidence } from "../core/facts.ts";
import { firstOf } from "../core/lists.ts";
import { projectsAround } from "./frameworks.ts";
import { declaredIn } from "./packages.ts";
import type { SourceFile } from "./sources.ts";
import type { Suite } from "./suite.ts";
import type { Survey } from "./survey.ts";

function namesAny(text: string | undefined, types: ReadonlySet<string>): boolean {
  return text !== undefined && text.split(/\W+/).some((word) => types.has(word));
}

/** Where a pattern captures text that names one of the types. */
function findNaming(file: SourceFile, pattern: RegExp, types: ReadonlySet<string>): Evidence | null {
  return firstOf(
    file.matches(pattern),
    (match) => match.slice(1).some((text) => namesAny(text, types)) ? file.cite(match.index) : null,
  );
}

/** Nobody but the runner's container constructs a class of steps, so its constructor's arguments are injected. */
function injectedIntoSteps(file: SourceFile, pages: ReadonlySet<string>): Evidence | null {
  if (!file.find(custom.STEP_CLASS)) return null;
  const constructors = new Set(["constructor", ...[...file.matches(custom.CLASS)].map(([, name]) => name)]);
  return firstOf(
    file.matches(custom.SIGNATURE),
    ({ 1: name, 2: parameters, index }) =>
      constructors.has(name) && namesAny(parameters, pages) ? file.cite(index) : null,
  );
}

/** What shows that the classes with these names are injected where they are used, or null. */
export function findInjection(survey: Survey, suite: Suite, pages: ReadonlySet<string>): Evidence | null {
  const inSource = firstOf(suite.files, (file) =>
    injectedIntoSteps(file, pages) ??
      findNaming(file, custom.MARKED_MEMBER, pages) ??
      findNaming(file, custom.CONTAINER_CALL, pages));
  if (inSource) return inSource;
  const container = firstOf(projectsAround(survey, suite), (project) => declaredIn(project, custom.CONTAINERS)[0]);
  if (!container || suite.files.some((file) => findNaming(file, custom.CONSTRUCTION, pages))) return null;
  return container.evidence;
}
