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

export const MAKEFILES = ["GNUmakefile", "makefile", "Makefile"];
// deno-fmt-ignore
export const MISE_FILES = ["mise.toml", ".mise.toml", "mise/config.toml", ".mise/config.toml", ".config/mise.toml", ".config/mise/config.toml"];
export const MISE_TASK_FOLDERS = ["mise-tasks", ".mise-tasks", "mise/tasks", ".mise/tasks", ".config/mise/tasks"];
export const MOON_WORKSPACE_FILES = [".moon/workspace.yml", ".moon/workspace.yaml", ".config/moon/workspace.yml"];
export const MOON_PROJECT_FILES = ["moon.yml", "moon.yaml"];
export const SCRIPT_FOLDERS = ["script", "scripts", "bin", ".", "hack", "tools", "dev"];
/** Of the scripts in these, only the one that runs the suite is a task. */
export const TEST_FOLDERS = ["test", "tests"];
// deno-fmt-ignore
export const TASKFILES = ["Taskfile.yml", "Taskfile.yaml", "taskfile.yml", "taskfile.yaml", "Taskfile.dist.yml", "Taskfile.dist.yaml", "taskfile.dist.yml", "taskfile.dist.yaml"];

// deno-fmt-ignore
export const TASK_RUNNERS: readonly TaskRunner[] = [
  { files: MAKEFILES, load: () => import("./make/mod.ts") },
  { files: ["justfile", "Justfile", "JUSTFILE", ".justfile"], load: () => import("./just/mod.ts") },
  { files: TASKFILES, load: () => import("./task/mod.ts") },
  { files: ["pixi.toml"], load: () => import("./pixi.ts") },
  { files: ["bb.edn"], load: () => import("./babashka.ts") },
  { files: [...MISE_FILES, ...MISE_TASK_FOLDERS.map((path) => `${path}/*`)], load: () => import("./mise/mod.ts") },
  { files: ["Makefile.toml"], load: () => import("./cargo-make.ts") },
  { files: [...MOON_WORKSPACE_FILES, ...MOON_PROJECT_FILES], load: () => import("./moon/mod.ts") },
  { files: [...SCRIPT_FOLDERS.map((path) => path === "." ? "*.sh" : `${path}/*`), ...TEST_FOLDERS.map((path) => `${path}/run*`)], load: () => import("./scripts.ts") },
  { files: ["prek.toml", ".pre-commit-config.yaml", ".pre-commit-config.yml"], load: () => import("./pre-commit.ts") },
];
