// A package manager that is not the project's, and the same request made of the right one.
import { spellRequest } from "../commands/installing.ts";
import { command } from "../core/command.ts";
import { join } from "../core/paths.ts";
import { hasOnlyPlainArguments } from "../core/secrets.ts";
import type { Call } from "../core/usage.ts";
import { type Manager, MANAGERS, TOOLS } from "../ecosystems/all.ts";
import type { Context, Project } from "../ecosystems/ecosystem.ts";
import { toolchainOf } from "../stack/toolchain.ts";
import type { Install } from "./concerns.ts";
import type { Correction } from "./correction.ts";

const PACKAGE_NAME = /^[\w.-]+/;

function isPath(word: string): boolean {
  return /^[./~]/.test(word);
}

/** Whether a call of a manager with no lockfile is one that the block forbids, and brings packages into this project. */
function isForbidden(context: Context, project: Project, call: Call, { request }: Install): boolean {
  const { cautions = [] } = toolchainOf(context, project);
  if (!cautions.some(({ avoid }) => avoid === `${call.program} ${request.verb}`)) return false;
  const namesEnvironment = call.argv[0].includes("/") || call.launchers.some((words) => words.includes("run"));
  const { packages } = request;
  // That is how the right manager itself gets installed.
  const bringsManager = packages.some((word) =>
    TOOLS.some(({ category, programs }) =>
      category === "package-manager" && programs?.includes(PACKAGE_NAME.exec(word)?.[0] ?? "")
    )
  );
  const isShown = (): boolean =>
    [...context.usage.docCalls(), ...context.usage.ciCalls()].some((seen) =>
      seen.program === call.program && packages.every((word) => seen.args.includes(word)) &&
      !packages.includes(project.unit.name ?? "")
    );
  return packages.length > 0 && !namesEnvironment && !packages.some(isPath) && !bringsManager && !isShown();
}

/** The project whose manifest a request is about; null if it names several, or one that is not found. */
function targetOf({ projects }: Context, project: Project, members: readonly string[]): Project | null {
  if (members.length === 0) return project;
  const isNamed = ({ path, unit, ecosystem }: Project): boolean =>
    ecosystem === project.ecosystem && (unit.name === members[0] || path === join(project.path, members[0]));
  return members.length === 1 ? projects.find(isNamed) ?? null : null;
}

function sameRequest(
  context: Context,
  project: Project,
  { installing }: Manager,
  { request }: Install,
): Correction["instead"] | null {
  const target = targetOf(context, project, request.members);
  // A path would be read from another folder than the one it was typed in.
  if (!installing || !target || request.packages.some(isPath) || !hasOnlyPlainArguments(request.packages)) return null;
  const isWorkspaceRoot = context.projects.some(({ unit, path }) =>
    unit.workspace === target.path && path !== target.path
  );
  const argv = spellRequest(installing, request, isWorkspaceRoot);
  return argv && command(target.path, argv);
}

export function wrongInstall(context: Context, project: Project, call: Call, used: Install): Correction | null {
  const { manager, managerIsCertain, install } = toolchainOf(context, project);
  const right = MANAGERS.find(({ id }) => id === manager?.value);
  if (!right || !install || !managerIsCertain || right.id === used.manager.id) return null;
  // Our own install command may need a second manager.
  if (install.value.some(({ argv }) => argv[0] === call.program)) return null;
  if (used.row.keepsNoLockfile && !isForbidden(context, project, call, used)) return null;
  const fault = `this project uses ${right.name}, not ${used.manager.name}`;
  const { packages, removes } = used.request;
  if (packages.length === 0) return { fault, instead: install.value };
  const same = sameRequest(context, project, right, used);
  if (same) return { fault, instead: same };
  const [verb] = (removes ? right.installing?.removes : right.installing?.installs) ?? [];
  const aside = verb && `To ${removes ? "remove" : "add"} a package, use \`${right.installing?.program} ${verb}\`.`;
  return { fault, instead: install.value, aside };
}
