import { parse } from "jsr:@std/toml@1.0.11/parse";
import { SyntaxFault } from "../../core/diagnostics.ts";
import { withinDepth } from "../../core/nesting.ts";

export function parseToml(text: string, maxDepth: number): unknown {
  try {
    return withinDepth(parse(text), maxDepth);
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    // What follows the cause's colon is a quotation from the file, which may be a secret.
    const [, line, cause] = /^Parse error on line (\d+), column \d+: ([^:\n]*)/.exec(error.message) ?? [];
    if (cause?.includes("call stack")) throw new RangeError(cause);
    throw new SyntaxFault(cause ?? "it cannot be parsed", Number(line) || undefined);
  }
}
