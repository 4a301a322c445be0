import { beforeAll, describe, expect, test } from "bun:test";
import { existsSync, readFileSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { parseJsonc } from "../../../detectors/libs/npm/jsonc.ts";
import { withHooks } from "../../../scripts/_lib/vendor/hook-settings.ts";
import { beforeTool, changedSince, MINUTES, run, snapshot, strangersProject, vendor } from "../../support/delivery.ts";
import { expectValid } from "../../support/schema.ts";
import { onDisk } from "../../support/trees.ts";

const AGENTS = {
  claude: { file: ".claude/settings.json", events: ["SessionStart", "PreToolUse"], variable: "CLAUDE_PROJECT_DIR" },
  codex: { file: ".codex/hooks.json", events: ["SessionStart", "PreToolUse"] },
  gemini: { file: ".gemini/settings.json", events: ["SessionStart", "BeforeTool"], variable: "GEMINI_PROJECT_DIR" },
  cursor: { file: ".cursor/hooks.json", events: ["sessionStart", "beforeShellExecution"] },
};

function commandsOf(text, event) {
  return parseJsonc(text).hooks[event].flatMap((entry) => entry.hooks ?? entry).map(({ command }) => command);
}

describe.each(Object.keys(AGENTS))("hooks for %s", (agent) => {
  const { file, events, variable } = AGENTS[agent];
  const args = ["agent's skills", "--hooks", agent, "--skill", "stack-detect", "--json"];
  const project = join(onDisk(), "a $HOME, moved");
  let start, guard;

  beforeAll(async () => {
    const original = strangersProject();
    const { status, stdout, stderr } = await vendor(original, args);
    expect(status, stderr).toBe(0);
    expectValid("vendor", JSON.parse(stdout));
    renameSync(original, project);
    [start, guard] = events.map((event) => commandsOf(readFileSync(join(project, file), "utf8"), event)[0]);
  }, 2 * MINUTES);

  const fire = (command, folder, input, shell = "sh") =>
    run([shell, "-c", command], { cwd: join(project, folder), env: variable && { [variable]: project }, input });

  test.each([["sh", "."], ["sh", "src"], ["bash", "src"]])("work under %s from %s", async (shell, folder) => {
    const before = snapshot(project);
    const context = await fire(start, folder, "{}", shell);
    expect(context).toMatchObject({ status: 0, stderr: "" });
    const { hookSpecificOutput, additional_context } = JSON.parse(context.stdout);
    expect(hookSpecificOutput?.additionalContext ?? additional_context).toContain("pnpm install");

    const check = (command) => fire(guard, folder, beforeTool(agent, command, join(project, folder)), shell);
    const denial = await check("npm install");
    expect(denial.status).toBe(0);
    expect(denial.stdout).toMatch(/"deny".*pnpm install/);
    expect(await check("ls")).toEqual({ status: 0, stdout: "", stderr: "" });
    expect(changedSince(before, project)).toEqual([]);
  });

  test("are added once", async () => {
    const before = snapshot(project);
    expect((await vendor(project, args)).status).toBe(0);
    expect(changedSince(before, project)).toEqual([]);
  });

  test("never exit 2, even with the script or the project gone", async () => {
    rmSync(join(project, "agent's skills"), { recursive: true });
    expect((await fire(guard, "src", "{}")).status).toBe(1);
    const lost = await run(["sh", "-c", guard], { cwd: onDisk(), env: variable && { [variable]: `${project}/gone` } });
    expect(lost.status).toBe(1);
  });
});

describe("merging", () => {
  const own = { matcher: "Bash", hooks: [{ type: "command", command: "./audit.sh" }] };
  const settings = { permissions: { allow: ["Bash(ls)"] }, hooks: { PreToolUse: [own], Stop: [] }, 10: "a", 9: "b" };

  /** Whether the old text is still there, character for character, with only insertions. */
  const onlyInserts = (before, after) => [...after].reduce((at, one) => at + (before[at] === one), 0) === before.length;

  test.each([
    ["two spaces", `${JSON.stringify(settings, null, 2)}\n`],
    ["tabs and CRLF", JSON.stringify(settings, null, "\t").replaceAll("\n", "\r\n")],
    ["one line", JSON.stringify(settings)],
    ["values that do not survive parsing", '{"big":12345678901234567890,"b":"\\u00e9 //","__proto__":{},"a":1.0}'],
    ["an empty object", "{}"],
    ["empty lists", '{"hooks":{"SessionStart":[],"PreToolUse":[]}}'],
  ])("keeps every byte of %s", (_, before) => {
    const after = withHooks(before, "claude", "skills");
    expect(onlyInserts(before, after)).toBe(true);
    const { hooks, ...rest } = JSON.parse(after);
    const { hooks: oldHooks, ...oldRest } = JSON.parse(before);
    expect(rest).toEqual(oldRest);
    expect(hooks.PreToolUse.slice(0, -1)).toEqual(oldHooks?.PreToolUse ?? []);
    expect(hooks.PreToolUse.at(-1).matcher).toBe("Bash");
    expect(hooks.SessionStart).toHaveLength(1);
    expect(withHooks(after, "claude", "skills")).toBe(after);
  });

  test.each([[2, "\n"], ["\t", "\r\n"]])("follows the file's layout: %j, %j", (indent, ending) => {
    const layOut = (value) => JSON.stringify(value, null, indent).replaceAll("\n", ending);
    const after = withHooks(layOut(settings), "claude", "skills");
    expect(after).toBe(layOut(JSON.parse(after)));
  });

  test("keeps the comments that Gemini CLI allows", () => {
    const before = '{\n  /* look } */\n  "theme": "dark" // mine, "ok"\n}\n';
    const after = withHooks(before, "gemini", "skills");
    expect(after).toContain('"theme": "dark", // mine, "ok"\n');
    expect(onlyInserts(before, after)).toBe(true);
    expect(parseJsonc(after).hooks.BeforeTool).toMatchObject([{ matcher: "run_shell_command" }]);
  });

  test("gives Cursor's file its version, unless it has one", () => {
    expect(JSON.parse(withHooks(null, "cursor", "skills")).version).toBe(1);
    expect(JSON.parse(withHooks('{"version":2}', "cursor", "skills")).version).toBe(2);
  });

  test("repoints the hooks when DEST changes, and otherwise keeps the user's edits to them", () => {
    const edited = withHooks(null, "claude", "skills").replace("--hook claude", "--hook claude --agent Claude");
    expect(withHooks(edited, "claude", "skills")).toBe(edited);
    expect(withHooks(edited, "claude", ".claude/skills")).toBe(withHooks(null, "claude", ".claude/skills"));
  });
});

test.each([
  ['{\n  "model": "x",\n}\n', ":3: "],
  ["{ // comment\n}", ":1: comments"],
  ["[]", ":1: the top level should be an object"],
  ['{\n  "hooks": []\n}', ":2: hooks should be an object"],
  ['{"hooks":{"PreToolUse":{}}}', ":1: hooks.PreToolUse should be a list"],
])("the settings %j give exit 65, and nothing is written", async (text, message) => {
  const project = onDisk({ ".claude/settings.json": text });
  const { status, stderr } = await vendor(project, [".claude/skills", "--hooks", "claude"]);
  expect(status).toBe(65);
  expect(stderr).toContain(`.claude/settings.json${message}`);
  expect(snapshot(project)).toEqual({ ".claude/settings.json": text });
});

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
