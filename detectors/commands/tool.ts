import type { Technology } from "../catalog/technology.ts";

export type ToolCategory = "package-manager" | "test-runner" | "linter" | "formatter" | "type-checker" | "framework";

/** One technology, described once: how it is found, and what it can do. */
export interface Tool extends Technology {
  readonly category: ToolCategory;
  /** A manager's sub-commands that install or change the project's dependencies by its own lockfile. */
  readonly installs?: readonly string[];
  /** A manager's command that adds a package. */
  readonly adds?: readonly string[];
}
