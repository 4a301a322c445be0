// Which runner a Ruby project's tests use, and how to call it.
import { type Command, pathArg, withArgs } from "../../core/command.ts";
import { type Choice, choose, type Evidence, fact } from "../../core/facts.ts";
import { firstOf, maxBy } from "../../core/lists.ts";
import { basename, child, dirname, relative, segmentsOf } from "../../core/paths.ts";
import { flagName, groupArgs } from "../../formats/flags.ts";
import { citeOffset, withoutComments } from "../../formats/source-code.ts";
import type { Toolchain, ToolCommand } from "../ecosystem.ts";
import { targetCommand } from "../targets.ts";
import { gemIn } from "./bundle.ts";
import { isRailsApp, started, type Subject } from "./programs.ts";

type RunnerId = "rspec" | "minitest" | "test-unit" | "cucumber";

const TEST_FILE = /^(?:test|spec|tc)_.*\.rb$|_(?:test|spec)\.rb$/;
const RAKE_TEST_TASK = /\b(?:Rake::TestTask\.new|Minitest::TestTask\.create)(?:[ (]{1,2}["':]?(\w+))?/g;
const RSPEC_SETUP_FLAGS = ["-I", "-r", "--require", "-O", "--options", "--default-path"];

/** The folder directly in the project that holds a file, such as `test` or `spec`. */
function topFolderOf({ bundle }: Subject, file: string): string {
  return segmentsOf(relative(bundle.folder, dirname(file)))[0] ?? ".";
}

function testFilesOf({ project }: Subject): string[] {
  return project.sources.testFiles.filter((file) => TEST_FILE.test(basename(file)) && !file.endsWith("_helper.rb"));
}

/** Minitest has a `_spec.rb` style too, so the name alone does not tell. */
function runnerForFile({ context: { repo }, bundle }: Subject, file: string): RunnerId {
  if (file.endsWith(".feature")) return "cucumber";
  const [hasMinitest, hasRspec] = ["minitest", "rspec"].map((gem) => gemIn(repo, bundle, gem));
  if (file.endsWith("_spec.rb") && (hasRspec || !hasMinitest || repo.find(bundle.folder, [".rspec"]))) return "rspec";
  const isDeclared = (gem: string): boolean => bundle.dependencies.some(({ name }) => name === gem);
  return isDeclared("test-unit") && !isDeclared("minitest") ? "test-unit" : "minitest";
}

function chooseRunner(subject: Subject): Choice<RunnerId> | null {
  const { context: { repo }, bundle } = subject;
  const files = testFilesOf(subject);
  const groups = [
    files.filter((file) => file.endsWith("_spec.rb")),
    files.filter((file) => !file.endsWith("_spec.rb")),
  ];
  const [sample] = maxBy(groups, ({ length }) => length) ?? [];
  if (sample) {
    const id = runnerForFile(subject, sample);
    return choose(id, "most test files are written for it", [gemIn(repo, bundle, id) ?? [], { file: sample }].flat());
  }
  const declared = firstOf(["cucumber", "rspec", "minitest", "test-unit"] as const, (id) => {
    const gem = bundle.dependencies.find(({ name }) => name === id || name.startsWith(`${id}-`));
    const hasFeatures = id !== "cucumber" || repo.hasFolder(child(bundle.folder, "features"));
    return gem && hasFeatures ? choose(id, "the project declares it", gem.evidence) : null;
  });
  const helper = repo.find(bundle.folder, ["test/test_helper.rb"]);
  return declared ?? (helper && isRailsApp(subject) ? choose("minitest", "Rails' default", { file: helper }) : null);
}

/** The Rake task that runs the unit tests, if the bundle has Rake. */
function rakeTestTask(subject: Subject): { name: string; evidence: Evidence } | null {
  const { context: { repo, usage }, bundle } = subject;
  const file = repo.find(bundle.folder, ["Rakefile", "rakefile", "Rakefile.rb"]);
  const inCi = usage.ciCalls().filter(({ program, cwd }) => program === "rake" && cwd === bundle.folder);
  const hasRake = !(bundle.parent ?? bundle).gemfile || gemIn(repo, bundle, "rake") || gemIn(repo, bundle, "rails") ||
    inCi.length > 0;
  if (!file || !hasRake) return null;
  const text = withoutComments(repo.text(file) ?? "", "hash");
  const plain = /^task[ (]{1,2}["':]?test\b(?!:\w)/m.exec(text);
  // An indented task after a `namespace` may have a longer name than it shows.
  const namespace = text.search(/\bnamespace[ (]/);
  const defined = [...text.matchAll(RAKE_TEST_TASK)].filter(({ index }) =>
    namespace < 0 || index < namespace || text[index - 1] === "\n"
  )
    .map((match) => ({ name: !match[1] || match[1] === "do" ? "test" : match[1], index: match.index }));
  const task = defined.find(({ name }) => name === "test") ??
    (plain ? { name: "test", index: plain.index } : defined[0]);
  if (task) return { name: task.name, evidence: citeOffset(file, text, task.index) };
  const seen = inCi.find(({ args }) => args.includes("test"));
  return seen ? { name: "test", evidence: seen.evidence } : null;
}

function rspecCommand(subject: Subject): Command {
  const { context: { usage }, bundle: { folder } } = subject;
  const seen = usage.ciCalls().find(({ program, cwd, dynamic }) =>
    program === "rspec" && cwd === folder && !dynamic[0]
  );
  const setup = groupArgs(seen?.args ?? [], (flag) => RSPEC_SETUP_FLAGS.includes(flag))
    .filter(([flag]) => RSPEC_SETUP_FLAGS.includes(flagName(flag)));
  return started(subject, "rspec", ...setup.flat());
}

/** The command to which one file's path is added. */
function prefixFor(subject: Subject, runner: RunnerId, file: string | undefined): Command {
  const { context: { repo }, bundle } = subject;
  if (runner === "rspec") return rspecCommand(subject);
  if (runner === "cucumber") return started(subject, "cucumber");
  const isEngine = repo.find(bundle.folder, ["bin/rails"]) && repo.hasFolder(child(bundle.folder, "test/dummy"));
  if (isRailsApp(subject) || isEngine) return started(subject, "rails", "test");
  const folder = file ? topFolderOf(subject, file) : "test";
  return started(subject, "ruby", "-Ilib", ...(folder === "lib" ? [] : [`-I${folder}`]));
}

/** The pattern that a test file and its siblings fit. */
function patternLike(subject: Subject, file: string): string {
  const name = basename(file);
  const shape = /_(?:test|spec)\.rb$/.exec(name)?.[0].replace("_", "*_") ?? `${name.split("_")[0]}_*.rb`;
  return child(topFolderOf(subject, file), `**/${shape}`);
}

function wholeSuite(subject: Subject, runner: Choice<RunnerId>, sample: string | undefined): ToolCommand | null {
  const prefix = prefixFor(subject, runner.value, sample);
  const direct = (steps: Command): ToolCommand => choose(steps, "the runner, called directly", runner.evidence);
  if (!prefix[0].argv.includes("ruby")) {
    const isElsewhere = runner.value === "rspec" && sample &&
      !subject.context.repo.hasFolder(child(prefix[0].cwd, "spec"));
    return direct(isElsewhere ? withArgs(prefix, topFolderOf(subject, sample)) : prefix);
  }
  const task = rakeTestTask(subject);
  if (task) return choose(started(subject, "rake", task.name), "the Rakefile's test task", task.evidence);
  const pattern = sample && patternLike(subject, sample);
  // The pattern goes into Ruby code, so a folder with any unusual character gets no command.
  if (!pattern || !/^[\w./*-]+$/.test(pattern)) return null;
  return direct(withArgs(prefix, "-e", `Dir["./${pattern}"].sort.each { |file| require file }`));
}

export function chooseTesting(subject: Subject): Toolchain {
  const { context, bundle: { folder } } = subject;
  const runner = chooseRunner(subject);
  if (!runner) return {};
  const files = testFilesOf(subject);
  const sample = files.find((file) => file.endsWith("_spec.rb") === (runner.value === "rspec")) ?? files[0];
  const target = targetCommand(
    context,
    folder,
    ["test", "spec"],
    ({ program, args, argv }) =>
      (argv[0] === "bundle" || argv[0].includes("bin/")) &&
      (program === runner.value || (/^(?:rake|rails)$/.test(program) && /^(?:test|spec)$/.test(args[0]))),
  );
  const helpers = ["spec/rails_helper.rb", "spec/spec_helper.rb", "test/test_helper.rb"]
    .flatMap((path) => context.repo.find(folder, [path]) ?? []);
  return {
    runner,
    test: target ?? wholeSuite(subject, runner, sample),
    testOne: choose(prefixFor(subject, runner.value, sample), "the runner, called directly", runner.evidence),
    testPatterns: sample ? fact([child(folder, patternLike(subject, sample))], { file: sample }) : null,
    setupFiles: helpers.length > 0 ? fact(helpers, helpers.map((file) => ({ file }))) : null,
    configFiles: [".rspec", ".rubocop.yml"].flatMap((name) => context.repo.find(folder, [name]) ?? []),
  };
}

/** A project may have specs, unit tests and features side by side, so the file decides. */
export function commandForFile(subject: Subject, file: string): Command | null {
  const { context: { repo }, bundle } = subject;
  const isPlainName = !TEST_FILE.test(basename(file)) && !file.endsWith(".feature");
  const runner = isPlainName ? chooseRunner(subject)?.value : runnerForFile(subject, file);
  if (!runner || !/\.(?:rb|feature)$/.test(file)) return null;
  if (runner === "cucumber" && !gemIn(repo, bundle, "cucumber")) return null;
  return withArgs(prefixFor(subject, runner, file), pathArg(bundle.folder, file));
}
