import type { SuiteRunner } from "../catalog/automation-runners.ts";
import { type Fact, fact } from "../core/facts.ts";
import { maxBy, words } from "../core/lists.ts";
import { child, isWithin, join } from "../core/paths.ts";
import type { Repo } from "../core/repo.ts";
import { readJson } from "../formats/json.ts";
import { parseShell } from "../formats/shell.ts";
import { toCall } from "../usage/calls.ts";
import { END_TO_END } from "./layout.ts";
import { drivingFiles, type Suite } from "./suite.ts";

/** The runner that a package.json script points at the suite: by its folder, else by name, else as plain `test`. */
export function runnerInScripts(repo: Repo, suite: Suite, runners: readonly SuiteRunner[]): Fact<SuiteRunner> | null {
  const folder = suite.project?.path ?? ".";
  const manifest = readJson(repo, child(folder, "package.json"));
  const driving = drivingFiles(suite);
  const coversSuite = (argument: string): boolean => {
    const target = join(folder, argument.split("*")[0]);
    return target !== folder && driving.some(({ path }) => isWithin(target, path));
  };
  const scored = manifest.entries("scripts").flatMap(([name, text]) =>
    parseShell(typeof text === "string" ? text : "", folder).map(toCall).flatMap(({ program, args }) => {
      const runner = runners.find(({ programs }) => words(programs ?? "").includes(program));
      if (!runner || (runner.onlyFor && args[0] !== "test")) return [];
      const isNamedFor = runner.onlyFor || END_TO_END.test(`${name} ${args.join(" ")}`) ||
        /\bui\b|integration/.test(name);
      const score = args.some(coversSuite)
        ? 3
        : isNamedFor
        ? 2
        : name === "test" && !runners.some(({ onlyFor }) => onlyFor)
        ? 1
        : 0;
      return score > 0 ? [{ score, choice: fact(runner, manifest.cite("scripts", name)) }] : [];
    })
  );
  return maxBy(scored, ({ score }) => score)?.choice ?? null;
}
