import { ALL_KINDS } from "../commands/kinds.ts";
import { withoutSecrets as withPlainVariables } from "../commands/secrets.ts";
import { type Toolchain, toolchainFor, type ToolCommand } from "../commands/toolchain.ts";
import type { Command } from "../core/command.ts";
import { oncePer } from "../core/memo.ts";
import { hasOnlyPlainArguments } from "../core/secrets.ts";
import type { Context, Project } from "../ecosystems/ecosystem.ts";

/** Notes something about a project, at its main manifest. */
export function noteOn({ repo }: Context, { unit, path }: Project, message: string): void {
  repo.note(message, { file: unit.manifests[0] ?? path });
}

/** Leaves out the variables whose value must not be shown, and notes each. */
export function withoutSecrets(context: Context, project: Project, steps: Command): Command {
  return withPlainVariables(steps, (message) => noteOn(context, project, message));
}

/** @deprecated Only for ecosystems that still choose their own commands. */
function legacyToolchain(context: Context, project: Project): Toolchain {
  if (project.unit.manifests.slice(0, 1).some((file) => context.repo.faultIn(file))) return {};
  const chosen = project.unit.toolchain?.(context, project) ?? {};
  const checked = (choice: ToolCommand | null | undefined): ToolCommand | null =>
    choice?.value.every(({ argv }) => hasOnlyPlainArguments(argv))
      ? { ...choice, value: withoutSecrets(context, project, choice.value) }
      : null;
  const kinds = [...ALL_KINDS, "testOne" as const];
  return { ...chosen, ...Object.fromEntries(kinds.map((kind) => [kind, checked(chosen[kind])])) };
}

const toolchainsFor = oncePer((context: Context) =>
  oncePer((project: Project): Toolchain => {
    if (project.unit.toolchain) return legacyToolchain(context, project);
    const bench = context.workbenchOf(project);
    return bench ? toolchainFor(bench, (message) => noteOn(context, project, message)) : {};
  })
);

/** How to work on a project, chosen once. */
export function toolchainOf(context: Context, project: Project): Toolchain {
  return toolchainsFor(context)(project);
}
