import type { Command } from "../core/command.ts";
import { oncePer } from "../core/memo.ts";
import type { Context, Project, Toolchain } from "../core/project.ts";
import { holdsSecret, isSecret } from "../core/secrets.ts";

export const COMMAND_KINDS = ["install", "test", "testOne", "build", "dev", "lint", "tsc", "typecheck"] as const;
export type CommandKind = typeof COMMAND_KINDS[number];

/** The last line of defence: whatever an ecosystem chose, no secret-looking value is printed. */
export function withoutSecrets(steps: Command, notes: string[]): Command | null {
  if (steps.some(({ argv }) => holdsSecret(argv))) {
    notes.push("a command was left out because one of its arguments looks like a secret");
    return null;
  }
  return steps.map((step) => {
    const entries = Object.entries(step.env);
    const secrets = entries.filter(([name, value]) => isSecret(name, value)).map(([name]) => name);
    for (const name of secrets) {
      notes.push(`${name} looks like a secret and is left out of the commands: set it yourself`);
    }
    return { ...step, env: Object.fromEntries(entries.filter(([name]) => !secrets.includes(name))) };
  });
}

const toolchainsFor = oncePer((context: Context) =>
  oncePer((project: Project): Toolchain => {
    // Commands guessed from half a manifest would be wrong, and a wrong command is worse than none.
    if (project.unit.manifests.slice(0, 1).some((file) => context.repo.faultIn(file))) return {};
    const chosen = project.unit.toolchain(context, project);
    const notes = [...chosen.notes ?? []];
    const commands = COMMAND_KINDS.map((kind) => {
      const choice = chosen[kind];
      const value = choice ? withoutSecrets(choice.value, notes) : null;
      return [kind, value && { ...choice, value }];
    });
    return { ...chosen, ...Object.fromEntries(commands), notes };
  })
);

/** How to work on a project, chosen once. */
export function toolchainOf(context: Context, project: Project): Toolchain {
  return toolchainsFor(context)(project);
}
