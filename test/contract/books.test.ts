// Every task runner meets the same tasks, since one follower, one judge and one repair serve them all.
import { describe, expect, test } from "bun:test";
import { detectOrRefuse } from "../../detectors/stack/report.ts";
import { inMemory } from "../support/trees.ts";

const json = JSON.stringify;
const lines = (tasks, form) => Object.entries(tasks).map(([name, line]) => `${form(name, line)}\n`).join("");
const toml = (tasks) => lines(tasks, (name, line) => `${name} = ${json(line)}`);
const mapped = (tasks, form) => Object.fromEntries(Object.entries(tasks).map(([name, line]) => [name, form(line)]));

// Each has a test runner, and a linter with the flag that makes it rewrite files.
const NODE = {
  files: {
    "package.json": { devDependencies: { jest: "29", eslint: "9" } },
    "eslint.config.js": "",
    "a.js": "",
    "a.test.js": "",
  },
  calls: ["npx jest", "npx eslint --quiet .", "--fix"],
};
const DENO = { files: { "a.ts": "", "a_test.ts": "" }, calls: ["deno test", "deno lint --compact", "--fix"] };
const PYTHON = {
  files: { "a.py": "", "tests/test_a.py": "def test_a(): pass\n" },
  calls: ["pytest", "ruff check --preview .", "--fix"],
};
const PHP = { files: { "src/A.php": "", "tests/ATest.php": "" }, calls: ["phpunit", "php-cs-fixer check", null] };
const RUBY = {
  files: { Gemfile: "gem 'rake'\ngem 'rspec'\ngem 'rubocop'\n", "lib/a.rb": "", "spec/a_spec.rb": "" },
  calls: ["rspec", "rubocop --parallel", "--autocorrect"],
};
const ELIXIR = { files: { "lib/a.ex": "", "test/a_test.exs": "" }, calls: ["mix test", "mix credo", null] };
const DART = { files: { "lib/a.dart": "", "test/a_test.dart": "" }, calls: ["dart test", "dart analyze", null] };
const RUST = {
  files: { "Cargo.toml": '[package]\nname = "a"\n', "src/lib.rs": "#[test]\nfn a() {}\n" },
  calls: ["cargo test", "cargo clippy --all-targets", "--fix"],
};

const pyproject = (heading, runner, lock = "uv.lock") => (tasks) => ({
  "pyproject.toml": `[project]\nname = "a"\n[dependency-groups]\ndev = ["pytest", "ruff", "${runner}"]\n${heading}\n${
    toml(tasks)
  }`,
  [lock]: "",
});

/** The runner, a project, how its tasks are written, and how the task `lint` is started. */
// deno-fmt-ignore
const BOOKS = [
  ["npm", NODE, (scripts) => ({ "package.json": { ...NODE.files["package.json"], scripts } }), "npm run lint"],
  ["Deno", DENO, (tasks) => ({ "deno.json": { tasks } }), "deno task lint"],
  ["Composer", PHP, (scripts) => ({ "composer.json": { scripts, "require-dev": { "phpunit/phpunit": "^11", "friendsofphp/php-cs-fixer": "^3" } } }), "composer lint"],
  ["PDM", PYTHON, pyproject("[tool.pdm.scripts]", "pdm", "pdm.lock"), "pdm run lint"],
  ["Hatch", PYTHON, (tasks) => ({ "pyproject.toml": `[project]\nname = "a"\n[tool.hatch.envs.default]\ndependencies = ["pytest", "ruff"]\n[tool.hatch.envs.default.scripts]\n${toml(tasks)}` }), "hatch run lint"],
  ["Poe", PYTHON, pyproject('[tool.poe]\ndefault_task_type = "shell"\n[tool.poe.tasks]', "poethepoet"), "uv run poe lint"],
  ["taskipy", PYTHON, pyproject("[tool.taskipy.tasks]", "taskipy"), "uv run task lint"],
  ["Pixi", PYTHON, (tasks) => ({ "pixi.toml": `[workspace]\nname = "a"\n[dependencies]\npython = "*"\npytest = "*"\nruff = "*"\n[tasks]\n${toml(tasks)}` }), "pixi run lint"],
  ["Rake", RUBY, (tasks) => ({ Rakefile: lines(tasks, (name, line) => `task :${name} do\n  sh ${json(line)}\nend`) }), "bundle exec rake lint"],
  ["Mix", ELIXIR, (tasks) => ({ "mix.exs": `defmodule A do\n  def project, do: [app: :a, aliases: aliases()]\n  defp aliases do\n    [${lines(tasks, (name, line) => `${name}: ${json(line.split(" && ").map((step) => step.startsWith("mix ") ? step.slice(4) : `cmd ${step}`))},`)}]\n  end\nend\n` }), "mix lint"],
  ["Melos", DART, (scripts) => ({ "pubspec.yaml": { name: "a", dev_dependencies: { melos: "^6", test: "any" } }, "melos.yaml": { name: "a", packages: ["."], scripts } }), "dart run melos run lint"],
  ["Make", NODE, (tasks) => ({ Makefile: `.PHONY: test lint\n${lines(tasks, (name, line) => `${name}:\n\t${line}`)}` }), "make lint"],
  ["just", NODE, (tasks) => ({ justfile: lines(tasks, (name, line) => `${name}:\n  ${line}`) }), "just lint"],
  ["Task", NODE, (tasks) => ({ "Taskfile.yml": { version: "3", tasks: mapped(tasks, (line) => ({ cmds: [line] })) } }), "task lint"],
  ["mise", NODE, (tasks) => ({ "mise.toml": `[tasks]\n${toml(tasks)}` }), "mise run lint"],
  ["cargo-make", RUST, (tasks) => ({ "Makefile.toml": lines(tasks, (name, line) => `[tasks.${name}]\nscript = ${json(line)}`) }), "cargo make lint"],
];

describe.each(BOOKS)("%s", (_, { files, calls: [runTests, runLinter, fix] }, write, startsLint) => {
  async function answersWith(tasks) {
    const { stack } = await detectOrRefuse(inMemory({ ...files, ...write(tasks) }));
    const reasons = (kind) => stack.toolchain.lostFor(kind).map(({ reason }) => reason).join("\n");
    return { lint: stack.answers.lint_cmd?.value ?? "", test: stack.answers.test_cmd?.value ?? "", reasons };
  }

  test("a sound task is chosen", async () => expect((await answersWith({ lint: runLinter })).lint).toBe(startsLint));

  test.each([
    ["deploys", `${runLinter} && kubectl apply -f app.yml`, /deploys/],
    ["does nothing", "echo soon", /does nothing/],
    ["watches", `watchexec -- ${runLinter}`, /watch/],
  ])("a task that %s is refused", async (_, line, reason) => {
    const { lint, reasons } = await answersWith({ lint: line });
    expect(lint).not.toBe(startsLint);
    expect(lint).not.toMatch(/kubectl|watchexec|echo/);
    expect(reasons("lint")).toMatch(reason);
  });

  test("a suite that deploys is not the test command", async () => {
    const [sound, deploying] = await Promise.all(
      [runTests, `${runTests} && kubectl apply -f app.yml`].map((test) => answersWith({ test })),
    );
    expect(sound.test).not.toBe("");
    expect(deploying.test).not.toBe(sound.test);
  });

  if (!fix) return;
  test("a task that rewrites is repaired, and keeps its other flags", async () => {
    const { lint } = await answersWith({ lint: `${runLinter} ${fix}` });
    expect(lint).toContain(/--\S+/.exec(runLinter)[0]);
    expect(lint).not.toContain(fix);
  });
});
