// From the folder that was asked, and the paths that were typed there, to a repository and its files.
import { climb } from "../core/above.ts";
import { diskSource } from "../core/disk-source.ts";
import { sortedUnique } from "../core/lists.ts";
import { fromSystemPath, isOutside, join, relative, segmentsOf } from "../core/paths.ts";
import type { Repo } from "../core/repo.ts";
import type { FileSource } from "../core/source.ts";
import { type Analysis, analyze } from "../projects/analysis.ts";
import { isManifestName } from "../projects/find.ts";
import { noteOnFiles } from "./notes.ts";
import { areaOf } from "./test-files.ts";

export interface Place {
  readonly analysis: Analysis;
  /** The folder that was asked, within the scanned one. */
  readonly here: string;
}

/** Scans from the git root, where a file's tests may be anywhere; or the folder alone, if it is no part of that. */
export async function placeOf(folder: string | FileSource): Promise<Place> {
  const source = typeof folder === "string" ? diskSource(folder) : folder;
  const up = typeof folder === "string" ? climb(source).gitRoot : null;
  if (up !== null && up !== ".") {
    const root = join(source.root, up);
    const here = relative(root, source.root);
    const isSampleProject = areaOf(here) === "fixture" && source.list(".").some(({ name }) => isManifestName(name));
    const analysis = isSampleProject ? null : await analyze(root);
    if (analysis?.repo.hasFolder(here)) return { analysis, here };
  }
  return { analysis: await analyze(source), here: "." };
}

/** A path may come in through a link, as /tmp does on macOS, and its end may have been deleted. */
function throughLinks(repo: Repo, absolute: string): string | null {
  const segments = segmentsOf(absolute);
  for (let kept = segments.length - 1; kept > 1; kept--) {
    const start = segments.slice(0, kept).join("/");
    try {
      const real = diskSource(start).root;
      return relative(repo.source.root, join(real, ...segments.slice(kept)));
    } catch {
      // It is gone, or may not be read.
    }
  }
  return null;
}

/** The files that were meant, sorted. A folder stands for all of its files. */
export function locate({ analysis: { repo }, here }: Place, given: readonly string[]): string[] {
  const [files, outside]: string[][] = [[], []];
  for (const typed of given) {
    const absolute = join(repo.source.root, here, fromSystemPath(typed));
    const direct = relative(repo.source.root, absolute);
    const path = isOutside(direct) ? throughLinks(repo, absolute) : direct;
    if (path === null || isOutside(path)) outside.push(typed);
    else if (!repo.hasFolder(path)) files.push(path);
    else for (const file of repo.filesUnder(path)) files.push(file);
  }
  const cause = repo.aboveRefused ? "outside the folder that may be read" : "outside the repository";
  noteOnFiles(repo, outside, `${cause}, and left out`);
  return sortedUnique(files);
}
