// Each folder fixtures/profiles/NAME has both scripts' expected answers beside it, in NAME.json.
import { expect, test } from "bun:test";
import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { AUTOMATION_FRAMEWORKS } from "../../detectors/catalog/automation.ts";
import { runScript } from "../support/deno.ts";
import { expectValid } from "../support/schema.ts";
import { onDisk, ROOT } from "../support/trees.ts";

const folder = join(ROOT, "fixtures/profiles");
const names = readdirSync(folder).filter((entry) => !entry.endsWith(".json"));
const expectedFor = (name) => JSON.parse(readFileSync(join(folder, `${name}.json`), "utf8"));

for (const name of names) {
  test(`profile fixture ${name}`, () => {
    const copy = onDisk({ ".git/HEAD": "" });
    cpSync(join(folder, name), copy, { recursive: true });
    for (const [script, answers] of Object.entries(expectedFor(name))) {
      const run = runScript(script, [copy, "--json"]);
      const report = run.json();
      expect(report).toMatchObject(answers);
      expectValid(script, report);
      expect(run.status).toBe(script !== "gavel-detect" && answers.freshness.startsWith("stale-") ? 1 : 0);
      const [cited] = report.evidence?.version ?? [];
      if (!cited) continue;
      const line = readFileSync(join(copy, cited.file), "utf8").split("\n")[cited.line - 1];
      expect(line.includes(report.version) || line.toLowerCase().includes(report.framework.split("-")[0])).toBe(true);
    }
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
