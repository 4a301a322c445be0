import type { Workbench } from "../../commands/workbench.ts";
import { child } from "../../core/paths.ts";
import type { Repo } from "../../core/repo.ts";
import { workbenchWithRow } from "../describing.ts";
import type { Context, Project } from "../ecosystem.ts";
import { type Crate, rootFolderOf } from "./crate.ts";

/** A crate in its repository. */
export interface Site {
  readonly repo: Repo;
  readonly context: Context;
  readonly project: Project;
  readonly crate: Crate;
}

export const NEXTEST_CONFIG = ".config/nextest.toml";

/** The workbench of a member's workspace; null for a root, and for a workspace above the scanned folder. */
export function rootBenchOf({ context, crate }: Site): Workbench | null {
  if (crate.root === crate.doc) return null;
  return workbenchWithRow(context, rootFolderOf(crate), "cargo");
}

export function nextestConfigOf({ repo, crate }: Site): string | null {
  const file = child(rootFolderOf(crate), NEXTEST_CONFIG);
  return repo.has(file) ? file : null;
}
