// At the top, a task's name is its target `:name`, for every project. In a project's folder it is `id:name`.
import { command, quote } from "../../../core/command.ts";
import { LIMITS } from "../../../core/limits.ts";
import { unique } from "../../../core/lists.ts";
import { once, oncePerKey } from "../../../core/memo.ts";
import { isWithin } from "../../../core/paths.ts";
import type { Repo } from "../../../core/repo.ts";
import { isTable, itemsOf, scalarText, stringsOf, type Table, valueAt } from "../../../formats/document.ts";
import { endOfOwnArgs, positionals } from "../../../formats/flags.ts";
import { type Task, type TaskBook, type TaskCall, type TaskStep, withArgsAtEnd } from "../../book.ts";
import { absolutePath, callsOfRecipe, pathInRepo, UNKNOWN } from "../../recipe.ts";
import { type MoonProject, type MoonTask, projectsOf } from "./workspace.ts";

const RUNNING_COMMANDS = ["run", "r", "ci", "exec"];
const VALUED = ["--query", "--base", "--head", "--job", "--job-total", "--log", "-c", "--concurrency"];
const DOES_NOTHING = /^(?:noop|nop|no-op)$/;

function layersOf(project: MoonProject, { layers }: MoonTask, depth = 0): Table[] {
  const base = project.tasks.get(stringsOf(layers.findLast((layer) => layer.extends)?.extends)[0]);
  return [...base && depth < LIMITS.includeChain ? layersOf(project, base, depth + 1) : [], ...layers];
}

function optionOf(layers: readonly Table[], name: string): unknown {
  return layers.map((layer) => valueAt(layer, "options", name)).findLast((value) => value !== undefined);
}

/** A later layer's program replaces an earlier one's, and its arguments are added unless it says to replace them. */
function lineOf(layers: readonly Table[]): string {
  const asText = (value: unknown): string =>
    Array.isArray(value) ? value.map(scalarText).map(quote).join(" ") : scalarText(value);
  let [program, args] = ["", ""];
  for (const layer of layers) {
    if (typeof layer.script === "string") [program, args] = [layer.script, ""];
    const [first, ...rest] = asText(layer.command).split(" ");
    const added = [...rest, asText(layer.args)].join(" ");
    program = first || program;
    args = (valueAt(layer, "options", "mergeArgs") === "replace" ? added : `${args} ${added}`).trim();
  }
  return DOES_NOTHING.test(program) ? "" : `${program} ${args}`;
}

/** What a task runs itself, after the tasks that it depends on. */
function ownSteps(project: MoonProject, task: MoonTask): TaskStep[] {
  const layers = layersOf(project, task);
  const text = lineOf(layers)
    .replace(/\$workspaceRoot/g, absolutePath())
    .replace(/\$projectRoot/g, absolutePath(project.folder))
    .replace(/'?@[a-z]+\([\w-]+\)'?/g, () => UNKNOWN);
  const variables = layers.flatMap(({ env }) => Object.entries(isTable(env) ? env : {}));
  return withArgsAtEnd(callsOfRecipe(text, {
    folder: pathInRepo(".", optionOf(layers, "runFromWorkspaceRoot") ? "." : project.folder),
    env: Object.fromEntries(variables.map(([name, value]) => [name, scalarText(value)])),
    cite: () => task.evidence,
  }));
}

export function readBook(repo: Repo, folder: string): TaskBook {
  const home = once(() => projectsOf(repo).find((project) => project.folder === folder));
  const covered = once(() => folder === "." ? projectsOf(repo) : [home() ?? []].flat());

  /** A target as `id:name`, or as a plain name for all that this book covers. */
  function callOf(target: string, from: MoonProject | undefined): TaskCall {
    const [scope, name] = target.includes(":") ? target.split(":") : ["~", target];
    const id = scope === "~" ? from?.id : scope;
    const isCovered = id === "" || (folder !== "." && id === home()?.id);
    return { book, name: isCovered ? name : `${id}:${name}` };
  }

  function stepsOfTask(project: MoonProject, task: MoonTask): TaskStep[] {
    const layers = layersOf(project, task);
    const needs = layers.flatMap(({ deps }) => itemsOf(deps)).flatMap((item) =>
      stringsOf(valueAt(item, "target") ?? item)
    );
    return [...needs.map((target) => callOf(target, project)), ...ownSteps(project, task)];
  }

  function toTask(target: string): Task | null {
    const [name, id] = target.split(":").reverse();
    const projects = id === undefined ? covered() : projectsOf(repo).filter((project) => project.id === id);
    const own = projects.flatMap((project) => {
      const task = project.tasks.get(name);
      return task ? [{ project, task }] : [];
    });
    const isInternal = own.every(({ project, task }) => optionOf(layersOf(project, task), "internal"));
    return own.length === 0 ? null : {
      evidence: own[0].task.evidence,
      obstacle: isInternal ? "it is internal" : null,
      steps: () => own.flatMap(({ project, task }) => stepsOfTask(project, task)),
    };
  }

  const book: TaskBook = {
    runner: "moon",
    folder,
    names: () => unique(covered().flatMap(({ tasks }) => [...tasks.keys()])),
    task: oncePerKey(toTask),
    start(name, args) {
      const target = name.includes(":") ? name : `${folder === "." ? "" : home()?.id}:${name}`;
      return command(folder, ["moon", "run", target, ...args.length > 0 ? ["--", ...args] : []]);
    },
    stepsBehind({ program, args, cwd }) {
      if (program !== "moon" || cwd === null || !isWithin(folder, cwd)) return null;
      const end = endOfOwnArgs(args);
      const operands = positionals(args.slice(0, end), VALUED);
      const targets = RUNNING_COMMANDS.includes(operands[0])
        ? operands.slice(1)
        : operands.filter((word) => word.includes(":"));
      const calls = targets.map((target) => ({
        ...callOf(target, home()),
        args: args.slice(end + 1),
        takesArgs: true,
      }));
      return calls.length > 0 ? calls : null;
    },
  };
  return book;
}
