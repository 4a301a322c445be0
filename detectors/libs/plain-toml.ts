// The same TOML, spelled so that `@std/toml` accepts it.

const TOKEN =
  /"""(?:[^\\]|\\[^])*?(?:"{3,5}|$)|'''[^]*?(?:'{3,5}|$)|"(?:[^"\\\n]|\\.)*"?|'[^'\n]*'?|#.*|[^"'#\s,[\]{}]+|[^]/g;

/** The top-level keys, then each table. Comments go, and each value is put on one line with no trailing comma. */
function sectionsOf(text: string): string[] {
  const sections: string[][] = [[]];
  let [depth, previous] = [0, "\n"];
  for (const [token] of text.matchAll(TOKEN)) {
    if (token.startsWith("#") || token === " " || token === "\t" || (token === "\n" && depth > 0)) continue;
    if (token === "[" && previous === "\n") sections.push([]);
    const section = sections[sections.length - 1];
    const closes = token === "]" || token === "}";
    if (closes && previous === ",") section.pop();
    // The library takes `]}` for an empty table, and a date and its time may stand apart.
    const needsSpace = (token === "}" && section.at(-1) === "]") || (/^\d\d:/.test(token) && /\d$/.test(previous));
    section.push(needsSpace ? ` ${token}` : token);
    depth += token === "[" || token === "{" ? 1 : closes ? -1 : 0;
    previous = token;
  }
  return sections.map((tokens) => `${tokens.join("")}\n`);
}

function nameOf(table: string): string {
  return table.slice(0, table.indexOf("\n")).replace(/[[\]]/g, "");
}

/** Tables come before their sub-tables. Those in an array of tables keep their order, which has a meaning. */
export function plainToml(text: string): string {
  const [top, ...tables] = sectionsOf(text);
  const arrays = new Set(tables.filter((table) => table.startsWith("[[")).map(nameOf));
  const isInArray = (table: string): boolean =>
    nameOf(table).split(".", 16).some((_, last, parts) => arrays.has(parts.slice(0, last + 1).join(".")));
  const plain = tables.filter((table) => !isInArray(table)).sort((a, b) => nameOf(a).length - nameOf(b).length);
  return [top, ...plain, ...tables.filter(isInArray)].join("");
}
