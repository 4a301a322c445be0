// Task runners that serve any language. An ecosystem's own, such as npm's scripts, come with its units.
import type { Repo } from "../../core/repo.ts";
import type { TaskBook } from "../book.ts";

export type BookReader = (repo: Repo, folder: string, file: string) => TaskBook;

export interface TaskRunner {
  /** Paths from the folder that it is run in. The first that exists is read. */
  readonly files: readonly string[];
  /** The specifier is literal so that bundles and runs from a URL can follow it. */
  load(): Promise<{ readBook: BookReader }>;
}

// deno-fmt-ignore
export const TASKFILES = ["Taskfile.yml", "Taskfile.yaml", "taskfile.yml", "taskfile.yaml", "Taskfile.dist.yml", "Taskfile.dist.yaml", "taskfile.dist.yml", "taskfile.dist.yaml"];

// deno-fmt-ignore
export const TASK_RUNNERS: readonly TaskRunner[] = [
  { files: ["GNUmakefile", "makefile", "Makefile"], load: () => import("./make/mod.ts") },
  { files: ["justfile", "Justfile", "JUSTFILE", ".justfile"], load: () => import("./just/mod.ts") },
  { files: TASKFILES, load: () => import("./task/mod.ts") },
  { files: ["pixi.toml"], load: () => import("./pixi.ts") },
  { files: ["bb.edn"], load: () => import("./babashka.ts") },
];
