// Mill. Its root has no test task, so `__` stands for every module; `testOnly` fails in a module with no match.
import { firstOf, groupBy } from "../../../core/lists.ts";
import { once } from "../../../core/memo.ts";
import { basename, child, dirname, relative, segmentsOf } from "../../../core/paths.ts";
import type { Repo } from "../../../core/repo.ts";
import type { Project, Unit } from "../../ecosystem.ts";
import { describe, type ScalaBuild } from "./describe.ts";
import { findAll, millLibraries, readScript, resolverOf, scalaVersionIn, type Script } from "./scripts.ts";

const OBJECT = /^([ \t]{0,80})(?:object|trait|class) `?([\w-]{1,80})`?([^\n]{0,200})/gm;
const PACKAGE_FILES = ["package.mill", "package.mill.scala", "package.mill.yaml"];

/** For each object's path, such as `core.jvm`, whether it is cross-built. Indentation shows the nesting. */
function modulesIn(script: Script, prefix: readonly string[]): [string, boolean][] {
  const open: { indent: number; name: string }[] = [];
  return findAll([script], OBJECT).map(({ match: [, { length: indent }, name, rest] }) => {
    while (open.length > 0 && open[open.length - 1].indent >= indent) open.pop();
    open.push({ indent, name });
    const names = open.map((outer) => outer.name).filter((one) => one !== "package");
    return [[...prefix, ...names].join("."), /\bCross\[/.test(rest)];
  });
}

/** A module's tests are in `test/src`, or in `src/test` where it keeps sbt's layout. */
function testModuleOf(repo: Repo, root: string, script: Script, file: string): string | null {
  const layout = /^(.*?)(?:^|\/)(?:test\/src(?:-jvm|-[\d.]+)?|src\/test)\//.exec(relative(root, file));
  if (!layout) return null;
  const modules = new Map(modulesIn(script, []));
  const [names, selector]: string[][] = [[], []];
  const enter = (name: string): void => {
    names.push(name);
    selector.push(modules.get(names.join(".")) ? `${name}[__]` : name);
  };
  for (const name of segmentsOf(layout[1] || ".")) {
    const own = repo.find(child(root, [...names, name].join("/")), PACKAGE_FILES);
    if (own) modules.set([...names, name].join("."), false);
    for (const entry of own ? modulesIn(readScript(repo, own), [...names, name]) : []) modules.set(...entry);
    if (!modules.has([...names, name].join("."))) return null;
    enter(name);
  }
  // The modules for each platform share their parent's sources.
  if (modules.has([...names, "jvm"].join("."))) enter("jvm");
  return [...selector, "test"].join(".");
}

function millBuild(repo: Repo, script: Script, { path, sources }: Project): ScalaBuild {
  const moduleOf = (file: string): string | null => testModuleOf(repo, path, script, file);
  const usual = once(() => firstOf(sources.testFiles.slice(0, 20), moduleOf));
  return {
    name: "Mill",
    program: "mill",
    wrappers: ["mill", "millw"],
    wordsFor: ({ job }) => job.call.slice(1),
    testOnly({ classes, frameworkArgs }, file) {
      const module = file ? moduleOf(file) : usual();
      return module
        ? [`${module}.testOnly`, ...classes, ...frameworkArgs.length > 0 ? ["--", ...frameworkArgs] : []]
        : null;
    },
    groupOf: (file) => moduleOf(file) ?? file,
  };
}

export function read(repo: Repo, manifests: readonly string[]): Unit[] {
  // mill-build holds the build of the build.
  const byFolder = groupBy(manifests.filter((file) => basename(dirname(file)) !== "mill-build"), dirname);
  return [...byFolder].map(([path, files]) => {
    const scripts = files.map((file) => readScript(repo, file));
    const resolve = resolverOf(scripts);
    return {
      path,
      name: null,
      manifests: files,
      dependencies: millLibraries(scripts, resolve),
      runtimes: scalaVersionIn(scripts, resolve),
      describe: (_, project) => describe(repo, project, millBuild(repo, scripts[0], project)),
    };
  });
}
