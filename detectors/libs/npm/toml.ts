import { parse, TomlError } from "npm:smol-toml@1.9.1";
import { SyntaxFault } from "../../core/diagnostics.ts";

export function parseToml(text: string, maxDepth: number): unknown {
  try {
    return parse(text, { maxDepth, integersAsBigInt: "asNeeded" });
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    throw new SyntaxFault(error.message.split("\n")[0].replace("Invalid TOML document: ", ""), error.line);
  }
}
