import { toPrimaryStackReport } from "../detectors/primary-stack/report.ts";
import { analyze } from "../detectors/projects/analysis.ts";
import { type Input, type Outcome, readableFolder, runScript } from "./_lib/cli.ts";
import { toJson } from "./_lib/output.ts";
import { summary } from "./_lib/primary-stack/summary.ts";

const FLAGS = {
  probe: { help: "find how Docker Compose is called and record it in CLAUDE.md, unless it is recorded already" },
  reprobe: { help: "probe even if there is a record, and replace it" },
};

async function run(input: Input<keyof typeof FLAGS>): Promise<Outcome> {
  const folder = readableFolder(input.operand);
  const analysis = await analyze(folder);
  const report = await toPrimaryStackReport(analysis);
  if (input.has("probe") || input.has("reprobe")) {
    const { settleCompose } = await import("./_lib/primary-stack/compose-probe.ts");
    report.docker_compose = await settleCompose(analysis.repo, folder, { again: input.has("reprobe") });
    report.notes = analysis.repo.notes();
  }
  return { stdout: input.has("json") ? toJson(report) : summary(report), notes: report.notes };
}

await runScript({ name: "primary-stack", flags: FLAGS, run });
