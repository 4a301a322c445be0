// What a direct call of a JavaScript tool needs beyond its row.
import type { Plan } from "../../commands/plan.ts";
import { command, type Step } from "../../core/command.ts";
import { basename, child, join, relative, segmentsOf } from "../../core/paths.ts";
import { headlessArgs } from "./inspect.ts";
import { withoutMochaSpecs } from "./mocha.ts";
import { dependencyOf } from "./package.ts";
import { type RunnerCall, runnerConfig } from "./runner-config.ts";
import { type Site, wordsToStart } from "./site.ts";
import { withCompilerArguments } from "./typescript.ts";

const BUILD_OUTPUT = ["dist", "build", "out", "lib", ".build", ".tmp"];
const DENO_PERMISSION = /^(?:-[ARWNES]|--allow-[\w=,./:-]+|--unstable[\w-]*)$/;

function withFlags(plan: Plan, ...flags: string[][]): Plan {
  return { ...plan, flags: [...plan.flags, ...flags] };
}

function refineInstall(site: Site, plan: Plan): Plan {
  const root = site.pkg.root ?? site.pkg;
  const isOnlyLerna = !root.doc.has("workspaces") && root.members.length > 0 && plan.tool.id !== "pnpm";
  const atRoot = { ...plan, cwd: root.path, env: {} };
  // Lerna installed its packages itself until version 7.
  if (!isOnlyLerna || !/^\D*[1-6]\./.test(dependencyOf(root, "lerna")?.range ?? "")) return atRoot;
  const before = command(root.path, [...plan.head, ...plan.flags.flat()]);
  return { ...atRoot, before, head: ["lerna", "bootstrap"], flags: [] };
}

/** Arguments without which a runner that no script calls finds nothing, or may not run. */
function withBareArguments(site: Site, plan: Plan): Plan | null {
  const { repo, pkg, project, context: { usage } } = site;
  switch (plan.tool.id) {
    case "wdio": {
      const config = repo.find(pkg.path, ["wdio.conf.*"]);
      return config ? { ...plan, operands: [basename(config), ...plan.operands] } : null;
    }
    case "tape":
      return plan.selection || repo.hasFolder(child(pkg.path, "test")) ? plan : null;
    case "node-test":
      return project.stack === "typescript" && dependencyOf(pkg, "tsx") ? withFlags(plan, ["--import", "tsx"]) : plan;
    case "deno-test": {
      if (pkg.deno?.has("test", "permissions")) return withFlags(plan, ["-P"]);
      const seen = [...usage.ciCalls(), ...usage.docCalls()].find(({ program, args }) =>
        program === "deno" && args[0] === "test"
      );
      return withFlags(plan, ...seen?.args.filter((word) => DENO_PERMISSION.test(word)).map((word) => [word]) ?? []);
    }
    default:
      return withFlags(plan, ...headlessArgs(site, plan.tool.id, plan.flags.flat()).map((word) => [word]));
  }
}

/** Undoes what the runner's configuration would do to a run of a few files. Null if that cannot be done. */
function forFewFiles(site: Site, plan: Plan): Plan | null {
  const { repo, pkg } = site;
  const runner = plan.model?.run.runner ?? plan.tool.fronts ?? plan.tool.id;
  const call: RunnerCall = { runner, args: plan.flags.flat(), leaf: { cwd: plan.cwd } };
  const config = runnerConfig(site, call);
  const isBuilt = (word: string): boolean => {
    const [top] = segmentsOf(join(word));
    return BUILD_OUTPUT.includes(top) && !repo.hasFolder(join(plan.cwd, top));
  };
  const tests = plan.job.flags?.keepsOperands ? [] : plan.model?.run.operands ?? [];
  if (tests.length > 0 && tests.every(isBuilt)) return null;
  // Behind Nx, a runner works from the root only if it is configured there.
  if (!plan.model && !config && repo.has(child(pkg.path, "nx.json"))) return null;
  switch (runner) {
    case "cucumber":
      return config?.get("paths") || /\.feature\b/.test(config?.text ?? "") ? null : plan;
    case "jest":
      return config?.get("collectCoverage")?.text === "true" && config.get("coverageThreshold")
        ? withFlags(plan, ["--coverage=false"])
        : plan;
    case "vitest":
      return config?.get("coverage")?.get("enabled")?.text === "true"
        ? withFlags(plan, ["--coverage.enabled=false"])
        : plan;
    case "mocha": {
      if (plan.tool.id !== runner) {
        return {
          ...plan,
          operands: plan.operands.filter((word) => word !== "--runTestsByPath"),
        };
      }
      const flags = withoutMochaSpecs(site, plan);
      return flags && { ...plan, flags };
    }
    default:
      return plan;
  }
}

export function refine(site: Site, plan: Plan): Plan | null {
  if (plan.kind === "install") return refineInstall(site, plan);
  if (plan.kind === "tsc" || plan.kind === "typecheck") return withCompilerArguments(site, plan);
  if (plan.kind !== "test" && plan.kind !== "e2e") return plan;
  const whole = plan.model?.source === "task" ? plan : withBareArguments(site, plan);
  return whole?.selection ? forFewFiles(site, whole) : whole;
}

export function start(site: Site, step: Step, { selection, tool }: Plan): Step {
  const [program, ...args] = step.argv;
  const words = wordsToStart(site, basename(program));
  // Brackets are a pattern to `node --test` from Node 21 on, and to the shell that npm and Yarn 1 start.
  if (!selection?.files.some((file) => file.includes("["))) return { ...step, argv: [...words, ...args] };
  const binary = join(relative(step.cwd, (site.pkg.root ?? site.pkg).path), "node_modules/.bin", program);
  const isOwnProgram = tool.id === "node-test" && selection.files.length === 1;
  const head = site.manager.dialect.globsAgain && words.length > 1 ? [binary] : words;
  return { ...step, argv: [...head, ...args.filter((word) => !isOwnProgram || word !== "--test")] };
}
