import { fromSystemPath, isAbsolute, join } from "../detectors/core/paths.ts";
import { toolCallsIn } from "../detectors/guard/line.ts";
import { showsSigns } from "../detectors/guard/signs.ts";
import { type Input, type Outcome, readableFolder, runScript, usageError } from "./_lib/cli.ts";
import { type Agent, AGENTS, answerOnFailure, HOOK_FORMATS, type HookFormat } from "./_lib/hooks/agents.ts";
import { readEvent, senderOf, type ShellEvent, shellEventIn } from "./_lib/hooks/event.ts";

const FLAGS = { hook: { value: "AGENT", choices: AGENTS, help: "whose event and answer format (default: claude)" } };

async function reasonToDeny(event: ShellEvent, sender: HookFormat, folder: string | undefined): Promise<string | null> {
  const calls = toolCallsIn(event.command, event.inBackground);
  if (calls.length === 0) return null;
  const { INSTALL_SIGNS, TEST_SIGNS } = await import("../detectors/guard/known-signs.ts");
  // A later call is judged only after an install.
  if (!showsSigns(calls[0], INSTALL_SIGNS) && !showsSigns(calls[0], TEST_SIGNS)) return null;
  const given = join(fromSystemPath(Deno.cwd()), folder ?? ".");
  const { judge } = await import("./_lib/command-guard/judge.ts");
  return await judge(calls, {
    given: folder === undefined ? null : given,
    start: join(given, event.cwd, event.workdir ?? "."),
    isUnsure: sender.hidesFolder === true && !isAbsolute(event.workdir ?? "."),
    judgesTests: !event.isPowerShell,
  });
}

async function run(input: Input<keyof typeof FLAGS>): Promise<Outcome> {
  const folder = input.operand === undefined ? undefined : readableFolder(input.operand);
  if (Deno.stdin.isTerminal()) throw usageError("expected an agent's event on stdin");
  const agent = (input.value("hook") ?? "claude") as Agent;
  const received = readEvent();
  const [event, sender] = [shellEventIn(received), HOOK_FORMATS[senderOf(received, agent)]];
  // An unreadable project is no reason to stand in the agent's way.
  const reason = event && await reasonToDeny(event, sender, folder).catch(() => null);
  return { stdout: reason ? JSON.stringify(HOOK_FORMATS[agent].denial(reason)) : sender.neutral };
}

await runScript({ name: "command-guard", flags: FLAGS, answerOnFailure, run });
