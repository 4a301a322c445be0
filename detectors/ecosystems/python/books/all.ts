// Every task book of a Python project, each started in the project's environment.
import { type Command, command } from "../../../core/command.ts";
import type { Key } from "../../../formats/document.ts";
import type { TaskBook } from "../../../tasks/book.ts";
import { environmentOf } from "../environment.ts";
import { startSession } from "../starting.ts";
import { declarationOf, docCallsOf, type Subject } from "../subject.ts";
import { hatchBook, onShownLeg } from "./hatch.ts";
import { invokeBook } from "./invoke.ts";
import { SCRIPT_RUNNERS, scriptBook, type ScriptRunner } from "./scripts.ts";
import { sessionBook } from "./sessions.ts";

/** A manager's scripts run only where it is the project's manager. */
function startWithManager(subject: Subject, manager: string, words: readonly string[]): Command | null {
  if (environmentOf(subject).id !== manager) return null;
  return command(subject.own.folder, onShownLeg(docCallsOf(subject), [manager, "run", ...words]));
}

function startScript(subject: Subject, row: ScriptRunner, words: readonly string[]): Command | null {
  if (!row.package) return startWithManager(subject, row.program, words);
  // Poe finds the project's environment by itself, so it is often installed on the machine.
  const isOnMachine = row.program === "poe" && !declarationOf(subject, row.package);
  const argv = [row.program, ...words];
  return command(subject.own.folder, isOnMachine ? argv : environmentOf(subject).runTool(row.package, argv));
}

/** Celery's tasks live in a tasks.py too. */
function invokeBooksOf(subject: Subject): TaskBook[] {
  const { context: { repo }, own: { folder } } = subject;
  const start: TaskBook["start"] = (name, args) =>
    args.length > 0 ? null : command(folder, environmentOf(subject).runTool("invoke", ["invoke", name]));
  const file = repo.find(folder, ["tasks.py"]);
  return file && /^(?:from|import) invoke\b/m.test(repo.text(file) ?? "") ? [invokeBook(repo, folder, start)] : [];
}

export function booksOf(subject: Subject): TaskBook[] {
  const { folder, pyproject, pipfile, hatchToml, pixi, sessions } = subject.own;
  const scripts = SCRIPT_RUNNERS.flatMap((row) => {
    const doc = row.program === "pipenv" ? pipfile : pyproject;
    const start: TaskBook["start"] = (name, args) => startScript(subject, row, [name, ...args]);
    return doc?.has(...row.path) ? [scriptBook(row, doc, folder, start)] : [];
  });
  const [hatchDoc, envs]: [typeof pyproject, Key[]] = hatchToml?.has("envs")
    ? [hatchToml, ["envs"]]
    : [pyproject, ["tool", "hatch", "envs"]];
  const startHatch: TaskBook["start"] = (address, args) => startWithManager(subject, "hatch", [address, ...args]);
  const ofSessions = (["tox", "nox"] as const).flatMap((tool) => {
    const own = sessions.filter((session) => session.tool === tool);
    const book = sessionBook(tool, own, folder, (session, args) => startSession(subject, session, args));
    return own.length > 0 ? [book] : [];
  });
  return [
    ...scripts,
    ...(hatchDoc?.has(...envs) ? [hatchBook(hatchDoc, envs, folder, startHatch)] : []),
    ...(pixi?.book ? [pixi.book] : []),
    ...invokeBooksOf(subject),
    ...ofSessions,
  ];
}
