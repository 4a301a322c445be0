// The variables that hold versions and coordinates.
import { firstOf } from "../../../core/lists.ts";
import { oncePer } from "../../../core/memo.ts";
import { type Expand, expander } from "../variables.ts";
import { type Catalog, lookUp } from "./catalog.ts";
import { type Statement, STRING, stringsIn } from "./script.ts";

/** Values may refer to other variables as `${name}`. */
export type Variables = ReadonlyMap<string, string>;

const REFERENCE = /\$\{([^{}]*)\}|\$([A-Za-z_]\w*(?:\.[A-Za-z_]\w*)*)/g;
const OWNERS = /^(?:(?:rootProject|project|ext|extra|properties|providers)\.){1,3}/;
/** What precedes the value in `val name = …`, `extra["name"] = …` and `val name by extra(…)`. */
const DECLARATION =
  /^(?:(?:private|internal|public|const|static|final|def|val|var|String) ){0,4}([\w.]+)(?:\[["']([\w.-]+)["']\])?(?: ?: ?String)? *(?:=(?!=)|by extra\()\s*/;
const SETTER = /^[\w.]*\bset\(\s*["']([\w.-]+)["']\s*,\s*/;
const MAP_ENTRY = new RegExp(String.raw`(?<![\w.-])([\w.-]{1,80})["']?\s{0,80}(?::|to)\s{0,80}${STRING}`, "g");
const TERM = new RegExp(
  String.raw`\s*(?:${STRING}|([A-Za-z_][\w.]*(?:[(\[][^()[\]\n]{0,100}[)\]])?)|(\d[\d.]*))\s*(\+)?`,
  "y",
);

/** The value that begins a text, as a template: `'a:b:' + version` gives `a:b:${version}`. */
export function templateAt(text: string, start = 0): { template: string; end: number } {
  let [template, end] = ["", start];
  TERM.lastIndex = start;
  for (let term; (term = TERM.exec(text));) {
    template += term[3] ? `\${${term[3]}}` : term[1] ?? term[2] ?? term[4];
    end = TERM.lastIndex;
    if (!term[5]) break;
  }
  return { template, end };
}

/** Assignments, `ext` and `extra` properties, entries of maps, and constants of Kotlin objects. */
export const variablesIn = oncePer((statements: readonly Statement[]): Variables => {
  const variables = new Map<string, string>();
  for (const { text, blocks } of statements) {
    const match = SETTER.exec(text) ?? DECLARATION.exec(text);
    if (!match) continue;
    const name = match[2] ?? match[1].replace(OWNERS, "");
    if (/^(?:\[|mapOf)/.test(text.slice(match[0].length))) {
      for (const entry of text.matchAll(MAP_ENTRY)) variables.set(`${name}.${entry[1]}`, entry[2] ?? entry[3]);
      continue;
    }
    const { template } = templateAt(text, match[0].length);
    // `val x = property("x")` only brings a property into scope.
    if (!template || stringsIn(template)[0] === name) continue;
    const owner = /\bobject (\w+)/.exec(blocks.at(-1) ?? "")?.[1];
    if (owner) variables.set(`${owner}.${name}`, template);
    variables.set(name, template);
  }
  return variables;
});

export function parseProperties(text: string): Variables {
  const entries = text.split("\n").map((line) => /^([\w.-]+)\s*[=:](.*)/.exec(line.trim()));
  return new Map(entries.flatMap((entry) => entry ? [[entry[1], entry[2].trim()]] : []));
}

/** Expands templates from the first of `scopes` that has a variable, and from the catalog's versions. */
export function expanderFor(scopes: readonly (() => Variables)[], catalog: Catalog): Expand {
  return expander(REFERENCE, (expression) => {
    const [listed] = lookUp(catalog, expression);
    if (listed) return listed.name.includes(":") ? `${listed.name}:${listed.version ?? ""}` : listed.version;
    const [key] = stringsIn(expression);
    const path = expression.replace(OWNERS, "");
    const owner = /^[\w.]+(?=\[)/.exec(path)?.[0];
    const parts = path.split(".");
    // Nested objects are known by their last two names, nested maps by their first and last.
    const names = key ? [`${owner}.${key}`, key] : [path, parts.slice(-2).join("."), `${parts[0]}.${parts.at(-1)}`];
    return firstOf(scopes, (scope) => firstOf(names, (name) => scope().get(name)));
  });
}
