// One small repository for each format that fixtures/stacks lacks. Its answers depend on that format being read.
const GO = { "go.mod": "module a\n\ngo 1.22\n", "a.go": "package a\n", "a_test.go": "package a\n" };
const RUST = { "Cargo.toml": '[package]\nname = "a"\n', "src/lib.rs": "#[test]\nfn adds() {}\n" };
const PYTHON = {
  "pyproject.toml": '[project]\nname = "a"\n',
  "a/__init__.py": "",
  "tests/test_a.py": "def test_a():\n    pass\n",
};

const TREES = {
  make: {
    ...GO,
    Makefile: `include tools.mk
TAGS ?= sqlite
ifeq ($(TAGS),sqlite)
FLAGS := -tags $(TAGS)
else
FLAGS := -short
endif
define check
go vet $(1)
endef
.PHONY: test lint
test: export TZ = UTC
test:
	$(GO) test $(FLAGS) \\
	  ./...
lint:
	$(call check,./...)
`,
    "tools.mk": "GO := go\n",
  },
  just: {
    ...GO,
    justfile: `import 'more.just'
set shell := ["bash", "-c"]
tags := if os() == 'windows' { 'none' } else { "sqlite" }
alias t := test

[group('checks')]
test *args: (vet './...')
  go test -tags {{ tags }} ./... {{ args }}
`,
    "more.just": "vet what:\n  go vet {{what}}\n\nlint:\n  #!/bin/sh\n  golangci-lint run\n",
  },
  task: {
    ...GO,
    "Taskfile.yml": `version: '3'
includes:
  more: { taskfile: more.yml, flatten: true }
vars:
  TAGS: '{{.WANTED | default "sqlite"}}'
tasks:
  test:
    deps: [lint]
    cmds:
      - go test -tags {{.TAGS}} ./... {{.CLI_ARGS}}
`,
    "more.yml": "version: '3'\ntasks:\n  lint: golangci-lint run\n",
  },
  mise: {
    ...GO,
    "mise.toml": `[tools]
go = "1.23.4"
[vars]
tags = "sqlite"
[tasks.test]
depends = ["lint"]
run = "go test -tags {{vars.tags}} ./..."
`,
    "mise-tasks/lint": '#!/bin/sh\n#MISE description="Lint"\n# mise installs the linter.\ngolangci-lint run\n',
  },
  moon: {
    ...GO,
    ".moon/workspace.yml": "projects:\n  app: '.'\n",
    "moon.yml": `tasks:
  test:
    command: go test
    args: ['-tags', 'sqlite', './...']
    deps: ['~:lint']
  lint:
    script: golangci-lint run
`,
  },
  "cargo-make": {
    ...RUST,
    "Makefile.toml": `[env]
FEATURES = "full"
[tasks.test]
dependencies = ["lint"]
command = "cargo"
args = ["test", "--features", "\${FEATURES}"]
[tasks.lint]
script = ["cargo clippy --all-targets"]
`,
  },
  "pre-commit": {
    ...PYTHON,
    ".pre-commit-config.yaml": `repos:
  - repo: https://example.test/astral-sh/ruff-pre-commit
    rev: v0.6.0
    hooks:
      - id: ruff
        args: [--no-fix]
  - repo: local
    hooks:
      - id: types
        entry: mypy a
        language: system
`,
  },
  pixi: {
    ...PYTHON,
    "pixi.toml": `[workspace]
name = "a"
[dependencies]
python = "3.12"
pytest = "*"
[tasks]
test = { cmd = "pytest tests", depends-on = ["lint"] }
lint = "ruff check a"
`,
  },
  tox: {
    ...PYTHON,
    "tox.ini": `[tox]
envlist = py{311,312}, lint
[base]
deps = pytest
[testenv]
deps =
    {[base]deps}
setenv =
    TZ = UTC
commands = pytest {posargs:tests}
[testenv:lint]
deps = ruff
commands = ruff check a
`,
  },
  nox: {
    ...PYTHON,
    "noxfile.py": `import nox

@nox.session(python=["3.12"])
def tests(session):
    session.install("pytest", ".")
    session.run("pytest", *session.posargs)

@nox.session
def lint(session):
    session.install("ruff")
    session.run("ruff", "check", "a")
`,
  },
  rake: {
    Gemfile: 'gem "rake"\ngem "minitest"\ngem "rubocop"\n',
    Rakefile: `require "rake/testtask"
Rake::TestTask.new(:test) do |t|
  t.libs << "test"
  t.pattern = "test/**/*_test.rb"
end
namespace :style do
  task :check do
    sh "rubocop lib"
  end
end
task lint: ["style:check"]
`,
    "lib/a.rb": "",
    "test/a_test.rb": 'require "minitest/autorun"\n',
  },
  containers: {
    "composer.json": '{\n  "require-dev": { "phpunit/phpunit": "^11" }\n}\n',
    "compose.yaml": "services:\n  app:\n    build: .\n    volumes: ['.:/app']\n  db:\n    image: postgres:16\n",
    Dockerfile: "FROM php:8.3\nWORKDIR /app\n",
    Makefile: "test:\n\tdocker compose run --rm app vendor/bin/phpunit\n",
    "src/A.php": "<?php\n",
    "tests/ATest.php": "<?php\n",
  },
  pins: {
    "package.json": '{\n  "scripts": { "test": "node --test" }\n}\n',
    ".nvmrc": "# The oldest that is supported.\nv20.11.0\n",
    ".tool-versions": "go 1.23.4\nnodejs 18.0.0\n",
    "a.test.js": "",
    ...GO,
  },
  leiningen: {
    "project.clj": `(defproject a "1.0"
  :dependencies [[org.clojure/clojure "1.12.0"]]
  :profiles {:dev {:dependencies [[lambdaisland/kaocha "1.91.1392"]]}}
  :aliases {"test" ["run" "-m" "kaocha.runner"]})
`,
    "src/a.clj": "(ns a)\n",
    "test/a_test.clj": "(ns a-test)\n",
  },
};

/** As [name, { path: text }]. */
export const FORMAT_SAMPLES = Object.entries(TREES);
