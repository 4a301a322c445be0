// How each runner is called, before a manager wraps it.
import { pathArg } from "../../core/command.ts";
import { type Fact, fact } from "../../core/facts.ts";
import { unique, words } from "../../core/lists.ts";
import { basename, child, dirname, isWithin, join, relative, segmentsOf, selfAndParents } from "../../core/paths.ts";
import type { SeenCall } from "../../core/usage.ts";
import { flagName, groupArgs } from "../../formats/flags.ts";
import { pytestConfig, type Runner, type RunnerId, testModulesOf } from "./runner.ts";
import type { Subject } from "./subject.ts";

export interface Suite {
  readonly cwd: string;
  readonly env: Readonly<Record<string, string>>;
  readonly all: readonly string[];
  /** A prefix, which `select` completes. */
  readonly one: readonly string[];
  readonly takes?: string;
  readonly patterns?: Fact<readonly string[]> | null;
  readonly configFile?: string;
  /** The arguments that follow `one` for a file. By default, its path. */
  select?(file: string): string[];
}

/** Flags without which the tests would not load. Those for reports, coverage and parallel runs are dropped. */
const NEEDED_FLAGS = words(`--ds --dc --settings --configuration --pythonpath -P -c --rootdir --import-mode -p
  --asyncio-mode --variablefile -V`);
/** Flags that say which tests make up the suite. */
const SELECTING_FLAGS = words("--ignore --ignore-glob --deselect --exclude-tag --doctest-modules --pyargs");
const BARE_FLAGS = /^-[vqxsl]+$|^--(?:verbose|quiet|doctest-modules|pyargs|no-?\w[\w-]*|strict[\w-]*|keepdb|failfast)$/;
const NOISE_VARIABLES = /^(?:COV|PYTHON(?!PATH)|PIP_|UV_|TOX|CI$|FORCE_COLOR|PY_COLORS|PATH$|LANG$|LC_)/;
const MOST_ROBOT_FILES = 200;

function variablesOf(call: SeenCall | undefined): Record<string, string> {
  return Object.fromEntries(
    Object.entries(call?.env ?? {}).filter(([name, value]) =>
      !NOISE_VARIABLES.test(name) && !call?.dynamic.includes(value) && !value.startsWith("/")
    ),
  );
}

/** A call's arguments by what they are for. Those with an unknown value are left out. */
function partsOf({ context: { repo } }: Subject, call: SeenCall | undefined) {
  const groups = groupArgs(call?.args ?? [], (flag, next) => !BARE_FLAGS.test(flag) && !next.startsWith("-"))
    .filter((group) => !group.some((word) => call?.dynamic.includes(word) || word.includes("{")));
  const isSelecting = ([flag, value]: string[]): boolean =>
    SELECTING_FLAGS.includes(flagName(flag)) || (flag === "-m" && value?.startsWith("not "));
  const exists = (path: string): boolean => repo.has(path) || repo.hasFolder(path);
  return {
    needed: groups.filter(([flag]) => NEEDED_FLAGS.includes(flagName(flag))).flat(),
    selecting: groups.filter(isSelecting).flat(),
    paths: groups.map(([word]) => word).filter((word) => /\w/.test(word) && exists(join(call?.cwd ?? ".", word))),
  };
}

/** The deepest folder that holds all these files. */
function commonFolder(files: readonly string[], fallback: string): string {
  if (files.length === 0) return fallback;
  return selfAndParents(dirname(files[0])).find((folder) => files.every((file) => isWithin(folder, file))) ?? fallback;
}

function pytestSuite(subject: Subject, { calls }: Runner): Suite {
  const { context: { repo }, own, project } = subject;
  const { manage } = own;
  const ownConfig = pytestConfig(repo, own.folder, own.pyproject);
  const besideManage = manage && !ownConfig ? pytestConfig(repo, dirname(manage), null) : null;
  const config = ownConfig ?? besideManage;
  const cwd = calls[0]?.cwd ?? (besideManage ? dirname(besideManage.doc.file) : own.folder);
  const { needed, selecting, paths } = partsOf(subject, calls[0]);
  const setting = (key: string): string[] => config?.doc.strings(...config.path, key).flatMap(words) ?? [];
  // One job of several runs only a part of the suite.
  const isWhole = calls.every((call) => partsOf(subject, call).paths.join() === paths.join());
  const keepsPaths = isWhole && setting("testpaths").length === 0 && !paths.every((path) => path.endsWith(".py"));
  // `python -m` puts the folder on the import path, which tests of a project that is not installed rely on.
  const findsProject = own.packagedBy !== null || setting("pythonpath").length > 0 ||
    project.sources.code === 0 || repo.find(cwd, ["conftest.py", "tests/__init__.py"]);
  const isModule = !findsProject || calls[0]?.launchers.some((launcher) => launcher.includes("-m"));
  const one = [...(isModule ? ["python", "-m"] : []), "pytest", ...needed];
  // A path in `addopts` is added to every run, so one file can be singled out only without it.
  const added = groupArgs(setting("addopts"), (flag, next) => !BARE_FLAGS.test(flag) && !next.startsWith("-"));
  const options = added.filter(([word]) => word.startsWith("-") || !repo.hasFolder(join(cwd, word)));
  const withoutPaths = options.length < added.length ? ["-o", `addopts=${options.flat().join(" ")}`] : [];
  const names = setting("python_files").length > 0 ? setting("python_files") : ["test_*.py"];
  const patterns = setting("testpaths").flatMap((path) => names.map((name) => `${join(cwd, path)}/**/${name}`));
  return {
    cwd,
    env: variablesOf(calls[0]),
    all: [...one, ...selecting, ...(keepsPaths ? paths : [])],
    one: [...one, ...withoutPaths],
    patterns: config && patterns.length > 0 ? fact(patterns, config.doc.cite(...config.path, "testpaths")) : null,
    configFile: config?.doc.file,
  };
}

function unittestSuite(subject: Subject, { calls }: Runner): Suite {
  const { context: { repo }, own: { folder: cwd } } = subject;
  const modules = testModulesOf(subject);
  const isPackage = (folder: string): boolean => repo.has(child(folder, "__init__.py"));
  // Discovery enters only packages, so it must start at the deepest folder on the way that is none.
  const startFor = (file: string): string =>
    selfAndParents(dirname(file)).find((folder) => folder === cwd || !isPackage(folder)) ?? cwd;
  const starts = unique(modules.map(startFor));
  const start = starts.find((folder) => /^tests?$/.test(basename(folder))) ?? starts[0] ?? cwd;
  const isSuffixed = modules.length > 0 && !modules.some((file) => basename(file).startsWith("test"));
  const options = [...(start === cwd ? [] : ["-s", pathArg(cwd, start)]), ...(isSuffixed ? ["-p", "*_test*.py"] : [])];
  const seen = calls.find(({ args, dynamic, cwd: from }) => args[0] === "discover" && !dynamic[0] && from === cwd);
  const one = ["python", "-m", "unittest"];
  return {
    cwd,
    env: variablesOf(calls[0]),
    all: [...one, ...seen?.args ?? (options.length > 0 ? ["discover", ...options] : [])],
    one,
    select: (file) =>
      // As a dotted name, a plain folder called `test` loses to the standard library's package.
      startFor(file) === cwd || basename(startFor(file)) === "tests"
        ? [pathArg(cwd, file)]
        : ["discover", "-s", pathArg(cwd, dirname(file)), "-t", pathArg(cwd, startFor(file)), "-p", basename(file)],
  };
}

function djangoSuite(subject: Subject, { calls: [call] }: Runner): Suite {
  const { own, own: { manage } } = subject;
  const cwd = call?.cwd ?? dirname(manage ?? child(own.folder, "manage.py"));
  const script = call ? call.argv[call.argv.length - call.args.length - 1].replace(/^\.\//, "") : "manage.py";
  const { needed, selecting } = partsOf(subject, call);
  const one = ["python", ...(script.endsWith("manage.py") ? [script] : ["-m", "django"]), "test", ...needed];
  const top = script.endsWith("manage.py") ? dirname(join(cwd, script)) : cwd;
  return {
    cwd,
    env: variablesOf(call),
    // Discovery starts in the current folder.
    all: [...one, ...selecting, ...(top === cwd ? [] : [pathArg(cwd, top)])],
    one,
    takes: "<dotted.module>",
    select: (file) => [segmentsOf(relative(isWithin(top, file) ? top : cwd, file.replace(/\.py$/, ""))).join(".")],
  };
}

function behaveSuite(subject: Subject, { calls: [call] }: Runner): Suite {
  const { context: { repo }, own: { folder: cwd } } = subject;
  const steps = [...repo.foldersUnder(cwd)].find(({ path }) => basename(path) === "steps");
  const base = steps ? dirname(steps.path) : child(cwd, "features");
  const path = base === child(cwd, "features") ? [] : [pathArg(cwd, base)];
  return { cwd, env: variablesOf(call), all: ["behave", ...path], one: ["behave"] };
}

function robotSuite(subject: Subject, { calls: [call] }: Runner): Suite {
  const { context: { repo }, own: { folder: cwd } } = subject;
  const { needed, paths } = partsOf(subject, call);
  const suites = [...repo.filesUnder(cwd)].filter((file) => file.endsWith(".robot")).slice(0, MOST_ROBOT_FILES)
    .filter((file) => /^\*+ ?(?:test cases?|tasks?)/im.test(repo.text(file) ?? ""));
  const one = ["robot", ...needed];
  const targets = paths.length > 0 ? paths : [pathArg(cwd, commonFolder(suites, cwd))];
  return { cwd, env: variablesOf(call), all: [...one, ...targets], one };
}

/** Each runner's package, where it is not part of Python or of the product, and how to call it. */
export const SUITES: Readonly<Record<RunnerId, { tool: string | null; of(subject: Subject, runner: Runner): Suite }>> =
  {
    "pytest": { tool: "pytest", of: pytestSuite },
    "unittest": { tool: null, of: unittestSuite },
    "django-test": { tool: null, of: djangoSuite },
    "behave": { tool: "behave", of: behaveSuite },
    "robot": { tool: "robotframework", of: robotSuite },
  };
