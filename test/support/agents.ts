// Stand-ins for the coding agents. Each reads the files that vendor wrote and delivers events as the agent's source does.
import { load } from "js-yaml";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parseShell } from "../../detectors/formats/shell.ts";
import { parseJsonc } from "../../detectors/libs/npm/jsonc.ts";
import { run } from "./delivery.ts";

/** The one handler that an agent would run for an event and tool. */
function handlerIn(project, file, event, tool) {
  const entries = parseJsonc(readFileSync(join(project, file), "utf8")).hooks[event];
  const fitting = entries.filter(({ matcher }) => !matcher || new RegExp(`^(?:${matcher})$`).test(tool));
  return fitting.flatMap((entry) => entry.hooks ?? entry)[0];
}

const through = (shell, line, event, options) => run([shell, "-c", line], { ...options, input: JSON.stringify(event) });

function asHereDocument(line, event, options) {
  return run(["bash", "-c", `${line} <<'CURSOR_HOOK_EOF'\n${JSON.stringify(event)}\nCURSOR_HOOK_EOF`], options);
}

/** The event in Claude Code's shape, which Codex and Gemini CLI share. */
function claudeEvent(hook_event_name, cwd, tool_name, command) {
  return {
    session_id: "1",
    transcript_path: "/t.jsonl",
    cwd,
    hook_event_name,
    tool_name,
    tool_input: command && { command },
  };
}

/** Runs an adapter in a process of its own, so that it has its own PATH. `body` gets the module and prints a result. */
function inAdapter(path, body, options) {
  const source = `const adapter = await import(${
    JSON.stringify(path)
  }); const say = (x) => x && console.log(JSON.stringify(x));`;
  return run([process.execPath, "-e", `${source}\n${body}`], options);
}

const claudeReplies = {
  contextOf: (reply) => reply.hookSpecificOutput.additionalContext,
  reasonOf: ({ hookSpecificOutput: reply }) => reply.permissionDecision === "deny" && reply.permissionDecisionReason,
};

/**
 * `deliver` takes the project, the agent's folder, its variables, Hermes' settings, and a shell command (none at start-up).
 * `neutral` is what the agent must get when we have no opinion.
 */
export const STAND_INS = {
  claude: {
    ...claudeReplies,
    deliver({ project, cwd, env, command, name = command ? "PreToolUse" : "SessionStart" }) {
      const line = handlerIn(project, ".claude/settings.json", name, "Bash").command;
      return through("sh", line, claudeEvent(name, cwd, "Bash", command), {
        cwd,
        env: { ...env, CLAUDE_PROJECT_DIR: project },
      });
    },
  },
  codex: {
    ...claudeReplies,
    deliver({ project, cwd, env, command, shell = "bash" }) {
      const name = command ? "PreToolUse" : "SessionStart";
      const line = handlerIn(project, ".codex/hooks.json", name, "Bash").command;
      return through(shell, line, claudeEvent(name, cwd, "Bash", command), { cwd, env });
    },
  },
  gemini: {
    contextOf: claudeReplies.contextOf,
    reasonOf: (reply) => reply.decision === "deny" && reply.reason,
    deliver({ project, cwd, env, command }) {
      const name = command ? "BeforeTool" : "SessionStart";
      const line = handlerIn(project, ".gemini/settings.json", name, "run_shell_command").command
        .replace(/\$(\w+)|\$\{([^}]+)\}/g, (text, bare, braced) => process.env[bare ?? braced] ?? text);
      const event = claudeEvent(name, cwd, "run_shell_command", command);
      return through("bash", line, event, { cwd, env: { ...env, GEMINI_PROJECT_DIR: cwd } });
    },
  },
  cursor: {
    neutral: "{}\n",
    contextOf: (reply) => reply.additional_context,
    reasonOf: (reply) => reply.permission === "deny" && reply.agent_message,
    deliver({ project, env, command }) {
      const name = command ? "beforeShellExecution" : "sessionStart";
      const event = { hook_event_name: name, cursor_version: "2", workspace_roots: [project], cwd: "", command };
      const line = handlerIn(project, ".cursor/hooks.json", name).command;
      return asHereDocument(line, event, { cwd: project, env: { ...env, CURSOR_PROJECT_DIR: project } });
    },
  },
  "cursor, from Claude Code's settings": {
    ...claudeReplies,
    neutral: "{}\n",
    deliver({ project, cwd, env, command }) {
      const line = handlerIn(project, ".claude/settings.json", command ? "PreToolUse" : "SessionStart", "Bash").command;
      const tool = command && { tool_name: "Shell", tool_input: { command, working_directory: cwd } };
      const event = { cursor_version: "2", workspace_roots: [project], cwd: "", ...tool };
      return asHereDocument(line, event, { cwd: project, env: { ...env, CURSOR_PROJECT_DIR: project } });
    },
  },
  copilot: {
    contextOf: (reply) => reply.additionalContext,
    reasonOf: (reply) => reply.permissionDecision === "deny" && reply.permissionDecisionReason,
    deliver({ project, cwd, env, command }) {
      const handler = handlerIn(
        project,
        ".github/hooks/stackprint.json",
        command ? "preToolUse" : "sessionStart",
        "bash",
      );
      const event = { timestamp: 1, cwd, ...(command && { toolName: "bash", toolArgs: JSON.stringify({ command }) }) };
      return through("bash", handler.bash, event, { cwd: join(project, handler.cwd), env });
    },
  },
  "copilot, from Claude Code's settings": {
    ...claudeReplies,
    deliver({ project, cwd, env, command }) {
      const name = command ? "PreToolUse" : "SessionStart";
      const event = { ...claudeEvent(name, cwd, "Bash", command), transcript_path: undefined, timestamp: "2026-01-01" };
      return through("bash", handlerIn(project, ".claude/settings.json", name, "Bash").command, event, { cwd, env });
    },
  },
  hermes: {
    contextOf: (reply) => reply.context,
    reasonOf: (reply) => reply.decision === "block" && reply.reason,
    deliver({ cwd, env, command, hermesSettings }) {
      const name = command ? "pre_tool_call" : "pre_llm_call";
      const [{ command: line, matcher = null }] = load(hermesSettings).hooks[name];
      const event = { hook_event_name: name, tool_name: matcher, tool_input: command ? { command } : null, cwd };
      return run(parseShell(line)[0].argv, { cwd, env, input: JSON.stringify(event) });
    },
  },
  pi: {
    isAdapter: true,
    contextOf: (reply) => reply.systemPrompt,
    reasonOf: (reply) => reply.block && reply.reason,
    deliver({ project, cwd, env, command }) {
      const [name, event] = command
        ? ["tool_call", { toolName: "bash", input: { command } }]
        : ["before_agent_start", { systemPrompt: "You are Pi." }];
      const body = `const on = {}; adapter.default({ on: (name, handler) => on[name] = handler });
        say(await on.${name}(${JSON.stringify(event)}, ${JSON.stringify({ cwd })}));`;
      return inAdapter(join(project, ".pi/extensions/stackprint.ts"), body, { cwd, env });
    },
  },
  opencode: {
    isAdapter: true,
    contextOf: (reply) => reply,
    reasonOf: (reply) => reply,
    deliver({ project, cwd, env, command }) {
      const call = command
        ? `await hooks["tool.execute.before"]({ tool: "bash" }, ${
          JSON.stringify({ args: { command } })
        }).catch((error) => say(error.message));`
        : 'const system = []; await hooks["experimental.chat.system.transform"]({ sessionID: "1" }, { system }); say(system[0]);';
      const body = `for (const plugin of Object.values(adapter)) { const hooks = await plugin(${
        JSON.stringify({ directory: cwd })
      }); ${call} }`;
      return inAdapter(join(project, ".opencode/plugins/stackprint.js"), body, { cwd, env });
    },
  },
};
