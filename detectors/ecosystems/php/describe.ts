import type { Plan } from "../../commands/plan.ts";
import type { Run } from "../../commands/run.ts";
import type { Description } from "../../commands/workbench.ts";
import { pathArg } from "../../core/command.ts";
import { choose } from "../../core/facts.ts";
import { once } from "../../core/memo.ts";
import { child, dirname, isWithin } from "../../core/paths.ts";
import type { Repo } from "../../core/repo.ts";
import type { Doc } from "../../formats/document.ts";
import type { Leaf } from "../../tasks/follow.ts";
import type { Context, Project } from "../ecosystem.ts";
import { installedPath, isLaravelApp, startOf, toolsOf, XML_CONFIGS } from "./programs.ts";

/** These fail unless a coverage driver is installed. */
const NEEDS_COVERAGE = /^--(?:coverage$|min=|exactly=)/;
const TEST_FOLDERS = ["tests", "test", "Tests"];
const BROWSER_TESTS = "tests/Browser";

const WRAPPED_PROGRAMS = ["phpunit", "behat", "phpstan", "psalm", "phpcs", "phpcbf"];

/** Sail's short forms, and a program that both it and its script name after a tool, as `run-phpstan-tests`. */
function standsFor({ program, launchers, via }: Leaf): { call: string[]; length: number } | null {
  const isSails = /^(?:test|dusk)$/.test(program) && launchers.at(-1)?.[0].endsWith("sail");
  if (isSails) return { call: ["artisan", program], length: 1 };
  const name = via.at(-1)?.name ?? "";
  const isWrapper = WRAPPED_PROGRAMS.includes(name) && program.startsWith("run-") &&
    program.replaceAll("-", "").includes(name);
  return isWrapper ? { call: [name], length: 1 } : null;
}

function xmlConfigIn(repo: Repo, folder: string): string | null {
  return repo.find(folder, [...XML_CONFIGS, ...XML_CONFIGS.map((name) => `tests/${name}`)]);
}

/** For a runner that finds no tests by itself. */
function withTestFolder(repo: Repo, plan: Plan): Plan | null {
  if (plan.selection?.files.length) return plan;
  const folder = TEST_FOLDERS.find((name) => repo.hasFolder(child(plan.cwd, name)));
  return folder ? { ...plan, operands: [...plan.operands, folder] } : null;
}

function refineXunit(repo: Repo, plan: Plan): Plan | null {
  const config = xmlConfigIn(repo, plan.cwd);
  // CI often has a configuration of its own, with its own services.
  const own = config && plan.model?.source === "ci" ? [] : plan.flags;
  const isNamed = own.some(([flag]) => /^(?:-c|--configuration)/.test(flag));
  const flags = config && !isNamed && dirname(config) !== plan.cwd ? [...own, ["-c", pathArg(plan.cwd, config)]] : own;
  const env = Object.fromEntries(Object.entries(plan.env).filter(([name]) => name !== "XDEBUG_MODE"));
  const refined = { ...plan, flags, env };
  return config || isNamed || plan.tool.id === "pest" ? refined : withTestFolder(repo, refined);
}

function refine(repo: Repo, doc: Doc, plan: Plan): Plan | null {
  const { id } = plan.tool;
  if (id === "phpunit" || id === "pest") return refineXunit(repo, plan);
  if (id === "nette-tester") return withTestFolder(repo, plan);
  if (id === "laravel") return isLaravelApp(repo, doc) ? plan : null;
  if (id === "dusk") return isLaravelApp(repo, doc) && repo.hasFolder(child(plan.cwd, BROWSER_TESTS)) ? plan : null;
  if (id === "php") return repo.has(child(plan.cwd, "public/index.php")) ? plan : null;
  return plan;
}

export function describe(context: Context, { path, unit }: Project, doc: Doc): Description {
  const { repo } = context;
  const workspace = unit.workspace ?? null;
  const present = once(() => toolsOf(context, doc, workspace !== null, []).map(({ tool }) => tool));
  const has = (id: string): boolean => present().some((tool) => tool.id === id);
  const isFrontEndOf = ({ tool, leaf }: Run): boolean =>
    !["artisan", "testbench", "test"].includes(leaf.program) || (tool.id === "pest") === has("pest");
  return {
    manager: choose("composer", "the project has a composer.json", { file: doc.file }),
    tools: (found) => toolsOf(context, doc, workspace !== null, found),
    standsFor,
    inspect: (run) => (run.tool.id === "pest" || run.tool.id === "phpunit") && !isFrontEndOf(run) ? null : run,
    obstacleIn: ({ runner, args }) =>
      runner && args.some((word) => NEEDS_COVERAGE.test(word)) ? "it needs a coverage driver" : null,
    // Only a script that is already running is left unfollowed.
    obstacleAmong: (leaves) =>
      leaves.some(({ program, args, via }) => program === "composer" && via.some(({ name }) => name === args[1]))
        ? "it calls itself"
        : null,
    refine(plan) {
      // A member with no runner of its own is installed, and tested, by its workspace.
      const isInstalledAbove = plan.kind === "install" && workspace &&
        !present().some(({ category }) => category === "test-runner");
      return isInstalledAbove ? { ...plan, cwd: workspace } : refine(repo, doc, plan);
    },
    start: ({ argv: [program, ...args], ...step }, plan) => ({
      ...step,
      argv: [...startOf(repo, doc, program, plan), ...args],
    }),
    collects({ tool }, file) {
      if (tool.id === "dusk") return isWithin(child(path, BROWSER_TESTS), file);
      return tool.id === "phpspec" || (tool.id === "phpunit" && has("pest") ? false : null);
    },
    conventions: () => ({ configFiles: [xmlConfigIn(repo, path) ?? []].flat() }),
    cautions: (runs) =>
      runs.some(({ runner }) => runner === "pest")
        ? [{ avoid: installedPath(doc, "phpunit"), reason: "Pest's tests run only through Pest" }]
        : [],
  };
}
