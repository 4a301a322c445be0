// Writing the block, previewing it, and checking the one in the file.
import type { Repo } from "../../../detectors/core/repo.ts";
import type { DetectedStack } from "../../../detectors/stack/detect.ts";
import { noStackReport, toReport } from "../../../detectors/stack/report.ts";
import type { Outcome } from "../cli.ts";
import { EXIT } from "../exit.ts";
import { toJson } from "../output.ts";
import { planUpdate, updateFile } from "../safe-write.ts";
import { renderBlock } from "./block.ts";
import { holdsOurCommands, isFormat1, saysTheSame } from "./currency.ts";
import { notePlacement } from "./placement.ts";
import type { Pointer } from "./pointer.ts";
import { blockIn, spliceBlock } from "./splice.ts";
import { difference, explanation, summary } from "./summary.ts";

export interface Job {
  readonly folder: string;
  readonly file: string;
  readonly agent: string | undefined;
  readonly mode: "write" | "dry-run" | "check";
  readonly view: "json" | "explain" | "plain";
}

type State = "current" | "old-format" | "stale" | "missing";

function stateOf(stack: DetectedStack, written: string | null, due: string): State {
  if (written === null) return "missing";
  if (saysTheSame(written, due)) return "current";
  return isFormat1(written) && holdsOurCommands(written, stack) ? "old-format" : "stale";
}

function checkResult(file: string, state: State, written: string | null, due: string): string {
  if (state === "current" || state === "old-format") return `${file}: the block is up to date`;
  return `${file}: the block is ${state}\n${difference(written ?? "", due)}`;
}

export async function maintainBlock(
  stack: DetectedStack,
  { folder, file, agent, mode, view }: Job,
  pointer: Pointer,
): Promise<Outcome> {
  const { repo } = stack.context;
  const block = renderBlock(stack, { agent, pointer: pointer.line });
  // A line that works for everybody replaces one that names somebody's own copy.
  const isKept = (written: string | null): boolean =>
    written !== null && saysTheSame(written, block) &&
    (pointer.isLocal || written.replace(/\s+/g, " ").includes(pointer.line));
  const apply = mode === "write" ? updateFile : planUpdate;
  const { before, after, status } = apply(
    folder,
    file,
    (text) => text !== null && isKept(blockIn(file, text)) ? text : spliceBlock(file, text, block),
  );
  notePlacement(repo, file, after);
  const written = blockIn(file, before ?? "");
  const state = stateOf(stack, written, block);
  const isFound = mode === "check" && (state === "stale" || state === "missing");
  if (mode === "check" && state === "old-format") {
    repo.note("the block is in format 1; run stack-detect without --check to upgrade it", { file });
  }
  if (isFound && view === "json") repo.note(`the block is ${state}`, { file });
  const exitCode = isFound ? EXIT.found : EXIT.done;
  if (view === "json") {
    const report = await toReport(stack);
    return { stdout: toJson(report), notes: report.notes, exitCode };
  }
  if (mode === "write" && status !== "unchanged" && pointer.isLocal) {
    repo.note("its what-to-run line names your copy of stackprint; run vendor for one that teammates have too", {
      file,
    });
  }
  const details = view === "explain" ? explanation(stack) : null;
  const parts = mode === "check"
    ? [details, checkResult(file, state, written, block)]
    : mode === "dry-run"
    ? [details ?? block]
    : [details ?? summary(stack), `${file} ${status}`];
  return { stdout: parts.filter((part) => part !== null).join("\n\n"), notes: repo.notes(), exitCode };
}

/** A block that is left over from a stack that has gone fails the check. */
export function withoutStack(repo: Repo, { file, mode, view }: Job): Outcome {
  const isLeftOver = blockIn(file, repo.localText(file) ?? "") !== null;
  if (isLeftOver) repo.note("the block describes a stack that is gone; delete it", { file });
  const report = noStackReport(repo);
  return {
    stdout: view === "json" ? JSON.stringify(report) : `NO_STACK: ${report.reason}`,
    notes: report.notes,
    exitCode: isLeftOver && mode === "check" ? EXIT.found : EXIT.done,
  };
}
