import { describe, expect, test } from "bun:test";
import { commandForTest, workflowRunning } from "../../../support/ecosystem-trees.ts";
import {
  CLASS_TEST,
  DEV_PYTEST,
  expectAnswers,
  MANAGE,
  PACKAGE,
  PLAIN_TEST,
  pyproject,
  SOURCES,
  TEST_EXTRA,
} from "../../../support/python.ts";
import { commandFor, detectIn } from "../../../support/trees.ts";

describe("runners", () => {
  const DJANGO = {
    "requirements.txt": "Django",
    "manage.py": MANAGE,
    "shop/models.py": "",
    "shop/tests.py": CLASS_TEST,
  };

  // deno-fmt-ignore
  test.each([
    ["unittest in a package", { ...pyproject(), "tests/__init__.py": "", "tests/test_a.py": CLASS_TEST }, "tests/test_a.py", "unittest", "python -m unittest", "python -m unittest tests/test_a.py"],
    ["unittest in a plain folder called test", { ...pyproject(), "test/a_test.py": CLASS_TEST }, "test/a_test.py", "unittest", "python -m unittest discover -s test -p '*_test*.py'", "python -m unittest discover -s test -t test -p a_test.py"],
    ["Django", DJANGO, "shop/tests.py", "django-test", "python manage.py test", "python manage.py test shop.tests"],
    ["Django with a stray pytest", { ...DJANGO, "requirements.txt": "Django\npytest" }, "shop/tests.py", "django-test", "python manage.py test", "python manage.py test shop.tests"],
    ["Django with its pytest plugin", { ...DJANGO, "requirements.txt": "Django\npytest-django" }, "shop/tests.py", "pytest", "python -m pytest", "python -m pytest shop/tests.py"],
    ["Django with CI's settings", { ...DJANGO, ...workflowRunning("coverage run manage.py test --settings=config.test --parallel") }, "shop/tests.py", "django-test", "python manage.py test --settings=config.test", "python manage.py test --settings=config.test shop.tests"],
    ["Behave", { "requirements.txt": "behave", "bdd/a.feature": "", "bdd/steps/a.py": "" }, "bdd/a.feature", "behave", "behave bdd", "behave bdd/a.feature"],
    ["Robot", { "requirements.txt": "robotframework-browser", "suites/web/a.robot": "*** Test Cases ***", "suites/b.robot": "*** Test Cases ***", "keywords/k.robot": "*** Keywords ***" }, "suites/b.robot", "robot", "robot suites", "robot suites/b.robot"],
    ["features beside unit tests", { ...SOURCES, "requirements.txt": "pytest\nbehave", "features/a.feature": "" }, "features/a.feature", "pytest", "python -m pytest", "behave features/a.feature"],
    ["flags that matter", { ...SOURCES, ...pyproject(TEST_EXTRA), ...workflowRunning(`APP_ENV=test pytest --cov shop -n auto --import-mode=importlib -m "not slow"`) }, "tests/test_shop.py", "pytest", "APP_ENV=test python -m pytest --import-mode=importlib -m 'not slow'", "APP_ENV=test python -m pytest --import-mode=importlib tests/test_shop.py"],
    ["a target that enters the environment", { ...SOURCES, ...pyproject(DEV_PYTEST), "uv.lock": "", "Makefile": "test:\n\tuv run pytest\n" }, "tests/test_shop.py", "pytest", "make test", "uv run pytest tests/test_shop.py"],
    ["a target that does not", { ...SOURCES, ...pyproject(DEV_PYTEST), "uv.lock": "", "Makefile": "test:\n\tpytest\n" }, "tests/test_shop.py", "pytest", "uv run pytest", "uv run pytest tests/test_shop.py"],
    ["a script that watches", { ...SOURCES, ...pyproject(`${DEV_PYTEST}[tool.pdm.scripts]\ntest = "pytest --looponfail"\n`) }, "tests/test_shop.py", "pytest", "pdm run pytest", "pdm run pytest tests/test_shop.py"],
    ["settings that CI sets for the job", { ...DJANGO, ".github/workflows/ci.yml": "jobs:\n  test:\n    env: { SHOP_CONFIGURATION: shop.testing, OTHER: a }\n    steps:\n      - run: python manage.py test\n" }, "shop/tests.py", "django-test", "SHOP_CONFIGURATION=shop.testing python manage.py test", "SHOP_CONFIGURATION=shop.testing python manage.py test shop.tests"],
    ["a coverage gate", { ...SOURCES, ...pyproject(TEST_EXTRA), "pytest.toml": `[pytest]\naddopts = ["--cov=shop", "--cov-fail-under=90"]\n` }, "tests/test_shop.py", "pytest", "python -m pytest", "python -m pytest --no-cov tests/test_shop.py"],
    ["tox that alone names the runner", { ...SOURCES, ...pyproject(), "tox.ini": "[testenv]\ndeps = pytest\ncommands = pytest -v {posargs:tests}\n" }, "tests/test_shop.py", "pytest", "tox -e py", "tox -e py -- tests/test_shop.py"],
    ["Pants, from a project below its root", { "pants.toml": `[GLOBAL]\nbackend_packages = ["pants.backend.python"]`, "app/main.py": "", "libs/shop/pyproject.toml": PACKAGE, "libs/shop/test_a.py": PLAIN_TEST }, "libs/shop/test_a.py", "pytest", "pants test ::", "pants test libs/shop/test_a.py"],
    ["a runner script that hands labels to Django", { "requirements.txt": "Django", "runtests.py": "runner.run_tests(sys.argv[1:])", "tests/test_a.py": CLASS_TEST, ...workflowRunning("python runtests.py") }, "tests/test_a.py", "django-test", "python runtests.py", "python runtests.py tests.test_a"],
    ["a runner script", { "setup.py": `import setuptools\nsetuptools.setup(install_requires=["Django"])`, "runtests.py": "", "tests/test_a.py": CLASS_TEST, ...workflowRunning("coverage run runtests.py") }, "tests/test_a.py", "django-test", "python runtests.py", null],
  ])("%s", async (_, files, file, test_runner, test_cmd, forFile) => {
    await expectAnswers(files, { test_runner, test_cmd });
    expect(await commandFor(files, file)).toBe(forFile);
  });

  test("no tests and no declared runner give no test command", async () => {
    expect(await detectIn({ "requirements.txt": "attrs", "main.py": "" })).toMatchObject({
      test_runner: null,
      test_cmd: null,
    });
  });

  test("tool settings at the top do not hide the project below", async () => {
    const files = {
      "pyproject.toml": "[tool.pytest.ini_options]\n",
      "api/requirements.txt": "pytest",
      "api/main.py": "",
    };
    expect((await detectIn(files)).install_cmd).toBe("cd api && pip install -r requirements.txt");
  });
});

describe("end-to-end tests", () => {
  const files = { ...pyproject(TEST_EXTRA), "shop/__init__.py": "", "tests/integration/test_b.py": PLAIN_TEST };

  // deno-fmt-ignore
  test.each([
    ["by folder", { "tests/unit/test_a.py": PLAIN_TEST }, "python -m pytest tests/unit", "python -m pytest tests/integration"],
    ["by marker", { ...SOURCES, ...workflowRunning("pytest -m 'not integration'", "pytest -m integration") }, "python -m pytest -m 'not integration'", "python -m pytest -m integration"],
    ["in CI jobs of their own", { ...SOURCES, "tests/unit/test_a.py": PLAIN_TEST, ...workflowRunning("pytest tests/unit", "pytest $FILES", "pytest -m e2e $FILES", "pytest tests/integration") }, "python -m pytest tests/unit", "python -m pytest tests/integration"],
    ["in CI jobs, the first of which runs one file", { ...SOURCES, "tests/units/test_a.py": PLAIN_TEST, ...workflowRunning("pytest tests/test_shop.py", "pytest tests/units -v", "pytest tests/integration") }, "python -m pytest tests/units", "python -m pytest tests/integration"],
    ["not set apart", SOURCES, "python -m pytest", null],
  ])("%s", (_, more, test_cmd, e2e_cmd) => expectAnswers({ ...files, ...more }, { test_cmd, e2e_cmd }));
});

// deno-fmt-ignore
test.each([
  ["pytest", { ...SOURCES, ...pyproject(TEST_EXTRA) }, "tests/test_shop.py", "test_it", "python -m pytest tests/test_shop.py -k test_it"],
  ["pytest, in a class", { ...SOURCES, ...pyproject(TEST_EXTRA) }, "tests/test_shop.py", "T::test_it", "python -m pytest tests/test_shop.py::T::test_it"],
  ["unittest's discovery", { ...pyproject(), "test/test_a.py": CLASS_TEST }, "test/test_a.py", "test_it", "python -m unittest discover -s test -t test -p test_a.py -k test_it"],
])("one test by name: %s", async (_, files, file, name, command) => {
  expect(await commandForTest(files, { files: [file], name })).toBe(command);
});
