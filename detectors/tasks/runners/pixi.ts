// Pixi's tasks, from pixi.toml or from the `tool.pixi` table of pyproject.toml.
import { command, quote } from "../../core/command.ts";
import { once } from "../../core/memo.ts";
import { isWithin, join } from "../../core/paths.ts";
import type { Repo } from "../../core/repo.ts";
import { type Doc, isTable, type Key, stringsOf, valueAt } from "../../formats/document.ts";
import { readToml } from "../../formats/toml.ts";
import { type Task, type TaskBook, type TaskStep, withArgsAtEnd } from "../book.ts";
import { callsIn, isLaunchedBy } from "../calls.ts";

interface PixiTask extends Task {
  /** The environment to name, where Pixi would otherwise ask which of several is meant. */
  readonly environment: string | null;
}

/** Each environment's features. The nameless one, "", holds what is written outside any feature. */
export function pixiEnvironments(doc: Doc, top: readonly Key[]): Map<string, string[]> {
  const environments = new Map([["default", [""]]]);
  for (const [name, value] of doc.entries(...top, "environments")) {
    const features = stringsOf(valueAt(value, "features") ?? value);
    environments.set(name, valueAt(value, "no-default-feature") === true ? features : ["", ...features]);
  }
  return environments;
}

export function pixiFeaturePath(top: readonly Key[], feature: string): Key[] {
  return feature ? [...top, "feature", feature] : [...top];
}

function stepsAt(book: TaskBook, doc: Doc, path: Key[]): TaskStep[] {
  const written = doc.get(...path);
  const isAlias = Array.isArray(written) && written.some(isTable);
  const task = isTable(written) ? written : { [isAlias ? "depends-on" : "cmd"]: written };
  const earlier = [valueAt(task, "depends-on") ?? valueAt(task, "depends_on")].flat()
    .flatMap((item) => stringsOf(valueAt(item, "task") ?? item)).map((name) => ({ book, name }));
  const variables = Object.entries(valueAt(task, "env") ?? {})
    .flatMap(([name, value]) => typeof value === "string" && !value.includes("$") ? [[name, value]] : []);
  const cmd = valueAt(task, "cmd");
  const text = (Array.isArray(cmd) ? stringsOf(cmd).map(quote) : stringsOf(cmd)).join(" ")
    .replace(/\{\{[^{}]*\}\}/g, () => "$UNKNOWN");
  const calls = callsIn(text, join(book.folder, ...stringsOf(valueAt(task, "cwd"))), () => doc.cite(...path))
    .map((call) => ({ ...call, env: { ...Object.fromEntries(variables), ...call.env } }));
  return [...earlier, ...("args" in task ? calls : withArgsAtEnd(calls))];
}

export function pixiBook(doc: Doc, top: readonly Key[], folder: string): TaskBook {
  const tasks = once(() => {
    const found = new Map<string, PixiTask>();
    const environments = [...pixiEnvironments(doc, top)];
    const holders = (feature: string): string[] =>
      environments.filter(([, features]) => features.includes(feature)).map(([name]) => name);
    const features = ["", ...doc.entries(...top, "feature").map(([name]) => name)].filter((name) => holders(name)[0]);
    const tablesOf = (feature: string): Key[] => [...pixiFeaturePath(top, feature), "tasks"];
    for (const feature of features) {
      for (const [name] of doc.entries(...tablesOf(feature)).filter(([name]) => !found.has(name))) {
        const all = features.filter((other) => doc.has(...tablesOf(other), name)).flatMap(holders);
        const own = holders(feature);
        const isClear = all.length === 1 || (own.includes("default") && all.length === own.length);
        const path = [...tablesOf(feature), name];
        const environment = isClear ? null : own.find((holder) => holder === feature) ?? own[0];
        found.set(name, { environment, evidence: doc.cite(...path), steps: () => stepsAt(book, doc, path) });
      }
    }
    return found;
  });
  const book: TaskBook = {
    runner: "Pixi",
    folder,
    names: () => tasks().keys(),
    task: (name) => tasks().get(name) ?? null,
    start(name, args) {
      const environment = tasks().get(name)?.environment;
      return command(folder, ["pixi", "run", ...(environment ? ["-e", environment] : []), name, ...args]);
    },
    stepsBehind: (call) =>
      isLaunchedBy(call, "pixi") && call.cwd !== null && isWithin(folder, call.cwd)
        ? [{ book, name: call.program, args: call.args, takesArgs: true }]
        : null,
  };
  return book;
}

export function readBook(repo: Repo, folder: string, file: string): TaskBook {
  return pixiBook(readToml(repo, file), [], folder);
}
