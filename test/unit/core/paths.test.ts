import { expect, test } from "bun:test";
import {
  dirname,
  fromSystemPath,
  isAbsolute,
  isOutside,
  isWithin,
  join,
  relative,
} from "../../../detectors/core/paths.ts";

test.each([
  ["C:\\work\\app", false, "C:/work/app"],
  ["c:/work", false, "C:/work"],
  ["\\\\?\\D:\\work", false, "D:/work"],
  ["src\\a.test.ts", true, "src/a.test.ts"],
  ["odd\\name", false, "odd\\name"],
  ["/srv/app", true, "/srv/app"],
])("%j from the system (on Windows: %p) is %j", (path, isWindows, spelled) => {
  expect(fromSystemPath(path, isWindows)).toBe(spelled);
});

test.each([
  [["C:/work", "app/../web"], "C:/work/web"],
  [["C:/work", "D:/other"], "D:/other"],
  [["src", "C:/work/"], "C:/work"],
  [["C:/work", ".."], "C:/"],
  [["/srv", "app"], "/srv/app"],
  [["a:b", "c"], "a:b/c"],
  [["a", "../.."], ".."],
  [["", "."], "."],
])("%j join to %j", (parts, joined) => expect(join(...parts)).toBe(joined));

test("a drive path is absolute, and so outside the scanned folder", () => {
  expect(["C:/x", "/x", "C:x", "x"].map(isAbsolute)).toEqual([true, true, false, false]);
  expect(isOutside("C:/x")).toBe(true);
});

test("climbing ends at the root", () => {
  expect(["C:/a/b", "C:/a", "C:/", "/a", "/", "a/b", "a"].map(dirname)).toEqual([
    "C:/a",
    "C:/",
    "C:/",
    "/",
    "/",
    "a",
    ".",
  ]);
});

test("a root holds what is under it", () => {
  expect([isWithin("C:/", "C:/a"), isWithin("/", "/a"), isWithin("C:/a", "C:/a/b")]).toEqual([true, true, true]);
  expect([isWithin("C:/", "D:/a"), isWithin("C:/a", "C:/ab")]).toEqual([false, false]);
  expect([relative("C:/", "C:/a"), relative("/", "/a/b"), relative("C:/a/b", "C:/a/c")]).toEqual(["a", "a/b", "../c"]);
});
