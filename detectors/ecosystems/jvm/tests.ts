// What test sources say: their framework and their classes.
import { matchDependencies } from "../../catalog/match.ts";
import { type Choice, choose, type Fact, fact } from "../../core/facts.ts";
import { firstOf, largestGroup, unique } from "../../core/lists.ts";
import type { Dependency } from "../../core/manifest.ts";
import { basename, extension, stemOf } from "../../core/paths.ts";
import type { Repo } from "../../core/repo.ts";
import { isTestName } from "../../core/roles.ts";
import { citeOffset, codeOnly } from "../../formats/source-code.ts";
import { SOURCE_ENDINGS, TOOLS } from "./tools.ts";

/** By precedence. Cucumber is last, and its imports do not count, because JUnit or TestNG starts it. */
const FRAMEWORKS: readonly { id: string; imports?: RegExp }[] = [
  { id: "kotest", imports: /^import io\.kotest\.core\.spec/m },
  { id: "spock", imports: /^import spock\./m },
  { id: "scalatest", imports: /^import org\.scalatest\b/m },
  { id: "munit", imports: /^import munit\.|extends munit\./m },
  { id: "specs2", imports: /^import org\.specs2\./m },
  { id: "zio-test", imports: /^import zio\.test\./m },
  { id: "utest", imports: /^import utest\./m },
  { id: "weaver", imports: /^import weaver\./m },
  { id: "testng", imports: /^import (?:org\.testng\.annotations|io\.cucumber\.testng)/m },
  { id: "junit", imports: /^import (?:org\.junit\.|junit\.framework\.|kotlin\.test\.(?:Test|\*))/m },
  { id: "cucumber" },
];
const MOST_SAMPLED = 20;

function importedFrameworks(repo: Repo, testFiles: readonly string[]): Fact<string>[] {
  const named = testFiles.filter((file) => isTestName(basename(file)));
  const all = named.length > 0 ? named : testFiles;
  // Neighbours tend to be alike, so the sample is spread over the whole list.
  const stride = Math.ceil(all.length / MOST_SAMPLED);
  return all.filter((_, index) => index % stride === 0).flatMap((file) => {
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
  const matches = matchDependencies(TOOLS, "jvm", dependencies);
  const declared = FRAMEWORKS.flatMap(({ id }) => matches.find(({ value }) => value === id) ?? []);
  const imported = declared.length === 1 && declared[0].value !== "cucumber"
    ? null
    : largestGroup(importedFrameworks(repo, testFiles), ({ value }) => value).at(0);
  const winner = imported ?? declared[0];
  if (!winner) return null;
  const lost = declared.filter(({ value }) => value !== winner.value)
    .map(({ value }) => ({ value, reason: "also declared" }));
  return choose(winner.value, imported ? "what the tests import" : "a declared dependency", winner.evidence, lost);
}

const PACKAGE = /^[ \t]*package[ \t]+(?!object\b)([\p{L}\d_.]+)(?![\p{L}\d_.`])/gmu;
/** An unindented type: its modifiers, keyword, name, and the rest of its heading. */
const TOP_LEVEL_TYPE =
  /^(?:@\w+ )?((?:(?:public|internal|final|open|abstract|sealed) ){0,3})(class|object|interface|trait|enum) ([\p{L}\d_]+)([^{\n]{0,200})/gmu;
/** A test framework's annotation, or a base class such as `TestCase` or `FunSpec`. */
const TEST_MARK =
  /@(?:[\w.]{0,60}(?:Test|Suite)\w*|RunWith|Property|Theory)\b|\b(?:TestCase|\w{0,40}(?:Spec|Suite|Specification))\b/;

/**
 * The qualified names of the classes that a file's tests are in. A helper or an abstract class has none: in a build of
 * several modules, a filter that names one would pass with no test run.
 */
export function testClassesIn(repo: Repo, file: string): string[] {
  const ending = extension(file);
  if (!SOURCE_ENDINGS.includes(ending) || /(?:^|\/)src\/main\//.test(file)) return [];
  const code = codeOnly(repo.text(file) ?? "", "slash");
  const stem = stemOf(file);
  if (!/^(?:Test[A-Z]|IT[A-Z])|(?:Tests?|IT|Case|Spec|Suite)$/.test(stem) && !TEST_MARK.test(code)) return [];
  // Scala may chain its package clauses. Only Java ties a class's name to its file's.
  const packages = [...code.matchAll(PACKAGE)].map((match) => match[1]);
  const types = [...code.matchAll(TOP_LEVEL_TYPE)];
  const concrete = types.filter(([, modifiers, keyword, , rest]) =>
    keyword === "class" ? !/abstract|sealed/.test(modifiers) : keyword === "object" && /\bextends\b/.test(rest)
  ).map((match) => match[3]);
  const named = concrete.filter((name) => name === stem || /^Test[A-Z]|(?:Tests?|IT|Spec|Suite)$/.test(name));
  const likeliest = named.length > 0 ? named : concrete;
  const classes = types.length > 0 ? likeliest : [stem];
  return unique(classes).map((name) => [...packages, name].join("."));
}

/** Where tests lie, as patterns such as `src/test/java/**`, relative to their module. */
export function testPatterns(testFiles: readonly string[]): Fact<string[]> | null {
  const patterns = testFiles.flatMap((file) => /(?:^|\/)(src\/\w*[tT]est\w*\/\w+)\//.exec(file)?.[1] ?? []);
  return patterns.length > 0 ? fact(unique(patterns).sort().map((root) => `${root}/**`), { file: testFiles[0] }) : null;
}
