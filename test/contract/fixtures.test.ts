// Each folder fixtures/stacks/NAME has its whole report beside it, in NAME.json, and under `for` some files' commands.
import { test } from "bun:test";
import { cpSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { detectOrRefuse, toReport } from "../../detectors/stack/report.ts";
import { commandForFile } from "../../detectors/stack/test-file.ts";
import { condensed, expectJsonFile, readExpected } from "../support/expected.ts";
import { expectValid } from "../support/schema.ts";
import { onDisk, ROOT } from "../support/trees.ts";

const folder = join(ROOT, "fixtures/stacks");

/** A project at the top repeats most of the report, so only its differences are kept. */
function differences(project, report) {
  if (project.path !== ".") return condensed(project);
  const isOwn = ([key, value]) => !Bun.deepEquals(value, report[key]);
  const own = Object.entries(project).filter(isOwn).map((
    [key, value],
  ) => [
    key,
    key === "evidence" ? differences({ path: ".", ...value }, { path: ".", ...report.evidence }) : condensed(value),
  ]);
  return Object.fromEntries(own);
}

for (const name of readdirSync(folder).filter((entry) => !entry.endsWith(".json"))) {
  test(`fixture ${name}`, async () => {
    const [copy, expected] = [onDisk({ ".git/HEAD": "" }), join(folder, `${name}.json`)];
    cpSync(join(folder, name), copy, { recursive: true });
    const { stack } = await detectOrRefuse(copy);
    const report = await toReport(stack);
    expectValid("stack-detect", report);
    const { projects, tools, ...answers } = report;
    const files = Object.keys(readExpected(expected).for ?? {});
    expectJsonFile(expected, {
      ...condensed(answers),
      tools: tools.map((tool) => Object.values(tool).filter(Boolean).join(", ")),
      projects: projects.map((project) => differences(project, report)),
      for: Object.fromEntries(files.map((file) => [file, commandForFile(stack, file)])),
    });
  });
}
