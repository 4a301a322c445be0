import { join } from "node:path";
import { realRunnerTest } from "../../support/real-runner.ts";

const MAKE_WHEELS = `python '${join(import.meta.dir, "make-wheels.py")}'`;

const body = (name, indent) =>
  [
    `with open(os.environ["RAN_LOG"], "a") as log: log.write("${name}\\n")`,
    name === "alpha" ? `assert not os.environ.get("MUST_FAIL")` : "pass",
  ].map((line) => `${indent}${line}\n`).join("");
const plainTest = (name, imports = "") => `import os\n${imports}\n\ndef test_${name}():\n${body(name, "    ")}`;
const classTest = (name, imports = "from unittest import TestCase") =>
  `import os\n${imports}\n\nclass Tests(TestCase):\n    def test_it(self):\n${body(name, "        ")}`;
const both = (folder, write, imports) => ({
  [`${folder}/test_alpha.py`]: write("alpha", imports),
  [`${folder}/test_beta.py`]: write("beta", imports),
});

const BY_NAME = { file: "tests/test_more.py", content: plainTest("gamma") + plainTest("delta"), name: "test_gamma" };
const classByName = (folder, imports) => ({
  file: `${folder}/test_more.py`,
  content: `${classTest("gamma", imports).replace("test_it", "test_gamma")}    def test_delta(self):\n${
    body("delta", "        ")
  }`,
  name: "test_gamma",
});
const UNTIDY = { file: "untidy.py", content: "x=1 \n", tidy: "x = 1\n" };
const pipEnv = (cwd) => ({ PIP_NO_INDEX: "1", PIP_FIND_LINKS: `${cwd}/wheels` });

realRunnerTest("pip installs the test requirements, and pytest finds a project that is no package", {
  programs: ["python", "pytest", "ruff"],
  files: {
    "ruff.toml": `fix = true\nlint.select = ["W"]\n[format]\n`,
    "requirements/base.txt": "iniconfig\n",
    "requirements/test.txt": "-r base.txt\npytest\nchecks\n",
    "shop.py": "",
    ...both("tests", plainTest, "import checks, shop"),
  },
  env: (cwd) => ({ PATH: `${cwd}/.venv/bin:${process.env.PATH}`, ...pipEnv(cwd) }),
  prepare: `${MAKE_WHEELS} && python -m venv .venv`,
  install: true,
  alpha: "tests/test_alpha.py",
  byName: BY_NAME,
  untidy: UNTIDY,
  expected: { package_manager: "pip", test_runner: "pytest", install_cmd: "pip install -r requirements/test.txt" },
});

realRunnerTest("unittest, in a tests folder that is no package", {
  programs: ["python"],
  files: { "shop.py": "", ...both("tests", classTest, "import shop\nfrom unittest import TestCase") },
  alpha: "tests/test_alpha.py",
  byName: classByName("tests"),
  expected: { test_runner: "unittest" },
});

realRunnerTest("Django's runner, with manage.py in a sub-folder", {
  programs: ["python", "django-admin"],
  files: {
    "requirements.txt": "Django\n",
    "web/manage.py": [
      "import os, sys",
      "from django.core.management import execute_from_command_line",
      `os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")`,
      "execute_from_command_line(sys.argv)",
    ].join("\n"),
    "web/config/settings.py":
      `INSTALLED_APPS = ["shop"]\nDATABASES = {"default": {"ENGINE": "django.db.backends.sqlite3"}}`,
    "web/shop/__init__.py": "",
    "web/shop/tests/__init__.py": "",
    ...both("web/shop/tests", classTest, "from django.test import TestCase"),
  },
  alpha: "web/shop/tests/test_alpha.py",
  selector: "shop.tests.test_alpha",
  byName: classByName("web/shop/tests", "from django.test import TestCase"),
  expected: { test_runner: "django-test", databases: ["django-orm", "sqlite"] },
});

const uvEnv = (cwd) => ({
  UV_OFFLINE: "1",
  UV_NO_INDEX: "1",
  UV_FIND_LINKS: `${cwd}/wheels`,
  UV_CACHE_DIR: `${cwd}/.cache`,
});
const uvProject = (name, rest = "") =>
  `[project]\nname = "${name}"\nversion = "1"\nrequires-python = ">=3.12"\n${rest}`;
/** Without this, uv also resolves for Windows, where pytest needs a package that the wheels lack. */
const FOR_LINUX = `[tool.uv]\nenvironments = ["sys_platform == 'linux'"]\n`;
const UV_BUILD = `[build-system]\nrequires = ["uv_build"]\nbuild-backend = "uv_build"\n`;

realRunnerTest("uv, with pytest in an extra", {
  programs: ["uv", "pytest"],
  files: {
    "pyproject.toml": uvProject("shop", `[project.optional-dependencies]\ntest = ["pytest", "checks"]\n${FOR_LINUX}`),
    "shop.py": "",
    ...both("tests", plainTest, "import checks, shop"),
  },
  env: uvEnv,
  prepare: MAKE_WHEELS,
  install: true,
  alpha: "tests/test_alpha.py",
  expected: { package_manager: "uv", install_cmd: "uv sync --extra test" },
});

realRunnerTest("a uv workspace whose root holds pytest and whose members' test modules share a name", {
  programs: ["uv", "pytest"],
  files: {
    "pyproject.toml": uvProject(
      "root",
      `[dependency-groups]\ndev = ["pytest"]\n${FOR_LINUX}[tool.uv.workspace]\nmembers = ["packages/*"]\n`,
    ),
    ...Object.fromEntries(["alpha", "beta"].flatMap((name) => [
      [`packages/${name}/pyproject.toml`, uvProject(name, UV_BUILD)],
      [`packages/${name}/src/${name}/__init__.py`, ""],
      [`packages/${name}/tests/test_it.py`, plainTest(name, `import ${name}`)],
    ])),
  },
  env: uvEnv,
  prepare: MAKE_WHEELS,
  install: true,
  alpha: "packages/alpha/tests/test_it.py",
  selector: "tests/test_it.py",
  expected: { install_cmd: "uv sync --all-packages" },
});

realRunnerTest("Poetry, with an optional test group and no package to install", {
  programs: ["poetry", "pytest"],
  files: {
    "pyproject.toml": `[tool.poetry]
name = "shop-service"
version = "1"
[tool.poetry.group.test]
optional = true
[tool.poetry.group.test.dependencies]
checks = { path = "wheels/checks-1-py3-none-any.whl" }
`,
    "shop.py": "",
    "tests/__init__.py": "",
    ...both("tests", classTest, "import checks, shop\nfrom unittest import TestCase"),
  },
  env: (cwd) => ({
    POETRY_VIRTUALENVS_IN_PROJECT: "1",
    POETRY_KEYRING_ENABLED: "0",
    POETRY_CACHE_DIR: `${cwd}/.cache`,
  }),
  prepare: MAKE_WHEELS,
  install: true,
  alpha: "tests/test_alpha.py",
  expected: { package_manager: "poetry", install_cmd: "poetry install --with test --no-root" },
});

const PLAIN_PROJECT = { "shop/__init__.py": "", "tests/__init__.py": "", ...both("tests", plainTest) };

realRunnerTest("Pixi, with tasks that several environments share and a lint task that rewrites", {
  programs: ["pixi", "pytest", "ruff"],
  files: {
    ...PLAIN_PROJECT,
    "pyproject.toml": `[tool.ruff]\nlint.select = ["W"]\n`,
    "pixi.toml": `[workspace]
channels = []
platforms = ["${process.platform === "darwin" ? "osx" : "linux"}-${process.arch === "x64" ? "64" : "aarch64"}"]
[tasks]
lint = "ruff check --fix ."
format = "ruff format ."
[feature.test.tasks]
test = { cmd = "python -m pytest", env = { APP_ENV = "test" } }
[environments]
oldest = ["test"]
test = ["test"]
`,
  },
  env: (cwd) => ({ PIXI_CACHE_DIR: `${cwd}/.cache` }),
  install: true,
  alpha: "tests/test_alpha.py",
  byName: BY_NAME,
  untidy: UNTIDY,
  expected: { package_manager: "pixi", test_cmd: "pixi run -e test test", lint_cmd: "pixi run ruff check ." },
});

realRunnerTest("Hatch, with a script in a named environment", {
  programs: ["hatch", "pytest"],
  files: {
    ...PLAIN_PROJECT,
    "pyproject.toml": `[project]
name = "shop"
version = "1"
[tool.hatch.envs.default]
skip-install = true
[tool.hatch.envs.test]
dependencies = ["pytest"]
scripts.run = "pytest {args:tests}"
`,
  },
  env: (cwd) => ({ ...pipEnv(cwd), HATCH_DATA_DIR: `${cwd}/.cache`, XDG_CONFIG_HOME: `${cwd}/.cache` }),
  prepare: MAKE_WHEELS,
  install: true,
  alpha: "tests/test_alpha.py",
  expected: { install_cmd: "hatch env create test", test_cmd: "hatch run test:run" },
});

realRunnerTest("PDM, with a script that sets a variable", {
  programs: ["pdm", "pytest"],
  files: {
    ...PLAIN_PROJECT,
    "pyproject.toml":
      `[project]\nname = "shop"\n[tool.pdm.scripts]\ntest = { cmd = "pytest", env = { APP_ENV = "test" } }\n`,
    "conftest.py": `import os\nassert os.environ["APP_ENV"] == "test"\n`,
  },
  env: (cwd) => ({ PDM_CHECK_UPDATE: "0", PDM_USE_VENV: "0", PDM_LOG_DIR: `${cwd}/.cache` }),
  alpha: "tests/test_alpha.py",
  expected: { test_cmd: "pdm run test" },
});

for (
  const [tool, file, content] of [
    [
      "tox",
      "tox.ini",
      "[testenv]\nskip_install = true\ndeps = pytest\npassenv = *\ncommands = pytest {posargs:tests}\n",
    ],
    [
      "nox",
      "noxfile.py",
      `import nox\n@nox.session\ndef tests(session):\n    session.install("pytest")\n    session.run("pytest", *session.posargs)\n`,
    ],
  ]
) {
  realRunnerTest(`${tool}, which alone installs pytest`, {
    programs: [tool, "pytest"],
    files: { ...PLAIN_PROJECT, "pyproject.toml": `[project]\nname = "shop"\n`, [file]: content },
    env: pipEnv,
    prepare: MAKE_WHEELS,
    alpha: "tests/test_alpha.py",
    expected: { install_cmd: `pip install -e . ${tool}` },
  });
}
