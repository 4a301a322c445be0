import type { Repo } from "../core/repo.ts";
import { parseJsonc } from "../libs/npm/jsonc.ts";
import { type Doc, documentReader } from "./document.ts";
import { jsonSyntax } from "./json.ts";

function parse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    // Tools that take comments also take an empty file.
    return text.trim() === "" ? {} : parseJsonc(text);
  }
}

/** JSON with comments and trailing commas, as in tsconfig.json and deno.jsonc. */
export const readJsonc: (repo: Repo, file: string) => Doc = documentReader(jsonSyntax(parse, true));
