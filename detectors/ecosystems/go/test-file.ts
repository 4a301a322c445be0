// Go runs packages, not files, so one file's tests are selected by name.
import { type Command, command } from "../../core/command.ts";
import { firstOf, unique, words } from "../../core/lists.ts";
import { basename, child, dirname, relative } from "../../core/paths.ts";
import type { Repo } from "../../core/repo.ts";
import type { Context } from "../ecosystem.ts";
import type { Module } from "./module.ts";
import { tagFlag, testSetupOf } from "./test-flags.ts";

const COMMENT_OR_LITERAL = /\/\/.*|\/\*[^]*?(?:\*\/|$)|`[^`]*`?|"(?:[^"\\\n]+|\\.)*"?|'(?:[^'\\\n]+|\\.)*'?/g;
const FUNCTION =
  /^func ?(?:\((?:\w{1,40} )?\*?(\w{1,80})\) ?)?((?:Test|Example|Fuzz|Benchmark)(?!\p{Ll})[\p{L}\p{N}_]*) ?\(/gmu;
/** Constraints that the platform or the toolchain decides, which `-tags` must not force. */
const BUILT_IN_TAGS = new Set(words(`
  aix android darwin dragonfly freebsd illumos ios js linux netbsd openbsd plan9 solaris wasip1 windows zos unix
  386 amd64 arm arm64 loong64 mips mipsle mips64 mips64le ppc64 ppc64le riscv64 s390x wasm cgo gc gccgo race msan asan ignore
`));

interface TestFunction {
  readonly name: string;
  /** The type of a suite's method. */
  readonly receiver: string | undefined;
  /** The code up to the next test function. */
  readonly body: string;
}

function testFunctionsIn(repo: Repo, file: string): TestFunction[] {
  const code = (repo.text(file) ?? "").replace(COMMENT_OR_LITERAL, "");
  return [...code.matchAll(FUNCTION)].map((match, index, all) => (
    { name: match[2], receiver: match[1], body: code.slice(match.index, all[index + 1]?.index) }
  )).filter(({ name }) => name !== "TestMain");
}

function exactly(names: readonly string[]): string {
  return names.length === 1 ? `^${names[0]}$` : `^(${unique(names).join("|")})$`;
}

/** The tags that the file's `//go:build` line asks for. Of alternatives, the first is enough. */
function tagsNeededBy(text: string): string[] {
  const constraint = /^\/\/(?:go:build| \+build) (.{1,512})/m.exec(text.slice(0, text.search(/^package /m)))?.[1] ?? "";
  const terms: string[] = constraint.replace(/!\([^()]*\)/g, "").split("||")[0].match(/!?[\w.]+/g) ?? [];
  return terms.filter((term) => !/^!|^go(?:1|experiment)\./.test(term) && !BUILT_IN_TAGS.has(term));
}

/** The test function of the package that starts a testify suite of this type. */
function suiteStarter(repo: Repo, folder: string, type: string): string | null {
  const mention = new RegExp(`(?:\\b|[Nn]ew)${type}\\b`);
  return firstOf(
    repo.namesIn(folder).filter((name) => name.endsWith("_test.go")),
    (name) =>
      testFunctionsIn(repo, child(folder, name))
        .find(({ receiver, body }) => !receiver && mention.test(body.split("\n}", 1)[0]))?.name,
  );
}

function selection(repo: Repo, file: string, text: string): string[] {
  if (text.includes('"github.com/onsi/ginkgo/v2"') && /Describe\w{0,20}\(/.test(text)) {
    return [`-ginkgo.focus-file=/${basename(file)}`];
  }
  const functions = testFunctionsIn(repo, file);
  const plain = functions.filter(({ receiver }) => !receiver).map(({ name }) => name);
  const tests = plain.filter((name) => !name.startsWith("Benchmark"));
  const methods = functions.filter(({ receiver }) => receiver);
  const starters = unique(methods.map(({ receiver }) => receiver as string)).slice(0, 8)
    .flatMap((type) => suiteStarter(repo, dirname(file), type) ?? []);
  if (tests.length > 0) return ["-run", exactly(unique([...tests, ...starters]))];
  if (starters.length > 0) return ["-run", `${exactly(starters)}/${exactly(methods.map(({ name }) => name))}`];
  return plain.length > 0 ? ["-run", "^$", "-bench", exactly(plain)] : [];
}

export function testFileCommand(context: Context, module: Module, file: string): Command | null {
  if (!module.isModule || !file.endsWith("_test.go")) return null;
  const { repo } = context;
  const text = repo.text(file) ?? "";
  const { flags, tags, env } = testSetupOf(context, module);
  const folder = relative(module.path, dirname(file));
  return command(module.path, [
    "go",
    "test",
    ...flags,
    ...tagFlag(unique([...tags, ...tagsNeededBy(text)])),
    folder === "." ? "." : `./${folder}`,
    ...selection(repo, file, text),
  ], env);
}
