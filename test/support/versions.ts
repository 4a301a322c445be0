// A project of a tree in memory, and the exact versions of its dependencies.
import { versionOf } from "../../detectors/facts/dependency-version.ts";
import { analyze } from "../../detectors/projects/analysis.ts";
import { inMemory } from "./trees.ts";

export async function projectIn(files, path = ".") {
  return (await analyze(inMemory(files))).projects.find((project) => project.path === path);
}

/** Exact versions by name, for the dependencies that come from a registry. */
export async function versionsIn(files, path = ".") {
  const project = await projectIn(files, path);
  const external = project.unit.dependencies.filter(({ internal }) => !internal);
  return Object.fromEntries(external.map((entry) => [entry.name, versionOf(project, entry)?.value ?? null]));
}
