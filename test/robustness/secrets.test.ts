// A marked value, in any position of any place that commands are read from, reaches no output.
import { expect, test } from "bun:test";
import { changeReport } from "../../detectors/changes/report.ts";
import { detectOrRefuse, toReport } from "../../detectors/stack/report.ts";
import { commandForFile } from "../../detectors/stack/test-file.ts";
import { renderBlock } from "../../scripts/_lib/stack-detect/block.ts";
import { explanation } from "../../scripts/_lib/stack-detect/summary.ts";
import { guardOf } from "../support/guard.ts";
import { seeded } from "../support/random.ts";
import { inMemory } from "../support/trees.ts";

/** A password may be any word; a key is also known by its shape, wherever it stands. */
const PASSWORDS = ["swordfish", "hunter2", "Tr0ub4dor"];
const KEYS = ["q7Xk2Vm9Rz4Lw8Pb", "0f3a9c1e-7b2d-4e8f-a6c5-91d0b7e2f4a8"];

const VARIABLE_NAMES = ["CONN", "AUTHORIZATION", "DBPASS", "DB_PW", "stripeKey", "LOGIN", "X"];
const WRAPPINGS = [
  (mark) => `Server=db;Password=${mark}`,
  (mark) => `user=a,password=${mark}`,
  (mark) => `root:${mark}@tcp(db)/a`,
  (mark) => `postgres://me:a/${mark}@db/a`,
  (mark) => `https://hooks.example.test/services/${mark}`,
  (mark) => `{"login":"${mark}"}`,
];

/** Words to put before and after a command, and variables for sources that set them apart. */
function placement(random) {
  const isKey = random.below(3) === 0;
  const mark = random.pick(isKey ? KEYS : PASSWORDS);
  const isWrapped = random.below(2) === 0;
  const value = isWrapped ? random.pick(WRAPPINGS)(mark) : mark;
  // Under these names a word is a mode, a tag or a test, so only what cannot be one is kept back.
  const isEvident = isKey || isWrapped;
  const name = random.pick([
    ...VARIABLE_NAMES,
    ...isEvident ? ["NODE_ENV", "DJANGO_SETTINGS_MODULE", "RUSTFLAGS"] : [],
  ]);
  const flag = random.pick([
    "--login",
    "--db-pw",
    ...isEvident ? ["--env", "--config", "--features", "-tags", "-k"] : [],
  ]);
  const form = random.pick([
    { before: `${name}='${value}' `, env: { [name]: value } },
    { before: `env ${name}='${value}' ` },
    { before: `export ${name}='${value}' && ` },
    {
      before: `NODE_OPTIONS='--login=${value}' `,
      env: { GOFLAGS: `-login=${value}`, PYTEST_ADDOPTS: `--login ${value}` },
    },
    { before: `docker compose run -e '${name}=${value}' app ` },
    { before: `./seed.sh ${flag} '${value}' && ` },
    { before: `npx prisma migrate ${flag}='${value}' && ` },
    { after: ` ${flag} '${value}'` },
    { after: ` ${flag}='${value}'` },
    { after: ` -- ${flag} '${value}'` },
    { after: ` '-D${name}=${value}'` },
    { after: ` '${name}=${value}'` },
    ...isEvident ? [{ after: ` '${value}'` }] : [],
  ]);
  return { mark, before: "", after: "", env: {}, ...form };
}

const json = JSON.stringify;
const wordsOf = (line) => line.split(" ").map((word) => json(word.replaceAll("'", ""))).join(", ");
const tomlTable = (entries) => Object.entries(entries).map(([key, value]) => `${key} = ${json(value)}\n`).join("");

/** Each project's `files` take tasks by name, for the ecosystem's own place to define them. */
const PROJECTS = [
  {
    calls: { test: ["jest", "jest --watch", "vitest", "mocha", "cypress run"], lint: ["eslint .", "eslint --fix ."] },
    files: (scripts) => ({
      "package.json": { scripts, devDependencies: { jest: "29", eslint: "9", typescript: "5" } },
      "pnpm-lock.yaml": "",
      "eslint.config.js": "",
    }),
    testFile: "test/a.test.js",
    typed: ["npm install", "npx jest --watch", "pnpm test", "npx vitest run test/a.test.js"],
  },
  {
    calls: { test: ["pytest", "python -m pytest"], lint: ["ruff check .", "mypy ."] },
    files: (tasks, env) => ({
      "pyproject.toml":
        `[project]\nname = "a"\ndependencies = ["pytest", "ruff", "mypy", "django"]\n[tool.pdm.scripts]\n${
          tomlTable(tasks)
        }`,
      "pdm.lock": "",
      "tox.ini": `[testenv]\nsetenv =\n${
        Object.entries(env).map((pair) => `  ${pair.join(" = ")}\n`).join("")
      }commands = ${tasks.test ?? "pytest"}\n`,
    }),
    testFile: "tests/test_a.py",
    typed: ["pip install a", "pytest"],
  },
  {
    calls: { test: ["pytest"], lint: ["ruff check ."] },
    files: (tasks) => ({
      "requirements.txt": "pytest\nruff\nnox\n",
      "noxfile.py": `import nox\n${
        each(tasks, (name, line) => `@nox.session\ndef ${name}(session):\n    session.run(${wordsOf(line)})\n`)
      }`,
    }),
    testFile: "tests/test_nox.py",
  },
  {
    calls: { test: ["pytest"], lint: ["ruff check ."] },
    files: (tasks) => ({
      "requirements.txt": "pytest\nruff\ninvoke\n",
      "tasks.py": `from invoke import task\n${
        each(tasks, (name, line) => `@task\ndef ${name}(c):\n    c.run(${json(line)})\n`)
      }`,
    }),
    testFile: "tests/test_invoke.py",
  },
  {
    calls: { test: ["go test ./..."], lint: ["go vet ./...", "golangci-lint run"] },
    files: () => ({ "go.mod": "module a\n" }),
    testFile: "a_test.go",
  },
  {
    calls: { test: ["cargo test", "cargo nextest run"], lint: ["cargo clippy"] },
    files: ({ lint = "clippy" }, env) => ({
      "Cargo.toml": '[package]\nname = "a"\n',
      ".cargo/config.toml": `[alias]\nlint = ${json(lint.replace("cargo ", ""))}\n[env]\n${tomlTable(env)}`,
      "src/lib.rs": "",
    }),
    testFile: "tests/a.rs",
  },
  {
    calls: { test: ["cmake -B out && ctest"], lint: ["clang-tidy src/a.c"] },
    files: () => ({ "CMakeLists.txt": "enable_testing()\nadd_test(a a)\n", "src/a.c": "" }),
    testFile: "tests/a.c",
  },
  {
    calls: { test: ["swift test"], lint: ["swiftlint lint"] },
    files: () => ({ "Package.swift": '.testTarget(name: "A")', "Sources/a.swift": "" }),
    testFile: "Tests/ATests.swift",
  },
  {
    calls: { test: ["zig build test"], lint: ["zig fmt --check ."] },
    files: () => ({ "build.zig": 'b.step("test", "")', "src/a.zig": "" }),
    testFile: "src/a_test.zig",
  },
  {
    calls: { test: ["mvn test", "mvn verify"], lint: ["mvn checkstyle:check"] },
    files: () => ({ "pom.xml": "<project><artifactId>a</artifactId></project>" }),
    testFile: "src/test/java/ATest.java",
  },
  {
    calls: { test: ["phpunit"], lint: ["phpstan analyse"] },
    files: (scripts) => ({ "composer.json": { scripts, "require-dev": { "phpunit/phpunit": "^11" } } }),
    testFile: "tests/ATest.php",
  },
  {
    calls: { test: ["bundle exec rspec"], lint: ["bundle exec rubocop"] },
    files: (tasks) => ({
      Gemfile: "gem 'rspec'\ngem 'rubocop'\ngem 'rake'\n",
      Rakefile: each(tasks, (name, line) => `task :${name} do\n  sh ${json(line)}\nend\n`),
    }),
    testFile: "spec/a_spec.rb",
  },
  {
    calls: { test: ["mix test"], lint: ["mix credo"] },
    files: ({ test = "test" }) => ({
      "mix.exs": `defmodule A do\n  def project, do: [app: :a, aliases: aliases()]\n  defp aliases do\n    [test: [${
        json(test.replace("mix ", ""))
      }]]\n  end\nend\n`,
    }),
    testFile: "test/a_test.exs",
  },
  {
    calls: { test: ["lein test", "clojure -M:test"], lint: ["clj-kondo --lint src", "cljfmt fix"] },
    files: (tasks) => ({
      "project.clj": '(defproject a "1")',
      "bb.edn": `{:tasks {${Object.entries(tasks).map(([name, line]) => `${name} (shell ${json(line)})`).join(" ")}}}`,
    }),
    testFile: "test/a_test.clj",
  },
  {
    calls: { test: ["sbt test"], lint: ["sbt scalafmtCheckAll", "scalafmt --check"] },
    files: (tasks) => ({
      "build.sbt": each(tasks, (name, line) => `addCommandAlias("${name}All", ${json(line.replace("sbt ", ""))})\n`),
      ".scalafmt.conf": "",
    }),
    testFile: "src/test/scala/ASuite.scala",
  },
  ...[
    ["meson test -C out", "clang-tidy src/a.c", "meson.build", "project('a', 'c')\ntest('a', a)\n", "tests/meson.c"],
    ["./configure && make check", "cppcheck src", "configure.ac", "AC_INIT([a])\n", "tests/autotools.c"],
    ["bazel test //...", "buildifier -mode=check -r .", "MODULE.bazel", "", "javatests/BazelTest.java"],
    ["xcodebuild test -scheme A", "swiftlint lint", "A.xcodeproj/project.pbxproj", "{}", "ATests/XcodeTests.swift"],
    ["./gradlew test", "./gradlew check", "build.gradle", "plugins { id 'java' }\n", "src/test/java/GradleTest.java"],
    ["mill __.test", "scalafmt --check", "build.mill", "object a extends ScalaModule\n", "a/test/src/ASuite.scala"],
    ["dotnet test", "dotnet format --verify-no-changes", "A.Tests.csproj", "<Project></Project>", "ATests.cs"],
    ["dart test", "dart analyze", "pubspec.yaml", "name: a\ndev_dependencies:\n  test: any\n", "test/a_test.dart"],
    ["gleam test", "gleam format --check", "gleam.toml", 'name = "a"\n', "test/a_test.gleam"],
    ["cabal test", "hlint .", "a.cabal", "test-suite a\n  build-depends: hspec\n", "test/ASpec.hs"],
    ["dune runtest", "dune build @fmt", "dune-project", "", "test/a.t"],
    ["rebar3 ct", "rebar3 xref", "rebar.config", "", "test/a_SUITE.erl"],
    [
      "Rscript -e 'testthat::test_local()'",
      "air format --check .",
      "DESCRIPTION",
      "Package: a",
      "tests/testthat/test-a.R",
    ],
    ["julia --project test/runtests.jl", "runic --check .", "Project.toml", "", "test/runtests.jl"],
    ["busted", "luacheck .", "a-dev-1.rockspec", "", "spec/a_spec.lua"],
    ["prove -l t", "perlcritic lib", "cpanfile", "", "t/a.t"],
    ["bats test", "shellcheck a.sh", "a.sh", "", "test/a.bats"],
    ["terraform test", "tflint", "main.tf", "", "tests/a.tftest.hcl"],
  ].map(([test, lint, manifest, text, testFile]) => (
    { calls: { test: [test], lint: [lint] }, files: () => ({ [manifest]: text }), testFile }
  )),
];

const recipes = (tasks, indent) => Object.entries(tasks).map(([name, line]) => `${name}:\n${indent}${line}\n`).join("");
const each = (table, form) => Object.entries(table).map(([name, value]) => form(name, value)).join("");
const guide = (tasks) => `# Testing\n\nRun:\n\n\`\`\`sh\n${Object.values(tasks).join("\n")}\n\`\`\`\n`;

const SOURCES = [
  (tasks, env) => ({
    Makefile: each(env, (name, value) => `export ${name} = ${value}\n`) + recipes(tasks, "\t"),
  }),
  (tasks, env) => ({
    justfile: each(env, (name, value) => `export ${name} := '${value}'\n`) + recipes(tasks, "  "),
  }),
  (tasks, env) => ({
    "Taskfile.yml": { version: "3", env, tasks: { test: { cmds: [tasks.test] }, lint: { cmds: [tasks.lint] } } },
  }),
  (tasks, env) => ({ "mise.toml": `[env]\n${tomlTable(env)}[tasks]\n${tomlTable(tasks)}` }),
  (tasks, env) => ({
    "Makefile.toml": `[env]\n${tomlTable(env)}${
      each(tasks, (name, line) => `[tasks.${name}]\nscript = ${json(line)}\n`)
    }`,
  }),
  (tasks, env) => ({
    "pixi.toml": `[workspace]\n[activation.env]\n${tomlTable(env)}[tasks]\n${tomlTable(tasks)}`,
  }),
  ({ test, lint }, env) => ({
    ".moon/workspace.yml": { projects: { a: "." } },
    "moon.yml": { env, tasks: { test: { script: test }, lint: { script: lint } } },
  }),
  ({ lint }) => ({ ".pre-commit-config.yaml": { repos: [{ repo: "local", hooks: [{ id: "lint", entry: lint }] }] } }),
  (tasks, env) => ({
    "scripts/test.sh": `#!/bin/sh\n${each(env, (name, value) => `export ${name}='${value}'\n`)}${tasks.test}\n`,
    "CONTRIBUTING.md": guide({ test: "scripts/test.sh" }),
  }),
  (tasks, environment) => ({
    "compose.yaml": { services: { app: { build: ".", environment, command: tasks.test }, db: { image: "postgres" } } },
    Makefile: each(tasks, (name, line) => `${name}:\n\tdocker compose run app ${line}\n`),
  }),
  (tasks, env) => ({
    ".github/workflows/ci.yml": {
      on: "push",
      jobs: {
        test: {
          env,
          services: { db: { image: "postgres", env } },
          steps: Object.values(tasks).map((run) => ({ run })),
        },
      },
    },
  }),
  (tasks, variables) => ({ ".gitlab-ci.yml": { variables, test: { script: Object.values(tasks) } } }),
  (tasks) => ({ "CONTRIBUTING.md": guide(tasks) }),
  (tasks) => ({ "AGENTS.md": guide(tasks) }),
  (_, env) => ({ ".env.example": each(env, (name, value) => `${name}=${value}\n`) }),
];

async function everyOutput(files, { testFile, typed = [] }) {
  const { repo, stack } = await detectOrRefuse(inMemory(files));
  const guard = await guardOf(inMemory(files));
  return {
    json: await toReport(stack),
    // The start-up hook's context is the block, or a part of it.
    block: renderBlock(stack),
    explanation: explanation(stack),
    oneFile: await commandForFile(stack, testFile),
    notes: repo.notes(),
    whatToRun: await changeReport(inMemory(files), [testFile]),
    denials: await Promise.all(typed.map((line) => guard(line))),
  };
}

test.each(PROJECTS.map((project) => [project.testFile, project]))(
  "nothing marked is printed beside %s",
  async (_, project) => {
    const random = seeded(project.testFile.length);
    // With no source, the tasks go in the ecosystem's own place for them.
    for (const source of [...SOURCES, ...Array(6).fill(null)]) {
      const { mark, before, after, env } = placement(random);
      const line = (kind) => before + random.pick(project.calls[kind]) + after;
      const tasks = { lint: line("lint"), test: line("test") };
      const files = {
        ...source ? project.files({}, {}) : project.files(tasks, env),
        ...source?.(tasks, env),
        [project.testFile]: "",
      };
      const outputs = await everyOutput(files, project);
      const leaks = json(outputs).match(new RegExp(`.{0,120}${mark}`, "g")) ?? [];
      expect(leaks, json(files)).toEqual([]);
    }
  },
);

test.each([
  [".nvmrc", (value) => value],
  [".tool-versions", (value) => `nodejs ${value}\n`],
  ["mise.toml", (value) => `[tools]\nnode = ${json(value)}\n`],
  ["package.json", (value) => ({ engines: { node: value }, packageManager: `pnpm@${value}` })],
  ["package.json", (value) => ({ devDependencies: { jest: value } })],
  ["compose.yaml", (value) => ({ services: { db: { image: `postgres:${value}` } } })],
  [".gitlab-ci.yml", (value) => ({ test: { services: [`${value}/postgres`, value], script: ["pnpm test"] } })],
  [".gitlab-ci.yml", (value) => ({ test: { script: [`npx prisma migrate ${value}`, "pnpm test"] } })],
])("a key in the place of a version, a service or a step in %s is not printed", async (file, contentWith) => {
  const [node] = PROJECTS;
  for (const [value, mark] of KEYS.flatMap((key) => [[key, key], [`https://me:${key}@example.test/a`, key]])) {
    const files = { ...node.files({ test: "jest" }), [node.testFile]: "", [file]: contentWith(value) };
    expect(json(await everyOutput(files, node)).match(new RegExp(`.{0,60}${mark}`, "gi"))).toBeNull();
  }
});

test("a flag's value is kept back even where it is taken for an operand", async () => {
  const files = {
    "A.csproj": "<Project></Project>",
    Makefile: "format:\n\tdotnet format --login hunter2\n",
    "A.cs": "",
  };
  expect(json(await everyOutput(files, { testFile: "A.cs" }))).not.toContain("hunter2");
});

test("a plain value in the same place is printed", async () => {
  const [node] = PROJECTS;
  const files = { ...node.files({ test: "TZ=Asia/Tokyo jest --watch --env jsdom" }), [node.testFile]: "" };
  const { json: report, oneFile, whatToRun, denials } = await everyOutput(files, node);
  for (const text of [report.test_cmd, oneFile, json(whatToRun), denials.join()]) {
    expect(text).toContain("TZ=Asia/Tokyo");
  }
});
