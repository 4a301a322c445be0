// What test sources say: their framework and their classes.
import { matchDependencies } from "../../catalog/match.ts";
import { type Choice, choose, type Fact, fact } from "../../core/facts.ts";
import { firstOf, groupBy, maxBy, unique } from "../../core/lists.ts";
import type { Dependency } from "../../core/manifest.ts";
import { basename, extension } from "../../core/paths.ts";
import type { Repo } from "../../core/repo.ts";
import { isTestName } from "../../core/roles.ts";
import { citeOffset, codeOnly } from "../../formats/source-code.ts";
import { RUNNERS } from "../all.ts";

/** By precedence. Cucumber is last, and its imports do not count, because JUnit or TestNG starts it. */
const FRAMEWORKS: readonly { id: string; imports?: RegExp }[] = [
  { id: "kotest", imports: /^import io\.kotest\.core\.spec/m },
  { id: "spock", imports: /^import spock\./m },
  { id: "testng", imports: /^import (?:org\.testng\.annotations|io\.cucumber\.testng)/m },
  { id: "junit", imports: /^import (?:org\.junit\.|junit\.framework\.|kotlin\.test\.(?:Test|\*))/m },
  { id: "cucumber" },
];
const MOST_SAMPLED = 20;
const SOURCE_EXTENSIONS = [".java", ".kt", ".groovy", ".scala"];

function importedFrameworks(repo: Repo, testFiles: readonly string[]): Fact<string>[] {
  const named = testFiles.filter((file) => isTestName(basename(file)));
  return (named.length > 0 ? named : testFiles).slice(0, MOST_SAMPLED).flatMap((file) => {
    const text = repo.text(file) ?? "";
    return firstOf(FRAMEWORKS, ({ id, imports }) => {
      const match = imports?.exec(text);
      return match && fact(id, citeOffset(file, text, match.index));
    }) ?? [];
  });
}

/** The declared framework. When there are several, or it comes from a parent that is not here, the tests decide. */
export function chooseRunner(
  repo: Repo,
  dependencies: readonly Dependency[],
  testFiles: readonly string[],
): Choice<string> | null {
  const matches = matchDependencies(RUNNERS, "jvm", dependencies);
  const declared = FRAMEWORKS.flatMap(({ id }) => matches.find(({ value }) => value === id) ?? []);
  const imported = declared.length === 1 && declared[0].value !== "cucumber"
    ? null
    : maxBy(groupBy(importedFrameworks(repo, testFiles), ({ value }) => value).values(), (uses) => uses.length)?.[0];
  const winner = imported ?? declared[0];
  if (!winner) return null;
  const lost = declared.filter(({ value }) => value !== winner.value)
    .map(({ value }) => ({ value, reason: "also declared" }));
  return choose(winner.value, imported ? "what the tests import" : "a declared dependency", winner.evidence, lost);
}

/** The qualified names of the classes that a file's tests are in; none for a file that is not JVM test source. */
export function testClassesIn(repo: Repo, file: string): string[] {
  const ending = extension(file);
  if (!SOURCE_EXTENSIONS.includes(ending) || /(?:^|\/)src\/main\//.test(file)) return [];
  const code = codeOnly(repo.text(file) ?? "", "slash");
  const stem = basename(file).slice(0, -ending.length);
  const inPackage = /^[ \t]*package[ \t]+([\p{L}\d_.]+)(?![\p{L}\d_.`])/mu.exec(code)?.[1];
  // Kotlin and Groovy do not tie a class's name to its file's.
  const topLevel = [...code.matchAll(/^(?:(?:public|internal|final|open) ){0,2}class ([\p{L}\d_]+)/gmu)]
    .map((match) => match[1]);
  const named = topLevel.filter((name) => name === stem || isTestName(name + ending));
  const classes = named.length > 0 ? named : topLevel.length > 0 ? topLevel : [stem];
  return unique(classes).map((name) => inPackage ? `${inPackage}.${name}` : name);
}

/** Where tests lie, as patterns such as `src/test/java/**`, relative to their module. */
export function testPatterns(testFiles: readonly string[]): Fact<string[]> | null {
  const patterns = testFiles.flatMap((file) => /(?:^|\/)(src\/\w*[tT]est\w*\/\w+)\//.exec(file)?.[1] ?? []);
  return patterns.length > 0 ? fact(unique(patterns).sort().map((root) => `${root}/**`), { file: testFiles[0] }) : null;
}
