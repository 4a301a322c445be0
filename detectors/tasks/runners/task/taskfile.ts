// A Taskfile and those that it includes, each with its namespace, folder and variables.
import { LIMITS } from "../../../core/limits.ts";
import { dirname } from "../../../core/paths.ts";
import type { Repo } from "../../../core/repo.ts";
import { type Doc, isTable, stringsOf, valueAt } from "../../../formats/document.ts";
import { readYaml } from "../../../formats/yaml.ts";
import { absolutePath, outputOf, pathInRepo, UNKNOWN, type Variables } from "../../recipe.ts";
import { TASKFILES } from "../registry.ts";
import { fillTemplate, type Lookup } from "./template.ts";

export interface Taskfile {
  readonly doc: Doc;
  /** What its tasks' names begin with, the include's own name first and then its aliases: `docs:`. */
  readonly prefixes: readonly string[];
  /** Where its tasks run. Null if that is unknown. */
  readonly folder: string | null;
  readonly variables: Variables;
  readonly env: Variables;
  readonly isInternal: boolean;
  readonly excluded: readonly string[];
}

const SET_EVERYWHERE = ["HOME", "PATH", "USER"];

export function lookupIn(variables: Variables): Lookup {
  return (name) => {
    if (Object.hasOwn(variables, name)) return variables[name];
    return SET_EVERYWHERE.includes(name) ? UNKNOWN : "";
  };
}

/** The values of a `vars` or `env` table, each of which sees those before it. */
export function valuesOf(table: unknown, around: Variables, folder: string | null): Variables {
  const values: Record<string, string> = {};
  const lookup: Lookup = (name) => Object.hasOwn(values, name) ? values[name] : lookupIn(around)(name);
  for (const [name, value] of isTable(table) ? Object.entries(table) : []) {
    const [line] = stringsOf(valueAt(value, "sh"));
    if (line !== undefined) values[name] = outputOf(fillTemplate(line, lookup), folder ?? ".");
    else if (value === null) values[name] = "";
    else values[name] = typeof value === "object" ? UNKNOWN : fillTemplate(String(value), lookup);
  }
  return values;
}

function withOwnValues(taskfile: Taskfile, given: Variables): Taskfile {
  const { doc, folder } = taskfile;
  const around = { ...taskfile.variables, TASKFILE_DIR: absolutePath(dirname(doc.file)), ...given };
  const variables = { ...around, ...valuesOf(doc.get("vars"), around, folder) };
  const env = { ...taskfile.env, ...valuesOf(doc.get("env"), variables, folder) };
  return { ...taskfile, variables: { ...env, ...variables }, env };
}

function included(repo: Repo, parent: Taskfile, name: string, include: unknown): Taskfile[] {
  const pathAt = (written: string): string | null =>
    pathInRepo(dirname(parent.doc.file), fillTemplate(written, lookupIn(parent.variables)));
  const [written] = stringsOf(valueAt(include, "taskfile") ?? include);
  const path = written === undefined ? null : pathAt(written);
  const file = path && (repo.has(path) ? path : repo.find(path, TASKFILES));
  if (!file) return [];
  const names = [name, ...stringsOf(valueAt(include, "aliases"))].map((word) => `${word}:`);
  const [folder] = stringsOf(valueAt(include, "dir"));
  const taskfile = {
    ...parent,
    doc: readYaml(repo, file),
    prefixes: (valueAt(include, "flatten") === true ? [""] : names).map((word) => parent.prefixes[0] + word),
    folder: folder === undefined ? parent.folder : pathAt(folder),
    isInternal: parent.isInternal || valueAt(include, "internal") === true,
    excluded: stringsOf(valueAt(include, "excludes")),
  };
  return [withOwnValues(taskfile, valuesOf(valueAt(include, "vars"), parent.variables, parent.folder))];
}

/** The top one comes first. */
export function readTaskfiles(repo: Repo, folder: string, file: string): Taskfile[] {
  const here = absolutePath(folder);
  const variables = { ROOT_DIR: here, USER_WORKING_DIR: here, PWD: here, TASK_EXE: "task" };
  const top = {
    doc: readYaml(repo, file),
    prefixes: [""],
    folder,
    variables,
    env: {},
    isInternal: false,
    excluded: [],
  };
  const taskfiles = [withOwnValues(top, {})];
  let level = [...taskfiles];
  for (let depth = 0; depth < LIMITS.includeChain && level.length > 0; depth++) {
    const includes = level.flatMap((parent) => parent.doc.entries("includes").map((entry) => ({ parent, entry })));
    level = includes.slice(0, LIMITS.includedTaskfiles - taskfiles.length).flatMap(({ parent, entry }) =>
      included(repo, parent, ...entry)
    );
    taskfiles.push(...level);
  }
  return taskfiles;
}
