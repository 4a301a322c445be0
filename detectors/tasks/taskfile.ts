import { dirname, join } from "../core/paths.ts";
import type { Repo } from "../core/repo.ts";
import { type Key, stringsOf, valueAt } from "../formats/document.ts";
import { readYaml } from "../formats/yaml.ts";
import { callsIn } from "./calls.ts";
import type { Recipe } from "./task-runners.ts";

function itemsOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : value === undefined ? [] : [value];
}

export function readRecipes(repo: Repo, file: string): ReadonlyMap<string, Recipe> {
  const doc = readYaml(repo, file);
  const tasks = doc.entries("tasks").sort(([a], [b]) => Number(b === "default") - Number(a === "default"));
  return new Map(tasks.map(([name, task]): [string, Recipe] => {
    const path: Key[] = ["tasks", name];
    const isShorthand = typeof task === "string" || Array.isArray(task);
    const commands = itemsOf(isShorthand ? task : valueAt(task, "cmds") ?? valueAt(task, "cmd"));
    const fill = (text: string): string =>
      text.replace(/\{\{([^{}]{0,200})\}\}/g, (_, written: string) => {
        const variable = written.trim().slice(1);
        return variable === "CLI_ARGS"
          ? ""
          : doc.string(...path, "vars", variable) ?? doc.string("vars", variable) ?? "$UNKNOWN";
      });
    const folder = fill(doc.string(...path, "dir") ?? ".");
    const cwd = folder.includes("$") ? null : join(dirname(file), folder);
    return [name, {
      evidence: doc.cite(...path),
      needs: [
        ...itemsOf(valueAt(task, "deps")).flatMap((needed) => stringsOf(valueAt(needed, "task") ?? needed)),
        ...commands.flatMap((item) => stringsOf(valueAt(item, "task"))),
      ],
      isUnsuitable: ["internal", "watch"].some((key) => doc.get(...path, key) === true) || doc.has(...path, "requires"),
      calls: () =>
        commands.flatMap((item) => stringsOf(valueAt(item, "cmd") ?? item))
          .flatMap((text) => callsIn(fill(text), cwd, (line) => doc.citeText(path, line))),
    }];
  }));
}
