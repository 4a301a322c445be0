import type { Command } from "../core/command.ts";
import { lazyFields, oncePer } from "../core/memo.ts";
import { holdsSecret, isSecret } from "../core/secrets.ts";
import type { Context, Project, Toolchain, ToolCommand } from "../ecosystems/ecosystem.ts";

const COMMAND_KINDS = ["install", "test", "testOne", "build", "dev", "lint", "tsc", "typecheck"] as const;
export type CommandKind = typeof COMMAND_KINDS[number];

/** Notes something about a project, at its main manifest. */
export function noteOn({ repo }: Context, { unit, path }: Project, message: string): void {
  repo.note(message, { file: unit.manifests[0] ?? path });
}

/** The last line of defence: whatever an ecosystem chose, no secret-looking value is printed. */
export function withoutSecrets(context: Context, project: Project, steps: Command): Command | null {
  if (steps.some(({ argv }) => holdsSecret(argv))) {
    noteOn(context, project, "a command was left out because one of its arguments looks like a secret");
    return null;
  }
  const isKept = ([name, value]: [string, string]): boolean => {
    if (!isSecret(name, value)) return true;
    noteOn(context, project, `${name} looks like a secret and is left out of the commands: set it yourself`);
    return false;
  };
  return steps.map((step) => ({ ...step, env: Object.fromEntries(Object.entries(step.env).filter(isKept)) }));
}

const toolchainsFor = oncePer((context: Context) =>
  oncePer((project: Project): Toolchain => {
    // Commands guessed from half a manifest would be wrong, and a wrong command is worse than none.
    if (project.unit.manifests.slice(0, 1).some((file) => context.repo.faultIn(file))) return {};
    const chosen = project.unit.toolchain(context, project);
    const checked = (choice: ToolCommand | null | undefined): ToolCommand | null => {
      const value = choice && withoutSecrets(context, project, choice.value);
      return choice && value ? { ...choice, value } : null;
    };
    // An ecosystem's fields may be lazy, and of a workspace's many members only one or two are ever read.
    const fields = (Object.keys(chosen) as (keyof Toolchain)[]).map((key) => {
      const kind = COMMAND_KINDS.find((name) => name === key);
      return [key, () => kind ? checked(chosen[kind]) : chosen[key]];
    });
    return lazyFields<Toolchain>(Object.fromEntries(fields));
  })
);

/** How to work on a project, chosen once. */
export function toolchainOf(context: Context, project: Project): Toolchain {
  return toolchainsFor(context)(project);
}
