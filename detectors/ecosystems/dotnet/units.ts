import { type Fact, fact } from "../../core/facts.ts";
import { groupBy, unique } from "../../core/lists.ts";
import type { Dependency } from "../../core/manifest.ts";
import { depthOf, dirname, stemOf } from "../../core/paths.ts";
import type { Repo } from "../../core/repo.ts";
import { roleOfPath } from "../../core/roles.ts";
import type { Unit } from "../ecosystem.ts";
import { describe } from "./describe.ts";
import { lockedVersion } from "./packages.ts";
import { type DotnetProject, readProject, runtimeOf, withReferencedRunners } from "./project.ts";
import { readSolutions, type Solution, SOLUTION_FILE } from "./solutions.ts";
import type { Site } from "./target.ts";

/** Entity Framework keeps its model snapshot with the migrations, whatever their folder is called. */
function migrationFolders(repo: Repo, { folder, projects }: Site): Fact<string>[] {
  if (!projects.some(({ hasPackage }) => hasPackage(/EntityFrameworkCore/i))) return [];
  const snapshots = [...repo.filesUnder(folder)].filter((file) => file.endsWith("ModelSnapshot.cs"));
  return snapshots.map((file) => fact(dirname(file), { file }));
}

function dependenciesOf({ packages, references }: DotnetProject): Dependency[] {
  const siblings = references.map(({ value, evidence }): Dependency => (
    { name: stemOf(value), range: null, scope: "runtime", internal: true, evidence: evidence[0] }
  ));
  return [...packages, ...siblings];
}

/** Each project's workspace: the folder of the shallowest solution that lists it, or of the largest among those. */
function findWorkspaces(solutions: readonly Solution[]): Map<DotnetProject, string> {
  const rank = ({ folder }: Solution): number => roleOfPath(folder) === "product" ? depthOf(folder) : Infinity;
  const ordered = solutions.toSorted((a, b) => rank(a) - rank(b) || b.projects.length - a.projects.length).reverse();
  return new Map(ordered.flatMap(({ folder, projects }) => projects.map((project) => [project, folder] as const)));
}

function toUnit(repo: Repo, site: Site, workspaces: ReadonlyMap<DotnetProject, string>): Unit {
  const { folder, projects, solutions } = site;
  const everything = [...projects, ...solutions.flatMap((solution) => solution.projects)];
  const owners = unique(everything.map((project) => workspaces.get(project) ?? folder));
  const manifests = [...projects, ...solutions].map(({ file }) => file);
  const holdsOthers = everything.some((project) => project.folder !== folder);
  return {
    path: folder,
    name: stemOf(manifests[0]),
    manifests,
    dependencies: projects.flatMap(dependenciesOf),
    workspace: owners.includes(folder) ? null : owners[0],
    role: !holdsOthers && projects.length > 0 && projects.every(({ isTest }) => isTest) ? "test" : null,
    runtimes: projects.flatMap(runtimeOf),
    technologies: () => projects.flatMap(({ web, isTest }) => web && !isTest ? [fact("aspnetcore", web)] : []),
    migrationFolders: () => migrationFolders(repo, site),
    lockedVersion: (name) => lockedVersion(repo, folder, name),
    describe: (context) => describe(context, site),
  };
}

export function read(repo: Repo, manifests: readonly string[]): Unit[] {
  const projects = withReferencedRunners(
    manifests.filter((file) => !SOLUTION_FILE.test(file)).map((file) => readProject(repo, file)),
  );
  const solutions = readSolutions(repo, manifests.filter((file) => SOLUTION_FILE.test(file)), projects);
  const workspaces = findWorkspaces(solutions);
  const projectsIn = groupBy(projects, ({ folder }) => folder);
  const solutionsIn = groupBy(solutions, ({ folder }) => folder);
  const testLinks = projects.filter(({ isTest }) => isTest)
    .flatMap((test) => test.references.map(({ value }) => ({ test, subject: value })));
  const linksTo = groupBy(testLinks, ({ subject }) => subject);
  const testsOf = ({ file }: DotnetProject): DotnetProject[] => linksTo.get(file)?.map(({ test }) => test) ?? [];
  return unique(manifests.map(dirname)).map((folder) => {
    const site = { folder, projects: projectsIn.get(folder) ?? [], solutions: solutionsIn.get(folder) ?? [], testsOf };
    return toUnit(repo, site, workspaces);
  });
}
