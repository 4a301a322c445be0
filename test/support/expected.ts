// Expected results that are kept in files. UPDATE_EXPECTED=1 rewrites them, for a person to read in the diff.
import { expect } from "bun:test";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { place } from "../../detectors/core/facts.ts";

export function expectFile(path, text) {
  if (process.env.UPDATE_EXPECTED) writeFileSync(path, text);
  expect(text, `${path}: UPDATE_EXPECTED=1 rewrites it`).toBe(readFileSync(path, "utf8"));
}

/** A report with its unknown and empty answers left out, and each answer's evidence on one line. */
export function condensed(value) {
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) {
    return value[0]?.file ? value.map(place).join(", ") : value.map(condensed);
  }
  const isEmpty = (item) => item === null || (typeof item === "object" && Object.keys(item).length === 0);
  const entries = Object.entries(value).map(([key, item]) => [key, condensed(item)]);
  return Object.fromEntries(entries.filter(([, item]) => !isEmpty(item)));
}

/** What a file of expected JSON holds; nothing for a fixture that is new. */
export function readExpected(path) {
  return existsSync(path) ? JSON.parse(readFileSync(path, "utf8")) : {};
}

export function expectJsonFile(path, value) {
  expectFile(path, `${JSON.stringify(value, null, 2)}\n`);
}
