// Every task book of a Python project, each started in the project's environment.
import { type Command, command } from "../../../core/command.ts";
import type { Key } from "../../../formats/document.ts";
import type { TaskBook } from "../../../tasks/book.ts";
import { environmentOf } from "../environment.ts";
import { declarationOf, docCallsOf, type Site } from "../site.ts";
import { startSession } from "../starting.ts";
import { hatchBook, onShownLeg } from "./hatch.ts";
import { invokeBook } from "./invoke.ts";
import { programBook } from "./programs.ts";
import { SCRIPT_RUNNERS, scriptBook, type ScriptRunner } from "./scripts.ts";
import { sessionBook } from "./sessions.ts";

/** A manager's scripts run only where it is the project's manager. */
function startWithManager(site: Site, manager: string, words: readonly string[]): Command | null {
  if (environmentOf(site).id !== manager) return null;
  return command(site.own.folder, onShownLeg(docCallsOf(site), [manager, "run", ...words]));
}

function startScript(site: Site, row: ScriptRunner, words: readonly string[]): Command | null {
  if (!row.package) return startWithManager(site, row.program, words);
  // Poe finds the project's environment by itself, so it is often installed on the machine.
  const isOnMachine = row.program === "poe" && !declarationOf(site, row.package);
  const argv = [row.program, ...words];
  return command(site.own.folder, isOnMachine ? argv : environmentOf(site).runTool(row.package, argv));
}

function startProgram(site: Site, path: string): Command {
  const { id, installer, installed } = environmentOf(site);
  // uv reads a script's own list of dependencies only when it starts the script itself.
  const isStartedByUv = id === "uv" &&
    docCallsOf(site).some(({ argv }) => argv.includes(path) && !argv.some((word) => word.startsWith("python")));
  const argv = isStartedByUv ? [path] : ["python", path];
  return command(site.own.folder, installer.run(site.own, installed(), argv));
}

/** Celery's tasks live in a tasks.py too. */
function invokeBooksOf(site: Site): TaskBook[] {
  const { context: { repo }, own: { folder } } = site;
  const start: TaskBook["start"] = (name, args) =>
    args.length > 0 ? null : command(folder, environmentOf(site).runTool("invoke", ["invoke", name]));
  const file = repo.find(folder, ["tasks.py"]);
  return file && /^(?:from|import) invoke\b/m.test(repo.text(file) ?? "") ? [invokeBook(repo, folder, start)] : [];
}

export function booksOf(site: Site): TaskBook[] {
  const { folder, pyproject, pipfile, hatchToml, pixi, sessions } = site.own;
  const scripts = SCRIPT_RUNNERS.flatMap((row) => {
    const doc = row.program === "pipenv" ? pipfile : pyproject;
    const start: TaskBook["start"] = (name, args) => startScript(site, row, [name, ...args]);
    return doc?.has(...row.path) ? [scriptBook(row, doc, folder, start)] : [];
  });
  const [hatchDoc, envs]: [typeof pyproject, Key[]] = hatchToml?.has("envs")
    ? [hatchToml, ["envs"]]
    : [pyproject, ["tool", "hatch", "envs"]];
  const startHatch: TaskBook["start"] = (address, args) => startWithManager(site, "hatch", [address, ...args]);
  const ofSessions = (["tox", "nox"] as const).flatMap((tool) => {
    const own = sessions.filter((session) => session.tool === tool);
    const book = sessionBook(tool, own, folder, (session, args) => startSession(site, session, args));
    return own.length > 0 ? [book] : [];
  });
  return [
    ...scripts,
    ...(hatchDoc?.has(...envs) ? [hatchBook(hatchDoc, envs, folder, startHatch)] : []),
    ...(pixi?.book ? [pixi.book] : []),
    ...invokeBooksOf(site),
    ...ofSessions,
    programBook(site.context, folder, (path) => startProgram(site, path)),
  ];
}
