// The before-tool events of all supported agents, read into one shape.

export interface ShellEvent {
  readonly command: string;
  /** Folders to resolve in order, each relative to the one before. */
  readonly folders: readonly string[];
  readonly inBackground: boolean;
}

const SHELL_TOOLS = /^(?:bash|shell|local_shell|shell_command|exec_command|run_shell_command)$/i;
const LONGEST_EVENT = 1024 * 1024;

function field(holder: unknown, key: string): unknown {
  return typeof holder === "object" && holder !== null && Object.hasOwn(holder, key)
    ? Reflect.get(holder, key)
    : undefined;
}

/** All of stdin; null if it is longer than any command worth judging. It is drained either way. */
export function readStdin(): string | null {
  const buffer = new Uint8Array(64 * 1024);
  const decoder = new TextDecoder();
  let [text, length] = ["", 0];
  for (let count; (count = Deno.stdin.readSync(buffer)) !== null; length += count) {
    if (length <= LONGEST_EVENT) text += decoder.decode(buffer.subarray(0, count), { stream: true });
  }
  return length <= LONGEST_EVENT ? text : null;
}

/** Null for anything that is not a shell command about to run. Throws on text that is not JSON. */
export function parseEvent(text: string): ShellEvent | null {
  const event: unknown = JSON.parse(text);
  const [tool, input] = [field(event, "tool_name"), field(event, "tool_input") ?? event];
  if (tool !== undefined && !SHELL_TOOLS.test(String(tool))) return null;
  const written = field(input, "command");
  // Codex may send the shell's own argument list.
  const command: unknown = Array.isArray(written) && /^-\w*c$/.test(written[1]) ? written[2] : written;
  const folders = [
    field(event, "cwd") || field(field(event, "workspace_roots"), "0"),
    ...["dir_path", "directory", "workdir"].map((key) => field(input, key)),
  ];
  return typeof command !== "string" ? null : {
    command,
    folders: folders.filter((folder) => typeof folder === "string").map((folder) => folder.replaceAll("\\", "/")),
    inBackground: field(input, "run_in_background") === true || field(input, "is_background") === true,
  };
}
