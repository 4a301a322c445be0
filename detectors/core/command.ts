import { relative } from "./paths.ts";
import { printable, replaceUnprintable } from "./text.ts";

/** One program run. */
export interface Step {
  /** Relative to the scanned folder. */
  readonly cwd: string;
  readonly env: Readonly<Record<string, string>>;
  readonly argv: readonly string[];
  /** Arguments that the shell is meant to expand as file patterns. */
  readonly globs?: readonly string[];
  /** Arguments that the reader is meant to replace, such as `<file>`. They are printed without quotes. */
  readonly placeholders?: readonly string[];
  /** Arguments of our own making that hold a variable for the shell to expand, such as `$VCPKG_ROOT`. */
  readonly expanded?: readonly string[];
  /** Variables that the project sets for it and that are left out, because their value is not known. */
  readonly withheld?: readonly string[];
}

/** Steps that run in order and stop at the first failure. */
export type Command = readonly Step[];

export function command(cwd: string, argv: readonly string[], env: Readonly<Record<string, string>> = {}): Command {
  return [{ cwd, env, argv }];
}

/** A path as an argument for a step that runs in `cwd`, kept from looking like a flag. */
export function pathArg(cwd: string, path: string): string {
  const way = relative(cwd, path);
  return way.startsWith("-") ? `./${way}` : way;
}

/** Quotes a word for a POSIX shell, on one line. */
export function quote(word: string): string {
  if (/^[\w@%+:,./-][\w@%+=:,./-]*$/.test(word)) return word;
  const singleQuoted = (text: string): string => `'${text.replaceAll("'", "'\\''")}'`;
  // Command substitution drops a closing newline, so such a word has to keep its line break.
  if (printable(word) === word || word.endsWith("\n")) return singleQuoted(word);
  const octal = (character: string): string =>
    [...new TextEncoder().encode(character)].map((byte) => `\\0${byte.toString(8).padStart(3, "0")}`).join("");
  return `"$(printf %b ${singleQuoted(replaceUnprintable(word.replaceAll("\\", "\\\\"), octal))})"`;
}

function printStep({ env, argv, globs, placeholders, expanded }: Step): string {
  const variables = Object.entries(env).map(([name, value]) => `${name}=${quote(value)}`);
  const isBare = (word: string): boolean =>
    placeholders?.includes(word) || (globs?.includes(word) === true && /^[\w@,./*?{}-]+$/.test(word));
  const args = argv.map((word) => isBare(word) ? word : expanded?.includes(word) ? `"${word}"` : quote(word));
  return [...variables, ...args].join(" ");
}

/** The command as typed in the scanned folder, or in `from`, a folder inside it. */
export function printCommand(steps: Command, from = "."): string {
  const runs: { cwd: string; lines: string[] }[] = [];
  for (const step of steps) {
    if (runs.at(-1)?.cwd !== step.cwd) runs.push({ cwd: step.cwd, lines: [] });
    runs.at(-1)?.lines.push(printStep(step));
  }
  return runs.map(({ cwd, lines }) => {
    if (cwd === from) return lines.join(" && ");
    const line = [`cd ${quote(pathArg(from, cwd))}`, ...lines].join(" && ");
    return runs.length > 1 ? `(${line})` : line;
  }).join(" && ");
}
