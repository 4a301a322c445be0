// What one of just's recipes runs.
import { LIMITS } from "../../../core/limits.ts";
import { oncePer } from "../../../core/memo.ts";
import { dirname } from "../../../core/paths.ts";
import type { SeenCall } from "../../../core/usage.ts";
import { TASK_ARGS, type TaskBook, type TaskCall, type TaskStep } from "../../book.ts";
import {
  ASKS_FIRST,
  callsOfRecipe,
  haltingStep,
  isForShell,
  knownVariables,
  OTHER_SYSTEM,
  pathInRepo,
  UNKNOWN,
  unknownStep,
  type Variables,
  withoutPrefixes,
} from "../../recipe.ts";
import { evaluate, Expressions, interpolate, stringIn, type Surroundings } from "./expressions.ts";
import { isForOtherSystem, type Justfile, type Recipe } from "./justfile.ts";

/** A justfile in its place: at the top, or as a module whose recipes' names begin with `prefix`. */
export interface Module {
  readonly book: TaskBook;
  readonly justfile: Justfile;
  readonly prefix: string;
}

export interface Parameter {
  readonly name: string;
  /** Its value when it is given none; null if it must be given one. */
  readonly fallback: string | null;
  readonly isVariadic: boolean;
  readonly isExported: boolean;
}

const variablesOf = oncePer(({ book, justfile }: Module) => {
  const values = new Map<string, string>();
  let depth = 0;
  return function valueOf(name: string): string {
    const variable = justfile.variables.get(name);
    if (variable && !values.has(name) && depth < LIMITS.scriptChain) {
      // Set first, which ends a cycle.
      values.set(name, UNKNOWN);
      depth++;
      values.set(name, evaluate(variable.tokens, { top: book.folder, file: variable.file, valueOf }));
      depth--;
    }
    return values.get(name) ?? UNKNOWN;
  };
});

function surroundingsOf(module: Module, { evidence }: Recipe, own = new Map<string, string>()): Surroundings {
  return {
    top: module.book.folder,
    file: evidence.file,
    valueOf: (name) => own.get(name) ?? variablesOf(module)(name),
  };
}

export function parametersOf(module: Module, recipe: Recipe): Parameter[] {
  const reader = new Expressions(recipe.parameters, surroundingsOf(module, recipe));
  const parameters: Parameter[] = [];
  while (!reader.isDone) {
    const [count, isExported, name] = [reader.take("*", "+"), reader.take("$") !== null, reader.take() ?? ""];
    const implied = count === "*" ? "" : null;
    const fallback = reader.take("=") ? reader.value() : implied;
    parameters.push({ name, fallback, isVariadic: count !== null, isExported });
  }
  return parameters;
}

function bind(parameters: readonly Parameter[], args: readonly string[]): Map<string, string> {
  return new Map(parameters.map(({ name, fallback, isVariadic }, index) => {
    if (!isVariadic) return [name, args[index] ?? fallback ?? UNKNOWN];
    const given = args.slice(index).join(" ");
    // More arguments would replace a default, or fill the parameters before this one.
    const isOpen = given !== "" || (fallback === "" && index <= args.length);
    return [name, isOpen ? `${given} ${TASK_ARGS}`.trim() : fallback ?? UNKNOWN];
  }));
}

/** Those that run before the recipe, and those after `&&`. */
function dependenciesOf({ book, prefix }: Module, recipe: Recipe, surroundings: Surroundings): TaskCall[][] {
  const reader = new Expressions(recipe.dependencies, surroundings);
  const groups: TaskCall[][] = [[]];
  while (!reader.isDone) {
    if (reader.take("&&")) groups.push([]);
    const hasArgs = reader.take("(") !== null;
    let name = prefix + reader.take();
    while (reader.take(":") && reader.take(":")) name += `::${reader.take()}`;
    const values: string[] = [];
    while (hasArgs && !reader.isDone && !reader.take(")")) values.push(reader.expression());
    const args = values.filter((value) => value !== TASK_ARGS).map((value) => value.replace(TASK_ARGS, "").trim());
    groups[groups.length - 1].push({ book, name, args, takesArgs: values.at(-1)?.endsWith(TASK_ARGS) });
  }
  return groups;
}

function attributeOf({ attributes }: Recipe, wanted: string): readonly string[] | undefined {
  return attributes.find(({ name }) => name === wanted)?.args;
}

function folderOf({ book, justfile }: Module, recipe: Recipe): string | null {
  if (attributeOf(recipe, "no-cd")) return book.folder;
  const setting = justfile.settings.get("working-directory");
  const base = pathInRepo(dirname(justfile.file), setting ? stringIn(setting) : ".");
  return base && pathInRepo(base, attributeOf(recipe, "working-directory")?.[0] ?? ".");
}

function environmentOf(module: Module, recipe: Recipe, { valueOf }: Surroundings): Variables {
  const exportsAll = module.justfile.settings.get("export") === "true";
  const valuesOf = (names: string[]): Variables => Object.fromEntries(names.map((name) => [name, valueOf(name)]));
  // Under `set export`, names in lower case are still meant for the recipes' own text.
  const exported = [...module.justfile.variables]
    .filter(([name, { isExported }]) => isExported || (exportsAll && name === name.toUpperCase()));
  const parameters = parametersOf(module, recipe).filter(({ isExported }) => isExported);
  return {
    ...knownVariables(valuesOf([...exported.map(([name]) => name), ...parameters.map(({ name }) => name)])),
    ...Object.fromEntries(recipe.attributes.flatMap(({ name, args }) => name === "env" && args[1] ? [args] : [])),
  };
}

function callsOfBody(module: Module, recipe: Recipe, surroundings: Surroundings): SeenCall[] {
  const { evidence, headerEnd } = recipe;
  const [folder, env] = [folderOf(module, recipe), environmentOf(module, recipe, surroundings)];
  const lines = recipe.body.map((line) => interpolate(line.trim(), surroundings).replaceAll("\n", " "));
  const callsFrom = (start: number, text: string): SeenCall[] =>
    callsOfRecipe(text, {
      folder,
      env,
      cite: (_, offset) => ({ file: evidence.file, line: headerEnd + 1 + start + offset }),
    });
  const interpreter = lines[0]?.startsWith("#!") ? lines[0] : attributeOf(recipe, "script")?.join(" ");
  if (!isForShell(interpreter)) return [unknownStep(folder, evidence)];
  if (interpreter !== undefined) return callsFrom(0, lines.join("\n"));
  // Each line gets a shell of its own.
  const calls: SeenCall[] = [];
  for (let index = 0; index < lines.length; index++) {
    const start = index;
    while (lines[index]?.endsWith("\\")) index++;
    calls.push(...callsFrom(start, withoutPrefixes(lines.slice(start, index + 1).join("\n"))));
  }
  return calls;
}

export function stepsOfRecipe(module: Module, recipe: Recipe, args: readonly string[]): TaskStep[] {
  const surroundings = surroundingsOf(module, recipe, bind(parametersOf(module, recipe), args));
  const [before, after = []] = dependenciesOf(module, recipe, surroundings);
  const halt = (reason: string): SeenCall => haltingStep(reason, module.book.folder, recipe.evidence);
  if (isForOtherSystem(recipe)) return [halt(OTHER_SYSTEM)];
  const question = attributeOf(recipe, "confirm") ? [halt(ASKS_FIRST)] : [];
  return [...question, ...before, ...callsOfBody(module, recipe, surroundings), ...after];
}
