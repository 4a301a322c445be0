import type { Tool } from "../../commands/tool.ts";
import { PDM, PIP, PIPENV, POETRY, UV } from "./installing.ts";

// deno-fmt-ignore
export const TOOLS: readonly Tool[] = [
  { id: "uv", name: "uv", category: "package-manager", programs: ["uv"], installing: UV },
  { id: "poetry", name: "Poetry", category: "package-manager", programs: ["poetry"], installing: POETRY },
  { id: "pdm", name: "PDM", category: "package-manager", programs: ["pdm"], installing: PDM },
  { id: "hatch", name: "Hatch", category: "package-manager", programs: ["hatch"] },
  { id: "pipenv", name: "Pipenv", category: "package-manager", programs: ["pipenv"], installing: PIPENV },
  { id: "conda", name: "conda", category: "package-manager", programs: ["conda", "mamba", "micromamba"] },
  { id: "pip", name: "pip", category: "package-manager", programs: ["pip", "tox", "nox"], installing: PIP },
  { id: "pytest", name: "pytest", category: "test-runner", packages: { python: ["pytest", "pytest-*"] }, files: ["pytest.ini", "conftest.py"], programs: ["pytest", "py.test"] },
  { id: "unittest", name: "unittest", category: "test-runner", programs: ["unittest"] },
  { id: "django-test", name: "Django's test runner", category: "test-runner", programs: ["manage.py:test", "django-admin:test", "django:test"] },
  { id: "behave", name: "Behave", category: "test-runner", packages: { python: ["behave"] }, files: ["behave.ini", ".behaverc"], programs: ["behave"] },
  { id: "robot", name: "Robot Framework", category: "test-runner", packages: { python: ["robotframework", "robotframework-*"] }, programs: ["robot", "pabot"] },
  { id: "ruff", name: "Ruff", category: "linter", packages: { python: ["ruff"] }, files: ["ruff.toml", ".ruff.toml"], programs: ["ruff", "ruff-check", "ruff-format", "astral-sh/ruff-action", "chartboost/ruff-action"] },
  { id: "mypy", name: "mypy", category: "type-checker", packages: { python: ["mypy"] }, files: ["mypy.ini", ".mypy.ini"], programs: ["mypy"] },
  { id: "pyright", name: "Pyright", category: "type-checker", packages: { python: ["pyright", "basedpyright"] }, files: ["pyrightconfig.json"], programs: ["pyright", "basedpyright"] },
  { id: "flake8", name: "Flake8", category: "linter", packages: { python: ["flake8", "flake8-*", "wemake-python-styleguide"] }, files: [".flake8"], programs: ["flake8"] },
  { id: "pylint", name: "Pylint", category: "linter", packages: { python: ["pylint"] }, files: [".pylintrc", "pylintrc"], programs: ["pylint"] },
  { id: "black", name: "Black", category: "formatter", packages: { python: ["black"] }, programs: ["black", "psf/black"], group: "formatter" },
  { id: "isort", name: "isort", category: "formatter", packages: { python: ["isort"] }, files: [".isort.cfg"], programs: ["isort"] },
  { id: "django", name: "Django", category: "framework", shipped: { python: ["django", "djangorestframework"] }, implies: ["django-orm"], group: "web server framework", servesAssets: true },
  { id: "flask", name: "Flask", category: "framework", shipped: { python: ["flask"] }, group: "web server framework", servesAssets: true },
  { id: "fastapi", name: "FastAPI", category: "framework", shipped: { python: ["fastapi", "fastapi-slim"] }, group: "web server framework" },
];
