// What Maven and Gradle have in common: a module of a build, and the program that starts the build.
import type { Kind } from "../../commands/kinds.ts";
import type { Plan } from "../../commands/plan.ts";
import type { Caution, Description, PresentTool } from "../../commands/workbench.ts";
import { type Choice, choose, type Evidence, type Fact } from "../../core/facts.ts";
import { firstOf } from "../../core/lists.ts";
import type { Dependency, RuntimeNeed } from "../../core/manifest.ts";
import { oncePer } from "../../core/memo.ts";
import { child, relative, selfAndParents } from "../../core/paths.ts";
import type { Repo } from "../../core/repo.ts";
import type { Role } from "../../core/roles.ts";
import type { Call } from "../../core/usage.ts";
import type { Context } from "../ecosystem.ts";
import type { BuildTool, JvmTool } from "./jobs.ts";

/** The words after the program, typed at the build's root. */
export type BuildCall = Pick<Plan, "flags" | "operands"> & Partial<Pick<Plan, "trailing" | "evidence">>;

/** How a build tool works on one module or, from the build's root, on them all. */
export interface ModuleDescription extends Pick<Description, "findsTests" | "groupOf" | "testFramework" | "cautions"> {
  /** The rows of the plugins that are applied. */
  plugins(): readonly PresentTool[];
  /** A job of the build tool itself, such as the tests. */
  ownCall(plan: Plan): BuildCall | null;
  /** The goals of some plugins, in one call. `shown` are those that the project itself calls. */
  pluginCall(kind: Kind, tools: readonly JvmTool[], shown: readonly JvmTool[]): BuildCall | null;
  testFiles(): readonly string[];
  configFiles(): readonly string[];
}

export interface JvmModule {
  readonly tool: BuildTool;
  readonly path: string;
  /** The folder in which the build starts. */
  readonly root: string;
  readonly name: string | null;
  readonly manifests: readonly string[];
  readonly dependencies: readonly Dependency[];
  readonly runtimes: readonly RuntimeNeed[];
  readonly role?: Role | null;
  readonly technologies?: readonly Fact<string>[];
  readonly lockedVersion?: (name: string) => Fact<string> | null;
  /** Null when the build tool refuses to run here. */
  describe(context: Context): ModuleDescription | null;
}

type Starter = Omit<BuildTool, "id">;

export interface Launcher {
  readonly argv: readonly string[];
  readonly evidence: readonly Evidence[];
  readonly cautions: readonly Caution[];
}

function wrapperFor(repo: Repo, tool: Starter, root: string): string | null {
  return firstOf(selfAndParents(root), (folder) => repo.find(folder, [tool.wrapper]));
}

function shellOf(repo: Repo, script: string): string {
  return /^#!.{0,40}bash/.test(repo.text(script) ?? "") ? "bash" : "sh";
}

function findLauncher(repo: Repo, tool: Starter, root: string): Launcher {
  const file = wrapperFor(repo, tool, root);
  if (!file) return { argv: [tool.program], evidence: [], cautions: [] };
  const way = relative(root, file);
  const script = way.includes("/") ? way : `./${way}`;
  const shell = repo.info(file)?.executable ? [] : [shellOf(repo, file)];
  const caution = { avoid: tool.program, reason: `the wrapper pins the ${tool.name} version that this build needs` };
  return { argv: [...shell, script], evidence: [{ file }], cautions: [caution] };
}

const launchersIn = oncePer((_repo: Repo) => new Map<string, Launcher>());

/** The committed wrapper, through a shell if it has lost its executable bit; otherwise the installed program. */
export function launcherFor(repo: Repo, tool: Starter, root: string): Launcher {
  const [launchers, key] = [launchersIn(repo), child(root, tool.wrapper)];
  if (!launchers.has(key)) launchers.set(key, findLauncher(repo, tool, root));
  return launchers.get(key) as Launcher;
}

export function isCallOf({ program, wrapper }: BuildTool, call: Call): boolean {
  return call.program === program || call.program === wrapper;
}

/** Of the builds in one folder, the first with a wrapper. */
export function preferredBuild(repo: Repo, builds: readonly JvmModule[]): JvmModule {
  return (builds.length > 1 && builds.find(({ tool, root }) => wrapperFor(repo, tool, root))) || builds[0];
}

/** A declared manager decides between two builds, then the only one that CI runs, then a wrapper. */
export function chooseBuild(
  { repo, usage, declaredManager }: Context,
  builds: readonly JvmModule[],
): { build: JvmModule; manager: Choice<string> } {
  const pick = (build: JvmModule, reason: string) => {
    const lost = builds.filter((other) => other !== build)
      .map(({ tool }) => ({ value: tool.id, reason: "a second build of the same sources" }));
    return { build, manager: choose(build.tool.id, reason, { file: build.manifests[0] }, lost) };
  };
  if (builds.length === 1) return pick(builds[0], "its build file");
  const declared = builds.find(({ tool }) => tool.id === declaredManager?.value);
  if (declared) return pick(declared, "set by hand");
  const inCi = builds.filter(({ tool }) => usage.ciCalls().some((call) => isCallOf(tool, call)));
  if (inCi.length === 1) return pick(inCi[0], "the build that CI runs");
  return pick(preferredBuild(repo, builds), "the first of two builds, those with a wrapper first");
}

const projectsByPath = oncePer(({ projects }: Context) =>
  new Map(projects.filter(({ ecosystem }) => ecosystem === "jvm").map((project) => [project.path, project]))
);

/** The folder of the nearest module. */
export function moduleOf(context: Context, file: string): string | undefined {
  return selfAndParents(file).find((folder) => projectsByPath(context).has(folder));
}

export function testFilesIn(context: Context, folder: string): readonly string[] {
  return projectsByPath(context).get(folder)?.sources.testFiles ?? [];
}

/** How many source files a module adds to the product; none for an example or a test bed. */
export function productSizeOf(context: Context, folder: string): number {
  const project = projectsByPath(context).get(folder);
  return project?.role === "product" ? project.sources.code : 0;
}
