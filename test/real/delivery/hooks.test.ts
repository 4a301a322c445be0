import { beforeAll, describe, expect, test } from "bun:test";
import { cpSync, existsSync, renameSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { AGENTS } from "../../../scripts/_lib/hooks/agents.ts";
import { STAND_INS } from "../../support/agents.ts";
import { DENO } from "../../support/deno.ts";
import { expectValid } from "../../support/schema.ts";
import { onDisk, ROOT, writeFiles } from "../../support/trees.ts";
import {
  beforeTool,
  changedSince,
  MINUTES,
  pathWith,
  run,
  snapshot,
  strangersProject,
  vendor,
} from "../../support/delivery.ts";

const DEST = "agent's skills";
const ARGS = [DEST, ...AGENTS.flatMap((agent) => ["--hooks", agent]), "--skill", "stack-detect", "--json"];
const NO_DENO = { PATH: pathWith({}) };

describe("installed for every agent", () => {
  // The settings must work in any clone, so the project is moved once they are written. Hermes' name their project.
  const project = join(onDisk(), "a $HOME, moved");
  const cwd = join(project, "src");
  let original, hermesSettings;

  beforeAll(async () => {
    const first = strangersProject();
    original = snapshot(first);
    expect((await vendor(first, ARGS)).status).toBe(0);
    renameSync(first, project);
    const before = snapshot(project);
    const report = JSON.parse((await vendor(project, ARGS)).stdout);
    expectValid("vendor", report);
    expect(changedSince(before, project)).toEqual([]);
    [{ text: hermesSettings }] = report.additions;
  }, 3 * MINUTES);

  describe.each(Object.keys(STAND_INS))("%s", (name) => {
    const { deliver, contextOf, reasonOf, neutral = "", isAdapter } = STAND_INS[name];
    const fire = (options) => deliver({ project, cwd, hermesSettings, ...options });
    const NO_OPINION = { status: 0, stdout: neutral, stderr: "" };

    async function replyTo(schema, options) {
      const { status, stdout, stderr } = await fire(options);
      expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
      if (!isAdapter) expectValid(schema, JSON.parse(stdout));
      return JSON.parse(stdout);
    }

    test("gets the block at start-up", async () => {
      expect(contextOf(await replyTo("stack-detect-hook"))).toContain("pnpm install");
    });

    test("is denied a wrong command", async () => {
      expect(reasonOf(await replyTo("command-guard", { command: "npm install" }))).toContain("pnpm install");
    });

    test("hears nothing about a right one", async () => expect(await fire({ command: "pnpm i" })).toEqual(NO_OPINION));

    test("goes on without Deno", async () => {
      expect(await fire({ env: NO_DENO })).toEqual(NO_OPINION);
      expect(await fire({ env: NO_DENO, command: "npm install" })).toEqual(NO_OPINION);
    });
  });

  test("the bundled guard imports nothing, and knows the test programs", async () => {
    const bundle = snapshot(join(project, DEST))["command-guard/scripts/command-guard.js"];
    expect(new Bun.Transpiler().scanImports(bundle)).toEqual([]);
    expect((await STAND_INS.claude.deliver({ project, cwd, command: "npx jest" })).stdout).toContain("uses Vitest");
  });

  test("Claude Code's sub-agents get the block", async () => {
    const { stdout } = await STAND_INS.claude.deliver({ project, cwd, name: "SubagentStart" });
    expect(JSON.parse(stdout).hookSpecificOutput).toEqual({
      hookEventName: "SubagentStart",
      additionalContext: expect.stringContaining("pnpm install"),
    });
  });

  test.each(["dash", "zsh", "fish"].filter((shell) => Bun.which(shell)))("Codex's line runs in %s", async (shell) => {
    const { stdout } = await STAND_INS.codex.deliver({ project, cwd, command: "npm i", shell: Bun.which(shell) });
    expect(stdout).toContain('"deny"');
  });

  test("Hermes hears nothing in another project", async () => {
    for (const command of [undefined, "npm install"]) {
      expect(await STAND_INS.hermes.deliver({ cwd: strangersProject(), hermesSettings, command }))
        .toEqual({ status: 0, stdout: "", stderr: "" });
    }
  });

  test("a project that the agent names through a link is judged", async () => {
    const link = join(onDisk(), "link");
    symlinkSync(project, link);
    const { stdout } = await STAND_INS.claude.deliver({ project: link, cwd: join(link, "src"), command: "npm i" });
    expect(stdout).toContain('"deny"');
  });

  test("Deno is also found in the project's node_modules", async () => {
    writeFiles(project, { "node_modules/.bin/deno": { symlink: DENO } });
    for (const { deliver } of [STAND_INS.codex, STAND_INS.pi]) {
      expect((await deliver({ project, cwd, env: NO_DENO, command: "npm i" })).stdout).toContain("pnpm install");
    }
    rmSync(join(project, "node_modules"), { recursive: true });
  });

  test("every agent goes on when the scripts are gone", async () => {
    renameSync(join(project, DEST), join(project, "aside"));
    for (const { deliver, neutral = "" } of Object.values(STAND_INS)) {
      expect(await deliver({ project, cwd, hermesSettings, command: "npm i" })).toEqual({
        status: 0,
        stdout: neutral,
        stderr: "",
      });
    }
    renameSync(join(project, "aside"), join(project, DEST));
  });

  test("--remove keeps a script that another agent still runs, and at last leaves the project as it was", async () => {
    const one = await vendor(project, [DEST, "--remove", "--hooks", "cursor"]);
    expect(one.stdout).toBe("removed  .cursor/hooks.json\n");
    expect(one.stderr).toContain("command-guard is kept");
    expectValid("vendor", JSON.parse((await vendor(project, [DEST, "--remove", "--json"])).stdout));
    expect(changedSince(original, project)).toEqual([]);
    expect([DEST, ".claude", ".pi"].filter((folder) => existsSync(join(project, folder)))).toEqual([]);
  });
});

describe("what the first release vendored", () => {
  const args = [".agents/skills", ...["claude", "codex", "gemini", "cursor"].flatMap((agent) => ["--hooks", agent])];

  function released() {
    const project = strangersProject();
    cpSync(join(ROOT, "fixtures/released/vendored"), project, { recursive: true });
    return project;
  }

  test("fails --check, is upgraded, and then works and passes", async () => {
    const project = released();
    const before = snapshot(project);
    const check = await vendor(project, [...args, "--check"]);
    expect(check.status).toBe(1);
    expect(check.stdout).toMatch(/^stale +\.cursor\/hooks\.json$/m);
    expect(changedSince(before, project)).toEqual([]);

    expect((await vendor(project, args)).status).toBe(0);
    expect((await STAND_INS.cursor.deliver({ project, command: "npm install" })).stdout).toContain('"deny"');
    expect((await vendor(project, [...args, "--check"])).status).toBe(0);
  }, 5 * MINUTES);

  test("is removed, but for the user's own settings and files", async () => {
    const project = released();
    writeFiles(project, { ".agents/skills/stack-detect/NOTES.md": "mine\n" });
    expect((await vendor(project, [".agents/skills", "--remove"])).status).toBe(0);
    expect(Object.entries(snapshot(project)).filter(([path]) => /^\.(?!git\/)/.test(path))).toEqual([
      [".agents/skills/stack-detect/NOTES.md", "mine\n"],
      [".claude/settings.json", '{\n  "permissions": {\n    "allow": ["Bash(ls)"]\n  }\n}\n'],
      [".gemini/settings.json", '{\n  // The team theme.\n  "theme": "dark"\n}\n'],
    ]);
  });
});

test("--plugin writes a Claude Code plugin that works in any project, and --remove takes it out", async () => {
  const plugin = join(onDisk(), "my plugin");
  const args = ["--plugin", plugin, "--skill", "stack-detect"];
  expect((await vendor(onDisk(), args)).status).toBe(0);
  const files = snapshot(plugin);
  expect(JSON.parse(files[".claude-plugin/plugin.json"]).name).toBe("stackprint");
  expect(files["skills/stack-detect/SKILL.md"]).toStartWith("---");

  const cwd = strangersProject();
  const env = { CLAUDE_PLUGIN_ROOT: plugin, CLAUDE_PROJECT_DIR: cwd };
  for (const [{ hooks: [{ command }] }] of Object.values(JSON.parse(files["hooks/hooks.json"]).hooks)) {
    const input = beforeTool("npm install", cwd);
    expect((await run(["sh", "-c", command], { cwd, env, input })).stdout).toContain("pnpm install");
    expect(await run(["sh", "-c", command], { cwd, env: { ...env, ...NO_DENO }, input })).toEqual({
      status: 0,
      stdout: "",
      stderr: "",
    });
  }
  await vendor(onDisk(), [...args, "--remove"]);
  expect(existsSync(plugin)).toBe(false);
}, 2 * MINUTES);

test.each([
  [
    { ".claude/settings.json": '{\n  "model": "x",\n}\n' },
    ["out", "--hooks", "pi", "--hooks", "claude"],
    ".claude/settings.json:3",
  ],
  [{ "out/.claude-plugin/plugin.json": '{"name":"mine"}' }, ["--plugin", "out"], "another plugin"],
])("%j gives exit 65, and nothing is written", async (files, args, message) => {
  const project = onDisk(files);
  const { status, stderr } = await vendor(project, args);
  expect(status).toBe(65);
  expect(stderr).toContain(message);
  expect(snapshot(project)).toEqual(files);
});

test("vendor warns of an ignored DEST, a formatter and a missing Deno", async () => {
  const cwd = onDisk({ ".git/HEAD": "", ".gitignore": ".claude/\n", ".prettierrc": "" });
  const launch = (...args) =>
    run([Bun.which("node"), join(ROOT, "bin/stackprint.js"), "vendor", ...args, "--skill", "stack-detect"], {
      cwd,
      env: NO_DENO,
    });
  expect((await launch(".claude/skills")).stderr).toMatch(/git ignores \.claude\/skills.*deno is not on PATH/s);
  expect((await launch(".agents/skills")).stderr).toContain("add .agents/skills to .prettierignore");
}, 2 * MINUTES);

test("the owner of a folder like .claude/skills is the project, wherever vendor runs", async () => {
  const project = onDisk({ ".claude/settings.json": '\ufeff{"model":"x"}' });
  const places = { PROJECT: project, SETTINGS_DIR: `${project}/.claude` };
  const args = [`${project}/.claude/skills`, "--hooks", "claude", "--skill", "stack-detect"];
  expect((await vendor(onDisk(), args, { places })).status).toBe(0);
  expect(snapshot(project)[".claude/settings.json"]).toMatch(
    /^\ufeff\{"model":"x",.* \.\/\.claude\/skills\/command-guard/s,
  );
});

test("a DEST outside the project, or in a folder above it, is refused", async () => {
  const home = onDisk({ "app/README.md": "" });
  for (const destination of ["../skills", "../.claude/skills"]) {
    expect((await vendor(join(home, "app"), [destination, "--hooks", "claude"])).status).toBe(64);
  }
  expect(Object.keys(snapshot(home))).toEqual(["app/README.md"]);
});

test("without leave to write the settings, nothing is written", async () => {
  const project = onDisk();
  const { status, stderr } = await vendor(project, ["out", "--hooks", "codex"], { places: { SETTINGS_DIR: "out" } });
  expect(status).toBe(77);
  expect(stderr).toContain("--allow-write=.codex");
  expect(existsSync(join(project, "out"))).toBe(false);
});

test("a guard that was vendored before is updated with the skills", async () => {
  const guard = "out/command-guard/scripts/command-guard.js";
  const project = onDisk({ [guard]: "// old\n" });
  await vendor(project, ["out"]);
  expect(snapshot(project)[guard]).toStartWith("// @generated by stackprint");
}, 3 * MINUTES);
