import type { Tool } from "../../commands/tool.ts";
import { CHECKER_ROWS } from "./rows/checkers.ts";
import { FRAMEWORK_ROWS } from "./rows/frameworks.ts";
import { GENERATOR_ROWS } from "./rows/generators.ts";
import { MANAGER_ROWS } from "./rows/managers.ts";
import { RUNNER_ROWS } from "./rows/runners.ts";

export const TOOLS: readonly Tool[] = [
  ...RUNNER_ROWS,
  ...CHECKER_ROWS,
  ...FRAMEWORK_ROWS,
  ...GENERATOR_ROWS,
  ...MANAGER_ROWS,
];

export function toolNamed(id: string): Tool {
  return TOOLS.find((tool) => tool.id === id) as Tool;
}
