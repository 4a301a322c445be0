// The events of all supported agents, read into one shape.
import { fromSystemPath } from "../../../detectors/core/paths.ts";
import { readStdin } from "../stdin.ts";
import type { Agent } from "./agents.ts";

export interface ShellEvent {
  readonly command: string;
  /** The conversation's folder. */
  readonly cwd: string;
  /** The folder that this call names for itself, absolute or relative to `cwd`. */
  readonly workdir: string | null;
  readonly inBackground: boolean;
  readonly isPowerShell: boolean;
}

const SHELL_TOOLS = [
  "bash",
  "shell",
  "powershell",
  "terminal",
  "local_shell",
  "shell_command",
  "exec_command",
  "run_shell_command",
];
const WORKDIR_KEYS = ["dir_path", "directory", "workdir", "working_directory"];
const BACKGROUND_KEYS = ["run_in_background", "is_background", "background", "detach"];
const LONGEST_EVENT = 1024 * 1024;

export function field(holder: unknown, key: string): unknown {
  return typeof holder === "object" && holder !== null && Object.hasOwn(holder, key)
    ? Reflect.get(holder, key)
    : undefined;
}

function parsedOrNull(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

/** The event on stdin; null if it is not JSON, or is longer than any command worth judging. */
export function readEvent(): unknown {
  return parsedOrNull(readStdin(LONGEST_EVENT) ?? "");
}

/** The same for a hook that can do without an event, and so must not wait on a pipe that nobody writes to. */
export async function readEventIfAny(milliseconds: number): Promise<unknown> {
  if (Deno.stdin.isTerminal()) return null;
  const chunks: BlobPart[] = [];
  const sink = new WritableStream({ write: (chunk) => void chunks.push(chunk) });
  await Deno.stdin.readable.pipeTo(sink, { signal: AbortSignal.timeout(milliseconds) }).catch(() => {});
  return parsedOrNull(await new Blob(chunks).text());
}

/** Cursor and Copilot also run the hooks in Claude Code's settings. */
export function senderOf(event: unknown, installedFor: Agent): Agent {
  if (installedFor !== "claude") return installedFor;
  if (field(event, "cursor_version") || field(event, "tool_name") === "Shell") return "cursor";
  return field(event, "timestamp") && !field(event, "transcript_path") ? "copilot" : "claude";
}

function firstPath(candidates: readonly unknown[]): string | null {
  const path = candidates.find((candidate) => typeof candidate === "string" && candidate !== "");
  return typeof path === "string" ? fromSystemPath(path) : null;
}

/** Null for anything that is not a shell command about to run. */
export function shellEventIn(event: unknown): ShellEvent | null {
  const tool = String(field(event, "tool_name") ?? field(event, "toolName") ?? "shell").toLowerCase();
  if (!SHELL_TOOLS.includes(tool)) return null;
  const given = field(event, "tool_input") ?? field(event, "toolArgs") ?? event;
  const input = typeof given === "string" ? parsedOrNull(given) : given;
  const written = field(input, "command");
  // Codex may send the shell's own argument list.
  const command: unknown = Array.isArray(written) && /^-\w*c$/.test(written[1]) ? written[2] : written;
  return typeof command !== "string" ? null : {
    command,
    cwd: firstPath([field(event, "cwd"), field(field(event, "workspace_roots"), "0")]) ?? ".",
    workdir: firstPath(WORKDIR_KEYS.map((key) => field(input, key))),
    inBackground: BACKGROUND_KEYS.some((key) => field(input, key) === true) || field(input, "mode") === "async",
    isPowerShell: tool === "powershell",
  };
}
