// What the descriptions of several ecosystems say in the same way: which manager a project has, and which tools.
import type { Tool } from "../commands/tool.ts";
import type { PresentTool, Workbench } from "../commands/workbench.ts";
import { type Choice, choose, type Evidence } from "../core/facts.ts";
import type { Context } from "./ecosystem.ts";

/** The manager that .stackprint.json names, if it is one of these. */
export function managerSetByHand<Id extends string>(context: Context, ids: readonly Id[]): Choice<Id> | null {
  const declared = context.declaredManager;
  const id = ids.find((known) => known === declared?.value);
  return declared && id ? choose(id, "set by hand", declared.evidence) : null;
}

export function managerOfManifest(id: string, file: string): Choice<string> {
  return choose(id, "the manifest is its own", { file });
}

export function managerOfLockfile(id: string, file: string): Choice<string> {
  return choose(id, "its lockfile is there", { file });
}

/** The rows for which there is evidence, in their own order. */
export function toolsWithEvidence<Row extends Tool>(
  rows: readonly Row[],
  evidenceFor: (row: Row) => Evidence | null | undefined,
): PresentTool[] {
  return rows.flatMap((tool) => {
    const evidence = evidenceFor(tool);
    return evidence ? [{ tool, evidence }] : [];
  });
}

/** The row with this id, if there is a file that shows it. */
export function toolShownBy(rows: readonly Tool[], id: string, file: string | null | undefined): PresentTool[] {
  return file ? toolsWithEvidence(rows, (tool) => tool.id === id ? { file } : null) : [];
}

/** Of the projects in a folder, that of the ecosystem which has this row. */
export function workbenchWithRow(context: Context, folder: string, rowId: string): Workbench | null {
  return context.workbenchesIn(folder).find(({ rows }) => rows?.some(({ id }) => id === rowId)) ?? null;
}
