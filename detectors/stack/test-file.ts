import { selectTest } from "../commands/select.ts";
import { type Command, pathArg, printCommand, quote, withArgs } from "../core/command.ts";
import { firstOf } from "../core/lists.ts";
import { hasOnlyPlainArguments } from "../core/secrets.ts";
import type { Context, Project } from "../ecosystems/ecosystem.ts";
import { ownersOf } from "../projects/owners.ts";
import type { DetectedStack } from "./detect.ts";
import { toolchainOf, withoutSecrets } from "./toolchain.ts";

function commandIn(context: Context, project: Project, file: string): Command | null {
  const bench = context.workbenchOf(project);
  if (bench) return selectTest(bench, { files: [file] })?.value ?? null;
  const { testOne } = toolchainOf(context, project);
  if (project.unit.testFile) {
    const steps = project.unit.testFile(file, context, project);
    return steps?.every(({ argv }) => hasOnlyPlainArguments(argv)) ? steps : null;
  }
  return testOne ? withArgs(testOne.value, pathArg(testOne.value[testOne.value.length - 1].cwd, file)) : null;
}

/** The command that runs one test file, as typed in the scanned folder; null if no project can run it. */
export function commandForFile({ context, lead, overrides }: DetectedStack, file: string): string | null {
  const byHand = overrides.test_single_cmd?.value;
  return firstOf(ownersOf(context.projects, file), (project) => {
    if (byHand && (project === lead?.project || project === lead?.testedByFile)) {
      const folder = /^cd ([\w./-]+) && /.exec(byHand)?.[1] ?? ".";
      return `${byHand} ${quote(pathArg(folder, file))}`;
    }
    const chosen = commandIn(context, project, file);
    const steps = chosen && withoutSecrets(context, project, chosen);
    return steps && printCommand(steps);
  });
}
