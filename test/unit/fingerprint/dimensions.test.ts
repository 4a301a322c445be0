import { describe, expect, test } from "bun:test";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { familyOf } from "../../../detectors/catalog/stacks.ts";
import { diskSource } from "../../../detectors/core/disk-source.ts";
import { takeFingerprint, unknownRules } from "../../../detectors/fingerprint/report.ts";
import { findWorkTree } from "../../../detectors/fingerprint/work-tree.ts";
import { stackReport } from "../../../detectors/stack/report.ts";
import { CI, fingerprintOf, GIT, HOOK, suggested } from "../../support/fingerprint.ts";
import { inMemory, ROOT } from "../../support/trees.ts";

const PYTHON = { "pyproject.toml": '[project]\nname = "a"\n', "a/main.py": "" };
const noteLike = (pattern) => expect.arrayContaining([expect.stringMatching(pattern)]);

describe("language and tools", () => {
  const fixtures = join(ROOT, "fixtures/stacks");
  const names = readdirSync(fixtures, { withFileTypes: true }).filter((entry) => entry.isDirectory());

  test.each(names.map(({ name }) => name))("agree with stack-detect on %s", async (name) => {
    const folder = join(fixtures, name);
    const stack = await stackReport(folder);
    const family = stack.status === "OK" ? familyOf(stack.primary_stack).replace("javascript", "node") : "generic";
    expect(await takeFingerprint(diskSource(folder), findWorkTree(inMemory(GIT)), unknownRules("a"))).toMatchObject({
      primary_language: /^(python|node|rust|go|ruby|php|elixir|dart)$/.test(family) ? family : "generic",
      package_manager: stack.package_manager?.replace(/^pip$/, "setuptools") ?? "none",
      test_framework: stack.test_runner ?? "none",
      lint_setup: stack.linters ?? [],
      ci_present: stack.ci?.length > 0,
    });
  });

  test("plain Python is setuptools, and bare test files mean pytest", async () => {
    expect(await fingerprintOf({ ...PYTHON, "tests/test_a.py": "def test_a():\n    assert 1\n" }))
      .toMatchObject({ primary_language: "python", package_manager: "setuptools", test_framework: "pytest" });
  });

  test("Java is generic, and is named in a note", async () => {
    expect(await fingerprintOf({ "pom.xml": "<project/>", "src/main/java/A.java": "" }))
      .toMatchObject({ primary_language: "generic", package_manager: "maven", notes: noteLike(/is Java/) });
  });

  test("a repository without code still has CI and linters", async () => {
    expect(await fingerprintOf({ ".gitlab-ci.yml": "", ".prettierrc": "{}" })).toMatchObject({
      primary_language: "generic",
      package_manager: "none",
      test_framework: "none",
      lint_setup: ["prettier"],
      ci_present: true,
      ci_files: [".gitlab-ci.yml"],
    });
  });

  test.each([[{}, "python"], [{ "src/a.js": "", "src/b.js": "", "src/c.js": "" }, "node"]])(
    "two languages are a note, given %j",
    async (sources, winner) => {
      expect(await fingerprintOf({ ...PYTHON, "package.json": {}, ...sources })).toMatchObject({
        primary_language: winner,
        notes: noteLike(`node \\(package.json\\), python \\(pyproject.toml\\); ${winner} wins`),
      });
    },
  );

  test(".stackprint.json overrides an answer", async () => {
    expect(await fingerprintOf({ ...PYTHON, ...CI, ".stackprint.json": { test_runner: "behave", ci: [] } }))
      .toMatchObject({ test_framework: "behave", ci_present: false, ci_files: [] });
  });

  test.each([
    ["pyproject.toml", "[project"],
    [".stackprint.json", "{"],
    [".stackprint.json", '{"stack": 1}'],
    [".pre-commit-config.yaml", "repos: ["],
    [".pre-commit-config.yaml", "repos: 3"],
    ["lefthook.yml", "- a"],
    [".github/dependabot.yml", "updates: [null]"],
  ])("a broken %s is only a note", async (file, text) => {
    expect(await fingerprintOf({ ...PYTHON, [file]: text }))
      .toMatchObject({ primary_language: "python", notes: noteLike(`^${file}:1: `) });
  });
});

test.each([
  [[], "none"],
  [[".tool-versions"], "asdf"],
  [["mise.toml"], "mise"],
  [[".config/mise/config.toml"], "mise"],
  [[".tool-versions", ".mise.toml"], "mise"],
])("the tool-versions manager of %j is %s", async (files, manager) => {
  const { tool_versions_manager, notes } = await fingerprintOf(Object.fromEntries(files.map((file) => [file, ""])));
  expect(tool_versions_manager).toBe(manager);
  expect(notes.some((note) => /asdf.*mise/.test(note))).toBe(files.length === 2);
});

test("Dependabot's ecosystems are listed once each", async () => {
  const updates = ["npm", "'github-actions'", "npm"].map((name) => `  - package-ecosystem: ${name}\n`).join("");
  expect(await fingerprintOf({ ".github/dependabot.yaml": `updates:\n${updates}  # - package-ecosystem: pip\n` }))
    .toMatchObject({ dependabot_present: true, dependabot_ecosystems: ["github-actions", "npm"] });
});

describe("documents", () => {
  test.each([
    ["README.md", ["readme.rst", "README", ".github/README.md", "README.en.md"]],
    ["CHANGELOG.md", ["ChangeLog", "CHANGES.rst", "docs/changelog.md"]],
    ["CONTRIBUTING.md", [".github/CONTRIBUTING.adoc"]],
    ["SECURITY.md", ["docs/Security.txt"]],
    ["CODE_OF_CONDUCT.md", ["code-of-conduct.md"]],
    ["LICENSE", ["LICENCE.txt", "LICENSE-APACHE-2.0", "LICENSE.MIT", "MIT-LICENSE", "COPYING"]],
  ])("%s is present as any of %j", async (name, spellings) => {
    for (const file of spellings) {
      const { docs_present, docs_missing } = await fingerprintOf({ [file]: "" });
      expect(docs_present).toEqual([name]);
      expect(new Set([...docs_missing, name]).size).toBe(6);
    }
  });

  test("code, folders and deeper copies do not count", async () => {
    const files = { "security.py": "", "changelog.config.js": "", "LICENSE/a": "", "lib/README.md": "" };
    expect((await fingerprintOf(files)).docs_present).toEqual([]);
  });

  test("design records need folders", async () => {
    expect((await fingerprintOf({ "design/tasks/1.md": "", "design/adrs": "" })).trdd_support)
      .toEqual({ design_tasks: true, design_adrs: false });
  });
});

describe("hooks", () => {
  const preCommit = (top, ...hooks) => ({
    ".pre-commit-config.yaml": `${top}\nrepos:\n  - repo: local\n    hooks: [${hooks.join(", ")}]\n`,
  });
  const huskyStubs = {
    ".git/config": "[core]\nhooksPath = .husky/_\n",
    ...Object.fromEntries(["h", "pre-commit", "pre-push", "commit-msg"].map((name) => [`.husky/_/${name}`, HOOK])),
  };
  const oldStub = "#!/bin/sh\n# husky\n";

  test.each([
    [{ ".git/hooks/pre-push": HOOK, ".git/hooks/post-merge": HOOK }, ["pre-push"], []],
    [{ ".git/hooks/pre-commit.sample": HOOK, ".git/hooks/commit-msg": "not executable" }, [], []],
    [{ ".git/hooks/pre-push/a": HOOK }, [], []],
    [{ ".githooks/pre-push": HOOK }, ["githooks-dir"], []],
    [
      { ".githooks/pre-push": HOOK, ".git/hooks/commit-msg": HOOK, ".git/config": "[core]\nhooksPath = .githooks" },
      ["githooks-dir", "pre-push"],
      [],
    ],
    [{ ".git/hooks/pre-push": HOOK, ".git/config": "[core]\nhooksPath = /dev/null" }, [], []],
    [{ ".pre-commit-config.yaml": "" }, ["pre-commit", "pre-commit-fwk"], ["pre-commit"]],
    [{ ...preCommit("", "{id: a}"), ".git/hooks/pre-commit": HOOK }, ["pre-commit", "pre-commit-fwk"], []],
    [preCommit("default_install_hook_types: [pre-push]", "{id: a}"), ["pre-commit-fwk", "pre-push"], ["pre-push"]],
    [preCommit("default_stages: [push]", "{id: a}"), ["pre-commit-fwk", "pre-push"], ["pre-push"]],
    [
      preCommit("", "{id: a}", "{id: b, stages: [commit-msg, manual]}"),
      ["commit-msg", "pre-commit", "pre-commit-fwk"],
      ["commit-msg", "pre-commit"],
    ],
    [{ ".husky/commit-msg": "commitlint" }, ["commit-msg", "husky"], ["commit-msg"]],
    [{ ...huskyStubs, ".husky/pre-commit": "lint-staged" }, ["husky", "pre-commit"], []],
    [
      {
        "package.json": { husky: { hooks: { "pre-push": "a" } } },
        ".git/hooks/pre-push": oldStub,
        ".git/hooks/commit-msg": oldStub,
      },
      ["husky", "pre-push"],
      [],
    ],
    [
      { ".huskyrc.js": "module.exports = { hooks: { 'pre-push': 'a',\n // 'commit-msg': 'b',\n} }" },
      ["husky", "pre-push"],
      ["pre-push"],
    ],
    [{ "lefthook.yml": "pre-push:\n  jobs: []\n# commit-msg:\n" }, ["pre-push"], ["pre-push"]],
    [{ ".lefthook.toml": "[commit-msg.commands.a]\nrun = 'a'\n" }, ["commit-msg"], ["commit-msg"]],
  ])("%j gives %j", async (files, present, notInstalled) => {
    const { hooks_present, notes } = await fingerprintOf(files);
    expect(hooks_present).toEqual(present);
    expect(notes.flatMap((note) => /^the (\S+) hook .* not installed$/.exec(note)?.[1] ?? [])).toEqual(notInstalled);
  });

  test("in a home folder are unknown", async () => {
    expect((await fingerprintOf({ ".git/config": "[core]\nhooksPath = ~/hooks" })).notes)
      .toEqual(noteLike(/^installed hooks are unknown/));
  });
});

describe("suggestions", () => {
  const dependabot = { ".github/dependabot.yml": "version: 2\n" };
  const tidy = { ...PYTHON, ...CI, "README.md": "", ".git/hooks/commit-msg": HOOK };

  test.each([
    [{}, ["workflow-bootstrap", "maintainer-generate-docs"]],
    [{ ...PYTHON, "README.md": "" }, ["workflow-bootstrap", "maintainer-commit-msg-why install"]],
    [tidy, ["workflow-bootstrap seed-dependabot"]],
    [{ ...tidy, ...dependabot }, []],
  ])("for %j are %j", async (files, expected) => {
    expect(suggested(await fingerprintOf(files))).toEqual(expected);
  });

  test.each([
    ["renovate.json", {}],
    [".github/renovate.json5", "{}"],
    [".renovaterc", "{}"],
    ["package.json", { renovate: {} }],
    [".github/workflows/bot.yml", "on: push\njobs:\n  a:\n    steps:\n      - uses: renovatebot/github-action@v40\n"],
  ])("leave Dependabot out when %s sets Renovate up", async (file, content) => {
    expect(await fingerprintOf({ ...tidy, [file]: content }))
      .toMatchObject({ dependabot_present: false, suggestions: [], notes: noteLike(`^${file}: Renovate`) });
  });
});
