// Whether the block in a file still says what is due. Its layout is a formatter's business.
import { COMMAND_ANSWERS } from "../../../detectors/projects/overrides.ts";
import type { DetectedStack } from "../../../detectors/stack/detect.ts";
import { code } from "../markdown-text.ts";
import { codeSpansIn, meaningOf } from "./layout.ts";
import { ANY_POINTER } from "./pointer.ts";

const FORMAT_1_MARK = /Re-run\s+(?:>\s+)?`stack-detect`/;
/** Rows of format 1 that hold no command. */
const OTHER_ROW = /^\| *(?:Database|Migration naming|Compose) *\|/;

/** Where what-to-run lies differs between machines, so any way to start it will do. */
export function saysTheSame(written: string, due: string): boolean {
  const [a, b] = [written, due].map((text) => meaningOf(text.replace(ANY_POINTER, "`what-to-run`")));
  return a === b;
}

export function isFormat1(written: string): boolean {
  return FORMAT_1_MARK.test(written);
}

/** Whether every command in the first table of a format 1 block is still one of ours. */
export function holdsOurCommands(written: string, stack: DetectedStack): boolean {
  const { answers } = stack;
  const lines = COMMAND_ANSWERS.flatMap((key) => answers[key]?.value ?? []);
  const oneFile = `${answers.test_single_cmd?.value} ${stack.details().takes}`;
  const ours = [...lines, oneFile].flatMap((line) => codeSpansIn(code(line)));
  const rows = written.split("### ", 1)[0].split(/\r?\n/).filter((line) =>
    line.startsWith("|") && !OTHER_ROW.test(line)
  );
  return rows.flatMap(codeSpansIn).every((line) => ours.includes(line));
}
