// Invoke's tasks. tasks.py is a program, so only the commands that it spells out are read.
import { child } from "../../../core/paths.ts";
import type { Repo } from "../../../core/repo.ts";
import { readScriptManifest } from "../../../formats/script-manifest.ts";
import { citeOffset } from "../../../formats/source-code.ts";
import { plainBook, type Task, type TaskBook, type TaskStep } from "../../../tasks/book.ts";
import { callsOfRecipe, NEEDS_ARGUMENT, UNKNOWN } from "../../../tasks/recipe.ts";
import { decoratedFunctions, type PythonFunction } from "./functions.ts";

const TASK = /^@(?:invoke\.)?task\b/;
/** A call, with its first argument if that is a string. */
const CALL = /\b(\w{1,80})\(\s{0,200}(?:(f?)(?:"([^"\n]{0,1024})"|'([^'\n]{0,1024})')(\s{0,200}[,)])?)?/g;

function taskName(functionName: string): string {
  return functionName.replaceAll("_", "-");
}

function commandIn([, , formatted, double, single, end]: RegExpMatchArray): string {
  const text = double ?? single;
  if (text === undefined) return UNKNOWN;
  const filled = formatted ? text.replace(/\{[^{}]*\}/g, () => UNKNOWN) : text;
  return end ? filled : `${filled} ${UNKNOWN}`;
}

function readTasks(repo: Repo, file: string, book: TaskBook): Map<string, Task> {
  const text = readScriptManifest(repo, file, "hash");

  function stepsOf({ decorators, body, bodyOffset }: PythonFunction): TaskStep[] {
    const named = (word: string): TaskStep[] => book.task(taskName(word)) ? [{ book, name: taskName(word) }] : [];
    const inBody = [...body.matchAll(CALL)].flatMap((call): TaskStep[] => {
      const cite = () => citeOffset(file, text, bodyOffset + call.index);
      // `with c.cd(…)` moves the commands under it.
      const folder = body.includes(".cd(") ? null : book.folder;
      return call[1] === "run" ? callsOfRecipe(commandIn(call), { folder, cite }) : named(call[1]);
    });
    return [...(decorators.replace(/"[^"]*"|'[^']*'/g, "").match(/\w+\b(?!=)/g) ?? []).flatMap(named), ...inBody];
  }

  return new Map(
    decoratedFunctions(repo, file, text, TASK).map((found) => {
      // The first parameter is Invoke's context.
      const needsArgument = found.parameters.split(",").slice(1).some((parameter) => /^\s*\w[^=]*$/.test(parameter));
      return [taskName(found.name), {
        evidence: citeOffset(file, text, found.bodyOffset),
        obstacle: needsArgument ? NEEDS_ARGUMENT : null,
        steps: () => stepsOf(found),
      }];
    }),
  );
}

export function invokeBook(repo: Repo, folder: string, start: TaskBook["start"]): TaskBook {
  return plainBook({
    runner: "Invoke",
    folder,
    calledAs: [["invoke"], ["inv"]],
    read: (book) => readTasks(repo, child(folder, "tasks.py"), book),
    start,
  });
}
