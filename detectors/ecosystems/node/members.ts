// Commands for a workspace root that has no script of its own for the job.
import { type Command, command } from "../../core/command.ts";
import { choose, type Evidence } from "../../core/facts.ts";
import { child } from "../../core/paths.ts";
import { roleOfPath } from "../../core/roles.ts";
import { readJsonc } from "../../formats/jsonc.ts";
import type { ToolCommand } from "../ecosystem.ts";
import { dependencyOf, type Package } from "./package.ts";
import type { Site } from "./site.ts";
import type { Suite } from "./suite.ts";
import { asTestRun, watchingOf } from "./test-run.ts";
import { isPlaceholder, traceScript } from "./trace.ts";

const MOST_CHAINED = 4;

/** Turbo, Nx or Lerna, if the root has one set up. They know the order in which members must be built. */
function orchestrated(site: Site, script: string): { steps: Command; evidence: Evidence } | null {
  const { repo, pkg } = site;
  const file = (name: string): string => child(pkg.path, name);
  const turbo = readJsonc(repo, file("turbo.json"));
  const task = ["tasks", "pipeline"].find((key) => turbo.has(key, script));
  if (task && dependencyOf(pkg, "turbo")) {
    return { steps: site.runBinary(["turbo", "run", script]), evidence: turbo.cite(task, script) };
  }
  if (repo.has(file("lerna.json")) && dependencyOf(pkg, "lerna")) {
    return { steps: site.runBinary(["lerna", "run", script]), evidence: { file: file("lerna.json") } };
  }
  if (!repo.has(file("nx.json")) || !dependencyOf(pkg, "nx")) return null;
  return { steps: site.runBinary(["nx", "run-many", "-t", script]), evidence: { file: file("nx.json") } };
}

/** Nx projects need no package.json: their targets stand in project.json, or come from a plugin that nx.json names. */
function hasNxTarget({ repo, pkg }: Site, script: string): boolean {
  const config = repo.text(child(pkg.path, "nx.json"));
  return config !== null && (config.includes(`"${script}"`) ||
    repo.named("project.json").some((file) => readJsonc(repo, file).has("targets", script)));
}

/** One command that runs a script in every member that has it; null for fewer than two. */
export function inEveryMember(site: Site, script: string): ToolCommand | null {
  const { pkg, dialect } = site;
  const having = pkg.members.filter(({ scripts }) => scripts.has(script));
  if (having.length < 2 && !hasNxTarget(site, script)) return null;
  const tool = orchestrated(site, script);
  if (tool) return choose(tool.steps, "the workspace's task runner runs it in every project", tool.evidence);
  // Yarn 1 stops at the first member without the script.
  const yarn = dialect.id === "yarn" && !dialect.node && having.length === pkg.members.length;
  const argv = dialect.recursive?.(script) ?? (yarn ? ["yarn", "workspaces", "run", script] : null);
  const evidence = having.slice(0, 2).flatMap(({ scripts }) => scripts.get(script)?.evidence ?? []);
  return argv && having.length > 1
    ? choose(command(pkg.path, argv), "the manager runs it in every member", evidence)
    : null;
}

/** The members' tests: in one sweep if none would fail or hang it, else one member after another. */
export function membersSuite(site: Site, suiteOf: (member: Package) => Suite | null): Suite | null {
  const { repo, tracer, pkg } = site;
  const sweep = inEveryMember(site, "test");
  const scripts = pkg.members.filter((member) => member.scripts.has("test")).map((member) =>
    traceScript(tracer, member, "test")
  );
  const runs = scripts.flat().flatMap((leaf) => asTestRun(repo, leaf) ?? []);
  const watchers = runs.flatMap((run) => watchingOf(repo, run) ?? []);
  const hasFailingStub = scripts.some((leaves) =>
    isPlaceholder(leaves) && leaves.some(({ program }) => program === "exit")
  );
  const hasOnlyStubs = scripts.length > 0 && scripts.every(isPlaceholder);
  if (sweep && !hasFailingStub && !hasOnlyStubs && watchers.every(({ stoppedByCi }) => stoppedByCi)) {
    const needsCi = watchers.length > 0 || (scripts.length === 0 && dependencyOf(pkg, "vitest") !== null);
    const value = sweep.value.map((step) => needsCi ? { ...step, env: { CI: "true" } } : step);
    return { command: { ...sweep, value }, runs, watches: null };
  }
  const tested = pkg.members.filter(({ scripts, path }) => scripts.has("test") && roleOfPath(path) === "product");
  const suites = tested.flatMap((member) => suiteOf(member) ?? []);
  if (suites.length === 0 || suites.length > MOST_CHAINED) return null;
  const steps = suites.flatMap((suite) => suite.command.value);
  const evidence = suites.flatMap((suite) => suite.command.evidence);
  return {
    command: choose(steps, "each member's own tests", evidence),
    runs: suites.flatMap((suite) => suite.runs),
    watches: null,
  };
}
