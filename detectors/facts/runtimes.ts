// The versions of runtimes and tools that a project asks for: the nearest pin first, then its manifest.
import { registryOf } from "../catalog/match.ts";
import { PLATFORMS } from "../catalog/products.ts";
import { type Evidence, type Fact, fact } from "../core/facts.ts";
import { unique } from "../core/lists.ts";
import { oncePerKey } from "../core/memo.ts";
import { selfAndParents } from "../core/paths.ts";
import type { Repo } from "../core/repo.ts";
import { isPlainVersion } from "../core/secrets.ts";
import { lowestVersion } from "../core/versions.ts";
import type { Project } from "../ecosystems/ecosystem.ts";
import { type Pin, pinsReader } from "./pins.ts";

/** By runtime: the pin as written, else the declared range. */
export type Runtimes = ReadonlyMap<string, Fact<string>>;

export interface ToolVersion {
  /** A runtime's or a package manager's id; any other tool keeps the name that its version manager gives it. */
  readonly tool: string;
  readonly version: string;
  /** False when it is only the lowest that a manifest allows. */
  readonly isPinned: boolean;
  readonly evidence: Evidence;
}

const RANGE = /^[\w*~^<>=![(][\w .,|*~^<>=!+()[\]-]{0,59}$/;
const SAYS_NOTHING = ["latest", "system"];

function isRuntimeOf({ ecosystem, stack, unit }: Project, tool: string): boolean {
  return tool === stack || tool === ecosystem || unit.runtimes?.some(({ runtime }) => runtime === tool) ||
    PLATFORMS.some((row) => row.id === tool && row.ecosystem === registryOf(ecosystem) && !row.packages?.node);
}

/** Gives the runtimes of some projects. Where they differ, the first project's holds. */
export async function runtimesReader(repo: Repo): Promise<(projects: readonly Project[]) => Runtimes> {
  const pinsIn = await pinsReader(repo);
  return (projects) => {
    const runtimes = new Map<string, Fact<string>>();
    for (const project of projects) {
      const pins = selfAndParents(project.path).flatMap(pinsIn)
        .filter(({ tool, version }) => isRuntimeOf(project, tool) && !SAYS_NOTHING.includes(version));
      const declared = (project.unit.runtimes ?? []).filter(({ range }) => RANGE.test(range) && isPlainVersion(range))
        .map(({ runtime, range, pin, evidence }): Pin => ({ tool: runtime, version: pin ?? range, evidence }));
      for (const { tool, version, evidence } of [...pins, ...declared]) {
        if (!runtimes.has(tool)) runtimes.set(tool, fact(version, evidence));
      }
    }
    return runtimes;
  };
}

/** The number in "v20.11.0", "temurin-21.0.2+13" or "3.3.0-p0". An alias such as "lts/iron" states none. */
function numbered({ tool, version: written, evidence }: Pin): ToolVersion[] {
  const version = /^(?:(?!nightly|beta|pypy|jruby|truffle)[a-z][a-z-]*-|v)?(\d+(?:\.\d+)*)/.exec(written)?.[1];
  return version ? [{ tool, version, isPinned: true, evidence }] : [];
}

function floorsOf({ unit }: Project): ToolVersion[] {
  return (unit.runtimes ?? []).flatMap(({ runtime, range, evidence }) => {
    const version = lowestVersion(range);
    // Digits inside a word, as in "latest-21b", are no release.
    return version && /^\d+(?:\.|$)/.test(version) ? [{ tool: runtime, version, isPinned: false, evidence }] : [];
  });
}

/** For each project and tool, the nearest pin, else the manifest's floor. With no project, the pins at the top. */
export async function toolVersionsOf(repo: Repo, projects: readonly Project[]): Promise<ToolVersion[]> {
  const pinsIn = await pinsReader(repo);
  const versionsIn = oncePerKey((folder) => pinsIn(folder).flatMap(numbered));
  const candidates = projects.map((
    project,
  ) => [...selfAndParents(project.path).flatMap(versionsIn), ...floorsOf(project)]);
  const best = (projects.length > 0 ? candidates : [versionsIn(".")]).flatMap((found) =>
    [...new Map(found.toReversed().map((item) => [item.tool, item])).values()].reverse()
  );
  return unique(best);
}
