import { type Binding, bindingsIn, type Dialect, EVERYTHING } from "./dialect.ts";
import { resolveModule, SCRIPT_ENDINGS } from "./javascript-modules.ts";

const SPECIFIER =
  /\b(from|import|require|[mM]ock|requireActual|importActual) ?(?:\(\s{0,40})?["']([^"'\n]{1,300})["']/g;
const LONGEST_CLAUSE = 4000;
const DECLARATION =
  /^(?:export (?:default )?(?:declare )?(?:abstract |async )?(?:function\*?|class|const|let|var|enum|interface|type) |(?:module\.)?exports\.)([\w$]+)/gm;
const EXPORT_LIST = /^(?:export (?:type )?|module\.exports = )\{([^{}]{1,4000})\}/gm;
const TEST_CALL = /^[ \t]{0,8}(?:describe|it|test|suite|Deno\.test|t\.test|tap\.test)(?:\.\w{1,20}){0,2}\(/m;
/** A project's own way to declare tests, at the top of a file: `testRule(`, `ruleTester.run(`, `runFormatTest(`. */
const HARNESS_CALL = /^(?:(?:test|describe)[A-Z]\w{0,40}|run\w{0,40}(?:Tests?|Suite|Spec)|\w{0,40}[tT]ester\.run)\(/m;
/** Tests that several files share: `suites.Dates(clone)`. */
const SHARED_SUITE_CALL = /^\w{0,40}[sS]uites?(?:\.\w{1,40})?\(/m;
const OWN_LOGIC = /=>|\bfunction\b|\bclass \w/;

/** What stands between `import` and `from`. */
function bindingsOfClause(clause: string): readonly Binding[] {
  const [outside, listed = ""] = clause.replace(/\/\/.*/g, "").replace(/^\s?type\b/, "").split(/[{}]/);
  const whole = bindingsIn(outside).map(({ as }) => ({ name: "*", as }));
  return [...whole, ...bindingsIn(listed)];
}

function statementBefore(text: string, end: number): { bindings: readonly Binding[]; isExport: boolean } {
  const before = text.slice(Math.max(0, end - LONGEST_CLAUSE), end);
  const imported = before.lastIndexOf("import ");
  const exported = before.indexOf("export ", imported) < 0 ? -1 : before.lastIndexOf("export ");
  const start = Math.max(imported, exported);
  const bindings = start < 0 ? EVERYTHING : bindingsOfClause(before.slice(start + "import ".length));
  return { bindings, isExport: exported > imported };
}

/** Examples in documentation comments import the package that they are in. */
function isInComment(text: string, offset: number): boolean {
  const before = text.slice(Math.max(0, offset - 400), offset);
  return /^\s{0,40}(?:\*|\/\/)/.test(before.slice(before.lastIndexOf("\n") + 1));
}

/** What a `require` is assigned to. */
function assignedBefore(text: string, end: number): readonly Binding[] {
  const before = text.slice(Math.max(0, end - 400), end).trimEnd();
  if (!before.endsWith("} =")) return EVERYTHING;
  return bindingsIn(before.slice(before.lastIndexOf("{") + 1, -"} =".length), /:/);
}

export const javascript: Dialect = {
  endings: SCRIPT_ENDINGS,
  testMark: new RegExp(`${TEST_CALL.source}|${HARNESS_CALL.source}|${SHARED_SUITE_CALL.source}`, "m"),
  inlineTestMark: /\bif \(import\.meta\.vitest\)/,
  declaredIn: (file) => [
    ...file.captures(DECLARATION),
    ...file.captures(EXPORT_LIST).flatMap((list) => bindingsIn(list, /\sas\s|:/).map(({ as }) => as)),
  ],
  importsIn({ path, text }, codebase) {
    const isBarrel = /(?:^|\/)(?:index|mod)\.\w+$/.test(path) && /\bexport/.test(text) && !OWN_LOGIC.test(text);
    return [...text.matchAll(SPECIFIER)].flatMap(({ 1: keyword, 2: specifier, index }) => {
      const file = resolveModule(codebase, path, specifier);
      if (!file || isInComment(text, index)) return [];
      if (keyword !== "from") return { file, bindings: assignedBefore(text, index), passesOn: isBarrel };
      const { bindings, isExport } = statementBefore(text, index);
      return { file, bindings, passesOn: isExport || isBarrel };
    });
  },
};
