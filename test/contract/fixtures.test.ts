// Each folder fixtures/stacks/NAME has its expected answers beside it, in NAME.json.
import { expect, test } from "bun:test";
import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { detectOrRefuse, toReport } from "../../detectors/stack/report.ts";
import { commandForFile } from "../../detectors/stack/test-file.ts";
import { expectValid } from "../support/schema.ts";
import { onDisk, ROOT } from "../support/trees.ts";

const folder = join(ROOT, "fixtures/stacks");

for (const name of readdirSync(folder).filter((entry) => !entry.endsWith(".json"))) {
  test(`fixture ${name}`, async () => {
    const { for: files = {}, ...answers } = JSON.parse(readFileSync(join(folder, `${name}.json`), "utf8"));
    const copy = onDisk({ ".git/HEAD": "" });
    cpSync(join(folder, name), copy, { recursive: true });
    const { stack } = await detectOrRefuse(copy);
    const report = await toReport(stack);
    expect(report).toMatchObject(answers);
    expectValid("stack-detect", report);
    for (const [file, command] of Object.entries(files)) expect(commandForFile(stack, file)).toBe(command);
  });
}
