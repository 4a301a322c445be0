import { InputError } from "../core/diagnostics.ts";
import { diskSource } from "../core/disk-source.ts";
import { noteUnseenWorkspace } from "../core/enclosing.ts";
import { type Fact, fact } from "../core/facts.ts";
import { once } from "../core/memo.ts";
import { Repo } from "../core/repo.ts";
import type { FileSource } from "../core/source.ts";
import type { Context, Project } from "../ecosystems/ecosystem.ts";
import { findProjects } from "./find.ts";
import { type Overrides, OVERRIDES_FILE, readIgnoredPaths, readOverrides } from "./overrides.ts";

/** One scan, which every detector then asks its own question of. */
export interface Analysis {
  readonly repo: Repo;
  readonly projects: readonly Project[];
  /** Throws an InputError if .stackprint.json is faulty. */
  overrides(): Overrides;
  /** Loads what choosing commands needs: CI jobs, targets and docs. */
  context(): Promise<Context>;
}

export interface AnalysisOptions {
  /** What a faulty .stackprint.json becomes. A script that must always answer takes a note. */
  readonly faultyOverrides?: "error" | "note";
}

function overridesOrNote(repo: Repo): Overrides {
  try {
    return readOverrides(repo);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    if (!repo.faultIn(OVERRIDES_FILE)) repo.note(`${error.message}; it was ignored`);
    return {};
  }
}

/** Walks a folder, less what its .stackprint.json says to ignore. */
export function openRepo(source: FileSource): Repo {
  if (!source.info(OVERRIDES_FILE)) return new Repo(source);
  try {
    // The file decides what is walked, so it is read through a walk that enters nothing.
    return new Repo(source, { ignore: readIgnoredPaths(new Repo(source, { ignore: ["*"] })) });
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const repo = new Repo(source);
    overridesOrNote(repo);
    return repo;
  }
}

export async function analyze(
  target: string | FileSource,
  { faultyOverrides }: AnalysisOptions = {},
): Promise<Analysis> {
  const repo = openRepo(typeof target === "string" ? diskSource(target) : target);
  const projects = await findProjects(repo);
  const topManifest = projects.find(({ path }) => path === ".")?.unit.manifests[0];
  if (topManifest) noteUnseenWorkspace(repo, topManifest);
  const overrides = once(() => faultyOverrides === "note" ? overridesOrNote(repo) : readOverrides(repo));
  const context = once(async (): Promise<Context> => {
    const { readContext } = await import("../ecosystems/context.ts");
    const manager = overrides().package_manager;
    const declaredManager: Fact<string> | null = manager?.value ? fact(manager.value, manager.evidence) : null;
    return await readContext(repo, projects, declaredManager);
  });
  return { repo, projects, overrides, context };
}
