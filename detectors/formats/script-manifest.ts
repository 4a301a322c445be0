// Manifests that are programs. They are scanned and not parsed, so damage can only be suspected.
import type { Repo } from "../core/repo.ts";
import { citeOffset, codeOnly, type CommentStyle, readUncommented } from "./source-code.ts";

export function noteCutShort(repo: Repo, file: string, text: string): void {
  repo.note("it seems cut short: a bracket or block is never closed", citeOffset(file, text, text.trimEnd().length));
}

/** `readUncommented` for a language whose brackets pair up wherever they stand outside a string. */
export function readScriptManifest(repo: Repo, file: string, style: CommentStyle): string {
  const text = readUncommented(repo, file, style);
  const code = codeOnly(text, style);
  const count = (pattern: RegExp): number => code.match(pattern)?.length ?? 0;
  if (count(/[([{]/g) > count(/[)\]}]/g)) noteCutShort(repo, file, text);
  return text;
}
