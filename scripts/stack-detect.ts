import { InputError } from "../detectors/core/diagnostics.ts";
import { fromSystemPath, isAbsolute, isOutside, join, relative } from "../detectors/core/paths.ts";
import type { Repo } from "../detectors/core/repo.ts";
import type { DetectedStack } from "../detectors/stack/detect.ts";
import { detectOrRefuse, noStackReport, toReport } from "../detectors/stack/report.ts";
import { type Input, type Outcome, readableFolder, runScript, usageError } from "./_lib/cli.ts";
import { isReadByTools } from "./_lib/editable.ts";
import { EXIT } from "./_lib/exit.ts";
import { type Agent, AGENTS, answerOnFailure } from "./_lib/hooks/agents.ts";
import { startUpAnswer } from "./_lib/hooks/start-up.ts";
import { toJson } from "./_lib/output.ts";
import { planUpdate, updateFile } from "./_lib/safe-write.ts";
import { renderBlock } from "./_lib/stack-detect/block.ts";
import { notePlacement } from "./_lib/stack-detect/placement.ts";
import { findBlock, spliceBlock } from "./_lib/stack-detect/splice.ts";
import { difference, explanation, summary } from "./_lib/stack-detect/summary.ts";

const FLAGS = {
  "dry-run": { help: "write nothing; print the block" },
  check: { help: "exit 1 and show the difference if the block is missing or stale" },
  file: { value: "NAME", help: "keep the block in this file of DIR instead of AGENTS.md" },
  agent: { value: "NAME", help: "the name in the heading of the instructions (default: Agent)" },
  explain: { help: "show each answer with its evidence and what lost" },
  for: { value: "PATH", help: "print only the command that runs this test file" },
  hook: { value: "AGENT", choices: AGENTS, help: "print the block as an agent's start-up context" },
};

type Options = Input<keyof typeof FLAGS>;

/** PATH is relative to DIR, absolute, or written the way DIR was. */
function testFileIn(repo: Repo, folder: string, given: string): string {
  const path = join(fromSystemPath(given));
  const candidates = isAbsolute(path) ? [relative(repo.source.root, path)] : [path];
  const file = [...candidates, relative(join(folder), path)].find((candidate) =>
    !isOutside(candidate) && repo.info(candidate)
  );
  if (!file) throw usageError(`${given}: no such file in ${folder}`);
  return file;
}

async function oneTestFile(repo: Repo, stack: DetectedStack | null, file: string, asJson: boolean): Promise<Outcome> {
  const { commandForFile } = await import("../detectors/stack/test-file.ts");
  const command = stack && commandForFile(stack, file);
  if (!command) repo.note("no test command is known for this file", { file });
  const notes = repo.notes();
  return { stdout: asJson ? toJson({ file, command, notes }) : command ?? "", notes };
}

function maintainBlock(stack: DetectedStack, folder: string, input: Options): Outcome {
  const { repo } = stack.context;
  const file = join(input.value("file") ?? "AGENTS.md");
  const block = renderBlock(stack, input.value("agent"));
  const isCheck = input.has("check");
  const apply = isCheck || input.has("dry-run") ? planUpdate : updateFile;
  const { before, after, status } = apply(folder, file, (text) => spliceBlock(file, text, block));
  notePlacement(repo, file, after);
  const exitCode = isCheck && status !== "unchanged" ? EXIT.found : EXIT.done;
  const current = findBlock(file, before ?? "");
  const state = current ? "stale" : "missing";
  if (input.has("json")) {
    if (exitCode === EXIT.found) repo.note(`the block is ${state}`, { file });
    const report = toReport(stack);
    return { stdout: toJson(report), notes: report.notes, exitCode };
  }
  const details = input.has("explain") ? explanation(stack) : null;
  const drift = (): string =>
    `${file}: the block is ${state}\n${
      difference(current ? before?.slice(current.start, current.end) ?? "" : "", block)
    }`;
  const parts = isCheck
    ? [details, exitCode === EXIT.found ? drift() : `${file}: the block is up to date`]
    : input.has("dry-run")
    ? [details ?? block]
    : [details ?? summary(stack), `${file} ${status}`];
  return { stdout: parts.filter((part) => part !== null).join("\n\n"), notes: repo.notes(), exitCode };
}

async function run(input: Options): Promise<Outcome> {
  const modes = (["check", "for", "hook"] as const).filter(input.has);
  if (modes.length > 1) throw usageError(`--${modes[0]} and --${modes[1]} cannot be combined`);
  if (isOutside(join(input.value("file") ?? "."))) throw usageError("--file must name a file inside DIR");
  if (isReadByTools(input.value("file") ?? "")) {
    throw new InputError(
      `${input.value("file")}: the block is Markdown, and would break this file; nothing was written`,
    );
  }
  const folder = readableFolder(input.operand);
  const { repo, stack } = await detectOrRefuse(folder);
  const [testFile, agent] = [input.value("for"), input.value("hook")];
  if (testFile) return await oneTestFile(repo, stack, testFileIn(repo, folder, testFile), input.has("json"));
  if (agent) return await startUpAnswer(repo, stack && renderBlock(stack, input.value("agent")), agent as Agent);
  if (stack) return maintainBlock(stack, folder, input);
  const report = noStackReport(repo);
  return { stdout: input.has("json") ? JSON.stringify(report) : `NO_STACK: ${report.reason}`, notes: report.notes };
}

await runScript({ name: "stack-detect", flags: FLAGS, answerOnFailure, run });
