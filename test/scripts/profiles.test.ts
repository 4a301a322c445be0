// Each folder fixtures/profiles/NAME has both scripts' whole reports beside it, in NAME.json.
import { expect, test } from "bun:test";
import { cpSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { AUTOMATION_FRAMEWORKS } from "../../detectors/catalog/automation.ts";
import { runScript } from "../support/deno.ts";
import { condensed, expectJsonFile, readExpected } from "../support/expected.ts";
import { expectValid } from "../support/schema.ts";
import { onDisk, ROOT } from "../support/trees.ts";

const folder = join(ROOT, "fixtures/profiles");
const names = readdirSync(folder).filter((entry) => !entry.endsWith(".json"));
const expectedFor = (name) => readExpected(join(folder, `${name}.json`));

for (const name of names) {
  test(`profile fixture ${name}`, () => {
    const cwd = onDisk({ ".git/HEAD": "" });
    cpSync(join(folder, name), cwd, { recursive: true });
    const runs = ["gavel-detect", "check-profile-freshness"].map((
      script,
    ) => [script, runScript(script, [".", "--json"], { cwd })]);
    for (const [script, { json }] of runs) expectValid(script, json());
    expectJsonFile(
      join(folder, `${name}.json`),
      Object.fromEntries(runs.map(([script, { json }]) => [script, condensed(json())])),
    );
    const [[, detected], [, checked]] = runs;
    expect([detected.status, checked.status]).toEqual([0, checked.json().freshness.startsWith("stale-") ? 1 : 0]);
  });
}

test("the fixtures cover every framework and every status", () => {
  const expected = names.map((name) => expectedFor(name)["gavel-detect"]);
  const covered = (key) => [...new Set(expected.map((answers) => answers[key]).filter(Boolean))].sort();
  expect(covered("framework")).toEqual(AUTOMATION_FRAMEWORKS.map(({ id }) => id).sort());
  expect(covered("freshness")).toEqual([
    "ahead-major",
    "fresh",
    "stale-major",
    "stale-minor",
    "stale-patch",
    "unknown",
  ]);
});
