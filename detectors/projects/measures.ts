// How much of a language there is, and whether it is only a way into another.
import { stackOf } from "../catalog/stacks.ts";
import { segmentsOf } from "../core/paths.ts";
import type { Repo } from "../core/repo.ts";
import type { Project, Sources } from "../ecosystems/ecosystem.ts";

/** Sizes are estimates, and one copied file can swell them, so they tell only when they differ this many times. */
export const BYTES_TELL_AT = 3;

const BINDINGS_FOLDERS = ["bindings", "binding", "wrappers"];

/** Any less is taken as this much: between two sketches, bytes say nothing. */
const FEWEST_BYTES = 8_000;

function estimateBytes(repo: Repo, { code, codeSample }: Sources): number {
  const sampled = codeSample.reduce((sum, path) => sum + (repo.info(path)?.size ?? 0), 0);
  return sampled * code / Math.max(1, codeSample.length);
}

/** The size of the code, judged by a sample of its files. It looks at the disk, so ask only when counts are close. */
export function bytesOf(repo: Repo, all: readonly Pick<Project, "sources">[]): number {
  return Math.max(FEWEST_BYTES, all.reduce((sum, { sources }) => sum + estimateBytes(repo, sources), 0));
}

export function isInBindingsFolder({ path }: Project): boolean {
  return segmentsOf(path).some((name) => BINDINGS_FOLDERS.includes(name));
}

/** Whether a project lies in a folder such as `python/`, which sets it apart from the repository's own language. */
export function isInFolderOfItsLanguage({ path, stack }: Project): boolean {
  const { id, aliases = [] } = stackOf(stack);
  return segmentsOf(path).some((name) => name === id || aliases.includes(name));
}
