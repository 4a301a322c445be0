import stripJsonComments from "npm:strip-json-comments@5.0.3";

/** JSON with comments and trailing commas. Throws on anything else. */
export function parseJsonc(text: string): unknown {
  return JSON.parse(stripJsonComments(text, { trailingCommas: true }));
}
