// A repository's shell scripts, and shell lines that a call takes as arguments.
import { basename, dirname, isOutside, join } from "../core/paths.ts";
import type { Repo } from "../core/repo.ts";
import type { Call, SeenCall } from "../core/usage.ts";
import { flagValues, positionals } from "../formats/flags.ts";
import { withArgsMarked } from "./book.ts";
import { callsIn } from "./calls.ts";

const SHELLS = ["sh", "bash", "zsh", "dash"];
/** Generated starters of a build tool, which is known by their name. */
const WRAPPERS = ["gradlew", "mvnw", "configure"];
const OWN_FOLDER = /\$\(dirname (?:-- )?"?\$\{?(?:0|BASH_SOURCE(?:\[0\])?)\}?"?\)/g;
const CONCURRENTLY_VALUED = ["-n", "--names", "-c", "--prefix-colors", "-p", "--prefix", "-s", "--success", "-m"];

/** The repository's shell script that a call starts, with the arguments that it gets. */
export function scriptStartedBy(
  repo: Repo,
  { program, args, argv, cwd }: Call,
): { file: string; args: string[] } | null {
  const viaShell = SHELLS.includes(program);
  const word = viaShell ? positionals(args, ["-o", "-c"])[0] : argv[argv.length - args.length - 1];
  if (cwd === null || !word || (!viaShell && !word.includes("/")) || WRAPPERS.includes(basename(word))) return null;
  const file = join(cwd, word);
  if (isOutside(file) || !repo.has(file)) return null;
  const isShell = viaShell || file.endsWith(".sh") || /^#![^\n]{0,40}\b(?:ba|z)?sh\b/.test(repo.text(file) ?? "");
  return isShell ? { file, args: args.slice(viaShell ? args.indexOf(word) + 1 : 0) } : null;
}

export function callsOfScript(repo: Repo, file: string, cwd: string | null): SeenCall[] {
  const text = (repo.text(file) ?? "").replace(OWN_FOLDER, () => cwd === "." ? dirname(file) : "$0");
  return withArgsMarked(callsIn(text, cwd, (_, offset) => ({ file, line: offset + 1 })));
}

/** The shell lines that a call takes as arguments and runs: `concurrently "npm:a" "b"`, `sh -c "…"`. */
export function linesInArguments({ program, args, argv }: Call): string[] {
  if (SHELLS.includes(program)) return flagValues(args, "-c");
  if (program === "concurrently" || program === "conc") {
    return positionals(args, CONCURRENTLY_VALUED).map((line) => line.replace(/^(?:npm|yarn|pnpm|bun):/, "npm run "));
  }
  if (/^(?:start-server-and-test|start-test|server-test)$/.test(program)) {
    const last = args.length > 2 ? args[args.length - 1] : "test";
    return [last.includes(" ") ? last : `npm run ${last}`];
  }
  // `cross-env-shell A=1 "a && b"` leaves one word that is a whole line.
  return args.length === 0 && argv.length > 1 && argv[argv.length - 1].includes(" ") ? [argv[argv.length - 1]] : [];
}
