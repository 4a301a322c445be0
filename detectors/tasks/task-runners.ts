import type { Evidence } from "../core/facts.ts";
import type { Repo } from "../core/repo.ts";
import type { SeenCall, Target } from "../core/usage.ts";

/** A target as its file defines it. */
export interface Recipe {
  readonly evidence: Evidence;
  readonly needs: readonly string[];
  /** Called by its name alone, it is refused or starts watching. */
  readonly isUnsuitable?: boolean;
  calls(): readonly SeenCall[];
}

/** The recipes of a file by name, the default one first. */
export type RecipeReader = (repo: Repo, file: string) => ReadonlyMap<string, Recipe>;

interface TaskRunner {
  readonly id: Target["runner"];
  readonly files: readonly string[];
  readonly folderFlags: readonly string[];
  load(): Promise<{ readRecipes: RecipeReader }>;
}

// deno-fmt-ignore
export const TASK_RUNNERS: readonly TaskRunner[] = [
  { id: "make", files: ["GNUmakefile", "makefile", "Makefile"], folderFlags: ["-C", "--directory"], load: () => import("./makefile.ts") },
  { id: "just", files: ["justfile", "Justfile", "JUSTFILE", ".justfile"], folderFlags: ["-d", "--working-directory"], load: () => import("./justfile.ts") },
  { id: "task", files: ["Taskfile.yml", "Taskfile.yaml", "taskfile.yml", "taskfile.yaml", "Taskfile.dist.yml", "Taskfile.dist.yaml"], folderFlags: ["-d", "--dir"], load: () => import("./taskfile.ts") },
];
