// Melos runs commands across the packages of a repository. Its settings are in melos.yaml or in the root pubspec.
import { command } from "../../core/command.ts";
import { choose, type Evidence } from "../../core/facts.ts";
import { firstOf } from "../../core/lists.ts";
import { child } from "../../core/paths.ts";
import type { Repo } from "../../core/repo.ts";
import { stringsOf, valueAt } from "../../formats/document.ts";
import { readYaml } from "../../formats/yaml.ts";
import { callsIn } from "../../tasks/calls.ts";
import { isRelease, isWatching } from "../../tasks/effects.ts";
import type { ToolCommand } from "../ecosystem.ts";
import type { Package } from "./pubspec.ts";

export interface Melos {
  /** `melos` with these arguments. */
  call(args: readonly string[], reason: string): ToolCommand;
  /** The first of these scripts that exists, exits by itself and ships nothing. */
  script(names: readonly string[]): ToolCommand | null;
}

/** With one of these keys, `melos run` asks which package to run in. */
const PROMPTING_KEYS = ["packageFilters", "select-package"];

export function melosOf(repo: Repo, { path, doc: pubspec }: Package): Melos | null {
  const file = child(path, "melos.yaml");
  if (!repo.has(file) && !pubspec.has("melos")) return null;
  const [doc, top] = repo.has(file) ? [readYaml(repo, file), []] : [pubspec, ["melos"]];
  const melos = (args: readonly string[], reason: string, evidence: Evidence): ToolCommand => (
    { ...choose(command(path, ["melos", ...args]), reason, evidence), tool: "Melos" }
  );
  const script = (name: string): ToolCommand | null => {
    const key = [...top, "scripts", name];
    const entry = doc.get(...key);
    if (!entry) return null;
    const lines = [entry, ...["run", "exec", "steps"].map((part) => valueAt(entry, part))].flatMap(stringsOf);
    const calls = callsIn(lines.join("\n"), path, () => doc.cite(...key));
    if (calls.some((call) => isRelease(call) || isWatching(call))) return null;
    const prompts = PROMPTING_KEYS.some((part) => valueAt(entry, part) !== undefined);
    return melos(["run", name, ...prompts ? ["--no-select"] : []], "the project's own Melos script", doc.cite(...key));
  };
  return {
    call: (args, reason) => melos(args, reason, doc.cite(...top)),
    script: (names) => firstOf(names, script),
  };
}
