import Ajv from "ajv/dist/2020.js";
import { expect } from "bun:test";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "./trees.ts";

const validators = new Map();

/** Asserts that a value fits schemas/NAME.schema.json. */
export function expectValid(name, value) {
  if (!validators.has(name)) {
    const schema = JSON.parse(readFileSync(join(ROOT, "schemas", `${name}.schema.json`), "utf8"));
    validators.set(name, new Ajv({ allErrors: true, allowUnionTypes: true }).compile(schema));
  }
  const validate = validators.get(name);
  expect(validate(value) ? [] : validate.errors).toEqual([]);
}
