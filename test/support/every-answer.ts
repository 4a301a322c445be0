// For the tests that re-encode and damage files.
import { versionOf } from "../../detectors/facts/dependency-version.ts";
import { analyze } from "../../detectors/projects/analysis.ts";
import { detect } from "../../detectors/stack/detect.ts";
import { toReport } from "../../detectors/stack/report.ts";
import { commandForFile } from "../../detectors/stack/test-file.ts";
import { renderBlock } from "../../scripts/_lib/stack-detect/block.ts";
import { FIXTURE_TREES } from "./fixture-trees.ts";
import { FORMAT_SAMPLES } from "./format-samples.ts";
import { inMemory } from "./trees.ts";

export const TREES = new Map([...FIXTURE_TREES, ...FORMAT_SAMPLES]);

/** Asks every question, and returns the answers with each piece of evidence that was cited. */
export async function everything(files) {
  const analysis = await analyze(inMemory(files));
  const stack = await detect(analysis);
  const dependencies = analysis.projects.flatMap((project) =>
    project.unit.dependencies.map((dependency) => ({ dependency, version: versionOf(project, dependency) }))
  );
  const testFiles = analysis.projects.flatMap(({ sources }) => sources.testFiles);
  return {
    report: stack && await toReport(stack),
    block: stack && renderBlock(stack),
    commands: stack && testFiles.map((file) => commandForFile(stack, file)),
    dependencies: JSON.parse(JSON.stringify(dependencies)),
  };
}

export function citedIn({ report, dependencies }) {
  return [
    ...(report ? [report, ...report.projects] : []).flatMap(({ evidence }) => Object.values(evidence).flat()),
    ...dependencies.flatMap(({ dependency, version }) => [dependency.evidence, ...version?.evidence ?? []]),
  ];
}
