// Composer's scripts as a task book.
import { command } from "../../core/command.ts";
import { oncePerKey } from "../../core/memo.ts";
import { dirname } from "../../core/paths.ts";
import type { Doc } from "../../formats/document.ts";
import { positionals } from "../../formats/flags.ts";
import { type Task, type TaskBook, type TaskStep, withArgsAtEnd } from "../../tasks/book.ts";
import { callsIn } from "../../tasks/calls.ts";

/** A script of one of these names is reached only through `run-script`. */
// deno-fmt-ignore
const OWN_COMMANDS = [
  "about", "archive", "audit", "browse", "bump", "clear-cache", "config", "diagnose", "dump-autoload", "exec", "global", "help",
  "init", "install", "licenses", "list", "outdated", "reinstall", "remove", "require", "search", "show", "status", "update", "validate",
];
const RUN = ["run", "run-script"];
const ARGUMENT_MARK = / ?@(?:no_)?additional_args/;
const ONLY_LIFTS_TIMEOUT = /^Composer\\+Config::disableProcessTimeout$/;
const CALLBACK = /^[\w\\]+::\w+$/;

/** A line of a script as the shell would have it. A PHP callback becomes a program that nobody knows. */
function shellLineOf(line: string): string {
  if (CALLBACK.test(line)) return ONLY_LIFTS_TIMEOUT.test(line) ? "" : "php -r callback";
  return line.replace(ARGUMENT_MARK, "").replace(/(?<![^ ])@(php|composer) /g, "$1 ").replace(
    /^@(\S+)/,
    "composer run-script $1 --",
  );
}

/** Each line has a shell of its own, and each is given the script's arguments. Only `@putenv` outlasts its line. */
function stepsOf(doc: Doc, name: string): TaskStep[] {
  const env: Record<string, string> = {};
  return doc.strings("scripts", name).flatMap((line) => {
    const [, variable, value] = /^@putenv (\w+)=(.*)/.exec(line) ?? [];
    if (variable) {
      env[variable] = value;
      return [];
    }
    const unknown = Object.values(env).filter((text) => text.includes("$"));
    const calls = callsIn(shellLineOf(line.trim()), dirname(doc.file), () => doc.citeText(["scripts", name], line))
      .map((call) => ({ ...call, env: { ...env, ...call.env }, dynamic: [...unknown, ...call.dynamic] }));
    return line.includes("@no_additional_args") ? calls : withArgsAtEnd(calls);
  });
}

export function scriptBook(doc: Doc): TaskBook {
  const folder = dirname(doc.file);
  const book: TaskBook = {
    runner: "Composer",
    folder,
    names: () => doc.entries("scripts").map(([name]) => name),
    task: oncePerKey((name): Task | null =>
      doc.has("scripts", name) ? { evidence: doc.cite("scripts", name), steps: () => stepsOf(doc, name) } : null
    ),
    // Every line of a script would get the arguments, so none are given.
    start: (name, args) =>
      args.length > 0
        ? null
        : command(folder, ["composer", ...(OWN_COMMANDS.includes(name) ? ["run-script"] : []), name]),
    stepsBehind({ program, args, cwd }) {
      if (program !== "composer" || cwd !== folder) return null;
      const [first, second] = positionals(args, ["-d", "--working-dir", "--timeout"]);
      const name = RUN.includes(first) ? second : first;
      if (!name || OWN_COMMANDS.includes(first)) return null;
      return [{
        book,
        name,
        args: args.slice(args.indexOf(name) + 1).filter((word) => word !== "--"),
        takesArgs: true,
      }];
    },
  };
  return book;
}
