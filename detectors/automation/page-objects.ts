// Recognises page objects in source, and the style in which they are written.
import { PAGE_NAME } from "../catalog/page-names.ts";
import * as custom from "../catalog/page-objects.ts";
import { type Evidence, type Fact, fact } from "../core/facts.ts";
import { firstOf } from "../core/lists.ts";
import { dirname } from "../core/paths.ts";
import { findInjection } from "./injection.ts";
import type { Layout } from "./layout.ts";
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

function pageObject(style: PageObject["style"], file: SourceFile, match?: RegExpExecArray): PageObject | null {
  return match ? { style, name: match[1] ?? "", file, evidence: file.cite(match.index) } : null;
}

/** General helpers are given their locators; a page object spells several out, or one and keeps the browser. */
function holdsLocators(file: SourceFile): boolean {
  const [first, second] = file.matches(custom.WRITTEN_LOCATOR);
  return second !== undefined || (first !== undefined && file.find(custom.HOLDS_BROWSER) !== null);
}

function isNamedLikePage(name: string): boolean {
  return PAGE_NAME.test(name) && !custom.NEVER_PAGE_NAME.test(name);
}

/** A class with a page's name and no test in it. */
function namedClass(file: SourceFile, classes: readonly RegExpExecArray[]): RegExpExecArray | undefined {
  return classes.find(({ 1: name = "", index }, position) =>
    isNamedLikePage(name) && !custom.TEST_METHOD.test(file.code().slice(index, classes[position + 1]?.index))
  );
}

/** What a file that drives the browser, or lies among the suite's pages, stands for. */
function pageObjectIn(file: SourceFile): PageObject | null {
  const classes = [...file.matches(custom.CLASS)];
  const named = namedClass(file, classes);
  if (file.find(custom.TEST_METHOD) || file.find(custom.SCENARIO_CODE)) return pageObject("class", file, named);
  const [mixin] = file.language.endsWith("script") ? file.matches(custom.MIXIN) : [];
  if (mixin) return pageObject("mixin", file, mixin);
  if (named) return pageObject("class", file, named);
  const isPageFile = file.kind === "page" || /mixin/i.test(file.path);
  if (!isPageFile && !holdsLocators(file)) return null;
  if (classes.length > 0) {
    const isHelper = (name = ""): boolean => custom.HELPER_NAME.test(name) || custom.NEVER_PAGE_NAME.test(name);
    return pageObject("class", file, classes.find(([, name]) => !isHelper(name)));
  }
  const [first] = file.matches(
    isPageFile ? custom.FUNCTIONS[file.language] ?? custom.PAGE_FACTORY : custom.PAGE_FACTORY,
  );
  return pageObject("function", file, first);
}

/** An application has folders of pages too, so what touches no browser must show more to count. */
function credibleIn(layout: Layout, file: SourceFile, isDriving: boolean): PageObject | null {
  const { holdsPages, holdsTests, inSourceRoot } = layout.placeOf(dirname(file.path));
  const isInSuitePages = file.kind === "page" && (file.language === "robot" || (holdsPages && holdsTests));
  const isCredible = isDriving || isInSuitePages || file.find(custom.TOUCHES_BROWSER) ||
    (holdsPages && !inSourceRoot && file.find(custom.TAKES_BROWSER));
  if ((!isCredible && (!holdsPages || inSourceRoot)) || file.find(custom.APPLICATION_CODE)) return null;
  const found = pageObjectIn(file);
  const isPlain = found?.style === "mixin" || (found?.style === "class" && isNamedLikePage(found.name));
  return isCredible || isPlain ? found : null;
}

function pageObjectsOf({ layout }: Survey, suite: Suite): PageObject[] {
  const driving = new Set(drivingFiles(suite));
  const own = suite.files.flatMap((file) => credibleIn(layout, file, driving.has(file)) ?? []);
  // They may be kept in a package of their own.
  return own.length > 0 ? own : suite.uses.flatMap(({ file }) => credibleIn(layout, file, true) ?? []);
}

export function findPagePattern(survey: Survey, suite: Suite): Fact<PagePattern> {
  const all = pageObjectsOf(survey, suite);
  const cite = (objects: readonly PageObject[]): Evidence[] => objects.slice(0, MOST_CITED).map((one) => one.evidence);
  const classes = all.filter(({ style }) => style === "class");
  const functional = all.filter(({ style }) => style !== "class");
  const mixins = functional.filter(({ style }) => style === "mixin");
  // A mixin is there to be composed, so it speaks for a class as well as for itself.
  if (functional.length + mixins.length > classes.length) return fact("functional", cite(functional));
  if (classes.length === 0) return fact("none", []);
  const injection = firstOf(classes, ({ file }) => file.find(custom.INJECTION_MARK)) ??
    findInjection(survey, suite, new Set(classes.flatMap(({ name }) => name || [])));
  return injection ? fact("di", [injection, ...cite(classes)]) : fact("class", cite(classes));
}
