// How each agent talks to its hooks.

export const AGENTS = ["claude", "codex", "gemini", "cursor"] as const;
export type Agent = typeof AGENTS[number];

/** Whether a script's arguments hold `--hook` with a known agent. */
export function namesAgent(args: readonly string[]): boolean {
  return AGENTS.some((agent) =>
    args.some((arg, index) => arg === `--hook=${agent}` || (arg === "--hook" && args[index + 1] === agent))
  );
}

interface HookFormat {
  /** The most start-up context it passes on whole, in characters. */
  readonly contextCap: number;
  context(text: string): unknown;
  denial(reason: string): unknown;
}

const CLAUDE_STYLE: HookFormat = {
  contextCap: 10_000,
  context: (additionalContext) => ({ hookSpecificOutput: { hookEventName: "SessionStart", additionalContext } }),
  denial: (permissionDecisionReason) => ({
    hookSpecificOutput: { hookEventName: "PreToolUse", permissionDecision: "deny", permissionDecisionReason },
  }),
};

export const HOOK_FORMATS: Readonly<Record<Agent, HookFormat>> = {
  claude: CLAUDE_STYLE,
  // About 2,500 tokens, at the three characters a token that commands and paths average.
  codex: { ...CLAUDE_STYLE, contextCap: 7_500 },
  gemini: { ...CLAUDE_STYLE, denial: (reason) => ({ decision: "deny", reason }) },
  cursor: {
    contextCap: 10_000,
    context: (text) => ({ additional_context: text }),
    denial: (reason) => ({ permission: "deny", user_message: reason, agent_message: reason }),
  },
};

/** Drops the longest lines until the text fits: half a command would be a wrong one. */
export function fitContext(text: string, cap: number): string {
  const lines = text.split("\n");
  while (lines.join("\n").length > cap) {
    lines.splice(lines.reduce((longest, line, index) => line.length > lines[longest].length ? index : longest, 0), 1);
  }
  return lines.join("\n");
}
