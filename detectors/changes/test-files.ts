// Tells tests from their helpers and fixtures.
import { oncePer, oncePerKey } from "../core/memo.ts";
import { basename, dirname, stemOf } from "../core/paths.ts";
import { isTestName, roleOfName } from "../core/roles.ts";
import { dialectOf } from "./dialects/all.ts";
import type { SourceFile } from "./source-file.ts";

/** `cart.test.ts` is a test wherever it lies; `PartitionSpec.java`, `api_spec.py` and `test_client.py` may be the product's. */
const UNMISTAKABLE = /(?:[._-](?:test|cy)|[.-]spec)\.\w+$/;

type Area = "product" | "test" | "fixture";

/** Unlike a project's role, this goes by the innermost folder: an example has tests too. */
export const areaOf: (folder: string) => Area = oncePerKey((folder): Area => {
  if (folder === ".") return "product";
  const [outer, role] = [areaOf(dirname(folder)), roleOfName(basename(folder))];
  return outer !== "fixture" && (role === "test" || role === "fixture") ? role : outer;
});

/** Whether the path alone marks a test. */
export function isNamedAsTest(path: string): boolean {
  return dialectOf(path).testName?.test(path) ?? isTestName(basename(path));
}

/** Whether the file is worth opening to see. */
export function mayBeTest(path: string): boolean {
  const area = areaOf(dirname(path));
  return area !== "fixture" && (area === "test" || isNamedAsTest(path));
}

/** Whether a runner, given this file, finds tests to run. */
export const holdsTests: (file: Pick<SourceFile, "path" | "text">) => boolean = oncePer(
  ({ path, text }: Pick<SourceFile, "path" | "text">): boolean => {
    const { testName, testMark, inlineTestMark, abstractMark, documentation } = dialectOf(path);
    const area = areaOf(dirname(path));
    if (area === "fixture" || text === "") return false;
    if (inlineTestMark?.test(text) || path.endsWith(".feature")) return true;
    if (!mayBeTest(path) || (abstractMark && text.includes(abstractMark + stemOf(path)))) return false;
    if (testName) return testName.test(path) && (testMark?.test(text) ?? true);
    const isNamed = isNamedAsTest(path);
    if (isNamed && (area === "test" || UNMISTAKABLE.test(path))) return true;
    return testMark?.test(documentation ? text.replace(documentation, "") : text) ?? isNamed;
  },
);
