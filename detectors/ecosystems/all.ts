// Every ecosystem, and their rows gathered into the tables that the reports list.
import type { Tool, ToolCategory } from "../commands/tool.ts";
import { compareText, groupBy, unique } from "../core/lists.ts";
import type { EcosystemId } from "../core/manifest.ts";
import type { Ecosystem } from "./ecosystem.ts";
import * as registry from "./registry.ts";
import { SHARED_TOOLS } from "./shared-tools.ts";

export const ECOSYSTEMS: readonly Ecosystem[] = Object.values(registry).sort((a, b) => compareText(a.id, b.id));

export const TOOLS: readonly Tool[] = unique([...ECOSYSTEMS.flatMap(({ tools }) => tools), ...SHARED_TOOLS]);

/** A technology that several ecosystems run, each in its own way, is listed once. */
function rowsOf(...categories: ToolCategory[]): Tool[] {
  const byId = groupBy(TOOLS.filter(({ category }) => categories.includes(category)), ({ id }) => id);
  return [...byId.values()].map((rows) =>
    rows.reduce((first, next) => ({ ...first, packages: { ...first.packages, ...next.packages } }))
  );
}

export const FRAMEWORKS: readonly Tool[] = rowsOf("framework");
export const UI_FRAMEWORKS: readonly Tool[] = FRAMEWORKS.filter(({ group }) => group === "UI framework");
export const LINTERS: readonly Tool[] = rowsOf("linter", "formatter", "type-checker");
export const RUNNERS: readonly Tool[] = rowsOf("test-runner");

export interface Manager extends Tool {
  readonly ecosystem: EcosystemId;
}

export const MANAGERS: readonly Manager[] = ECOSYSTEMS.flatMap(({ id, tools }) =>
  tools.filter(({ category }) => category === "package-manager").map((tool) => ({ ...tool, ecosystem: id }))
);

export function isEndToEnd(runner: string | null | undefined): boolean {
  return RUNNERS.some(({ id, endToEnd }) => endToEnd && id === runner);
}
