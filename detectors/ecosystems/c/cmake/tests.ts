// Which options give a CMake project its tests, and which of those tests a file holds.
import { firstOf, unique } from "../../../core/lists.ts";
import { basename, child, join } from "../../../core/paths.ts";
import type { Repo } from "../../../core/repo.ts";
import { readCMake, UNKNOWN } from "../../../formats/cmake.ts";
import { testSwitchesAmong } from "../switches.ts";
import { configure, type Configured } from "./configure.ts";
import type { RegisteredTest } from "./targets.ts";

export interface Suite extends Configured {
  /** The folder to configure. */
  readonly source: string;
  /** The `-D` flags that it takes. */
  readonly flags: readonly string[];
  /** The target that builds and runs the tests, where a plain build and CTest would not. */
  readonly target: string | null;
}

type Settings = readonly (readonly [name: string, value: string])[];

const CHECK_TARGETS = ["check", "test", "tests", "run_tests", "run-tests", "runtests"];
const MOST_SWITCHES_TRIED = 5;
const MOST_SWITCHES_NEEDED = 2;
const MOST_NAMES = 25;
const GOOGLETEST_SUITE = /^[ \t]*(?:TYPED_)?TEST(?:_[FP])?\( *(\w+)/gm;
const NAMED_CASE = /^[ \t]*(?:TEST_CASE|SCENARIO|TEMPLATE_TEST_CASE)\w{0,10}\([^"\n]{0,80}"([^"\\\n]+)"/gm;

/** A test that is certain to be registered weighs most. */
function weightOf({ tests, testedFolders, target }: Suite): number {
  return testedFolders.length > 0 && tests.length > 0
    ? tests.reduce((sum, { doubt }) => sum + 3 ** -doubt, 0)
    : Number(target !== null) / 100;
}

function programOf({ programs }: Configured, { words }: RegisteredTest): string[] {
  return words.map((word) => basename(word.replace(/^\$<TARGET_FILE:|>$/g, ""))).filter((word) => programs.has(word));
}

function targetOf(found: Configured): string | null {
  const { tests, testedFolders, extraTargets, customTargets } = found;
  const isForCTest = testedFolders.length > 0 && tests.length > 0;
  if (isForCTest && !tests.some((test) => programOf(found, test).some((name) => extraTargets.has(name)))) return null;
  const runsSomething = (words: readonly string[] = []): boolean =>
    words.length > 0 &&
    (words.includes("COMMAND") || words[0] !== "DEPENDS" || words.some((word) => customTargets.has(word)));
  return CHECK_TARGETS.find((name) =>
    runsSomething(customTargets.get(name)) && (isForCTest || name !== "check" ||
      customTargets.get(name)?.some((word) => /test/i.test(word)))
  ) ?? null;
}

/** The tests of a folder, with the fewest options that turn them on. Null if none does. */
export function findSuite(repo: Repo, source: string, name: string, preset: ReadonlyMap<string, string>): Suite | null {
  function attempt(added: Settings): Suite {
    const found = configure(repo, source, new Map([...preset, ...added]));
    return { ...found, source, flags: added.map(([key, value]) => `-D${key}=${value}`), target: targetOf(found) };
  }
  function improve(added: Settings, suite: Suite): Suite | null {
    const weight = weightOf(suite);
    const untried = [...suite.switches].filter(([option]) => !added.some(([key]) => key === option));
    // Where there are certainly tests already, any other option only adds special ones.
    const isTested = weight > 0 && suite.tests.some(({ doubt }) => doubt === 0);
    const trials = testSwitchesAmong(new Map(untried), name).filter(({ isPlain }) => isPlain || !isTested)
      .slice(0, MOST_SWITCHES_TRIED)
      .map((option) => [...added, [option.name, option.isNegative ? "OFF" : "ON"] as const]);
    const better = firstOf(trials, (trial) => {
      const next = attempt(trial);
      return weightOf(next) > 2 * weight ? next : null;
    });
    if (better || weight > 0) return better ?? suite;
    if (added.length + 1 >= MOST_SWITCHES_NEEDED) return null;
    return firstOf(trials.slice(0, 2), (trial) => improve(trial, attempt(trial)));
  }
  return improve([], attempt([]));
}

export function declaresProject(repo: Repo, folder: string): boolean {
  const file = child(folder, "CMakeLists.txt");
  return repo.has(file) && readCMake(repo, file).some(({ name }) => name === "project");
}

/** The same, or the tests that a project keeps in a project of their own, which includes the library. */
export function findSuiteNear(
  repo: Repo,
  path: string,
  name: string,
  preset: ReadonlyMap<string, string>,
): Suite | null {
  const isAdded = (folder: string): boolean =>
    readCMake(repo, child(path, "CMakeLists.txt")).some(({ name, args }) =>
      name === "add_subdirectory" && join(path, args[0]?.text ?? "") === folder
    );
  const apart = ["test", "tests"].map((folder) => child(path, folder))
    .filter((folder) => declaresProject(repo, folder) && !isAdded(folder));
  return firstOf([path, ...apart], (source) => findSuite(repo, source, name, preset));
}

/** In CMake's regular expressions, braces are ordinary characters. */
function escapeForCTest(name: string): string {
  return name.replace(/[\\^$.*+?()[\]|]/g, "\\$&");
}

/** Patterns for CTest that select the tests in a file. */
export function patternsFor(repo: Repo, suite: Suite, file: string): string[] {
  const own = suite.tests.filter((test) =>
    programOf(suite, test).some((program) => suite.programs.get(program)?.includes(file))
  );
  const namesIn = (pattern: RegExp): string[] => [...(repo.text(file) ?? "").matchAll(pattern)].map(([, name]) => name);
  const patterns = unique(
    own.flatMap(({ name }) =>
      name !== null
        ? [`^${escapeForCTest(name)}$`]
        : [...namesIn(GOOGLETEST_SUITE).map((group) => `${group}[./]`), ...namesIn(NAMED_CASE).map(escapeForCTest)]
    ),
  );
  return patterns.length > MOST_NAMES || patterns.some((pattern) => pattern.includes(UNKNOWN)) ? [] : patterns;
}
