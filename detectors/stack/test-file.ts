import { STACKS } from "../catalog/stacks.ts";
import { type Command, pathArg, printCommand, quote, withArgs } from "../core/command.ts";
import { firstOf, words } from "../core/lists.ts";
import { depthOf, extension, isWithin } from "../core/paths.ts";
import { ECOSYSTEMS } from "../ecosystems/all.ts";
import type { Context, Project } from "../ecosystems/ecosystem.ts";
import type { DetectedStack } from "./detect.ts";
import { toolchainOf, withoutSecrets } from "./toolchain.ts";

/** The projects that could own a file, nearest first. A file in no known language, such as a feature, fits any. */
function ownersOf({ projects }: Context, file: string): Project[] {
  const ending = extension(file);
  const ecosystem = STACKS.find(({ extensions }) => words(extensions).includes(ending))?.ecosystem ??
    ECOSYSTEMS.find(({ sharedExtensions }) => words(sharedExtensions ?? "").includes(ending))?.id;
  return projects.filter((project) => isWithin(project.path, file) && (!ecosystem || project.ecosystem === ecosystem))
    .sort((a, b) => depthOf(b.path) - depthOf(a.path));
}

function commandIn(context: Context, project: Project, file: string): Command | null {
  const { testOne } = toolchainOf(context, project);
  if (project.unit.testFile) return project.unit.testFile(file, context, project);
  return testOne ? withArgs(testOne.value, pathArg(testOne.value[testOne.value.length - 1].cwd, file)) : null;
}

/** The command that runs one test file, as typed in the scanned folder; null if no project can run it. */
export function commandForFile({ context, lead, overrides }: DetectedStack, file: string): string | null {
  const byHand = overrides.test_single_cmd?.value;
  return firstOf(ownersOf(context, file), (project) => {
    if (byHand && (project === lead?.project || project === lead?.testedByFile)) {
      const folder = /^cd ([\w./-]+) && /.exec(byHand)?.[1] ?? ".";
      return `${byHand} ${quote(pathArg(folder, file))}`;
    }
    const chosen = commandIn(context, project, file);
    const steps = chosen && withoutSecrets(context, project, chosen);
    return steps && printCommand(steps);
  });
}
