import type { Repo } from "../core/repo.ts";
import { readManifestText } from "./document.ts";
import { citeOffset, codeOnly } from "./source-code.ts";

const PAIRS: readonly [opens: RegExp, closes: RegExp][] = [[/[([{]/g, /[)\]}]/g], [
  / do(?: \|[^|\n]{0,80}\|)?$/gm,
  /\bend\b/g,
]];

/** The text of a manifest that is a Python or Ruby program. It is not parsed, so damage can only be suspected. */
export function readScriptManifest(repo: Repo, file: string): string {
  const text = readManifestText(repo, file);
  const code = codeOnly(text, "hash");
  const count = (pattern: RegExp): number => code.match(pattern)?.length ?? 0;
  if (PAIRS.some(([opens, closes]) => count(opens) > count(closes))) {
    repo.note("it seems cut short: a bracket or block is never closed", citeOffset(file, text, text.trimEnd().length));
  }
  return text;
}
