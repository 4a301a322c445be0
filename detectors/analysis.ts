import { diskSource } from "./core/disk-source.ts";
import { type Fact, fact } from "./core/facts.ts";
import { once } from "./core/memo.ts";
import type { Context, Project } from "./core/project.ts";
import { Repo } from "./core/repo.ts";
import type { FileSource } from "./core/source.ts";
import { type Overrides, readOverrides } from "./overrides.ts";
import { findProjects } from "./projects/find.ts";

/** One scan, which every detector then asks its own question of. */
export interface Analysis {
  readonly repo: Repo;
  readonly projects: readonly Project[];
  /** Throws an InputError if .stackprint.json is faulty. */
  overrides(): Overrides;
  /** Loads what choosing commands needs: CI jobs, targets and docs. */
  context(): Promise<Context>;
}

export async function analyze(target: string | FileSource): Promise<Analysis> {
  const repo = new Repo(typeof target === "string" ? diskSource(target) : target);
  const projects = await findProjects(repo);
  const overrides = once(() => readOverrides(repo));
  const context = once(async (): Promise<Context> => {
    const { readUsage } = await import("./usage/read.ts");
    const manager = overrides().package_manager;
    const declaredManager: Fact<string> | null = manager?.value ? fact(manager.value, manager.evidence) : null;
    return { repo, projects, usage: await readUsage(repo), declaredManager };
  });
  return { repo, projects, overrides, context };
}
