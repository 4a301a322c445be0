// Which of a package's runners a given file belongs to, and how its path must be spelled.
import { type Command, pathArg, withArgs } from "../../core/command.ts";
import { pathMatcher } from "../../core/glob.ts";
import { maxBy, startsWithWords } from "../../core/lists.ts";
import { isWithin, join, relative } from "../../core/paths.ts";
import { isEndToEnd } from "../all.ts";
import { mainRun, oneFilePrefix, testArguments } from "./one-file.ts";
import { bareRun, declaredRuns, toolImportedBy } from "./runner-evidence.ts";
import type { Site } from "./site.ts";
import { type Suite, testScripts } from "./suite.ts";
import { runsIn, type TestRun } from "./test-run.ts";

/** How well a run suits a file: by the file's imports, the script's name and the script's own file patterns. */
function suitability(site: Site, run: TestRun, file: string, imported: string | undefined, isMain: boolean): number {
  if (imported !== undefined && imported !== run.runner) return -Infinity;
  const path = relative(run.leaf.cwd ?? ".", file);
  const tests = testArguments(site, run).map((word) => join(word));
  const isCovered = tests.some((folder) => isWithin(folder, path)) || pathMatcher(tests)(path);
  const kinds = run.leaf.scripts.flatMap((name) => name.split(/[:_-]/)).filter((word) =>
    !/^(?:tests?|spec|ci|run|src)$/.test(word)
  );
  const isNamed = path.split(/[/._-]/).some((word) => kinds.includes(word));
  const fitsKind = (run.runner === "cucumber") === file.endsWith(".feature");
  return (fitsKind ? 0 : -8) + (isCovered ? 4 : tests.length > 0 ? -2 : 0) + (isNamed ? 3 : 0) + (isMain ? 1 : 0);
}

function runFor(site: Site, suite: Suite | null, file: string): TestRun | null {
  const main = mainRun(site, suite);
  const imported = toolImportedBy(site, file);
  const scripted = testScripts(site).flatMap((name) => runsIn(site, name)).filter(({ leaf }) => leaf.pkg === site.pkg);
  const builtIn = imported?.value.isBuiltIn ? bareRun(site, imported.value, imported.evidence[0]) : null;
  const runs = [main ?? [], scripted, declaredRuns(site), builtIn ?? []].flat()
    .filter(({ leaf }) => leaf.cwd !== null && isWithin(leaf.cwd, file));
  // Bun's runner also understands files written for Jest, Vitest and node:test.
  const runner = main?.runner === "bun-test" && !isEndToEnd(imported?.value.runner)
    ? undefined
    : imported?.value.runner;
  return maxBy(runs, (candidate) => suitability(site, candidate, file, runner, candidate === main));
}

/** Brackets are a pattern to `node --test` from Node 21 on, and to the shell that npm and Yarn 1 start. */
function safeForBrackets(site: Site, { head: [program], leaf }: TestRun, prefix: Command): Command {
  const last = prefix[prefix.length - 1];
  const start = site.start(program, leaf.pkg);
  const binary = join(relative(last.cwd, (site.pkg.root ?? site.pkg).path), "node_modules/.bin", program);
  const startsBinary = site.dialect.globsAgain && start.length > 1 && startsWithWords(last.argv, start);
  const argv = startsBinary
    ? [binary, ...last.argv.slice(start.length)]
    : last.argv.filter((word) => word !== "--test");
  return [...prefix.slice(0, -1), { ...last, argv }];
}

export function commandForFile(site: Site, suite: Suite | null, file: string): Command | null {
  const run = runFor(site, suite, file);
  const prefix = run && oneFilePrefix(site, run)?.value;
  if (!run || !prefix) return null;
  const path = pathArg(prefix[prefix.length - 1].cwd, file);
  if (run.tool.spellPath) return withArgs(prefix, run.tool.spellPath(path));
  return withArgs(path.includes("[") ? safeForBrackets(site, run, prefix) : prefix, path);
}
