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

realRunnerTest("pip installs the test requirements, and pytest finds a project that is no package", {
  programs: ["python", "pytest"],
  files: {
    "requirements/base.txt": "iniconfig\n",
    "requirements/test.txt": "-r base.txt\npytest\nchecks\n",
    "shop.py": "",
    ...both("tests", plainTest, "import checks, shop"),
  },
  env: (cwd) => ({ PATH: `${cwd}/.venv/bin:${process.env.PATH}`, PIP_NO_INDEX: "1", PIP_FIND_LINKS: `${cwd}/wheels` }),
  prepare: `${MAKE_WHEELS} && python -m venv .venv`,
  install: true,
  alpha: "tests/test_alpha.py",
  expected: { package_manager: "pip", test_runner: "pytest", install_cmd: "pip install -r requirements/test.txt" },
});

realRunnerTest("unittest, in a tests folder that is no package", {
  programs: ["python"],
  files: { "shop.py": "", ...both("tests", classTest, "import shop\nfrom unittest import TestCase") },
  alpha: "tests/test_alpha.py",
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
