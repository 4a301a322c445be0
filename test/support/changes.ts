// what-to-run on trees in memory.
import { openCodebase } from "../../detectors/changes/codebase.ts";
import { relatedTests } from "../../detectors/changes/related.ts";
import { changeReport } from "../../detectors/changes/report.ts";
import { analyze } from "../../detectors/projects/analysis.ts";
import { inMemory } from "./trees.ts";

/** The tests related to one file, likeliest first, each as "path via". */
export async function relatedIn(files, changed) {
  const { repo, projects } = await analyze(inMemory(files));
  return relatedTests(openCodebase(repo, projects, [changed]), changed).matches.map(({ file, via }) =>
    `${file} ${via}`
  );
}

export function reportFor(files, ...changed) {
  return changeReport(inMemory(files), changed);
}

/** A plan's steps, each as "kind: command". */
export async function stepsFor(files, ...changed) {
  return (await reportFor(files, ...changed)).steps.map(({ kind, cmd }) => `${kind}: ${cmd}`);
}

/** `count` files, from a function of each one's number that gives a path and a text. */
export function many(count, entryOf) {
  return Object.fromEntries(Array.from({ length: count }, (_, index) => entryOf(index)));
}
