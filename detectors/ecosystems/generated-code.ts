import { decide } from "../commands/choose.ts";
import type { Workbench } from "../commands/workbench.ts";
import type { Command } from "../core/command.ts";
import { type Choice, choose } from "../core/facts.ts";
import { child } from "../core/paths.ts";

/** The code generation, as set-up, where git ignores files like these and a fresh clone therefore lacks them. */
export function generationAsSetup(bench: Workbench, samples: readonly string[]): Choice<Command> | null {
  const isIgnored = samples.some((sample) => bench.workshop.repo.isIgnored(child(bench.folder, sample)));
  const codegen = isIgnored ? decide(bench, "codegen").chosen : null;
  return codegen && choose(codegen.value, "git ignores the generated code", codegen.evidence);
}
