import { dirname, join, stemOf } from "../../core/paths.ts";
import { wordsIn } from "../names.ts";
import { nearestTo } from "../nearness.ts";
import type { SourceFile } from "../source-file.ts";
import { type Dialect, EVERYTHING } from "./dialect.ts";

const REQUIRE = /^[ \t]{0,40}require(_relative)?[ (]["']([^"'\n]{1,200})["']/gm;
const CONSTANT = /^[ \t]{0,40}(?:class|module) ([A-Z][\w:]{0,200})/gm;

/** The constants that the file opens, outermost first, up to the one that it is named for. */
function constantPath(file: SourceFile): string[] {
  const constants = file.captures(CONSTANT).flatMap((name) => name.split("::"));
  const stem = wordsIn(stemOf(file.path)).join("");
  const own = constants.findLastIndex((name) => wordsIn(name).join("") === stem);
  return own < 0 ? constants : constants.slice(0, own + 1);
}

export const ruby: Dialect = {
  endings: [".rb", ".rake"],
  testMark: /^[ \t]{0,8}(?:def test_|test ["']|(?:RSpec\.)?describe[ (])/m,
  declaredIn: (file) => constantPath(file).slice(-1),
  importsIn: ({ path, text }, codebase) =>
    [...text.matchAll(REQUIRE)].flatMap(([, isRelative, name]) => {
      const wanted = name.endsWith(".rb") ? name : `${name}.rb`;
      const onLoadPath = (file: string): boolean => /(?:^|\/)(?:lib|test|spec)\/$/.test(file.slice(0, -wanted.length));
      const file = isRelative
        ? join(dirname(path), wanted)
        : nearestTo(path, codebase.endingWith(wanted).filter(onLoadPath));
      // A file that loads others, as a gem's main file does, makes their constants visible and no more.
      return file ? [{ file, bindings: EVERYTHING, passesOn: !/^[ \t]{0,40}def /m.test(text) }] : [];
    }),
  scopeOf(target) {
    const outer = constantPath(target).at(-2);
    return (user) => !outer || user.mentions(outer);
  },
};
