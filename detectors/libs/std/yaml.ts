import { parseAll } from "jsr:@std/yaml@1.2.0/parse";
import { YamlSyntaxError } from "jsr:@std/yaml@1.2.0/types";
import { SyntaxFault } from "../../core/diagnostics.ts";
import { withinDepth } from "../../core/nesting.ts";

const LOCAL_TAG = /(?<=^|[:-] |[[,] ?)![A-Za-z][\w:/.-]*(?=\s)/gm;
const ALIAS = /(?<=[:-] |[[,] ?)\*[\w-]/g;

function parseDocuments(text: string): unknown[] {
  const options = { allowDuplicateKeys: true };
  try {
    return parseAll(text, options);
  } catch (error) {
    if (!(error instanceof YamlSyntaxError) || !error.message.includes("unknown tag")) throw error;
    // The library cannot be taught tags such as GitLab's `!reference`, so they are dropped from a file that has any.
    return parseAll(text.replace(LOCAL_TAG, ""), options);
  }
}

/** Every document in the text. A repeated key keeps its last value. */
export function parseYaml(text: string, limits: { maxDepth: number; maxAliases: number }): unknown[] {
  if ((text.match(ALIAS)?.length ?? 0) > limits.maxAliases) {
    throw new SyntaxFault(`it has more aliases than the limit of ${limits.maxAliases}`);
  }
  try {
    return parseDocuments(text).map((document) => withinDepth(document, limits.maxDepth));
  } catch (error) {
    if (!(error instanceof YamlSyntaxError)) throw error;
    throw new SyntaxFault(error.message.split(" at line ")[0], error.line);
  }
}
