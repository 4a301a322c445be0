import type { Workbench } from "../../commands/workbench.ts";
import type { Repo } from "../../core/repo.ts";
import { workbenchWithRow } from "../describing.ts";
import type { Context, Project } from "../ecosystem.ts";
import type { Module } from "./module.ts";

/** A module in its repository. */
export interface Site {
  readonly repo: Repo;
  readonly context: Context;
  readonly project: Project;
  readonly module: Module;
  /** Every module of the repository, by folder. */
  readonly modules: ReadonlyMap<string, Module>;
}

export function benchIn({ context }: Site, folder: string): Workbench | null {
  return workbenchWithRow(context, folder, "gomod");
}
