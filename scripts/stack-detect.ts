import { InputError } from "../detectors/core/diagnostics.ts";
import { isOutside, join } from "../detectors/core/paths.ts";
import { detectOrRefuse } from "../detectors/stack/report.ts";
import { type Input, type Outcome, readableFolder, runScript, usageError } from "./_lib/cli.ts";
import { isReadByTools } from "./_lib/editable.ts";
import { type Agent, AGENTS, answerOnFailure } from "./_lib/hooks/agents.ts";
import { startUpAnswer } from "./_lib/hooks/start-up.ts";
import { renderBlock } from "./_lib/stack-detect/block.ts";
import { type Job, maintainBlock, withoutStack } from "./_lib/stack-detect/maintain.ts";
import { pointerFor } from "./_lib/stack-detect/pointer.ts";

const FLAGS = {
  "dry-run": { help: "write nothing; print the block" },
  check: { help: "exit 1 and show the difference if the block is missing or stale" },
  file: { value: "NAME", help: "keep the block in this file of DIR instead of AGENTS.md" },
  agent: { value: "NAME", help: "the name in the heading of the instructions (default: Agent)" },
  explain: { help: "show each answer with its evidence and what lost" },
  for: { value: "PATH", help: "print only the command that runs this test file; also PATH::NAME and PATH:LINE" },
  name: { value: "NAME", help: "with --for, run only the test of this name" },
  hook: { value: "AGENT", choices: AGENTS, help: "print the block as an agent's start-up context" },
};

type Options = Input<keyof typeof FLAGS>;

function jobOf(input: Options): Job {
  const modes = (["check", "for", "hook"] as const).filter(input.has);
  if (modes.length > 1) throw usageError(`--${modes[0]} and --${modes[1]} cannot be combined`);
  if (input.has("name") && !input.has("for")) throw usageError("--name needs --for PATH");
  const file = join(input.value("file") ?? "AGENTS.md");
  if (isOutside(file)) throw usageError("--file must name a file inside DIR");
  if (isReadByTools(file)) {
    throw new InputError(`${file}: the block is Markdown, and would break this file; nothing was written`);
  }
  return {
    folder: readableFolder(input.operand),
    file,
    agent: input.value("agent"),
    mode: input.has("check") ? "check" : input.has("dry-run") ? "dry-run" : "write",
    view: input.has("json") ? "json" : input.has("explain") ? "explain" : "plain",
  };
}

async function run(input: Options): Promise<Outcome> {
  const job = jobOf(input);
  const [given, hook] = [input.value("for"), input.value("hook")];
  if (given) {
    const { oneTest } = await import("./_lib/stack-detect/one-test.ts");
    return await oneTest({ folder: job.folder, given, name: input.value("name"), asJson: input.has("json") });
  }
  const { repo, stack } = await detectOrRefuse(job.folder);
  const pointer = stack && pointerFor(stack, import.meta.url);
  if (hook) {
    return await startUpAnswer(
      repo,
      stack && renderBlock(stack, { agent: job.agent, pointer: pointer?.line }),
      hook as Agent,
    );
  }
  return stack && pointer ? maintainBlock(stack, job, pointer) : withoutStack(repo, job);
}

await runScript({ name: "stack-detect", flags: FLAGS, answerOnFailure, run });
