import { describe, expect, test } from "bun:test";
import { unitIn } from "../../../support/ecosystem-trees.ts";
import { pyproject, SOURCES } from "../../../support/python.ts";
import { detectIn } from "../../../support/trees.ts";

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

  test("more tox environments than the limit", async () => {
    const sections = Array.from({ length: 201 }, (_, index) => `[testenv:lint${index}]\ncommands = flake8\n`);
    const { notes } = await detectIn({ ...SOURCES, ...pyproject(), "tox.ini": sections.join("") });
    expect(notes).toEqual(["tox.ini: sessions and tasks past the limit of 200 were not read"]);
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
