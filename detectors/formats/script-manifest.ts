import type { Repo } from "../core/repo.ts";
import { readManifestText } from "./document.ts";
import { citeOffset, codeOnly } from "./source-code.ts";

/** The text of a manifest that is a Python program. It is not parsed, so damage can only be suspected. */
export function readScriptManifest(repo: Repo, file: string): string {
  const text = readManifestText(repo, file);
  const code = codeOnly(text, "hash");
  const count = (pattern: RegExp): number => code.match(pattern)?.length ?? 0;
  if (count(/[([{]/g) > count(/[)\]}]/g)) {
    repo.note("it seems cut short: a bracket or block is never closed", citeOffset(file, text, text.trimEnd().length));
  }
  return text;
}
