// fixtures/released/register is a project as release 0.1.0 left it, after a bootstrap and four decisions.
import { expect, test } from "bun:test";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { Register } from "../../detectors/register/register.ts";
import { GIT, printedBy, runFingerprint } from "../support/fingerprint.ts";
import { assess, read, snapshot } from "../support/registers.ts";
import { expectValid } from "../support/schema.ts";
import { onDisk, ROOT } from "../support/trees.ts";

function released() {
  const folder = onDisk(GIT);
  cpSync(join(ROOT, "fixtures/released/register"), folder, { recursive: true });
  return folder;
}

test("every entry of a released register is approved, and nothing else", () => {
  const folder = released();
  const written = [...read(folder).matchAll(/^- (\S+)(?: v(\S+))? is adopted/gm)].map((
    [, name, version],
  ) => [name, version]);
  const { core } = new Register(read(folder));
  expect(written).toHaveLength(10);
  expect(core.map(({ words, versions }) => [words.join(" "), versions[0]?.number])).toEqual(written);
  expect(assess(folder, "--mode", "review")).toMatchObject({ exit: 0, unlisted: [], drift: [] });
});

test("released records are found, and none is written again", () => {
  const folder = released();
  const before = snapshot(folder);
  const choices = ["express@4.18.2", "zod@3.23", "core-js@3.36", "pino@9.1"].flatMap((choice) => ["--choice", choice]);
  expect(assess(folder, ...choices, "--approve").records.map(({ state }) => state)).toEqual(Array(4).fill("exists"));
  expect(snapshot(folder)).toEqual(before);
});

test("a released fingerprint is valid, and a new one says the same", () => {
  const folder = released();
  const stored = JSON.parse(read(folder, ".aimaestro/state/stack-fingerprint.json"));
  expectValid("stack-fingerprint", stored);
  const state = join(folder, ".aimaestro/state");
  printedBy(runFingerprint(folder, { state }));
  expect({ ...JSON.parse(read(state, "stack-fingerprint.json")), notes: stored.notes }).toEqual(stored);
});
