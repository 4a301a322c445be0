import { decide } from "../commands/choose.ts";
import type { Workbench } from "../commands/workbench.ts";
import type { Command } from "../core/command.ts";
import { type Choice, choose } from "../core/facts.ts";
import { child } from "../core/paths.ts";

/** The code generation, as set-up, where git ignores files like these and a fresh clone therefore lacks them. */
export function generationAsSetup(bench: Workbench, samples: readonly string[]): Choice<Command> | null {
  const codegen = decide(bench, "codegen").chosen;
  const isIgnored = codegen && samples.some((sample) => bench.workshop.repo.isIgnored(child(bench.folder, sample)));
  return isIgnored ? choose(codegen.value, "git ignores the generated code", codegen.evidence) : null;
}
