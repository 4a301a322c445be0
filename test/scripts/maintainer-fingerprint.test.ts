import { describe, expect, test } from "bun:test";
import { chmodSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import printedSchema from "../../schemas/maintainer-fingerprint.schema.json" with { type: "json" };
import fileSchema from "../../schemas/stack-fingerprint.schema.json" with { type: "json" };
import { runScript, startScript } from "../support/deno.ts";
import { standIns } from "../support/stand-ins.ts";
import { onDisk, writeFiles } from "../support/trees.ts";
import {
  CI,
  committed,
  GIT,
  git,
  github,
  NO_VARIABLES,
  printedBy,
  runFingerprint,
  withRemote,
} from "../support/fingerprint.ts";

const NAME = "stack-fingerprint.json";
const stored = (state) => readFileSync(join(state, NAME), "utf8");

describe("a repository", () => {
  test("in Python, met for the first time", () => {
    const folder = committed({
      "pyproject.toml": '[project]\nname = "a"\n',
      "uv.lock": "version = 1\n",
      ".pre-commit-config.yaml": "repos: []\n",
      "tests/test_a.py": "def test_a():\n    assert 1\n",
    });
    expect(printedBy(runFingerprint(folder))).toMatchObject({
      primary_language: "python",
      package_manager: "uv",
      test_framework: "pytest",
      hooks_present: ["pre-commit", "pre-commit-fwk"],
      suggestions: expect.arrayContaining([{ skill: "workflow-bootstrap", reason: "no CI" }]),
      is_node_repo: false,
    });
    expect(git(folder, "status", "--porcelain", "--ignored")).toBe("");
  });

  test("on pnpm, whose admin cannot see its rules", () => {
    const folder = onDisk({ ...withRemote(), ...CI, "package.json": {}, "pnpm-lock.yaml": "lockfileVersion: '9.0'\n" });
    const gh = github({ rules: "Forbidden (HTTP 403)" });
    expect(printedBy(runFingerprint(folder, { gh, grant: ["--allow-run=gh"] }))).toMatchObject({
      primary_language: "node",
      package_manager: "pnpm",
      ci_present: true,
      branch_rules: "unknown",
      suggestions: expect.arrayContaining([
        expect.objectContaining({ skill: "workflow-protect-branch", mode: "APPLY" }),
      ]),
      is_node_repo: true,
    });
  });

  test("that gains a .tool-versions between two runs", () => {
    const [folder, state] = [onDisk(GIT), onDisk()];
    expect(printedBy(runFingerprint(folder, { state })).tool_versions_manager).toBe("none");
    writeFiles(folder, { ".tool-versions": "nodejs 22.1.0\n" });
    expect(printedBy(runFingerprint(folder, { state })).tool_versions_manager).toBe("asdf");
  });
});

describe("the folders", () => {
  const inFolder = (cwd, args, env, places) =>
    runScript("maintainer-fingerprint", args, { cwd, places, env: { ...standIns().env, ...NO_VARIABLES, ...env } });

  test("default to the current one, and a second run gives the same bytes", () => {
    const folder = onDisk({ ...GIT, "main.py": "" });
    const run = () => inFolder(folder, [], { TARGET_REPO: "" }, { DIR: ".", STATE_DIR: ".aimaestro/state" });
    const state = join(folder, ".aimaestro/state");
    const [first, text] = [run(), stored(state)];
    expect(printedBy(first).fingerprint_path).toBe(join(state, NAME));
    expect([run().stdout, stored(state)]).toEqual([first.stdout, text]);
  });

  test("come from the arguments, then from the variables in their order", () => {
    const [python, php] = [onDisk({ ...GIT, "a.py": "" }), onDisk({ ...GIT, "a.php": "" })];
    const [cwd, agent, project, flagged] = [onDisk(), onDisk(), onDisk(), onDisk()];
    const env = { TARGET_REPO: python, AIMAESTRO_AGENT_DIR: agent, CLAUDE_PROJECT_DIR: project };
    for (
      const [args, variables, DIR, STATE_DIR, language] of [
        [[], env, python, `${agent}/.aimaestro/state`, "python"],
        [[], { ...env, AIMAESTRO_AGENT_DIR: "" }, python, `${project}/.aimaestro/state`, "python"],
        [[], { TARGET_REPO: python }, python, `${cwd}/.aimaestro/state`, "python"],
        [[php, "--state-dir", flagged, "--json"], env, php, flagged, "php"],
      ]
    ) {
      expect(printedBy(inFolder(cwd, args, variables, { DIR, STATE_DIR })))
        .toMatchObject({ primary_language: language, fingerprint_path: join(STATE_DIR, NAME) });
    }
  });

  test("need their permissions, which exit 77 names", () => {
    const [folder, state] = [onDisk(GIT), onDisk()];
    const options = { permissions: [`--allow-read=${folder},${state}`], env: standIns().env };
    const refusal = (flag) => ({ status: 77, stderr: expect.stringContaining(flag) });
    expect(runScript("maintainer-fingerprint", [folder], options)).toMatchObject(refusal("--allow-env=AIMAESTRO"));
    expect(runScript("maintainer-fingerprint", [folder, "--state-dir", state], options))
      .toMatchObject(refusal(`--allow-write=${state}`));
  });
});

describe("the state file", () => {
  test("replaces a damaged one and a leftover", () => {
    const state = onDisk({ [NAME]: Uint8Array.of(0xff, 0xfe, 0x7b), [`${NAME}.tmp`]: "{" });
    printedBy(runFingerprint(onDisk(GIT), { state }));
    expect(readdirSync(state)).toEqual([NAME]);
  });

  test("stays whole under eight runs at once", async () => {
    const [folders, state] = [[onDisk({ ...GIT, "a.py": "" }), onDisk(GIT)], join(onDisk(), "state")];
    const wholes = folders.map((folder) => readFileSync(printedBy(runFingerprint(folder)).fingerprint_path, "utf8"));
    const options = { places: { STATE_DIR: state }, env: standIns().env };
    const runs = Array.from({ length: 8 }, async (_, index) => {
      const code = await startScript("maintainer-fingerprint", [folders[index % 2], "--state-dir", state], options)
        .done;
      return code === 0 && wholes.includes(stored(state));
    });
    expect(await Promise.all(runs)).toEqual(Array(8).fill(true));
    expect(readdirSync(state)).toEqual([NAME]);
  });

  test("that cannot be written gives exit 73, and the old one is intact", () => {
    const blocked = onDisk({ [NAME]: "old", [`${NAME}.tmp/a`]: "" });
    for (const state of [blocked, join(blocked, NAME), join(blocked, NAME, "state"), onDisk({ [`${NAME}/a`]: "" })]) {
      expect(runFingerprint(onDisk(GIT), { state })).toMatchObject({ status: 73, stdout: "" });
    }
    expect(stored(blocked)).toBe("old");
  });

  // Modes do not bind root.
  test.skipIf(process.getuid() === 0)("in a read-only folder gives exit 73", () => {
    const state = onDisk({ [NAME]: "old" });
    chmodSync(state, 0o555);
    const { status } = runFingerprint(onDisk(GIT), { state });
    chmodSync(state, 0o755);
    expect([status, stored(state)]).toEqual([73, "old"]);
  });

  test("is not written through a link that the repository ships", () => {
    const outside = onDisk();
    const folder = onDisk({ ...GIT, ".aimaestro": { symlink: outside } });
    expect(runFingerprint(folder, { state: join(folder, ".aimaestro/state") }).status).toBe(65);
    expect(readdirSync(outside)).toEqual([]);
  });

  test("has the schema of the output, less two keys", () => {
    const { fingerprint_path: _path, is_node_repo: _isNode, ...shared } = printedSchema.properties;
    expect(shared).toEqual(fileSchema.properties);
  });
});
