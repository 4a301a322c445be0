// The block as an agent's start-up context.
import { InputError } from "../../../detectors/core/diagnostics.ts";
import type { Repo } from "../../../detectors/core/repo.ts";
import { BLOCK_BEGIN, BLOCK_END } from "../../../detectors/formats/markdown.ts";
import type { Outcome } from "../cli.ts";
import { saysTheSame } from "../stack-detect/currency.ts";
import { importsAgentsFile } from "../stack-detect/placement.ts";
import { blockIn } from "../stack-detect/splice.ts";
import { type Agent, HOOK_FORMATS, type HookFormat } from "./agents.ts";
import { field, readEventIfAny, senderOf } from "./event.ts";

/** An agent writes the event as it starts the hook, so it is there long before this. */
const EVENT_WAIT_MILLISECONDS = 500;

/** Drops the longest lines until the text fits: half a command would be a wrong one. */
function fitContext(text: string, cap: number): string {
  const lines = text.split("\n");
  while (lines.join("\n").length > cap) {
    lines.splice(lines.reduce((longest, line, index) => line.length > lines[longest].length ? index : longest, 0), 1);
  }
  return lines.join("\n");
}

/** Whether this text holds a block that says the same. */
function holdsBlock(file: string, text: string, block: string): boolean {
  try {
    return saysTheSame(blockIn(file, text) ?? "", block);
  } catch (error) {
    if (error instanceof InputError) return false;
    throw error;
  }
}

/** Whether the agent gets the current block from a file that it loads by itself. */
function hasBlockAlready(repo: Repo, block: string, format: HookFormat): boolean {
  const { instructionFiles, followsImports, instructionsCap = Infinity } = format;
  const loaded = instructionFiles.find((name) => repo.info(name));
  if (!loaded) return false;
  const files = followsImports && importsAgentsFile(repo.localText(loaded) ?? "") ? [loaded, "AGENTS.md"] : [loaded];
  return files.some((file) => {
    const text = repo.localText(file) ?? "";
    return new TextEncoder().encode(text).length <= instructionsCap && holdsBlock(file, text, block);
  });
}

/** No markers, `FILE` for `<file>`, and words for the signs of a version range. */
function withoutAngleBrackets(block: string): string {
  return block.split("\n").filter((line) => line !== BLOCK_BEGIN && line !== BLOCK_END).join("\n")
    .replace(/^> /gm, "")
    .replace(/\\?<([a-z-]+)\\?>/g, (_, placeholder: string) => placeholder.toUpperCase())
    .replace(/(?<=[ `])\\?>= ?(?=\d)/g, "at least ")
    .replace(/(?<=[ `])\\?< ?(?=\d)/g, "below ");
}

/** The text for an agent's context, with "\n" line endings; null if the agent has it already. */
export function contextFor(repo: Repo, block: string, agent: Agent, isForSubagent = false): string | null {
  const format = HOOK_FORMATS[agent];
  // Some sub-agents are started without the project's instructions.
  if (!isForSubagent && hasBlockAlready(repo, block, format)) return null;
  return fitContext(format.escapesAngleBrackets ? withoutAngleBrackets(block) : block, format.contextCap);
}

/** What `stack-detect --hook` prints. `block` is null where there is no stack. */
export async function startUpAnswer(repo: Repo, block: string | null, agent: Agent): Promise<Outcome> {
  const event = await readEventIfAny(EVENT_WAIT_MILLISECONDS);
  const sender = senderOf(event, agent);
  const isForSubagent = field(event, "hook_event_name") === "SubagentStart";
  const text = block && contextFor(repo, block, sender, isForSubagent);
  return {
    stdout: text ? JSON.stringify(HOOK_FORMATS[agent].context(text, isForSubagent)) : HOOK_FORMATS[sender].neutral,
  };
}
