import type { Repo } from "../core/repo.ts";
import { LIMITS } from "../core/limits.ts";
import { parseYaml } from "../libs/npm/yaml.ts";
import { type Doc, documentReader } from "./document.ts";
import { withoutComments } from "./source-code.ts";

const STRING_OR_COLON = /(?<!\\)(?:"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*')|:/g;

/** Without its comments, JSON5 is YAML, but for a colon that no space follows and for escapes in single quotes. */
function asYaml(text: string): string {
  return withoutComments(text, "slash").replaceAll("\t", " ").replace(STRING_OR_COLON, (token) => {
    if (token === ":") return ": ";
    const inner = token.slice(1, -1).replace(/\\.|"/g, (part) => part === "\\'" ? "'" : part === '"' ? '\\"' : part);
    return `"${inner}"`;
  });
}

export const readJson5: (repo: Repo, file: string) => Doc = documentReader({
  name: "JSON5",
  parse: (text) => parseYaml(asYaml(text), { maxDepth: LIMITS.nesting, maxAliases: 0 })[0],
  locator: () => () => undefined,
});
