// What the builds of C and C++ have in common: where they begin, and what a fresh clone lacks.
import type { Workshop } from "../../commands/workbench.ts";
import { type Command, command } from "../../core/command.ts";
import { child, dirname, isWithin, relative, selfAndParents } from "../../core/paths.ts";
import type { Repo } from "../../core/repo.ts";
import { roleOfPath } from "../../core/roles.ts";
import type { Call } from "../../core/usage.ts";
import { submodulePaths } from "../../formats/gitmodules.ts";

const PYTHON_BACKEND = /^build-backend *= *["'](?:scikit_build|mesonpy|py_build_cmake)/m;
const COPIED_FOLDER =
  /^(?:deps?|extern(?:als?)?|3rd.*|third.*|vendor|subprojects|contrib|bundled|unity|gtest|googletest|catch2|doctest)$/i;

/** Whether what lies in a folder of this name is somebody else's. */
export function isCopiedFolder(name: string): boolean {
  return COPIED_FOLDER.test(name);
}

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
  const isNeeded = submodulePaths(repo).some((path) =>
    isWithin(folder, path) && ["product", "test", "fixture"].includes(roleOfPath(relative(folder, path)))
  );
  return isNeeded ? command(folder, ["git", "submodule", "update", "--init", "--recursive"]) : [];
}

/** Whether a program is started with a first argument other than these. */
export function startsExcept(calls: readonly Call[], program: string, excepted: readonly string[]): boolean {
  return calls.some((call) => call.program === program && !excepted.includes(call.args[0]));
}

/** The arguments of each call of a program in the guides and CI. */
export function shownArguments({ usage }: Workshop, program: string): (readonly string[])[] {
  return [...usage.docCalls(), ...usage.ciCalls()].filter((call) => call.program === program).map(({ args }) => args);
}
