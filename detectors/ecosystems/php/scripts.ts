// Composer's scripts and installed programs.
import { type Command, command, pathArg } from "../../core/command.ts";
import { choose } from "../../core/facts.ts";
import { LIMITS } from "../../core/limits.ts";
import { firstOf } from "../../core/lists.ts";
import { dirname, join } from "../../core/paths.ts";
import type { SeenCall } from "../../core/usage.ts";
import type { Doc } from "../../formats/document.ts";
import { callsIn } from "../../tasks/calls.ts";
import { isRelease, isWatching } from "../../tasks/effects.ts";
import type { Context, Project, ToolCommand } from "../ecosystem.ts";
import { targetCommand } from "../targets.ts";

/** The project that commands are being chosen for. */
export interface Subject {
  readonly context: Context;
  readonly project: Project;
  readonly doc: Doc;
}

/** What a script runs, following `@name` and carrying `@putenv`. Each script is followed once, which ends cycles. */
export function scriptCalls(subject: Subject, name: string, seen = new Set<string>(), depth = 0): SeenCall[] {
  const { context: { usage, repo }, doc } = subject;
  const evidence = doc.cite("scripts", name);
  if (depth > LIMITS.scriptChain) {
    repo.note(`calls past the limit of ${LIMITS.scriptChain} in a chain were not followed`, evidence);
  }
  if (seen.has(name) || depth > LIMITS.scriptChain) return [];
  seen.add(name);
  const text = doc.strings("scripts", name).map((line) =>
    line.replace(/^@putenv /, "export ").replace(/(?<![^ ])@(php|composer) /g, "$1 ").replace(
      / ?@(?:no_)?additional_args/,
      "",
    )
  ).join("\n");
  return callsIn(text, dirname(doc.file), (line) => doc.citeText(["scripts", name], line)).flatMap((call) => {
    const named = call.program === "composer"
      ? call.args.find((word) => !/^-|^run(?:-script)?$/.test(word))
      : /^@(.+)/.exec(call.argv[0])?.[1];
    if (!named || !doc.has("scripts", named)) return [call, ...usage.expand(call)];
    return scriptCalls(subject, named, seen, depth + 1).map((inner) => ({
      ...inner,
      env: { ...call.env, ...inner.env },
    }));
  });
}

/** The first script or target with one of these names that does the job. */
export function ownTask(
  subject: Subject,
  names: readonly string[],
  does: (call: SeenCall) => boolean,
  { staysRunning = false } = {},
): ToolCommand | null {
  const { context, doc } = subject;
  const folder = dirname(doc.file);
  const isUnsuitable = (call: SeenCall): boolean =>
    isRelease(call) || /^(?:docker|sail)/.test(call.program) || (!staysRunning && isWatching(call));
  return firstOf(names, (name) => {
    const calls = scriptCalls(subject, name);
    if (!calls.some(does) || calls.some(isUnsuitable)) return null;
    return choose(command(folder, ["composer", name]), "the project's own script", doc.cite("scripts", name));
  }) ?? targetCommand(context, folder, names, does, { staysRunning });
}

/** A program that Composer installed, wherever the project has it put them. */
export function installed({ doc }: Subject, program: string, ...args: string[]): Command {
  const folder = dirname(doc.file);
  const vendor = doc.string("config", "vendor-dir") ?? "vendor";
  const bin = (doc.string("config", "bin-dir") ?? `${vendor}/bin`).replace("{$vendor-dir}", () => vendor);
  const path = pathArg(folder, join(folder, bin, program));
  return command(folder, [path.includes("/") ? path : `./${path}`, ...args]);
}
