import { unique } from "../../core/lists.ts";
import { dirname } from "../../core/paths.ts";
import type { Repo } from "../../core/repo.ts";
import { readManifestText } from "../../formats/document.ts";
import { readJson } from "../../formats/json.ts";
import { readXml, type XmlElement } from "../../formats/xml.ts";
import { resolveFile } from "./files.ts";
import type { DotnetProject } from "./project.ts";

export interface Solution {
  readonly file: string;
  readonly folder: string;
  readonly projects: readonly DotnetProject[];
}

export const SOLUTION_FILE = /\.slnx?$/i;
const PROJECT_LINE = /^[ \t]*Project\("[^"\n]*"\) *= *"[^"\n]*", *"([^"\n]*)"/gm;

function projectElements(parent: XmlElement): XmlElement[] {
  return [...parent.all("Project"), ...parent.all("Folder").flatMap(projectElements)];
}

function listedPaths(repo: Repo, file: string): string[] {
  if (/x$/i.test(file)) return projectElements(readXml(repo, file)).flatMap((entry) => entry.attribute("Path") ?? []);
  return [...readManifestText(repo, file).matchAll(PROJECT_LINE)].map((match) => match[1]);
}

/** A solution filter (.slnf), which stands for some of a solution's projects. */
export function readFilter(repo: Repo, file: string, whole: readonly Solution[]): Solution | null {
  const filter = readJson(repo, file);
  const path = resolveFile(repo, dirname(file), filter.string("solution", "path") ?? "");
  const solution = whole.find((candidate) => candidate.file === path);
  if (!solution) return null;
  const kept = new Set(
    filter.strings("solution", "projects").map((entry) => resolveFile(repo, solution.folder, entry)),
  );
  return { file, folder: dirname(file), projects: solution.projects.filter((project) => kept.has(project.file)) };
}

export function readSolutions(repo: Repo, files: readonly string[], projects: readonly DotnetProject[]): Solution[] {
  const byFile = new Map(projects.map((project) => [project.file, project]));
  return files.map((file) => {
    const folder = dirname(file);
    const members = listedPaths(repo, file).flatMap((path) => byFile.get(resolveFile(repo, folder, path) ?? "") ?? []);
    return { file, folder, projects: unique(members) };
  });
}
