import { maxBy } from "../../core/lists.ts";
import { basename, depthOf, dirname, isWithin, stemOf } from "../../core/paths.ts";
import type { Dialect } from "./dialect.ts";

const DECLARATION =
  /^(?:pub(?:\([\w :]{1,40}\))? (?:(?:async|unsafe|const) ){0,2}(?:fn|struct|enum|trait|type|const|static|union) |macro_rules! | {4}pub (?:struct|enum|trait) )(\w+)/gm;
const TEST_ATTRIBUTE = /^[ \t]{0,40}#\[(?:\w{1,40}::)?(?:test|rstest|test_case)\b/m;

export const rust: Dialect = {
  endings: [".rs"],
  testName: /(?:^|\/)tests\/[^/]+\.rs$/,
  testMark: TEST_ATTRIBUTE,
  inlineTestMark: TEST_ATTRIBUTE,
  declaredIn: (file) => file.captures(DECLARATION),
  scopeOf({ path }, { projects }) {
    const crates = projects.filter((project) => project.ecosystem === "rust" && isWithin(project.path, path));
    const crate = maxBy(crates, (project) => depthOf(project.path));
    const module = stemOf(path) === "mod" ? basename(dirname(path)) : stemOf(path);
    const library = crate?.unit.name?.replaceAll("-", "_") ?? module;
    // `pub use` lets a name travel, so the crate's own name is enough.
    const fromInside = [library, module, "crate", "super"];
    return (user) =>
      isWithin(crate?.path ?? ".", user.path) ? fromInside.some((name) => user.mentions(name)) : user.mentions(library);
  },
};
