// Projects that say less than most do, or say it in an unusual place.
import { expect, test } from "bun:test";
import { detectIn } from "../../support/trees.ts";

const XUNIT = '<Project Sdk="Microsoft.NET.Sdk"><ItemGroup><PackageReference Include="xunit" /></ItemGroup></Project>';

// deno-fmt-ignore
test.each([
  ["a manage.py that does not name Django", { "requirements.txt": "django", "manage.py": "", "app/tests.py": "from django.test import TestCase" }, { test_cmd: "python manage.py test" }],
  ["Python tests that show only their names", { "pyproject.toml": "", "tests/test_a.py": "" }, { test_runner: "pytest" }],
  ["an empty setup.py", { "setup.py": "" }, { package_manager: "pip" }],
  ["a path in pytest's addopts", { "pytest.ini": "[pytest]\naddopts = -q tests\n", "tests/test_a.py": "" }, { test_single_cmd: "python -m pytest -o addopts=-q" }],
  ["a .NET test project with no solution", { "src/A/A.csproj": "<Project/>", "src/A/a.cs": "", "tests/T/T.csproj": XUNIT }, { test_cmd: "dotnet test tests/T/T.csproj" }],
  ["a Mix requirement with one number", { "mix.exs": '[{:postgrex, ">= 0"}, {:ok, "1"}]' }, { databases: ["postgres"] }],
  ["a Task target that watches", { "go.mod": "module a", "a_test.go": "", "Taskfile.yml": "tasks:\n  test: { watch: true, cmds: [go test ./...] }" }, { test_cmd: "go test ./..." }],
  ["a Composer lint script that analyses", { "composer.json": { scripts: { lint: "phpstan analyse" } } }, { lint_cmd: "composer lint" }],
  ["a tie between stacks", { "package.json": {}, "pyproject.toml": "", "src/a/b.js": "", "a.py": "" }, { primary_stack: "javascript" }],
  ["broken tool configuration", { "package.json": { scripts: { test: "jest" } }, "tsconfig.json": "{", "jest.config.json": "null" }, { notes: [expect.stringContaining("jest.config.json:1"), expect.stringContaining("tsconfig.json:1")] }],
  ["Ruff that is only configured", { "pyproject.toml": "[project]\n[tool.ruff]", "uv.lock": "" }, { lint_cmd: "uvx ruff check ." }],
  ["Rails with only its migrations", { "Gemfile": 'gem "rails"', "db/migrate/20240101120000_a.rb": "" }, { databases: ["activerecord"] }],
  ["a JavaScript runner that only Make starts", { "package.json": {}, "Makefile": "test:\n\tTZ=UTC npx mocha -r x test/" }, { test_cmd: "make test", test_single_cmd: "TZ=UTC npx --no -- mocha -r x" }],
  ["a setup.py that is cut short", { "setup.py": "setup(\ninstall_requires=[" }, { notes: [expect.stringContaining("setup.py:2: it seems cut short")] }],
  ["a Gemfile that is cut short", { "Gemfile": 'group :test do\n  gem "rs' }, { notes: [expect.stringContaining("Gemfile:2: it seems cut short")] }],
])("%s", async (_, files, answers) => expect(await detectIn(files)).toMatchObject(answers));
