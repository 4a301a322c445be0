// Our replies and adapters against what the agents publish on npm: their types, and their own code for running hooks.
import { beforeAll, describe, expect, test } from "bun:test";
import { existsSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { HOOK_FORMATS } from "../../../scripts/_lib/hooks/agents.ts";
import { adapterFor } from "../../../scripts/_lib/vendor/adapters.ts";
import { MINUTES, run, strangersProject, succeed, vendor } from "../../support/delivery.ts";
import { onDisk, writeFiles } from "../../support/trees.ts";

const PACKAGES = join(process.env.STACKPRINT_AGENTS ?? "", "node_modules");
const isSkipped = !process.env.STACKPRINT_AGENTS && !process.env.STACKPRINT_REQUIRE_TOOLCHAINS;
const NODE = Bun.which("node");

/** A folder from which the agents' packages can be imported. */
function withPackages(files) {
  expect(existsSync(join(PACKAGES, "typescript"))).toBe(true);
  const folder = onDisk({ "package.json": { type: "module" }, ...files });
  symlinkSync(PACKAGES, join(folder, "node_modules"));
  return folder;
}

describe.skipIf(isSkipped)("with the packages of .ci/toolchains/agents.sh", () => {
  test("replies and adapters fit the agents' types, and a wrong reply does not", async () => {
    const { claude, gemini, copilot } = HOOK_FORMATS;
    const replies = [
      ["Claude", claude.context("text", false), claude.context("text", true), claude.denial("why")],
      ["GeminiStart", gemini.context("text", false)],
      ["GeminiTool", gemini.denial("why")],
      ["CopilotStart", copilot.context("text", false)],
      ["CopilotTool", copilot.denial("why")],
    ];
    const checked = (agent) => adapterFor(agent, "skills").replace("// @ts-nocheck\n", "");
    const cwd = withPackages({
      "pi.js": checked("pi"),
      "opencode.js": checked("opencode"),
      "replies.ts": `
        import type { SyncHookJSONOutput as Claude } from "@anthropic-ai/claude-agent-sdk";
        import type { BeforeToolOutput as GeminiTool, SessionStartOutput as GeminiStart } from "@google/gemini-cli-core";
        import type { PreToolUseHookOutput as CopilotTool, SessionStartHookOutput as CopilotStart }
          from "./node_modules/@github/copilot-sdk/dist/types.js";
        ${replies.map(([type, ...values]) => `${JSON.stringify(values)} satisfies ${type}[];`).join("\n")}
        // @ts-expect-error: this is Gemini CLI's denial
        (${JSON.stringify(gemini.denial("why"))}) satisfies Claude;`,
    });
    const flags = ["--noEmit", "--strict", "--checkJs", "--skipLibCheck", "--module", "nodenext", "--types", "node"];
    await succeed([NODE, join(PACKAGES, "typescript/bin/tsc"), ...flags, "pi.js", "opencode.js", "replies.ts"], {
      cwd,
    });
  }, 5 * MINUTES);

  describe("their own code", () => {
    const project = strangersProject();
    beforeAll(async () => {
      const args = [".agents/skills", "--skill", "stack-detect", "--hooks", "pi", "--hooks", "gemini"];
      expect((await vendor(project, args)).status).toBe(0);
    }, 2 * MINUTES);

    async function resultOf(source) {
      const folder = writeFiles(withPackages({}), { "main.js": source });
      const { stdout, stderr } = await run([NODE, join(folder, "main.js")], { cwd: project, env: { HOME: onDisk() } });
      expect(stdout, stderr).toContain("RESULT");
      return JSON.parse(stdout.split("RESULT")[1].split("\n")[0]);
    }

    test("Pi finds and loads the extension", async () => {
      const [errors, context, denial] = await resultOf(`
        import { discoverAndLoadExtensions } from "@mariozechner/pi-coding-agent";
        const cwd = process.cwd();
        const { errors, extensions: [{ handlers }] } = await discoverAndLoadExtensions([], cwd, process.env.HOME);
        const context = await handlers.get("before_agent_start")[0]({ systemPrompt: "Pi." }, { cwd });
        const denial = await handlers.get("tool_call")[0]({ toolName: "bash", input: { command: "npm i" } }, { cwd });
        console.log("RESULT" + JSON.stringify([errors, context, denial]));`);
      expect(errors).toEqual([]);
      expect(context.systemPrompt).toMatch(/^Pi\..*pnpm install/s);
      expect(denial).toEqual({ block: true, reason: expect.stringContaining("pnpm install") });
    }, 2 * MINUTES);

    test("Gemini CLI runs the hooks, and finds nothing to escape in the context", async () => {
      const { hooks } = JSON.parse(readFileSync(join(project, ".gemini/settings.json"), "utf8"));
      const [context, isBlocked] = await resultOf(`
        import { HookRunner } from "@google/gemini-cli-core/dist/src/hooks/hookRunner.js";
        import { createHookOutput } from "@google/gemini-cli-core/dist/src/hooks/types.js";
        const sanitizationConfig = { allowedEnvironmentVariables: [], blockedEnvironmentVariables: [] };
        const runner = new HookRunner({ sanitizationConfig, storage: { getPlansDir: () => "" }, isTrustedFolder: () => true });
        const fire = async (name, event) => {
          const [{ hooks: [hook] }] = ${JSON.stringify(hooks)}[name];
          const input = { session_id: "1", cwd: process.cwd(), hook_event_name: name, ...event };
          return createHookOutput(name, (await runner.executeHook(hook, name, input)).output);
        };
        const start = await fire("SessionStart", {});
        const tool = await fire("BeforeTool", { tool_name: "run_shell_command", tool_input: { command: "npm i" } });
        console.log("RESULT" + JSON.stringify([start.getAdditionalContext(), tool.isBlockingDecision()]));`);
      expect(context).toContain("pnpm install");
      expect(context).not.toMatch(/&[lg]t;/);
      expect(isBlocked).toBe(true);
    }, 2 * MINUTES);
  });
});
