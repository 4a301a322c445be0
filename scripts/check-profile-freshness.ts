import { freshnessReport } from "../detectors/automation/freshness-report.ts";
import { readableFolder, runScript } from "./_lib/cli.ts";
import { EXIT } from "./_lib/exit.ts";
import { toJson } from "./_lib/output.ts";

await runScript({
  name: "check-profile-freshness",
  flags: { baseline: { value: "FILE", help: "a JSON file of releases that override the built-in ones" } },
  async run(input) {
    const folder = readableFolder(input.operand);
    const file = input.value("baseline");
    const baseline = file
      ? (await import("./_lib/check-profile-freshness/baseline-file.ts")).readBaseline(file)
      : undefined;
    const report = await freshnessReport(folder, { baseline, today: new Date().toISOString().slice(0, 10) });
    const stdout = input.has("json")
      ? toJson(report)
      : (await import("./_lib/gavel-detect/text.ts")).freshnessText(report);
    return { stdout, notes: report.notes, exitCode: report.freshness.startsWith("stale-") ? EXIT.found : EXIT.done };
  },
});
