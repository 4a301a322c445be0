import { parse } from "jsr:@std/jsonc@1.0.2/parse";

/** JSON with comments and trailing commas. Throws on anything else. */
export function parseJsonc(text: string): unknown {
  return parse(text);
}
