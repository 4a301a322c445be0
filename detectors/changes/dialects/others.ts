// Languages that need no reader of their own: a row says how they name a test and another file.
import { firstOf } from "../../core/lists.ts";
import { dirname, join } from "../../core/paths.ts";
import { nearestTo } from "../nearness.ts";
import { type Dialect, EVERYTHING } from "./dialect.ts";

interface Row extends Pick<Dialect, "testMark" | "inlineTestMark"> {
  /** One ending of the family. */
  readonly ending: string;
  /** Captures the name of a file or module that is used. */
  readonly reference?: RegExp;
  /** The paths that such a name may end in. By default, the name. */
  paths?(name: string): string[];
}

const DECLARATION =
  /\b(?:class|struct|enum|protocol|module|func|function|fn|def|defn|sub|proc) ([A-Za-z]\w{3,80})|^\w[\w *]{0,80}[ *](\w{4,80})\(|^([\w.]{4,80}) (?:<- function|::)|^-module\((\w{4,80})/gm;

/** For a module whose name spells its path. */
function modulePaths(separator: string, ...endings: string[]): (name: string) => string[] {
  return (name) => endings.map((ending) => name.replaceAll(separator, "/") + ending);
}

// deno-fmt-ignore
const ROWS: readonly Row[] = [
  // In C, a test is often a whole program.
  { ending: ".c", reference: /^#include ["<]([^">\n]{1,200})/gm, testMark: /\bmain ?\(|^[ \t]*(?:\w{0,30}TEST\w{0,30}|SCENARIO) ?\(|^- ?\(void\) ?test/m },
  { ending: ".swift", testMark: /\bfunc (?:test|spec\()|@Test\b/ },
  { ending: ".zig", reference: /@import\("([^"\n]{1,200}\.zig)"/g, inlineTestMark: /^test [\w"{]/m },
  { ending: ".clj", reference: /[\s(]\[([a-z][\w-]{0,60}(?:\.[\w-]{1,60}){1,9})/g, paths: (name) => modulePaths(".", ".clj", ".cljc", ".cljs")(name.replaceAll("-", "_")), testMark: /\((?:[\w.-]{1,60}\/)?(?:deftest|defspec|facts?)\s/ },
  { ending: ".hs", reference: /^import +(?:qualified +)?([A-Z][\w.]{0,200})/gm, paths: modulePaths(".", ".hs"), testMark: /^(?:spec|tests|main|prop_\w{1,80}) ::/m },
  { ending: ".lua", reference: /\brequire ?\(?["']([\w./-]{1,200})["']/g, paths: modulePaths(".", ".lua", "/init.lua") },
  { ending: ".pm", reference: /^[ \t]{0,40}(?:use|require) (?:(?:parent|base|Mojo::Base) (?:qw\W|["']))?([A-Z][\w:]{0,200})/gm, paths: modulePaths("::", ".pm") },
  { ending: ".erl", reference: /\b([a-z]\w{0,80}):[a-z]\w{0,80}\(/g, paths: (name) => [`${name}.erl`], testMark: /^(?:all|\w{1,200}_test_?)\(\) *->/m, inlineTestMark: /^\w{1,80}_test_?\(\) ->/m },
  { ending: ".ml", reference: /\b([A-Z]\w{0,80})\.[\w(]|^open ([A-Z]\w{0,80})/gm, paths: (name) => [`${name[0].toLowerCase()}${name.slice(1)}.ml`], testMark: /\bAlcotest\b|\bOUnit|\blet%(?:expect_)?test/, inlineTestMark: /^let%(?:expect_)?test/m },
  { ending: ".jl", testMark: /^[ \t]{0,40}@test(?:set|item)?\b/m },
];

export function otherDialect(endings: readonly string[]): Dialect {
  const { reference, paths = (name: string) => [name], testMark, inlineTestMark }: Partial<Row> =
    ROWS.find(({ ending }) => endings.includes(ending)) ?? {};
  return {
    endings,
    testMark,
    inlineTestMark,
    declaredIn: (file) => file.captures(DECLARATION),
    importsIn: (source, codebase) =>
      [...new Set(reference ? source.captures(reference) : [])].flatMap((name) => {
        const file = firstOf(paths(name), (path) =>
          [join(dirname(source.path), path)].find(codebase.has) ?? nearestTo(source.path, codebase.endingWith(path)));
        return file && file !== source.path ? [{ file, bindings: EVERYTHING }] : [];
      }),
  };
}
