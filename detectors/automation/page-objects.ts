// Recognises page objects in source, and the style in which they are written.
import { APPLICATION_CODE, DRIVES, LOCATES, NOT_PAGE_NAME, PAGE_NAME, TEST_CODE } from "../catalog/page-objects.ts";
import { type Evidence, type Fact, fact } from "../core/facts.ts";
import { dirname } from "../core/paths.ts";
import { findInjection, type PageClass } from "./injection.ts";
import type { SourceFile } from "./sources.ts";
import { drivingFiles, type Suite } from "./suite.ts";
import type { Survey } from "./survey.ts";

/** How a suite's page objects are written. */
export type PagePattern = "functional" | "class" | "di" | "none";

interface PageObject {
  readonly style: "class" | "function" | "mixin";
  readonly name: string;
  readonly file: SourceFile;
  readonly evidence: Evidence;
}

const MOST_CITED = 5;

/** Outside page folders and without a page's name, a class must find this many elements to count. */
const LOCATORS_OF_UNNAMED = 2;

const CLASS =
  /(?<![.:\w])(?:class|object(?= [A-Z]\w{0,80} ?[:{]))[ \t]+(?!extends\b)(\w{1,120})|\bclass(?= ?\{| extends\b)/g;
const MIXIN =
  /(?:\breturn|=>)\s{0,40}class\b[^{;]{0,80}\bextends\b|\bclass \w{1,120} extends \w{1,120}\(|\bapplyMixins\(|\bObject\.assign\(\w{1,120}\.prototype/;
const EXPORTED =
  /\bexport (?:default |(?:async )?function\b ?(\w*)|const (\w+)[^=;\n]{0,120}= ?(?:async\b|function\b|[({]|\w{1,40} ?=>))|\b(?:module\.)?exports(?:\.(\w+))? ?=/g;
const FUNCTION_BY_LANGUAGE: Readonly<Record<string, RegExp>> = {
  typescript: EXPORTED,
  javascript: EXPORTED,
  python: /^(?:async )?def (\w+)/gm,
  kotlin: /^fun (\w+)/gm,
  robot: /\*{3} ?(?:Keywords?|keywords?|KEYWORDS?)\b/g,
};

function locatorCount(file: SourceFile): number {
  let count = 0;
  for (const _ of file.matches(LOCATES)) if (++count === LOCATORS_OF_UNNAMED) break;
  return count;
}

/** The one page object that a file stands for, if any. `isDriving` says that it uses the framework. */
function pageObjectIn(survey: Survey, file: SourceFile, isDriving: boolean): PageObject | null {
  const locators = locatorCount(file);
  const isPageFile = file.kind === "page";
  const { holdsTests: inTestFolder, holdsPages } = survey.layout.placeOf(dirname(file.path));
  const isAmongTests = isPageFile && (file.language === "robot" || (inTestFolder && holdsPages));
  const touchesPage = isDriving || locators > 0 || file.find(DRIVES) !== null;
  if ((!touchesPage && !isAmongTests) || file.find(APPLICATION_CODE)) return null;
  const holdsTests = file.find(TEST_CODE) !== null;
  const made = (style: PageObject["style"], match: RegExpExecArray): PageObject => (
    { style, name: match[1] ?? "", file, evidence: file.cite(match.index) }
  );
  const [mixin] = holdsTests || !file.language.endsWith("script") ? [] : file.matches(MIXIN);
  if (mixin) return made("mixin", mixin);
  const classes = [...file.matches(CLASS)];
  const isPageClass = ([, name = ""]: RegExpExecArray): boolean => {
    if (PAGE_NAME.test(name) && !/^Test|Test$|Step/.test(name)) {
      return !holdsTests || classes.length > 1 || file.language.endsWith("script") || file.language === "python";
    }
    return !holdsTests && !NOT_PAGE_NAME.test(name) && (isPageFile || locators >= LOCATORS_OF_UNNAMED);
  };
  const pageClass = classes.find(isPageClass);
  if (pageClass) return made("class", pageClass);
  const functions = FUNCTION_BY_LANGUAGE[file.language];
  if (holdsTests || classes.length > 0 || !functions || file.find(/\.extend[<(]/)) return null;
  const isPageFunction = (match: RegExpExecArray): boolean =>
    isPageFile ||
    (locators >= LOCATORS_OF_UNNAMED &&
      /^(?!(?:go|open|visit|navigate|wait|get|new|setup))\w+(?:Page|Screen)$/.test(
        match[1] ?? match[2] ?? match[3] ?? "",
      ));
  const pageFunction = [...file.matches(functions)].find(isPageFunction);
  return pageFunction ? made("function", pageFunction) : null;
}

function pageObjectsOf(survey: Survey, suite: Suite): PageObject[] {
  const driving = new Set(drivingFiles(suite));
  const own = suite.files.flatMap((file) => pageObjectIn(survey, file, driving.has(file)) ?? []);
  // They may be kept in a package of their own.
  return own.length > 0 ? own : suite.uses.flatMap(({ file }) => pageObjectIn(survey, file, true) ?? []);
}

export function findPagePattern(survey: Survey, suite: Suite): Fact<PagePattern> {
  const all = pageObjectsOf(survey, suite);
  const cite = (objects: readonly PageObject[]): Evidence[] => objects.slice(0, MOST_CITED).map((one) => one.evidence);
  const classes: (PageObject & PageClass)[] = all.filter(({ style }) => style === "class");
  const functional = all.filter(({ style }) => style !== "class");
  const mixins = functional.filter(({ style }) => style === "mixin");
  // A mixin is there to be composed, so it speaks for a class as well as for itself.
  if (functional.length + mixins.length > classes.length) return fact("functional", cite(functional));
  if (classes.length === 0) return fact("none", []);
  const injection = findInjection(survey, suite, classes);
  return injection ? fact("di", [injection, ...cite(classes)]) : fact("class", cite(classes));
}
