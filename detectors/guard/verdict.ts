// Decides whether a concern is a mistake. Wherever the evidence is not plain, it is not.
import { printCommand } from "../core/command.ts";
import { firstOf, groupBy } from "../core/lists.ts";
import { join, relative, selfAndParents } from "../core/paths.ts";
import type { Context, Project } from "../ecosystems/ecosystem.ts";
import type { Analysis } from "../projects/analysis.ts";
import type { Concern } from "./concerns.ts";
import type { Correction } from "./correction.ts";
import { wrongInstall } from "./wrong-install.ts";
import { wrongTestRun } from "./wrong-test-run.ts";

/** Where a concern's line runs. Paths are absolute, and spelled alike. */
export interface Whereabouts {
  /** The folder that was analysed. */
  readonly root: string;
  /** The folder in which the line starts. */
  readonly start: string;
  /** The line may really start in any project, so only what is wrong in all of them is a mistake. */
  readonly isUnsure: boolean;
}

/** For each ecosystem, the project that is nearest at or above a folder. */
function projectsAround({ projects }: Analysis, folder: string): Project[] {
  const around = selfAndParents(folder).flatMap((path) => projects.filter((project) => project.path === path));
  return [...groupBy(around, ({ ecosystem }) => ecosystem).values()].map(([nearest]) => nearest);
}

function isSetByHand(analysis: Analysis, { install }: Concern): boolean {
  const { install_cmd, package_manager, test_cmd, test_runner, test_single_cmd } = analysis.overrides();
  return Boolean(install ? install_cmd ?? package_manager : test_cmd ?? test_runner ?? test_single_cmd);
}

/** `cwd` is the call's folder, relative to the scanned one. */
function correctionIn(context: Context, project: Project, { call, install }: Concern, cwd: string): Correction | null {
  if (!install) return wrongTestRun(context, project, { ...call, cwd }, call.mayLinger);
  return install.manager.ecosystem === project.ecosystem ? wrongInstall(context, project, call, install) : null;
}

function isWrongEverywhere(context: Context, { ecosystem }: Project, concern: Concern): boolean {
  return context.projects.filter((project) => project.ecosystem === ecosystem && project.role !== "fixture")
    .every((project) => correctionIn(context, project, concern, project.path));
}

/** Why a call must not run, with the right command as typed where the line starts; null if there is no certain reason. */
export async function verdictOn(concern: Concern, analysis: Analysis, where: Whereabouts): Promise<string | null> {
  const { root, start, isUnsure } = where;
  const [folder, cwd] = [concern.folder, concern.call.cwd].map((path) => relative(root, join(start, path)));
  // A folder that the walk did not enter may hold a project of its own.
  if (!analysis.repo.hasFolder(folder) || isSetByHand(analysis, concern)) return null;
  const context = await analysis.context();
  const correction = firstOf(projectsAround(analysis, folder), (project) => {
    const found = project.role === "fixture" ? null : correctionIn(context, project, concern, cwd);
    return found && (!isUnsure || isWrongEverywhere(context, project, concern)) ? found : null;
  });
  if (!correction) return null;
  const instead = printCommand(
    correction.instead.map((step) => ({ ...step, cwd: relative(start, join(root, step.cwd)) })),
  );
  const denial =
    `This \`${concern.call.program}\` command was not run: ${correction.fault}. Run \`${instead}\` instead.`;
  return correction.aside ? `${denial} ${correction.aside}` : denial;
}
