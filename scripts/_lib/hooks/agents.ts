// How each agent talks to its hooks. Where its hooks are set up is in ../vendor/set-ups.ts.

export const AGENTS = ["claude", "codex", "gemini", "cursor", "copilot", "hermes", "pi", "opencode"] as const;
export type Agent = typeof AGENTS[number];

/** The agent that a script's arguments give to `--hook`, if it is a known one. */
function agentNamedIn(args: readonly string[]): Agent | undefined {
  return AGENTS.find((agent) =>
    args.some((arg, index) => arg === `--hook=${agent}` || (arg === "--hook" && args[index + 1] === agent))
  );
}

export interface HookFormat {
  /** The most start-up context it passes on whole, in characters. */
  readonly contextCap: number;
  context(text: string, isForSubagent: boolean): unknown;
  denial(reason: string): unknown;
  /** What means "no opinion", where printing nothing does not. */
  readonly neutral?: string;
  /** A command may run in another folder than the event's, and the event does not say so. */
  readonly hidesFolder?: boolean;
  /** It shows `<` and `>` in start-up context as HTML entities. */
  readonly escapesAngleBrackets?: boolean;
  /** It loads the first of these files that the project has. */
  readonly instructionFiles: readonly string[];
  /** It follows `@AGENTS.md` in that file. */
  readonly followsImports?: boolean;
  /** It cuts a longer file of instructions, in bytes. */
  readonly instructionsCap?: number;
}

const CLAUDE_STYLE = {
  contextCap: 10_000,
  context: (additionalContext: string, isForSubagent: boolean) => ({
    hookSpecificOutput: { hookEventName: isForSubagent ? "SubagentStart" : "SessionStart", additionalContext },
  }),
  denial: (permissionDecisionReason: string) => ({
    hookSpecificOutput: { hookEventName: "PreToolUse", permissionDecision: "deny", permissionDecisionReason },
  }),
};

/** Hermes reads this itself. For Pi and OpenCode, the adapter that vendor writes does. */
const PLAIN_STYLE = {
  contextCap: 10_000,
  context: (context: string) => ({ context }),
  denial: (reason: string) => ({ decision: "block", reason }),
};

export const HOOK_FORMATS: Readonly<Record<Agent, HookFormat>> = {
  claude: {
    ...CLAUDE_STYLE,
    instructionFiles: ["CLAUDE.md", ".claude/CLAUDE.md", "CLAUDE.local.md", "AGENTS.md"],
    followsImports: true,
  },
  codex: {
    ...CLAUDE_STYLE,
    // About 2,500 tokens, at the three characters a token that commands and paths average.
    contextCap: 7_500,
    hidesFolder: true,
    instructionFiles: ["AGENTS.override.md", "AGENTS.md"],
    instructionsCap: 32 * 1024,
  },
  gemini: {
    ...CLAUDE_STYLE,
    denial: (reason) => ({ decision: "deny", reason }),
    escapesAngleBrackets: true,
    instructionFiles: ["GEMINI.md"],
    followsImports: true,
  },
  cursor: {
    contextCap: 10_000,
    context: (text) => ({ additional_context: text }),
    denial: (reason) => ({ permission: "deny", user_message: reason, agent_message: reason }),
    neutral: "{}",
    instructionFiles: ["AGENTS.md"],
  },
  copilot: {
    contextCap: 10_000,
    context: (additionalContext) => ({ additionalContext }),
    denial: (permissionDecisionReason) => ({ permissionDecision: "deny", permissionDecisionReason }),
    hidesFolder: true,
    instructionFiles: ["AGENTS.md"],
  },
  hermes: {
    ...PLAIN_STYLE,
    hidesFolder: true,
    instructionFiles: [".hermes.md", "HERMES.md", "AGENTS.override.md", "AGENTS.md", "CLAUDE.md"],
    instructionsCap: 20_000,
  },
  pi: { ...PLAIN_STYLE, instructionFiles: ["AGENTS.md", "CLAUDE.md"] },
  opencode: { ...PLAIN_STYLE, instructionFiles: ["AGENTS.md", "CLAUDE.md"] },
};

/** What a script prints when it fails as a hook, which must exit 0 whatever goes wrong; null if it is no hook. */
export function answerOnFailure(args: readonly string[]): string | null {
  const agent = agentNamedIn(args);
  return agent ? HOOK_FORMATS[agent].neutral ?? "" : null;
}
