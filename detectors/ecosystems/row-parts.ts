// Pieces that the rows of several ecosystems share.
import type { FlagPolicy, Selector } from "../commands/tool.ts";

/** Nothing is copied from the project's own calls: neither flags nor operands. */
export const NO_FLAGS: FlagPolicy = { keep: [] };

export const atLine: Selector["line"] = (path, line) => [`${path}:${line}`];
