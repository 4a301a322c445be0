// Manifests that are programs. They are scanned and not parsed, so damage can only be suspected.
import type { Repo } from "../core/repo.ts";
import { citeOffset, codeOnly, type CommentStyle, readUncommented } from "./source-code.ts";

/** As in Scala's `s"${quote('"')}"`, after which nothing shows where a string ends. */
const STRING_IN_STRING = /(?:\$\{|\\\()[^})\n]{0,200}["']/;

export function noteCutShort(repo: Repo, file: string, text: string): void {
  repo.note("it seems cut short: a bracket or block is never closed", citeOffset(file, text, text.trimEnd().length));
}

/** `readUncommented` for a language whose brackets pair up wherever they stand outside a string. */
export function readScriptManifest(repo: Repo, file: string, style: CommentStyle): string {
  const text = readUncommented(repo, file, style);
  const code = codeOnly(text, style);
  const count = (pattern: RegExp): number => code.match(pattern)?.length ?? 0;
  if (count(/[([{]/g) > count(/[)\]}]/g) && !STRING_IN_STRING.test(text)) noteCutShort(repo, file, text);
  return text;
}
