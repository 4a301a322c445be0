// Go runs packages, not files, so a file's tests are selected by name.
import type { Selection } from "../../commands/plan.ts";
import { firstOf, unique } from "../../core/lists.ts";
import { basename, child, dirname } from "../../core/paths.ts";
import type { Repo } from "../../core/repo.ts";
import { escapeRegExp } from "../../formats/regexp.ts";

const COMMENT_OR_LITERAL = /\/\/.*|\/\*[^]*?(?:\*\/|$)|`[^`]*`?|"(?:[^"\\\n]+|\\.)*"?|'(?:[^'\\\n]+|\\.)*'?/g;
/** A function that `go test` runs, or a suite's method: the receiver's type, then the name. */
const FUNCTION =
  /^func ?(?:\((?:\w{1,40} )?\*?(\w{1,80})\) ?)?((?:Test|Example|Fuzz|Benchmark)(?!\p{Ll})[\p{L}\p{N}_]*) ?\(/gmu;
const LONGEST_PATTERN = 1000;

interface TestFunction {
  readonly name: string;
  /** The type of a suite's method. */
  readonly receiver: string | undefined;
  /** The code up to the next test function. */
  readonly body: string;
}

function testFunctionsIn(text: string): TestFunction[] {
  const code = text.replace(COMMENT_OR_LITERAL, "");
  return [...code.matchAll(FUNCTION)].map((match, index, all) => (
    { name: match[2], receiver: match[1], body: code.slice(match.index, all[index + 1]?.index) }
  )).filter(({ name }) => name !== "TestMain");
}

function exactly(names: readonly string[]): string {
  return names.length === 1 ? `^${names[0]}$` : `^(${unique(names).join("|")})$`;
}

/** The test function of the package that starts a testify suite of this type. */
function suiteStarter(repo: Repo, folder: string, type: string): string | null {
  const mention = new RegExp(`(?:\\b|[Nn]ew)${type}\\b`);
  return firstOf(
    repo.namesIn(folder).filter((name) => name.endsWith("_test.go")),
    (name) =>
      testFunctionsIn(repo.text(child(folder, name)) ?? "")
        .find(({ receiver, body }) => !receiver && mention.test(body.split("\n}", 1)[0]))?.name,
  );
}

function startersOf(repo: Repo, file: string, functions: readonly TestFunction[]): string[] {
  return unique(functions.flatMap(({ receiver }) => receiver ?? [])).slice(0, 8)
    .flatMap((type) => suiteStarter(repo, dirname(file), type) ?? []);
}

function isPlainTest({ name, receiver }: TestFunction): boolean {
  return !receiver && !name.startsWith("Benchmark");
}

function hasSpecs(text: string): boolean {
  return text.includes('"github.com/onsi/ginkgo/v2"') && /Describe\w{0,20}\(/.test(text);
}

function selecting(repo: Repo, file: string, functions: readonly TestFunction[]): string[] {
  const namesOf = (some: readonly TestFunction[]): string[] => some.map(({ name }) => name);
  const [tests, starters] = [namesOf(functions.filter(isPlainTest)), startersOf(repo, file, functions)];
  if (tests.length > 0) return ["-run", exactly(unique([...tests, ...starters]))];
  const methods = namesOf(functions.filter(({ receiver }) => receiver));
  if (starters.length > 0) return ["-run", `${exactly(starters)}/${exactly(methods)}`];
  const benchmarks = namesOf(functions.filter(({ receiver }) => !receiver));
  return benchmarks.length > 0 ? ["-run", "^$", "-bench", exactly(benchmarks)] : [];
}

/** The pattern for `TestSave` or `TestSave/empty cart`. Go writes a subtest's spaces as underscores. */
export function patternFor(name: string): string {
  return name.split("/").map((part) => `^${escapeRegExp(part.replaceAll(" ", "_"))}$`).join("/");
}

/** The flags that select a file's tests, or one of them. Null if there is no such test, since Go would then pass. */
export function flagsSelecting(repo: Repo, file: string, { name, line }: Selection): string[] | null {
  const text = repo.text(file) ?? "";
  const functions = testFunctionsIn(text);
  const [top, ...subtests] = name?.split("/") ?? [];
  const named = functions.filter((test) => test.name === top);
  if (named.length === 0 && hasSpecs(text)) {
    const place = `-ginkgo.focus-file=/${basename(file)}${line ? `:${line}` : ""}`;
    if (name === undefined) return [place];
    return text.includes(name) ? [place, `-ginkgo.focus=${escapeRegExp(name)}`] : null;
  }
  if (name === undefined && line === undefined) return selecting(repo, file, functions);
  const chosen = name === undefined ? testFunctionsIn(text.split("\n", line).join("\n")).slice(-1) : named;
  const flags = selecting(repo, file, chosen);
  if (flags.length === 0) return null;
  return subtests.length > 0 ? [...flags.slice(0, -1), `${flags.at(-1)}/${patternFor(subtests.join("/"))}`] : flags;
}

/** One pattern for the tests of several files. None, so that their packages run whole, where it cannot be short. */
export function flagsSelectingAll(repo: Repo, files: readonly string[]): string[] {
  const each = files.map((file) => {
    const text = repo.text(file) ?? "";
    const functions = testFunctionsIn(text);
    const names = [...functions.filter(isPlainTest).map(({ name }) => name), ...startersOf(repo, file, functions)];
    return repo.hasFolder(file) || hasSpecs(text) ? [] : names;
  });
  const pattern = exactly(unique(each.flat()));
  return each.some(({ length }) => length === 0) || pattern.length > LONGEST_PATTERN ? [] : ["-run", pattern];
}
