// A repository's shell scripts, and shell lines that a call takes as arguments.
import { basename, extension, isOutside, join } from "../core/paths.ts";
import type { Repo } from "../core/repo.ts";
import type { Call, SeenCall } from "../core/usage.ts";
import { flagValues, positionals } from "../formats/flags.ts";
import { callsOfRecipe } from "./recipe.ts";
import { functionsIn, settledScript } from "./script-text.ts";

const SHELLS = ["sh", "bash", "zsh", "dash"];
/** Generated starters of a build tool, which is known by their name. */
const WRAPPERS = ["gradlew", "mvnw", "configure", "bats"];
const CONCURRENTLY_VALUED = ["-n", "--names", "-c", "--prefix-colors", "-p", "--prefix", "-s", "--success", "-m"];

export function isShellScript(repo: Repo, file: string): boolean {
  if (extension(file) !== "") return [".sh", ".bash"].includes(extension(file));
  return /^#![^\n]{0,40}\b(?:ba|z)?sh\b/.test(repo.text(file) ?? "");
}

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
  return viaShell || isShellScript(repo, file)
    ? { file, args: args.slice(viaShell ? args.indexOf(word) + 1 : 0) }
    : null;
}

export function callsOfScript(repo: Repo, file: string, folder: string | null): SeenCall[] {
  const text = repo.text(file) ?? "";
  const functions = new Set(functionsIn(text));
  return callsOfRecipe(settledScript(text, file), { folder, cite: (_, offset) => ({ file, line: offset + 1 }) })
    .filter(({ argv }) => !functions.has(argv[0]) && argv[0] !== "function");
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
