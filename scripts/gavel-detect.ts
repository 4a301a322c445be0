import { automationReport } from "../detectors/automation/report.ts";
import { readableFolder, runScript } from "./_lib/cli.ts";
import { chromedriverOnPath } from "./_lib/gavel-detect/chromedriver.ts";
import { toJson } from "./_lib/output.ts";

await runScript({
  name: "gavel-detect",
  flags: {},
  async run(input) {
    const report = await automationReport(readableFolder(input.operand), { chromedriverOnPath });
    const stdout = input.has("json")
      ? toJson(report)
      : (await import("./_lib/gavel-detect/text.ts")).automationText(report);
    return { stdout, notes: report.notes };
  },
});
