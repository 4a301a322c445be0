// Languages with no reader of their own.
import { firstOf } from "../../core/lists.ts";
import { dirname, join } from "../../core/paths.ts";
import { nearestTo } from "../nearness.ts";
import { type Dialect, EVERYTHING } from "./dialect.ts";

const DECLARATION =
  /\b(?:class|struct|enum|protocol|module|func|function|fn|def|defn|sub|proc) ([A-Za-z]\w{3,80})|^\w[\w *]{0,80}[ *](\w{4,80})\(|^-module\((\w{4,80})|^([\w.]{4,80}) <- function/gm;
const INCLUDE = /^#include ["<]([^">\n]{1,200})|@import\("([^"\n]{1,200}\.zig)"/gm;
/** By an ending of the family. In C, a test is often a whole program. */
const TEST_MARKS = new Map([
  [".c", /\bmain ?\(|^[ \t]*(?:\w{0,30}TEST\w{0,30}|SCENARIO) ?\(|^- ?\(void\) ?test/m],
  [".ml", /\bAlcotest\b|\bOUnit|\blet%(?:expect_)?test/],
  [".erl", /^(?:all|\w{1,200}_test_?)\(\) *->/m],
  [".swift", /\bfunc (?:test|spec\()|@Test\b/],
  [".clj", /\((?:[\w.-]{1,60}\/)?(?:deftest|defspec|facts?)\s/],
]);

export function otherDialect(endings: readonly string[]): Dialect {
  return {
    endings,
    testMark: firstOf(endings, (ending) => TEST_MARKS.get(ending)) ?? undefined,
    inlineTestMark: endings.includes(".zig") ? /^test [\w"{]/m : undefined,
    declaredIn: (file) => file.captures(DECLARATION),
    importsIn: (source, codebase) =>
      source.captures(INCLUDE).flatMap((name) => {
        const file = [join(dirname(source.path), name)].find(codebase.has) ??
          nearestTo(source.path, codebase.endingWith(name));
        return file ? [{ file, bindings: EVERYTHING }] : [];
      }),
  };
}
