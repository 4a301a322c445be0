import { join } from "../detectors/core/paths.ts";
import { concernsIn } from "../detectors/guard/concerns.ts";
import { type Input, type Outcome, readableFolder, runScript, usageError } from "./_lib/cli.ts";
import { parseEvent, readStdin } from "./_lib/command-guard/event.ts";
import { type Agent, AGENTS, HOOK_FORMATS, namesAgent } from "./_lib/hooks.ts";

const FLAGS = { hook: { value: "AGENT", choices: AGENTS, help: "whose event and answer format (default: claude)" } };

async function reasonToDeny(folder: string | undefined): Promise<string | null> {
  const event = parseEvent(readStdin() ?? "null");
  if (!event) return null;
  const given = join(Deno.cwd(), folder ?? ".");
  const cwd = join(given, ...event.folders);
  const concerns = concernsIn(event.command, cwd, event);
  if (concerns.length === 0) return null;
  const { judge } = await import("./_lib/command-guard/judge.ts");
  return await judge(concerns, folder === undefined ? null : given, cwd);
}

async function run(input: Input<keyof typeof FLAGS>): Promise<Outcome> {
  if (input.operand !== undefined) readableFolder(input.operand);
  if (Deno.stdin.isTerminal()) throw usageError("expected an agent's event on stdin");
  // A malformed event or an unreadable project is no reason to stand in the agent's way.
  const reason = await reasonToDeny(input.operand).catch(() => null);
  return reason
    ? { stdout: JSON.stringify(HOOK_FORMATS[(input.value("hook") ?? "claude") as Agent].denial(reason)) }
    : {};
}

await runScript({ name: "command-guard", flags: FLAGS, isHook: namesAgent, run });
