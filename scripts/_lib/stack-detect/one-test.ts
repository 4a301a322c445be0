// --for: the command for one test file, or for one test in it, as typed in the folder that was asked.
import { type Place, placeOf } from "../../../detectors/changes/locate.ts";
import { holdsTests } from "../../../detectors/changes/test-files.ts";
import { printCommand } from "../../../detectors/core/command.ts";
import { fromSystemPath, isOutside, join, relative } from "../../../detectors/core/paths.ts";
import { ownersOf } from "../../../detectors/projects/owners.ts";
import type { DetectedStack } from "../../../detectors/stack/detect.ts";
import { stackOrRefusal } from "../../../detectors/stack/report.ts";
import { commandForFile, type Within } from "../../../detectors/stack/test-file.ts";
import { toolchainOf } from "../../../detectors/stack/toolchain.ts";
import { type Outcome, usageError } from "../cli.ts";
import { toJson } from "../output.ts";

export interface Request {
  readonly folder: string;
  /** `PATH`, `PATH::NAME` or `PATH:LINE`. */
  readonly given: string;
  readonly name: string | undefined;
  readonly asJson: boolean;
}

/** PATH is relative to DIR, absolute, or written the way DIR was. */
function fileAt({ analysis: { repo }, here }: Place, folder: string, typed: string): string | null {
  const path = join(fromSystemPath(typed));
  const candidates = [path, relative(join(folder), path)]
    .map((candidate) => relative(repo.source.root, join(repo.source.root, here, candidate)));
  return candidates.find((candidate) => !isOutside(candidate) && repo.info(candidate)) ?? null;
}

function targetOf(place: Place, { folder, given, name }: Request): { file: string; within: Within } {
  const whole = fileAt(place, folder, given);
  if (whole) return { file: whole, within: { name } };
  const [, path, named, line] = /^(.+?)(?:::(.+)|:(\d{1,7}))$/s.exec(given) ?? [];
  const file = path && fileAt(place, folder, path);
  if (!file) throw usageError(`${given}: no such file in ${folder}`);
  if (name !== undefined) throw usageError("--name cannot be combined with PATH::NAME or PATH:LINE");
  return { file, within: named === undefined ? { line: Number(line) } : { name: named } };
}

function commandOrNote(stack: DetectedStack, { here }: Place, file: string, within: Within): string | null {
  const { context } = stack;
  const { repo } = context;
  // A new, empty test file is judged by its name.
  if (!repo.hasFolder(file) && !holdsTests({ path: file, text: repo.text(file) || "\n" })) {
    repo.note("it holds no test; what-to-run lists the tests that a change to it needs", { file });
    return null;
  }
  const command = commandForFile(stack, file, within, here);
  const [owner] = ownersOf(context.projects, file);
  const setup = command && ((owner && toolchainOf(context, owner).setup) ?? stack.toolchain.setup);
  if (setup) repo.note(`in a fresh clone, first run ${printCommand(setup.value, here)}`, { file });
  if (command) return command;
  const isNarrowed = within.name !== undefined || within.line !== undefined;
  const cause = isNarrowed && commandForFile(stack, file)
    ? `its runner cannot select a test by ${within.name === undefined ? "line" : "name"}`
    : "no test command is known for this file";
  repo.note(cause, { file });
  return null;
}

export async function oneTest(request: Request): Promise<Outcome> {
  const place = await placeOf(request.folder);
  const { repo } = place.analysis;
  const stack = await stackOrRefusal(place.analysis);
  const { file, within } = targetOf(place, request);
  const command = stack && commandOrNote(stack, place, file, within);
  if (!stack) repo.note("no test command is known for this file", { file });
  const notes = repo.notes();
  return {
    stdout: request.asJson ? toJson({ file: relative(place.here, file), command, notes }) : command ?? "",
    notes,
  };
}
