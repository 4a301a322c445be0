import { words } from "../core/lists.ts";
import { dirname, join } from "../core/paths.ts";
import type { Repo } from "../core/repo.ts";
import { readManifestText } from "../formats/document.ts";
import { callsIn } from "./calls.ts";
import type { Recipe } from "./task-runners.ts";

const HEADER = /^@?([\w-]+)((?: (?:"[^"]*"|'[^']*'|[^:"'])*)?):(?!=)([^#]*)/;
const PARAMETER = /([*+]?)\$?([\w-]+)(?:=(?:"([^"]*)"|'([^']*)'|(\S+)))?/g;

export function readRecipes(repo: Repo, file: string): ReadonlyMap<string, Recipe> {
  const lines = readManifestText(repo, file).split("\n");
  const variables = new Map<string, string>();
  const recipes = new Map<string, Recipe>();
  lines.forEach((text, index) => {
    const variable = /^(?:export )?([\w-]+) *:= *["']([^"']{0,512})["']\s*$/.exec(text);
    if (variable) variables.set(variable[1], variable[2]);
    const header = HEADER.exec(text.slice(0, 1024));
    if (!header) return;
    const parameters = [...header[2].matchAll(PARAMETER)].map(([, kind, name, double, single, bare]) => (
      { name, value: double ?? single ?? (bare ? `$${name}` : kind === "*" ? "" : null) }
    ));
    const valueOf = (name: string): string =>
      parameters.find((parameter) => parameter.name === name)?.value ?? variables.get(name) ?? "$UNKNOWN";
    const folder = /working-directory[(:] ?["']([^"']+)/.exec(lines[index - 1] ?? "")?.[1] ?? ".";
    recipes.set(header[1], {
      evidence: { file, line: index + 1 },
      needs: words(header[3].replace(/[()&]/g, " ")),
      isUnsuitable: parameters.some(({ value }) => value === null),
      calls() {
        let end = index + 1;
        while (end < lines.length && /^(?:\s|$)/.test(lines[end])) end++;
        const body = lines.slice(index + 1, end).map((line) => line.trimStart().replace(/^(?:@-?|-@|-(?=\w{2}))/, ""))
          .join("\n").replace(/\{\{([^{}]{0,200})\}\}/g, (_, name: string) => valueOf(name.trim()));
        return callsIn(body, join(dirname(file), folder), (_, offset) => ({ file, line: index + 2 + offset }));
      },
    });
  });
  return recipes;
}
