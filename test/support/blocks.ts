import { detectOrRefuse } from "../../detectors/stack/report.ts";
import { renderBlock } from "../../scripts/_lib/stack-detect/block.ts";
import { inMemory } from "./trees.ts";

/** The block for a folder, or for a tree in memory. */
export async function blockFor(source, options) {
  return renderBlock((await detectOrRefuse(typeof source === "string" ? source : inMemory(source))).stack, options);
}

/** Markdown with its tables' padding and its wrapping taken out. */
export function unpadded(text) {
  return text.replace(/\n {2}(?=\S)/g, " ").replace(/ {2,}/g, " ");
}
