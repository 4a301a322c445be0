import { withoutSecrets as withPlainVariables } from "../commands/secrets.ts";
import { type Toolchain, toolchainFor } from "../commands/toolchain.ts";
import type { Command } from "../core/command.ts";
import { oncePer } from "../core/memo.ts";
import type { Context, Project } from "../ecosystems/ecosystem.ts";

/** Notes something about a project, at its main manifest. */
export function noteOn({ repo }: Context, { unit, path }: Project, message: string): void {
  repo.note(message, { file: unit.manifests[0] ?? path });
}

/** Leaves out the variables whose value must not be shown, and notes each. */
export function withoutSecrets(context: Context, project: Project, steps: Command): Command {
  return withPlainVariables(steps, (message) => noteOn(context, project, message));
}

const toolchainsFor = oncePer((context: Context) =>
  oncePer((project: Project): Toolchain => {
    const bench = context.workbenchOf(project);
    return bench ? toolchainFor(bench, (message) => noteOn(context, project, message)) : {};
  })
);

/** How to work on a project, chosen once. */
export function toolchainOf(context: Context, project: Project): Toolchain {
  return toolchainsFor(context)(project);
}
