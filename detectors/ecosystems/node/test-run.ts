// Recognises a test tool in a traced call, and says whether it would watch.
import { firstOf, words } from "../../core/lists.ts";
import { basename, dirname, join } from "../../core/paths.ts";
import type { Repo } from "../../core/repo.ts";
import { flagName, hasFlag } from "../../formats/flags.ts";
import { readJsConfig } from "../../formats/js-config.ts";
import { launcherOf } from "../../tasks/calls.ts";
import { angularTests } from "./angular.ts";
import { dependencyOf } from "./package.ts";
import { runnerConfig } from "./runner-config.ts";
import type { Site } from "./site.ts";
import { TEST_TOOLS, type TestTool } from "./test-tools.ts";
import type { Leaf } from "./trace.ts";

export interface TestRun {
  readonly leaf: Leaf;
  readonly tool: TestTool;
  readonly runner: string | null;
  /** The words that start the tool: `jest`, `craco test`, `node --flag node_modules/jest/bin/jest.js`. */
  readonly head: readonly string[];
  readonly args: readonly string[];
}

export interface Watching {
  /** It certainly hangs even with no terminal. */
  readonly hangs: boolean;
  /** A flag or sub-command of the script asks for it. */
  readonly isExplicit: boolean;
  readonly stoppedByCi: boolean;
  /** Arguments that stop it when added to the script's own; null if there are none. */
  readonly stopArgs: readonly string[] | null;
}

const BY_PROGRAM = new Map<string, TestTool[]>();
for (const tool of TEST_TOOLS) {
  for (const program of [words(tool.call)[0], ...words(tool.aliases ?? "")]) {
    BY_PROGRAM.set(program, [...BY_PROGRAM.get(program) ?? [], tool]);
  }
}

export const WAITS_FOR_DEBUGGER = "--inspect-brk";
const ENV_FILES = words(".env .env.test .env.test.local");
/** Sub-commands that run no tests. */
const OTHER_JOBS = words("install verify init info version cache config bench typecheck --init --version -v --help -h");

function toolFor(call: string): TestTool {
  return TEST_TOOLS.find((tool) => tool.call === call) as TestTool;
}

function runnerOf(repo: Repo, { pkg }: Leaf, tool: TestTool): string | null {
  if (tool.call === "ng test") return angularTests(repo, pkg)?.runner ?? null;
  return tool.runner ?? ["vitest", "jest", "karma"].find((name) => dependencyOf(pkg, name)) ?? null;
}

/** `node [flags] FILE`, where the file is a runner's own or the test script of an ejected Create React App. */
function startedByNode(repo: Repo, leaf: Leaf): { program: string; length: number } | null {
  const index = leaf.args.findIndex((word) =>
    /node_modules\/(?:\.bin|[\w-]+(?:\/bin)?)\/[\w.-]+$|^(?:\.\/)?scripts\/test\.js$/.test(word)
  );
  if (index < 0 || leaf.cwd === null) return null;
  const file = leaf.args[index];
  if (file.includes("node_modules")) return { program: basename(file).replace(/\.[cm]?js$/, ""), length: index + 2 };
  const text = repo.text(join(leaf.cwd, file)) ?? "";
  return text.includes("jest.run(") && text.includes("--watch")
    ? { program: "react-scripts", length: index + 2 }
    : null;
}

export function asTestRun(repo: Repo, leaf: Leaf): TestRun | null {
  const argv = [leaf.program, ...leaf.args];
  const viaNode = leaf.program === "node" ? startedByNode(repo, leaf) : null;
  const tools = BY_PROGRAM.get(viaNode?.program ?? leaf.program) ?? [];
  const fitting = tools.length > 1 ? tools.filter(({ dependency }) => dependencyOf(leaf.pkg, dependency ?? "")) : tools;
  return firstOf(fitting, (tool) => {
    const subcommand = words(tool.call)[1];
    let length = viaNode?.length ?? 1;
    if (subcommand?.startsWith("-") || tool.call === "nx test") {
      // It may stand anywhere among the arguments, so it stays one of them.
      if (!argv.some((word) => word === subcommand || word.endsWith(`=${subcommand}`))) return null;
    } else if (subcommand && dirname(argv[length - 1]) !== "scripts") {
      while (/^(?:--openssl-legacy-provider|--max[_-]old[_-]space[_-]size=\d+|--bun)$/.test(argv[length])) length++;
      if (argv[length++] !== subcommand) return null;
    }
    if (OTHER_JOBS.includes(argv[length])) return null;
    return { leaf, tool, runner: runnerOf(repo, leaf, tool), head: argv.slice(0, length), args: argv.slice(length) };
  });
}

/** The test runs behind one of a package's scripts. */
export function runsIn(site: Site, script: string): TestRun[] {
  return site.leavesOf(script).flatMap((leaf) => asTestRun(site.repo, leaf) ?? []);
}

/** The listed flags that are switched on. A later `=false` or `--no-` form switches one off again. */
function activeFlags(args: readonly string[], list: string | undefined): string[] {
  return words(list ?? "").filter((flag) => {
    if (!flag.startsWith("-")) return args[0] === flag;
    const last = args.findLastIndex((word) => flagName(word) === flag || word === `--no-${flag.slice(2)}`);
    return last >= 0 && flagName(args[last]) === flag && !args[last].endsWith("=false") && args[last + 1] !== "false";
  });
}

/** What Karma's configuration says: true or false if `singleRun` is a literal, null if it is computed. */
function karmaRunsOnce(repo: Repo, { leaf, tool, args }: TestRun): boolean | null {
  const named = tool.call === "karma start" && args[0] && !args[0].startsWith("-") ? [args[0]] : ["karma.conf.*"];
  const file = tool.call === "ng test"
    ? angularTests(repo, leaf.pkg)?.karmaConfig
    : repo.find(leaf.cwd ?? leaf.pkg.path, named);
  if (!file) return tool.call === "ng test" ? false : null;
  const config = readJsConfig(repo, file);
  const values = config.all("singleRun").map(({ text }) => text);
  if (config.text.split("singleRun").length - 1 > values.length) return null;
  if (values.length === 0) return /require\(["']\.|from ["']\./.test(config.text) ? null : false;
  return values.every((text) => text === "true") ? true : values.every((text) => text === "false") ? false : null;
}

/** Create React App reads the `.env` files, and a launcher such as dotenv reads others, before it looks at CI. */
function mayLoadCi(repo: Repo, { pkg, launchers }: Leaf): boolean {
  return launchers.some((launcher) => launcherOf(launcher)?.needed) ||
    ENV_FILES.some((name) => /^(?:export )?CI ?=/m.test(repo.text(join(pkg.path, name)) ?? ""));
}

/** The flags that switch off a watch mode that the runner's configuration switches on. */
export function configuredWatchStops(repo: Repo, run: TestRun): string[] {
  const config = run.tool.watchKeys ? runnerConfig(repo, run) : null;
  return words(run.tool.watchKeys ?? "").filter((key) => config?.get(key, { direct: true })?.text.startsWith("true"))
    .map((key) => run.tool.stop ?? `--${key}=false`).filter((stop) => !run.args.includes(stop));
}

function implicitWatching(repo: Repo, run: TestRun): Watching | null {
  const { tool, args, leaf, runner } = run;
  const rule = tool.call === "nx test" && runner === "vitest" ? toolFor("vitest").watchesUnless : tool.watchesUnless;
  const spelled = args.map((word, index) => args[index + 1] === "false" ? `${word}=false` : word);
  if (!rule || words(rule.flags).some((flag) => spelled.includes(flag)) || (rule.stoppedByCi && leaf.env.CI)) {
    return null;
  }
  const watching = {
    isExplicit: false,
    stoppedByCi: rule.stoppedByCi === true,
    stopArgs: tool.stop ? words(tool.stop) : null,
  };
  if (tool.call !== "ng test" && runner !== "karma") {
    return { ...watching, hangs: rule.where === "always" && !mayLoadCi(repo, leaf) };
  }
  const angular = tool.call === "ng test" ? angularTests(repo, leaf.pkg) : null;
  const runsOnce = angular?.runsOnce || (runner === "karma" ? karmaRunsOnce(repo, run) : runner === "jest");
  const isCertain = runner === "karma" && runsOnce === false && !angular?.onlyOnTerminal &&
    !hasFlag(args, "-c", "--configuration");
  return runsOnce ? null : { ...watching, hangs: isCertain };
}

/** Null when it runs once and exits, terminal or not. */
export function watchingOf(repo: Repo, run: TestRun): Watching | null {
  const { tool, args } = run;
  const isStopped = tool.stop !== undefined && args.includes(tool.stop);
  const flags = isStopped ? [] : activeFlags(args, tool.watch);
  if (activeFlags(args, tool.interactive).length > 0 || hasFlag([...run.head, ...args], WAITS_FOR_DEBUGGER)) {
    return { hangs: false, isExplicit: true, stoppedByCi: false, stopArgs: null };
  }
  if (flags.length === 0) {
    const stopArgs = configuredWatchStops(repo, run);
    return stopArgs.length > 0
      ? { hangs: false, isExplicit: false, stoppedByCi: false, stopArgs }
      : implicitWatching(repo, run);
  }
  // Each Jest flag needs its own `=false`: `--watch --watchAll=false` stops, but exits 0 when a test fails.
  const stopArgs = tool.stop ? words(tool.stop) : run.runner === "jest" ? flags.map((flag) => `${flag}=false`) : null;
  const isSubcommand = flags.some((flag) => !flag.startsWith("-"));
  const hangs = !(run.runner === "jest" && args.includes("--watchAll=false"));
  return {
    hangs,
    isExplicit: true,
    stoppedByCi: false,
    stopArgs: isSubcommand || hasFlag(args, ...words(tool.watchOnly ?? "")) ? null : stopArgs,
  };
}
