// Decides whether a concern is a mistake. Wherever the evidence is not plain, it is not.
import { objectionTo } from "../commands/objection.ts";
import { type Command, printCommand } from "../core/command.ts";
import { firstOf } from "../core/lists.ts";
import type { EcosystemId } from "../core/manifest.ts";
import { join, relative, selfAndParents } from "../core/paths.ts";
import { type Manager, MANAGERS } from "../ecosystems/all.ts";
import type { Context, Project } from "../ecosystems/ecosystem.ts";
import { positionals } from "../formats/flags.ts";
import type { Analysis } from "../projects/analysis.ts";
import { toolchainOf } from "../stack/toolchain.ts";
import type { Concern } from "./concerns.ts";

/** A mistake, and what to run instead. */
interface Correction {
  readonly fault: string;
  readonly instead: Command;
  readonly aside?: string;
}

function nearestProject({ projects }: Analysis, folder: string, ecosystem: EcosystemId): Project | null {
  return firstOf(
    selfAndParents(folder),
    (path) => projects.find((project) => project.path === path && project.ecosystem === ecosystem),
  );
}

function wrongInstall(context: Context, project: Project, used: Manager, { call }: Concern): Correction | null {
  const { manager, managerIsCertain, install } = toolchainOf(context, project);
  const right = MANAGERS.find(({ id }) => id === manager?.value);
  if (!right || !install || !managerIsCertain || right === used) return null;
  const namesPackages = positionals(call.args).length > 1;
  return {
    fault: `this project uses ${right.name}, not ${used.name}`,
    instead: install.value,
    aside: namesPackages && right.adds ? `To add a package, use \`${right.adds.join(" ")}\`.` : undefined,
  };
}

function wrongTestRun(context: Context, project: Project, root: string, { call }: Concern): Correction | null {
  const { test } = toolchainOf(context, project);
  const [bench, here] = [context.workbenchOf(project), { ...call, cwd: relative(root, call.cwd ?? root) }];
  const fault = bench ? objectionTo(bench, here)?.reason : project.unit.objection?.(here, context, project);
  return test && fault ? { fault, instead: test.value } : null;
}

/**
 * Why a call must not run, with the right command as typed in `cwd`; null if there is no certain reason. `root` is the
 * absolute folder that was analysed, spelled as the concern spells it.
 */
export async function verdictOn(
  concern: Concern,
  analysis: Analysis,
  root: string,
  cwd: string,
): Promise<string | null> {
  const folder = relative(root, concern.folder);
  // A folder that the walk did not enter may hold a project of its own.
  const project = analysis.repo.hasFolder(folder) ? nearestProject(analysis, folder, concern.ecosystem) : null;
  const { install_cmd, test_cmd, test_runner, test_single_cmd } = analysis.overrides();
  const isOverridden = concern.installsWith ? install_cmd : test_cmd ?? test_runner ?? test_single_cmd;
  if (!project || project.role === "fixture" || isOverridden) return null;
  const context = await analysis.context();
  const correction = concern.installsWith
    ? wrongInstall(context, project, concern.installsWith, concern)
    : wrongTestRun(context, project, root, concern);
  if (!correction) return null;
  const instead = printCommand(
    correction.instead.map((step) => ({ ...step, cwd: relative(cwd, join(root, step.cwd)) })),
  );
  const denial =
    `This \`${concern.call.program}\` command was not run: ${correction.fault}. Run \`${instead}\` instead.`;
  return correction.aside ? `${denial} ${correction.aside}` : denial;
}
