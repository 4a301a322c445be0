// The project that stands for the whole repository, and the commands that it gets.
import { familyOf } from "../catalog/stacks.ts";
import type { Toolchain } from "../commands/toolchain.ts";
import type { Choice } from "../core/facts.ts";
import { groupBy } from "../core/lists.ts";
import { isWithin } from "../core/paths.ts";
import type { Context, Project } from "../ecosystems/ecosystem.ts";
import { none } from "../ecosystems/none.ts";
import type { PrimaryStack } from "../projects/primary-stack.ts";
import { chooseLeadProject } from "./lead-project.ts";
import { chooseTested, type Circle, type Tested } from "./lead-tests.ts";
import { leadToolchain } from "./lead-toolchain.ts";

export interface Lead extends Tested {
  readonly project: Project;
  /** Its folder, why it leads, and why each other project does not. */
  readonly choice: Choice<string>;
  /** A project of like size that lost only by size or by order. */
  readonly closeRival: Project | null;
  /** The lead's own, completed from its members and neighbours. */
  readonly toolchain: Toolchain;
}

/** Scripts, infrastructure and code that no known tool builds may be tested in another language. */
function isForeignSuite(context: Context, lead: Project, { path, sources }: Project): boolean {
  if (lead.ecosystem === none.id) return path === ".";
  return sources.tests > 0 && context.workbenchOf(lead)?.description.borrowsTools === true;
}

/** Null when the stack was set by hand and no project is written in it. */
export function chooseLead(context: Context, { value: stack, ecosystem }: PrimaryStack): Lead | null {
  const kin = context.projects.filter((project) =>
    project.ecosystem === ecosystem &&
    (project.unit.manifests.length > 0 || familyOf(project.stack) === familyOf(stack))
  );
  const family = kin.filter(({ role }) => role === "product");
  const folders = new Set(family.map(({ path }) => path));
  const tops = family.filter(({ path, unit }) =>
    !unit.workspace || unit.workspace === path || !folders.has(unit.workspace)
  );
  const byWorkspace = groupBy(family.filter(({ path, unit }) => unit.workspace !== path), ({ unit }) => unit.workspace);
  const lead = chooseLeadProject(
    context,
    tops.map((top) => ({ top, members: byWorkspace.get(top.path) ?? [] })),
    stack,
  );
  if (!lead) return null;
  const { top: project, members, choice, closeRival } = lead;
  const circle: Circle = {
    project,
    members,
    tops,
    below: family.filter((other) => other !== project && isWithin(project.path, other.path)),
    suites: context.projects.filter((other) =>
      other.role === "test" && (kin.includes(other) || isForeignSuite(context, project, other))
    ),
  };
  const tested = chooseTested(context, circle);
  return { project, choice, closeRival, ...tested, toolchain: leadToolchain(context, circle, tested) };
}
