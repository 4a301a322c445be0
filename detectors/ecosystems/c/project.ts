// What the builds of C and C++ have in common: where they begin, what a fresh clone lacks, and which switch is for tests.
import { type Command, command } from "../../core/command.ts";
import { child, dirname, isWithin, relative, selfAndParents } from "../../core/paths.ts";
import type { Repo } from "../../core/repo.ts";
import { roleOfPath } from "../../core/roles.ts";

const PYTHON_BACKEND = /^build-backend *= *["'](?:scikit_build|mesonpy|py_build_cmake)/m;
const TEST_WORDS = ["test", "tests", "testing", "unittest", "unittests", "testsuite"];
const FILLER_WORDS = ["build", "enable", "with", "unit", "opt", "option", "compile"];
const NEGATIONS = ["no", "disable", "skip", "without"];
/** Tests that need more than a laptop has, or much longer. */
const SPECIAL_WORD =
  /^(?:fuzz|bench|perf|long|slow|large|stress|integ|network|online|cuda|gpu|valgrind|cov|sanit|install|external|system|python)/;

/** The manifests with no other above them. Those further down are parts of the same build. */
export function outermost(manifests: readonly string[]): string[] {
  const folders = new Set<string>();
  return manifests.filter((file) => {
    const isInner = selfAndParents(dirname(file)).some((folder) => folders.has(folder));
    folders.add(dirname(file));
    return !isInner;
  });
}

/** Whether a Python package's installer drives the build in this folder. */
export function isDrivenByPython(repo: Repo, folder: string): boolean {
  const file = child(folder, "pyproject.toml");
  return repo.has(file) && PYTHON_BACKEND.test(repo.text(file) ?? "");
}

/** `build`, unless the project keeps something of its own there. Some disks do not tell it from Bazel's BUILD. */
export function buildFolderIn(repo: Repo, folder: string): string {
  const isTaken = repo.find(folder, ["build", "BUILD"]) !== null ||
    (repo.hasFolder(child(folder, "build")) && !repo.isIgnored(child(folder, "build/CMakeCache.txt")));
  return isTaken ? "_build" : "build";
}

/** Fetches the submodules, if the project has one that a build or a test may need. */
export function submoduleStep(repo: Repo, folder: string): Command {
  const text = repo.has(".gitmodules") ? repo.text(".gitmodules") ?? "" : "";
  const isNeeded = [...text.matchAll(/^[ \t]*path *= *(\S+)/gm)].some(([, path]) =>
    isWithin(folder, path) && ["product", "test", "fixture"].includes(roleOfPath(relative(folder, path)))
  );
  return isNeeded ? command(folder, ["git", "submodule", "update", "--init", "--recursive"]) : [];
}

export interface TestSwitch {
  readonly name: string;
  /** It turns tests off. */
  readonly isNegative: boolean;
  /** It speaks of the tests as a whole: `SHOP_BUILD_TESTS`, and not `SHOP_TEST_LOCALES`. */
  readonly isPlain: boolean;
}

function wordsOf(name: string): string[] {
  return name.replace(/(?<=[a-z])(?=[A-Z])/g, "_").toLowerCase().split(/[^a-z\d]+/);
}

/** The options that may turn a project's ordinary tests on, likeliest first. */
export function testSwitchesAmong(names: Iterable<string>, projectName: string): TestSwitch[] {
  const ownWords = [...wordsOf(projectName), wordsOf(projectName).join("")];
  return [...names].flatMap((name) => {
    const words = wordsOf(name).filter((word) => !ownWords.includes(word) && !FILLER_WORDS.includes(word));
    const rest = words.filter((word) => !TEST_WORDS.includes(word) && !NEGATIONS.includes(word));
    const isAboutTests = words.some((word) => word.includes("test") || word === "developer" || word === "dev");
    if (!isAboutTests || !/^[\w-]+$/.test(name) || rest.some((word) => SPECIAL_WORD.test(word))) return [];
    const isNegative = words.some((word) => NEGATIONS.includes(word));
    return [{ name, isNegative, isPlain: rest.length === 0, otherWords: rest.length }];
  }).sort((a, b) => a.otherWords - b.otherWords);
}
