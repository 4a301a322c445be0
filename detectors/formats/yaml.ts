import { SyntaxFault } from "../core/diagnostics.ts";
import { LIMITS } from "../core/limits.ts";
import type { Repo } from "../core/repo.ts";
import { parseYaml } from "../libs/npm/yaml.ts";
import { deepestLine, type Doc, documentReader, type Key } from "./document.ts";

const KEY = /^(?:"([^"]*)"|'([^']*)'|([^\s"'#[{].*?)) ?:(?: |$)/;

/** Follows indentation. Inside flow collections and aliases, the enclosing key's line has to do. */
function locator(text: string): (path: readonly Key[]) => number | undefined {
  const lines = new Map<string, number>();
  const open: { indent: number; key: Key }[] = [];
  let scalarIndent = Infinity;
  const enter = (indent: number, key: Key, line: number): void => {
    open.push({ indent, key });
    lines.set(open.map((level) => level.key).join("\0"), line);
  };
  text.split("\n").forEach((content, index) => {
    let indent = content.search(/\S/);
    if (indent < 0 || content[indent] === "#" || indent > scalarIndent) return;
    let rest = content.slice(indent, indent + 512).trimEnd();
    for (let dash; (dash = /^-(?: +|$)/.exec(rest)?.[0]);) {
      while ((open.at(-1)?.indent ?? -1) > indent) open.pop();
      const sibling = open.at(-1)?.indent === indent && typeof open.at(-1)?.key === "number" ? open.pop() : null;
      enter(indent, sibling ? Number(sibling.key) + 1 : 0, index + 1);
      [indent, rest] = [indent + dash.length, rest.slice(dash.length)];
    }
    const key = KEY.exec(rest);
    if (key) {
      while ((open.at(-1)?.indent ?? -1) >= indent) open.pop();
      enter(indent, key[1] ?? key[2] ?? key[3], index + 1);
    }
    scalarIndent = /(?:^|: +)[|>][\d+-]{0,2}$/.test(rest) ? open.at(-1)?.indent ?? 0 : Infinity;
  });
  return (path) => deepestLine(lines, path);
}

const MOST_REINDENTS = 20;

/** CI systems accept a quoted or bracketed value that continues too far to the left, so such lines are pushed right. */
function parseLeniently(text: string): unknown[] {
  for (let attempt = 0;; attempt++) {
    try {
      return parseYaml(text, { maxDepth: LIMITS.nesting, maxAliases: LIMITS.yamlAliases });
    } catch (error) {
      const line = error instanceof SyntaxFault && error.message.includes("deficient indentation") ? error.line : null;
      const lines = text.split("\n");
      if (!line || attempt === MOST_REINDENTS || !lines[line - 1]?.trim()) throw error;
      text = lines.with(line - 1, " ".repeat(40) + lines[line - 1]).join("\n");
    }
  }
}

function parse(text: string): unknown {
  const documents = parseLeniently(text);
  // Where a file has several documents, the earlier ones are headers.
  return documents.findLast((document) => document !== null && document !== undefined) ?? {};
}

/** Aliases share their values, so code that reads a document must not walk it to an unbounded depth. */
export const readYaml: (repo: Repo, file: string) => Doc = documentReader({ name: "YAML", parse, locator });
