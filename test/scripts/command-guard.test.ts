import { expect, test } from "bun:test";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { runScript } from "../support/deno.ts";
import { expectValid } from "../support/schema.ts";
import { onDisk } from "../support/trees.ts";

const REPOSITORY = {
  ".git/HEAD": "",
  "web/package.json": { scripts: { test: "vitest", "test:watch": "vitest --watch" }, devDependencies: { vitest: "3" } },
  "web/pnpm-lock.yaml": "",
  "web/src/a.test.ts": "",
  "old/package.json": {},
  "old/package-lock.json": "{}",
};

const dir = onDisk(REPOSITORY);
const cwd = join(dir, "web");
const advice = expect.stringContaining("pnpm install");
const claude = {
  hookSpecificOutput: { hookEventName: "PreToolUse", permissionDecision: "deny", permissionDecisionReason: advice },
};

function guard(args, event, grant) {
  const input = typeof event === "string" ? event : JSON.stringify(event);
  return runScript("command-guard", args, { places: { DIR: dir }, cwd: dir, input, grant });
}

// deno-fmt-ignore
test.each([
  [[], { cwd, tool_name: "Bash", tool_input: { command: "npm install" } }, claude],
  [["--hook", "codex"], { cwd: dir, tool_name: "shell", tool_input: { command: ["bash", "-lc", `cd ${cwd} && npm install`] } }, claude],
  [["--hook", "gemini"], { cwd: dir, tool_name: "run_shell_command", tool_input: { command: "npm install", dir_path: "web" } }, { decision: "deny", reason: advice }],
  [["--hook", "cursor"], { cwd, command: "npm install" }, { permission: "deny", user_message: advice, agent_message: advice }],
  [["--hook", "cursor"], "{not json", {}],
])("%j answers in the agent's format", (args, event, answer) => {
  const run = guard(args, event);
  expect([run.status, run.stderr]).toEqual([0, ""]);
  expectValid("command-guard", run.json());
  expect(run.json()).toEqual(answer);
});

test("a folder that the event names through a link is judged", () => {
  const link = join(onDisk(), "link");
  symlinkSync(cwd, link);
  const event = { cwd: link, tool_name: "Bash", tool_input: { command: "npm install" } };
  expect(guard([], event, [`--allow-read=${link}`]).json()).toEqual(claude);
});

// deno-fmt-ignore
test.each([
  [[], ""],
  [[], '{"tool_input":{"command":7}}'],
  [[], { cwd, tool_name: "Write", tool_input: { command: "npm install" } }],
  [[], { cwd: onDisk(REPOSITORY), tool_name: "Bash", tool_input: { command: "cd web && npm install" } }],
  [[], { cwd, tool_name: "Bash", tool_input: { command: "pnpm test:watch", run_in_background: true } }],
  [["--hook", "codex"], { cwd, tool_name: "Bash", tool_input: { command: "npm install" } }],
])("%j prints nothing and exits 0 on %j", (args, event) => {
  expect(guard(args, event)).toMatchObject({ status: 0, stdout: "", stderr: "" });
});
