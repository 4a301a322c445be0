import { concernsAmong } from "../../detectors/guard/concerns.ts";
import { toolCallsIn } from "../../detectors/guard/line.ts";
import { verdictOn } from "../../detectors/guard/verdict.ts";
import { analyze } from "../../detectors/projects/analysis.ts";

/** The guard of a tree that stands at /repo: a function that says why it denies a line, or null if it is silent. */
export async function guardOf(source) {
  const analysis = await analyze(source);
  return async (line, { start = "/repo", isUnsure = false } = {}) => {
    const where = { root: "/repo", start, isUnsure };
    const verdicts = concernsAmong(toolCallsIn(line)).map((concern) => verdictOn(concern, analysis, where));
    return (await Promise.all(verdicts)).find(Boolean) ?? null;
  };
}

export async function reasonFor(source, line, where) {
  return (await guardOf(source))(line, where);
}
