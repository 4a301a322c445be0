import { describe, expect, test } from "bun:test";
import { analyze } from "../../../detectors/projects/analysis.ts";
import { stackReport } from "../../../detectors/stack/report.ts";
import { commandFor, detectIn, inMemory, onDisk } from "../../support/trees.ts";

const PLAIN_TEST = "def test_it():\n    assert True\n";
const CLASS_TEST = "import unittest\nclass T(unittest.TestCase): ...\n";
const MANAGE = `import os, django\nos.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")\n`;
const SOURCES = { "shop/__init__.py": "", "tests/test_shop.py": PLAIN_TEST };
const PACKAGE = `[build-system]\nrequires = []\n[project]\nname = "shop"\ndependencies = ["attrs"]\n`;
const pyproject = (rest = "") => ({ "pyproject.toml": PACKAGE + rest });
const ci = (...steps) => ({
  ".github/workflows/ci.yml": `jobs:\n  test:\n    steps:\n${steps.map((run) => `      - run: ${run}\n`).join("")}`,
});
const DEV_PYTEST = `[dependency-groups]\ndev = ["pytest"]\n`;
const TEST_EXTRA = `[project.optional-dependencies]\ndocs = ["sphinx"]\ntest = ["pytest"]\n`;
const POETRY = `[tool.poetry]\nname = "shop"\n`;

async function expectAnswers(files, answers) {
  const report = await detectIn(files);
  expect(Object.fromEntries(Object.keys(answers).map((key) => [key, report[key]]))).toEqual(answers);
}

async function unitIn(files) {
  return (await analyze(inMemory(files))).projects[0].unit;
}

describe("the install command brings what the test command needs", () => {
  // deno-fmt-ignore
  test.each([
    ["pip with an extra", pyproject(TEST_EXTRA), "pip", "pip install -e '.[test]'", "python -m pytest"],
    ["pip with a group", pyproject(DEV_PYTEST), "pip", "pip install -e . --group dev", "python -m pytest"],
    ["an extra that includes another", pyproject(`[project.optional-dependencies]\nqa = ["pytest"]\ndev = ["shop[qa]"]\n`), "pip", "pip install -e '.[dev]'", "python -m pytest"],
    ["a dev file beside the base", { "requirements.txt": "attrs", "requirements-dev.txt": "pytest" }, "pip", "pip install -r requirements.txt -r requirements-dev.txt", "python -m pytest"],
    ["a requirements folder", { "requirements/base.txt": "attrs", "requirements/local.txt": "-r base.txt\npytest-cov", "requirements/production.txt": "-r base.txt" }, "pip", "pip install -r requirements/local.txt", "python -m pytest"],
    ["requirements beside the tests", { ...pyproject(), "tests/requirements.txt": "pytest" }, "pip", "pip install -e . -r tests/requirements.txt", "python -m pytest"],
    ["a file that installs the package", { ...pyproject(), "requirements-dev.txt": "-e .\npytest" }, "pip", "pip install -r requirements-dev.txt", "python -m pytest"],
    ["a file with hashes", { ...pyproject(), "requirements-dev.txt": "pytest==8 \\\n  --hash=sha256:00" }, "pip", "pip install -r requirements-dev.txt && pip install -e .", "python -m pytest"],
    ["a runner that only CI installs", { "requirements.txt": "attrs", ...ci("pip install pytest hypothesis", "pytest") }, "pip", "pip install -r requirements.txt pytest hypothesis", "python -m pytest"],
    ["the extras that CI installs", { ...pyproject(`${TEST_EXTRA}cli = ["click"]\nminimal = ["attrs==1"]\n`), ...ci("pip install -e .[test,cli,minimal]", "pytest") }, "pip", "pip install -e '.[test,cli]'", "python -m pytest"],
    ["setup.py", { "setup.py": `from setuptools import setup\nTESTS = ["pytest"]\nsetup(name="shop", extras_require={"testing": TESTS})` }, "pip", "pip install -e '.[testing]'", "python -m pytest"],
    ["uv's default group", { ...pyproject(DEV_PYTEST), "uv.lock": "" }, "uv", "uv sync", "uv run pytest"],
    ["uv with another group", { ...pyproject(`[dependency-groups]\ndev = ["ruff"]\ntest = ["pytest"]\n`), "uv.lock": "" }, "uv", "uv sync --group test", "uv run --group test pytest"],
    ["uv with an included group", { ...pyproject(`[dependency-groups]\ndev = [{include-group = "test"}]\ntest = ["pytest"]\n`), "uv.lock": "" }, "uv", "uv sync", "uv run pytest"],
    ["uv with no declared runner", { ...pyproject(), "uv.lock": "" }, "uv", "uv sync", "uv run --with pytest pytest"],
    ["uv named only by CI", { ...pyproject(TEST_EXTRA), ...ci("uv sync --all-extras", "uv run pytest") }, "uv", "uv sync --all-extras", "uv run --all-extras pytest"],
    ["uv with extras that conflict", { ...pyproject(`${TEST_EXTRA}[tool.uv]\nconflicts = []\n`), ...ci("uv sync --all-extras --no-extra docs", "uv run pytest") }, "uv", "uv sync --extra test", "uv run --extra test pytest"],
    ["uv set by hand on requirements files", { "requirements.txt": "pytest", ".stackprint.json": { package_manager: "uv" } }, "uv", "uv venv --allow-existing && uv pip install -r requirements.txt", "uv run python -m pytest"],
    ["Poetry", { "pyproject.toml": `[build-system]\n${POETRY}[tool.poetry.dev-dependencies]\npytest = "^8"\n` }, "poetry", "poetry install", "poetry run pytest"],
    ["Poetry with an extra", { ...pyproject(TEST_EXTRA), "poetry.lock": "" }, "poetry", "poetry install --extras test", "poetry run pytest"],
    ["PDM's script", { ...pyproject(`${TEST_EXTRA}[tool.pdm.scripts]\ntest = {cmd = "pytest -q"}\n`) }, "pdm", "pdm install -G test", "pdm run test"],
    ["PDM as a build backend only", pyproject(`${TEST_EXTRA}[tool.pdm.build]\nincludes = []\n`), "pip", "pip install -e '.[test]'", "python -m pytest"],
    ["Hatch's default environment", pyproject(`[tool.hatch.envs.default]\ndependencies = ["pytest"]\n`), "hatch", "hatch env create", "hatch run pytest"],
    ["Hatch's named environment", pyproject(`${TEST_EXTRA}[tool.hatch.envs.test]\nfeatures = ["test"]\nscripts.test = "pytest {args}"\n`), "hatch", "hatch env create test", "hatch run test:test"],
    ["Hatch's built-in environment", { ...pyproject(), "hatch.toml": "[envs.hatch-test]\nparallel = true\n" }, "hatch", "hatch env create", "hatch test"],
    ["Pipenv", { "Pipfile": `[dev-packages]\npytest = "*"\n` }, "pipenv", "pipenv install --dev", "pipenv run python -m pytest"],
    ["conda", { "environment.yml": "name: lab\ndependencies:\n  - pytest\n" }, "conda", "conda env create -f environment.yml", "conda run -n lab python -m pytest"],
    ["tox that alone names the runner", { ...pyproject(), "tox.ini": "[testenv]\ndeps = pytest\ncommands = pytest {posargs:tests}\n" }, "pip", "pip install -e . tox", "tox -e py"],
    ["tox that cannot narrow to a file", { ...pyproject(), "tox.ini": "[testenv]\ndeps =\n  pytest>=8\n  mock\ncommands = pytest tests {posargs}\n" }, "pip", "pip install -e . 'pytest>=8' mock", "python -m pytest tests"],
    ["tox with continued lines", { ...pyproject(TEST_EXTRA), "tox.ini": "[testenv]\ncommands =\n  pytest \\\n    --import-mode=append\n" }, "pip", "pip install -e '.[test]'", "python -m pytest --import-mode=append"],
    ["a hashed file that repeats the base", { "requirements.txt": "pytest", "requirements-lock.txt": "pytest==8 --hash=sha256:00", ...ci("pip install -r requirements-lock.txt", "pytest") }, "pip", "pip install -r requirements-lock.txt", "python -m pytest"],
    ["nox that alone names the runner", { ...pyproject(), "noxfile.py": `@nox.session\ndef tests(session):\n    session.install(".", "pytest")\n    session.run("pytest", *session.posargs)\n` }, "pip", "pip install -e . nox", "nox -s tests"],
  ])("%s", async (_, files, package_manager, install_cmd, test_cmd) => {
    await expectAnswers({ ...SOURCES, ...files }, { package_manager, install_cmd, test_cmd, test_runner: "pytest" });
  });

  test("of two lockfiles, CI's manager wins", async () => {
    const files = {
      ...SOURCES,
      ...pyproject(DEV_PYTEST),
      "uv.lock": "",
      "poetry.lock": "",
      ...ci("poetry run pytest"),
    };
    expect((await detectIn(files)).package_manager).toBe("poetry");
  });
});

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
    ["Django with CI's settings", { ...DJANGO, ...ci("coverage run manage.py test --settings=config.test --parallel") }, "shop/tests.py", "django-test", "python manage.py test --settings=config.test", "python manage.py test --settings=config.test shop.tests"],
    ["Behave", { "requirements.txt": "behave", "bdd/a.feature": "", "bdd/steps/a.py": "" }, "bdd/a.feature", "behave", "behave bdd", "behave bdd/a.feature"],
    ["Robot", { "requirements.txt": "robotframework-browser", "suites/web/a.robot": "*** Test Cases ***", "suites/b.robot": "*** Test Cases ***", "keywords/k.robot": "*** Keywords ***" }, "suites/b.robot", "robot", "robot suites", "robot suites/b.robot"],
    ["features beside unit tests", { ...SOURCES, "requirements.txt": "pytest\nbehave", "features/a.feature": "" }, "features/a.feature", "pytest", "python -m pytest", "behave features/a.feature"],
    ["flags that matter", { ...SOURCES, ...pyproject(TEST_EXTRA), ...ci(`APP_ENV=test pytest --cov shop -n auto --import-mode=importlib -m "not slow"`) }, "tests/test_shop.py", "pytest", "APP_ENV=test python -m pytest --import-mode=importlib -m 'not slow'", "APP_ENV=test python -m pytest --import-mode=importlib tests/test_shop.py"],
    ["a target that enters the environment", { ...SOURCES, ...pyproject(DEV_PYTEST), "uv.lock": "", "Makefile": "test:\n\tuv run pytest\n" }, "tests/test_shop.py", "pytest", "make test", "uv run pytest tests/test_shop.py"],
    ["a target that does not", { ...SOURCES, ...pyproject(DEV_PYTEST), "uv.lock": "", "Makefile": "test:\n\tpytest\n" }, "tests/test_shop.py", "pytest", "uv run pytest", "uv run pytest tests/test_shop.py"],
    ["a script that watches", { ...SOURCES, ...pyproject(`${DEV_PYTEST}[tool.pdm.scripts]\ntest = "pytest --looponfail"\n`) }, "tests/test_shop.py", "pytest", "pdm run pytest", "pdm run pytest tests/test_shop.py"],
    ["a runner script", { "setup.py": `import setuptools\nsetuptools.setup(install_requires=["Django"])`, "runtests.py": "", "tests/test_a.py": CLASS_TEST, ...ci("coverage run runtests.py") }, "tests/test_a.py", "django-test", "python runtests.py", null],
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

describe("a uv workspace", () => {
  const files = {
    ".git/HEAD": "",
    "pyproject.toml": `${DEV_PYTEST}[tool.uv.workspace]\nmembers = ["libs/*"]\nexclude = ["libs/old"]\n`,
    "uv.lock": `[[package]]\nname = "attrs"\nversion = "25.1.0"\n`,
    ...Object.fromEntries(["shop", "old"].flatMap((name) => [
      [`libs/${name}/pyproject.toml`, PACKAGE],
      [`libs/${name}/shop/__init__.py`, ""],
      [`libs/${name}/tests/test_a.py`, PLAIN_TEST],
    ])),
  };

  test("its root installs every member, and only members inherit", async () => {
    expect((await detectIn(files)).install_cmd).toBe("uv sync --all-packages");
    expect(await commandFor(files, "libs/old/tests/test_a.py")).toBe("cd libs/old && python -m pytest tests/test_a.py");
  });

  test("a member as the scanned folder uses the root's tools and lockfile", async () => {
    const member = `${onDisk(files)}/libs/shop`;
    expect(await stackReport(member)).toMatchObject({
      package_manager: "uv",
      test_cmd: "uv run --all-packages pytest",
    });
    const { unit } = (await analyze(member)).projects[0];
    expect(unit.lockedVersion("attrs")).toEqual({ value: "25.1.0", evidence: [{ file: "../../uv.lock", line: 3 }] });
  });
});

describe("other commands", () => {
  // deno-fmt-ignore
  test.each([
    ["checkers in their own group", { ...pyproject(`[dependency-groups]\nlint = ["ruff", "mypy"]\n`), "uv.lock": "" }, { lint_cmd: "uv run --group lint ruff check .", typecheck_cmd: "uv run --group lint mypy shop", build_cmd: "uv build" }],
    ["a lint target that rewrites files", { "requirements.txt": "ruff", "Makefile": "lint:\n\truff check --fix\n" }, { lint_cmd: "ruff check", build_cmd: null }],
    ["a linter that only pre-commit installs", { ...pyproject(), ".pre-commit-config.yaml": "repos:\n- hooks:\n  - id: ruff\n" }, { lint_cmd: "ruff check .", format_cmd: null }],
    ["FastAPI", { "requirements.txt": "fastapi[standard]", "app/main.py": "api = FastAPI()" }, { dev_cmd: "uvicorn app.main:api --reload" }],
    ["Flask with a manage.py", { "requirements.txt": "Flask", "manage.py": "import flask", "main.py": "app = Flask(__name__)" }, { dev_cmd: "flask --app main run", frameworks: ["flask"] }],
    ["a guide's example for users", { ...pyproject(), "README.md": "```sh\nuvicorn example:app\n```" }, { dev_cmd: null }],
  ])("%s", async (_, files, answers) => {
    await expectAnswers({ ...SOURCES, ...files }, answers);
  });
});

describe("dependencies and versions", () => {
  const listed = async (files) =>
    (await unitIn(files)).dependencies.map(({ name, range, scope, evidence }) =>
      `${name} ${range} ${scope} ${evidence.line}`
    );

  test("a requirements file", async () => {
    const text =
      "# flask\nZope.Interface [x] >= 5 ; os_name == 'nt'  # why\n--pre\ngit+https://example.test/a#egg=lib\nidna==3\n  # via lib\n";
    expect(await listed({ "requirements.txt": text })).toEqual(["zope-interface >=5 runtime 2", "lib null runtime 4"]);
  });

  test("a name that begins another is cited at its own line", async () => {
    const text = `[project]\ndependencies = [\n  "flask-login",\n  "flask",\n]\n`;
    expect(await listed({ "pyproject.toml": text })).toEqual(["flask-login null runtime 3", "flask null runtime 4"]);
  });

  test("setup.py's literals, and not its paths or comments", async () => {
    const text = `import setuptools
install_requires = [
    "attrs>=22",  # "django"
]
setuptools.setup(install_requires=install_requires, tests_require=read("tests.txt"),
    extras_require=dict(fast=["ujson"]))`;
    expect(await listed({ "setup.py": text })).toEqual(["attrs >=22 runtime 3", "ujson null optional 6"]);
  });

  // deno-fmt-ignore
  test.each([
    ["poetry.lock", `[[package]]\nname = "Flask_Login"\ncategory = "main"\nversion = "0.6.3"\n`],
    ["uv.lock", `[[package]]\nname = "flask-login"\nversion = "0.5.0"\n\n[[package]]\nname = "flask-login"\nversion = "0.6.3"\n`],
    ["Pipfile.lock", { default: { "flask-login": { hashes: [], version: "==0.6.3" } } }],
    ["requirements.txt", "Flask-Login==0.6.3"],
  ])("%s", async (file, content) => {
    const unit = await unitIn({ ...pyproject(), [file]: content });
    expect([unit.lockedVersion("flask-login")?.value, unit.lockedVersion("flask")]).toEqual(["0.6.3", null]);
  });

  test("the Python that a locked package needs", async () => {
    const unit = await unitIn({
      ...pyproject(),
      "pdm.lock": `[[package]]\nname = "attrs"\nversion = "25.1"\nrequires_python = ">=3.8"\n`,
    });
    expect(unit.runtimeNeedOf("attrs")).toMatchObject({ runtime: "python", range: ">=3.8", version: "25.1" });
  });
});

describe("bad input", () => {
  test("includes that cycle, are missing or leave the folder", async () => {
    const report = await detectIn({
      "requirements.txt": "-r more.txt\n-r gone.txt\n-r ../out.txt\nnot a requirement",
      "more.txt": "-r requirements.txt\nflask",
    });
    expect(report.frameworks).toEqual(["flask"]);
    expect(report.notes.map((note) => note.split(": ")[0])).toEqual(
      [2, 3, 4].map((line) => `requirements.txt:${line}`),
    );
  });

  test("wrongly typed and oddly named keys", async () => {
    const text = `[project]\ndependencies = "flask"\n[dependency-groups]\n__proto__ = ["pytest"]\n`;
    const report = await detectIn({
      ...SOURCES,
      "pyproject.toml": text,
      "setup.cfg": "[__proto__]\nconstructor = 1\n",
    });
    expect(report.install_cmd).toBe("pip install -e . --group __proto__");
    expect(report.notes).toEqual(["pyproject.toml:2: project.dependencies should be a list, and was ignored"]);
  });
});
