import { expect, test } from "bun:test";
import { parseToml } from "../../../detectors/libs/npm/toml.ts";
import { plainToml } from "../../../detectors/libs/plain-toml.ts";

test.each([
  ["a table after its sub-table", "[a.b]\nx = 1\n[a]\ny = 2", "\n[a]\ny=2\n[a.b]\nx=1\n\n"],
  ["a list that ends against a brace", 'a = { b = [\n  "c", # why\n]}', 'a={b=["c"] }\n'],
  ["an inline table over several lines", "a = {\n  b = true,\n}", "a={b=true}\n"],
  ["strings and dates", "a = '''\n[b] # c'''\nd = 2020-01-02 03:04:05", "a='''\n[b] # c'''\nd=2020-01-02 03:04:05\n"],
  ["arrays of tables", "[[a]]\n[a.b]\n[[a]]\n[c]", "\n[c]\n[[a]]\n\n[a.b]\n\n[[a]]\n\n"],
])("%s is spelled plainly and means the same", (_, written, plain) => {
  expect(plainToml(written)).toBe(plain);
  expect(parseToml(plain, 9)).toEqual(parseToml(written, 9));
});
