// Which solution or project a folder's commands are pointed at.
import { firstOf, maxBy, unique } from "../../core/lists.ts";
import type { Context } from "../ecosystem.ts";
import { resolveFile } from "./files.ts";
import type { DotnetProject } from "./project.ts";
import { readFilter, type Solution } from "./solutions.ts";

/** A folder with projects or solutions in it. */
export interface Site {
  readonly folder: string;
  readonly projects: readonly DotnetProject[];
  readonly solutions: readonly Solution[];
  /** The test projects, anywhere in the repository, that reference a project. */
  testsOf(project: DotnetProject): readonly DotnetProject[];
}

export interface Target {
  readonly file: string;
  readonly isSolution: boolean;
  readonly projects: readonly DotnetProject[];
  /** Its own test projects, or else those that reference it. */
  readonly tests: readonly DotnetProject[];
}

/** The folder's solutions and solution filters that CI names, those that it tests first. */
function namedInCi({ repo, usage }: Context, { solutions, folder }: Site): Solution[] {
  const calls = usage.ciCalls().toSorted((a, b) => Number(b.args[0] === "test") - Number(a.args[0] === "test"));
  return calls.flatMap(({ args, cwd }) =>
    args.filter((word) => /\.sln[xf]?$/i.test(word)).flatMap((word) => {
      const file = resolveFile(repo, cwd ?? folder, word);
      const isFilter = file && /f$/i.test(file);
      return (isFilter ? readFilter(repo, file, solutions) : solutions.find((own) => own.file === file)) ?? [];
    })
  );
}

/** What CI names, else the largest; but one with tests before any without. */
function chooseSolution(context: Context, site: Site): Solution | null {
  if (site.solutions.length === 0) return null;
  const named = namedInCi(context, site);
  const hasTests = ({ projects }: Solution): boolean => projects.some(({ isTest }) => isTest);
  return firstOf(
    [hasTests, () => true],
    (fits) => named.find(fits) ?? maxBy(site.solutions.filter(fits), ({ projects }) => projects.length),
  );
}

function testsFor(projects: readonly DotnetProject[], site: Site): DotnetProject[] {
  const candidates = [
    projects.filter(({ isTest }) => isTest),
    unique(projects.flatMap(site.testsOf)),
    projects.filter(({ runner }) => runner),
  ];
  return candidates.find((found) => found.length > 0) ?? [];
}

export function chooseTarget(context: Context, site: Site): Target {
  const solution = chooseSolution(context, site);
  if (solution && (solution.projects.length > 0 || site.projects.length === 0)) {
    const { file, projects } = solution;
    return { file, isSolution: true, projects, tests: testsFor(projects, site) };
  }
  const project = site.projects.find(({ isTest }) => !isTest) ?? site.projects[0];
  return { file: project.file, isSolution: false, projects: [project], tests: testsFor(site.projects, site) };
}
