// Finds the tests that read a snapshot or a fixture, which no import shows.
import { basename, dirname, isWithin, selfAndParents, stemOf } from "../core/paths.ts";
import type { SearchedCodebase } from "./codebase.ts";
import { isCompound } from "./names.ts";
import { nearestTo } from "./nearness.ts";
import type { SourceFile } from "./source-file.ts";
import { areaOf } from "./test-files.ts";

/** insta writes the test's path at the top of a snapshot. */
const NAMED_SOURCE = /^---\nsource: (.{1,300})/;

/** `cart.test.ts.snap`, `cart.spec.ts-snapshots/a.png` and `CartTests.Adds.verified.txt` are named after a test. */
export function snapshotOwner(codebase: SearchedCodebase, path: string, tests: readonly SourceFile[]): string | null {
  const source = path.endsWith(".snap") ? NAMED_SOURCE.exec(codebase.file(path).text)?.[1] : null;
  if (source) return nearestTo(path, codebase.endingWith(source));
  const names = selfAndParents(path).slice(0, 3).map(basename);
  const owners = tests.map((test) => test.path).filter((test) => {
    const stem = stemOf(test);
    const isNamesake = names.some((name) => name === stem || name.startsWith(`${stem}.`));
    return isNamesake && /test|spec/i.test(stem) && !/^(?:tests?|specs?)$/i.test(stem);
  });
  return nearestTo(path, owners);
}

/** Whether a file has this name as a string of its own or as part of a path. */
function spells({ text }: SourceFile, name: string): boolean {
  for (let at = text.indexOf(name); at >= 0; at = text.indexOf(name, at + 1)) {
    if (/["'`/\\:]/.test(text[at - 1] ?? "") && !/[\w-]/.test(text[at + name.length] ?? "")) return true;
  }
  return false;
}

function refersTo(file: SourceFile, name: string): boolean {
  return spells(file, name) || (isCompound(name) && file.mentions(name));
}

/** Goes down the fixture's path, keeping at each step the files that name it, if any do. */
export function fixtureUsers(codebase: SearchedCodebase, path: string, files: readonly SourceFile[]): SourceFile[] {
  const area = areaOf(dirname(path));
  const folders = selfAndParents(dirname(path)).filter((folder) => areaOf(folder) === area).reverse();
  const home = dirname(folders[0]);
  const near = files.filter((file) => isWithin(home, file.path));
  // Every test could name its own top folder, so only a folder of fixtures counts from its own name on.
  const names = folders.slice(area === "fixture" ? 0 : 1);
  let users: SourceFile[] = [];
  const narrow = (name: string): boolean => {
    const pools = users.length > 0 ? [users, near] : [near, files];
    const found = pools.map((pool) => pool.filter((file) => refersTo(file, name))).find((pool) => pool.length > 0);
    users = found ?? users;
    return found !== undefined;
  };
  for (const folder of names) {
    // A sample project is used whole, and its files have everybody's names.
    if (narrow(basename(folder)) && codebase.projectFolderOf(`${folder}/.`) === folder) return users;
  }
  if (!narrow(basename(path))) narrow(basename(path).split(".")[0] || basename(path));
  return users;
}
