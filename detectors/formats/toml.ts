import { LIMITS } from "../core/limits.ts";
import type { Repo } from "../core/repo.ts";
import { parseToml } from "../libs/npm/toml.ts";
import { deepestLine, type Doc, documentReader, type Key } from "./document.ts";

const KEY_LINE = /^(\[\[?)?((?:"[^"]*"|'[^']*'|[\w. \t-])+)(?:\]|=)/;

function keyParts(written: string): string[] {
  return (written.match(/"[^"]*"|'[^']*'|[\w-]+/g) ?? []).map((part) => part.replace(/^["']|["']$/g, ""));
}

function locator(text: string): (path: readonly Key[]) => number | undefined {
  const lines = new Map<string, number>();
  const repeats = new Map<string, number>();
  let section: Key[] = [];
  let inLongString = false;
  text.split("\n").forEach((content, index) => {
    const match = inLongString ? null : KEY_LINE.exec(content.trimStart().slice(0, 512));
    if ((content.match(/"""|'''/g)?.length ?? 0) % 2 === 1) inLongString = !inLongString;
    const isHeader = match?.[1] !== undefined && /\]\s*(?:#|$)/.test(content.slice(0, 512));
    if (!match || (!isHeader && (match[1] || !match[0].endsWith("=")))) return;
    const path: Key[] = [...(isHeader ? [] : section), ...keyParts(match[2])];
    if (match[1] === "[[") {
      const name = path.join("\0");
      repeats.set(name, (repeats.get(name) ?? -1) + 1);
      path.push(repeats.get(name) ?? 0);
    }
    if (isHeader) section = path;
    path.forEach((_, last) => {
      const key = path.slice(0, last + 1).join("\0");
      if (!lines.has(key) || last === path.length - 1) lines.set(key, index + 1);
    });
  });
  return (path) => deepestLine(lines, path);
}

export const readToml: (repo: Repo, file: string) => Doc = documentReader({
  name: "TOML",
  parse: (text) => parseToml(text, LIMITS.nesting),
  locator,
});
