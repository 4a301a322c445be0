import { expect } from "bun:test";
import { readFileSync, writeFileSync } from "node:fs";

/** Set to rewrite fixtures' answers and the docs' examples, for a person to read in the diff. */
export const IS_UPDATING = Boolean(process.env.UPDATE_EXPECTED);

/** Asserts that a file holds a text, or writes it there. */
export function expectFile(path, text) {
  if (IS_UPDATING) writeFileSync(path, text);
  expect(readFileSync(path, "utf8"), `${path}: UPDATE_EXPECTED=1 rewrites it`).toBe(text);
}
