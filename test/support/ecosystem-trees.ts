// What ecosystems read, before any command is chosen.
import { analyze } from "../../detectors/projects/analysis.ts";
import { inMemory } from "./trees.ts";

/** The unit in one folder of a tree in memory. */
export async function unitIn(files, path = ".") {
  return (await analyze(inMemory(files))).projects.find((project) => project.path === path).unit;
}

/** A GitHub Actions workflow with one job that runs these lines. */
export function workflowRunning(...lines) {
  const steps = lines.map((line) => `      - run: ${line}\n`).join("");
  return { ".github/workflows/ci.yml": `jobs:\n  test:\n    steps:\n${steps}` };
}
