// Tells page objects that a container hands out from those that the tests construct.
import { CONTAINER_CALL, CONTAINERS, INJECTION_MARK, STEP_CODE } from "../catalog/page-objects.ts";
import type { Evidence } from "../core/facts.ts";
import { firstOf } from "../core/lists.ts";
import { projectsAround } from "./frameworks.ts";
import { declaredIn } from "./packages.ts";
import { type SourceFile, stemOf } from "./sources.ts";
import type { Suite } from "./suite.ts";
import type { Survey } from "./survey.ts";

export interface PageClass {
  readonly name: string;
  readonly file: SourceFile;
}

const MARKED_MEMBER = new RegExp(`(?:${INJECTION_MARK.source})([^;={}]{0,200})`, "g");
const PARAMETERS = /(?<!new )\b([A-Z]\w{0,120}|constructor) ?\(([^(){};]{1,2000})\)\s{0,200}[{:]/g;
const CONSTRUCTED = /\bnew (\w{1,120})\(|= ?([A-Z]\w{0,120})\(|\b([A-Z]\w{0,120})(?: \w{1,120} ?= ?new ?\(|\.class\b)/g;

/** Where a pattern captures text that names one of the types. */
function findNaming(file: SourceFile, pattern: RegExp, types: ReadonlySet<string>): Evidence | null {
  return firstOf(file.matches(pattern), (match) => {
    const namesType = match.slice(1).some((text) => text?.split(/\W+/).some((word) => types.has(word)));
    return namesType ? file.cite(match.index) : null;
  });
}

/** Nobody but the runner's container constructs a class of steps, so its constructor's arguments are injected. */
function injectedIntoSteps(file: SourceFile, pages: ReadonlySet<string>): Evidence | null {
  if (!file.find(STEP_CODE)) return null;
  return firstOf(file.matches(PARAMETERS), (match) => {
    const isConstructor = match[1] === "constructor" || match[1] === stemOf(file.path) ||
      file.code().includes(`class ${match[1]}`);
    return isConstructor && match[2].split(/\W+/).some((word) => pages.has(word)) ? file.cite(match.index) : null;
  });
}

/** What shows that the page objects are injected, or null. */
export function findInjection(survey: Survey, suite: Suite, classes: readonly PageClass[]): Evidence | null {
  const pages = new Set(classes.map(({ name }) => name).filter(Boolean));
  const inSource = firstOf(classes, ({ file }) => file.find(INJECTION_MARK)) ??
    firstOf(suite.files, (file) =>
      injectedIntoSteps(file, pages) ?? findNaming(file, MARKED_MEMBER, pages) ??
        findNaming(file, CONTAINER_CALL, pages));
  if (inSource) return inSource;
  const container = firstOf(projectsAround(survey, suite), (project) => declaredIn(project, CONTAINERS)[0]);
  return container && !suite.files.some((file) => findNaming(file, CONSTRUCTED, pages)) ? container.evidence : null;
}
