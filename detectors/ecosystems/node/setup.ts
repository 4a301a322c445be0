// What must run once after the install: a client generator, and the build of the packages that tests import.
import { chained, directPlans } from "../../commands/candidates.ts";
import { decide } from "../../commands/choose.ts";
import { commandOf } from "../../commands/plan.ts";
import { runsAmong } from "../../commands/run.ts";
import type { Workbench } from "../../commands/workbench.ts";
import type { Command } from "../../core/command.ts";
import { type Choice, choose, type Fact, fact } from "../../core/facts.ts";
import { firstOf } from "../../core/lists.ts";
import { oncePer } from "../../core/memo.ts";
import type { Leaf } from "../../tasks/follow.ts";
import { isAliased, isUnbuilt } from "./build-output.ts";
import { ownDependency, type Package } from "./package.ts";
import { type Site, workbenchOfPackage } from "./site.ts";

const CLIENT_GENERATOR = "prisma-client";
const INSTALL_SCRIPTS = ["postinstall", "prepare"];
const MOST_GENERATORS = 3;

const membersByName = oncePer((root: Package) => new Map(root.members.map((member) => [member.name, member])));

function runByInstall({ context, bookOf, manager }: Site, pkg: Package): Leaf[] {
  const scripts = manager.dialect.skipsPrepare ? ["postinstall"] : INSTALL_SCRIPTS;
  return scripts.flatMap((name) => context.usage.followTask(bookOf(pkg), name));
}

/** The package itself, and at a root the members that are more than samples. */
function packagesCovered({ pkg, projectOf }: Site): Package[] {
  return [pkg, ...pkg.members.filter((member) => ["product", "test"].includes(projectOf(member)?.role ?? ""))];
}

function clientGeneration(site: Site, pkg: Package): Fact<Command> | null {
  const bench = ownDependency(pkg, "prisma") && workbenchOfPackage(site, pkg);
  if (!bench) return null;
  const generates = (leaves: readonly Leaf[]): boolean =>
    runsAmong(site.context, leaves).some(({ tool }) => tool.id === CLIENT_GENERATOR);
  if ([pkg, pkg.root ?? pkg].some((owner) => generates(runByInstall(site, owner)))) return null;
  const { chosen } = decide(bench, "codegen");
  if (chosen?.leaves.every((leaf) => generates([leaf]))) return chosen;
  return firstOf(directPlans(bench, "codegen").filter(({ tool }) => tool.id === CLIENT_GENERATOR), (plan) => {
    const steps = commandOf(bench, plan);
    return steps && fact(steps, plan.evidence);
  });
}

function importsUnbuiltSibling(site: Site, pkg: Package): boolean {
  const { repo, projectOf } = site;
  const siblings = membersByName(pkg.root ?? pkg);
  const isBuiltByInstall = (sibling: Package): boolean => runByInstall(site, sibling).length > 0;
  return (projectOf(pkg)?.sources.tests ?? 0) > 0 && pkg.dependencies.some(({ name }) => {
    const sibling = siblings.get(name);
    return sibling && isUnbuilt(repo, sibling) && !isAliased(repo, pkg, name) && !isBuiltByInstall(sibling);
  });
}

function siblingBuild(site: Site): Fact<Command> | null {
  const root = site.pkg.root ?? site.pkg;
  if (root.members.length === 0 || !packagesCovered(site).some((pkg) => importsUnbuiltSibling(site, pkg))) return null;
  // Preconstruct and unbuild link the output to the sources instead of building it.
  const buildsOrLinks = ({ via, program, args }: Leaf): boolean =>
    via.some(({ name }) => name.startsWith("build")) || program === "preconstruct" || args.includes("--stub");
  const bench: Workbench | null = runByInstall(site, root).some(buildsOrLinks) ? null : workbenchOfPackage(site, root);
  return bench && decide(bench, "build").chosen;
}

export function setupOf(site: Site): Choice<Command> | null {
  const clients = packagesCovered(site).flatMap((pkg) => clientGeneration(site, pkg) ?? []);
  const build = siblingBuild(site);
  const parts = [...(clients.length <= MOST_GENERATORS ? clients : []), ...(build ? [build] : [])];
  if (parts.length === 0) return null;
  const reason = build ? "tests import packages that are not built yet" : "the database client is generated";
  return choose(chained(parts.map(({ value }) => value)), reason, parts.flatMap(({ evidence }) => evidence));
}
