// Parts of sample Python projects.
import { expect } from "bun:test";
import { detectIn } from "./trees.ts";

export const PLAIN_TEST = "def test_it():\n    assert True\n";
export const CLASS_TEST = "import unittest\nclass T(unittest.TestCase): ...\n";
export const MANAGE = `import os, django\nos.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")\n`;
export const SOURCES = { "shop/__init__.py": "", "tests/test_shop.py": PLAIN_TEST };
export const PACKAGE = `[build-system]\nrequires = []\n[project]\nname = "shop"\ndependencies = ["attrs"]\n`;
export const pyproject = (rest = "") => ({ "pyproject.toml": PACKAGE + rest });
export const DEV_PYTEST = `[dependency-groups]\ndev = ["pytest"]\n`;
export const TEST_EXTRA = `[project.optional-dependencies]\ndocs = ["sphinx"]\ntest = ["pytest"]\n`;
export const POETRY = `[tool.poetry]\nname = "shop"\n`;

export async function expectAnswers(files, answers) {
  const report = await detectIn(files);
  expect(Object.fromEntries(Object.keys(answers).map((key) => [key, report[key]]))).toEqual(answers);
}
