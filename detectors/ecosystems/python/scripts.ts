// The project's own tasks: PDM's, Hatch's, Pipenv's and Poe's scripts, and Make, just and Task targets.
import { command, quote } from "../../core/command.ts";
import { choose, type Evidence } from "../../core/facts.ts";
import { LIMITS } from "../../core/limits.ts";
import { firstOf } from "../../core/lists.ts";
import type { SeenCall } from "../../core/usage.ts";
import { type Doc, isTable, type Key, stringsOf, valueAt } from "../../formats/document.ts";
import { callsIn } from "../../tasks/calls.ts";
import { isRelease, isWatching } from "../../tasks/effects.ts";
import type { ToolCommand } from "../ecosystem.ts";
import { targetCommand } from "../targets.ts";
import { inHatchEnvironment, type InstallerId, INSTALLERS, USUAL } from "./installers.ts";
import { planForTool } from "./plan.ts";
import { involves, type Subject } from "./subject.ts";

export interface Script {
  readonly name: string;
  readonly argv: readonly string[];
  readonly evidence: Evidence;
  calls(): SeenCall[];
}

const LONGEST_SCRIPT = 4096;

/** A script is a line, a list of lines, or a table that holds one under a key that says how to run it. */
function linesOf(script: unknown): string[] {
  if (!isTable(script)) return stringsOf(script);
  const variables = Object.entries(valueAt(script, "env") ?? {}).slice(0, 32)
    .map(([name, value]) => typeof value === "string" && /^\w+$/.test(name) ? `${name}=${quote(value)} ` : "").join("");
  return [
    ...["cmd", "shell"].map((key) => stringsOf(valueAt(script, key)).join(" ")),
    ...["composite", "sequence"].flatMap((key) => stringsOf(valueAt(script, key))),
  ].filter(Boolean).map((line) => variables + line);
}

function scriptsAt(subject: Subject, doc: Doc | null, path: Key[], start: (name: string) => string[]): Script[] {
  if (!doc) return [];
  const follow = (name: string, seen: Set<string>): SeenCall[] => {
    seen.add(name);
    const text = linesOf(doc.get(...path, name)).join("\n").slice(0, LONGEST_SCRIPT).replace(
      /\{args:?([^{}]*)\}/g,
      "$1",
    );
    return callsIn(text, subject.own.folder, (line) => doc.citeText([...path, name], line)).flatMap((call) => {
      const isScript = doc.has(...path, call.argv[0]) && !seen.has(call.argv[0]) && seen.size <= LIMITS.scriptChain;
      return isScript ? follow(call.argv[0], seen) : [call, ...subject.context.usage.expand(call)];
    });
  };
  return doc.entries(...path).map(([name]) => (
    { name, argv: start(name), evidence: doc.cite(...path, name), calls: () => follow(name, new Set()) }
  ));
}

function hatchScripts(subject: Subject, doc: Doc | null, base: Key[]): Script[] {
  return (doc?.entries(...base) ?? []).filter(([environment]) => !environment.startsWith("hatch-"))
    .flatMap(([environment]) =>
      scriptsAt(subject, doc, [...base, environment, "scripts"], (name) => [
        "hatch",
        "run",
        inHatchEnvironment(environment, name),
      ]).map((script) => ({ ...script, name: /^(?:run|check)$/.test(script.name) ? environment : script.name }))
    );
}

/** The scripts that this manager can start. */
export function scriptsOf(subject: Subject, manager: InstallerId): Script[] {
  const { own, own: { pyproject, pipfile, hatchToml } } = subject;
  const installer = INSTALLERS[manager];
  const poe = planForTool(subject, installer, "poethepoet");
  const started = (name: string): string[] => installer.run(own, USUAL, [name]);
  return [
    ...(manager === "pdm" ? scriptsAt(subject, pyproject, ["tool", "pdm", "scripts"], started) : []),
    ...(manager === "pipenv" ? scriptsAt(subject, pipfile, ["scripts"], started) : []),
    ...(manager === "hatch" ? hatchScripts(subject, pyproject, ["tool", "hatch", "envs"]) : []),
    ...(manager === "hatch" ? hatchScripts(subject, hatchToml, ["envs"]) : []),
    ...(poe
      ? scriptsAt(subject, pyproject, ["tool", "poe", "tasks"], (name) => installer.run(own, poe, ["poe", name]))
      : []),
  ];
}

/** The first script or target with one of these names that does the job and works from a fresh shell. */
export function ownTask(
  subject: Subject,
  manager: InstallerId,
  names: readonly string[],
  does: (call: SeenCall) => boolean,
  { staysRunning = false } = {},
): ToolCommand | null {
  const { context, own: { folder } } = subject;
  const scripts = scriptsOf(subject, manager);
  const isUnsuitable = (call: SeenCall): boolean =>
    isRelease(call) || call.program.startsWith("docker") || (!staysRunning && isWatching(call));
  const script = firstOf(names.flatMap((name) => scripts.filter((script) => script.name === name)), (script) => {
    const calls = script.calls();
    return calls.some(does) && !calls.some(isUnsuitable) ? script : null;
  });
  if (script) return choose(command(folder, script.argv), "the project's own script", script.evidence);
  // A target that does not enter the manager's environment, or that names one of its own, fails in a fresh shell.
  const findsItsTools = (call: SeenCall): boolean =>
    manager === "pip" ? !/bin\//.test(call.argv[0]) : involves(call, manager);
  return targetCommand(context, folder, names, (call) => does(call) && findsItsTools(call), { staysRunning });
}
