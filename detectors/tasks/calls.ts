import { type Launcher, LAUNCHERS } from "../catalog/launchers.ts";
import type { Step } from "../core/command.ts";
import type { Evidence } from "../core/facts.ts";
import { groupBy, startsWithWords, words } from "../core/lists.ts";
import { basename, join } from "../core/paths.ts";
import { holdsSecret, isSecret } from "../core/secrets.ts";
import type { Call, Invocation, SeenCall } from "../core/usage.ts";
import { flagValues } from "../formats/flags.ts";
import { parseShell } from "../formats/shell.ts";

const BY_PROGRAM = groupBy(LAUNCHERS, (row) => row.words.split(" ")[0]);
const MOST_LAUNCHERS = 8;

/** `./gradlew.bat` is `gradlew`, `python3.12` is `python`, `jest@29` is `jest`. */
export function programName(word: string): string {
  return basename(word.replaceAll("\\", "/")).replace(/\.(?:exe|cmd|bat|phar)$|(?<=.)@[\w.^~-]{1,32}$/, "")
    .replace(/^(python|pip)[\d.]+$/, "$1");
}

/** The launcher that a command line begins with. */
export function launcherOf(argv: readonly string[]): Launcher | null {
  const rows = BY_PROGRAM.get(programName(argv[0]));
  return rows?.find((row) => startsWithWords(argv.slice(1, 3), words(row.words).slice(1))) ?? null;
}

/** Peels launchers off, moving the variables and folders that they set into the call. */
export function toCall(invocation: Invocation): Call {
  const env = { ...invocation.env };
  const dynamic = [...invocation.dynamic];
  const launchers: string[][] = [];
  let { argv: rest, cwd } = invocation;
  for (let row; launchers.length < MOST_LAUNCHERS && (row = launcherOf(rest));) {
    const [valued, own] = [words(`${row.valued ?? ""} ${row.folder ?? ""}`), words(row.own ?? "")];
    let index = words(row.words).length;
    for (; index < rest.length && !own.includes(rest[index]); index++) {
      const assignment = /^([A-Za-z_]\w*)=(.*)$/s.exec(rest[index]);
      if (assignment) {
        env[assignment[1]] = assignment[2];
        if (invocation.dynamic.includes(rest[index])) dynamic.push(assignment[2]);
      } else if (valued.includes(rest[index])) index++;
      else if (!rest[index].startsWith("-")) break;
    }
    if (index >= rest.length || own.includes(rest[index])) break;
    launchers.push(rest.slice(0, index));
    const [folder] = row.folder ? flagValues(rest.slice(0, index), row.folder) : [];
    if (folder && cwd !== null) cwd = join(cwd, folder);
    rest = rest.slice(index);
  }
  return { ...invocation, cwd, env, dynamic, launchers, program: programName(rest[0]), args: rest.slice(1) };
}

/** A step of our own making as a call, to treat it like one that was read. */
export function callOf({ cwd, env, argv }: Step): Call {
  return toCall({ cwd, env, argv, dynamic: [], globs: [], joint: "", lineOffset: 0 });
}

/** The calls in a shell text that a file holds. `cite` gets the text of each call's line and its offset. */
export function callsIn(
  text: string,
  cwd: string | null,
  cite: (line: string, lineOffset: number) => Evidence,
): SeenCall[] {
  const lines = text.split("\n");
  return parseShell(text, cwd).map((invocation) => ({
    ...toCall(invocation),
    evidence: cite(lines[invocation.lineOffset].trim(), invocation.lineOffset),
  }));
}

/** Whether printing a call would show something that looks like a secret. */
export function revealsSecret({ env, argv }: Invocation): boolean {
  return holdsSecret(argv) || Object.entries(env).some(([name, value]) => isSecret(name, value));
}

/** A call as it was written, to print as ours; null if its folder or a value in it is unknown or secret. */
export function asStep(invocation: Invocation): Step | null {
  const { cwd, env, argv, globs, dynamic } = invocation;
  return cwd === null || dynamic.length > 0 || revealsSecret(invocation) ? null : { cwd, env, argv, globs };
}
