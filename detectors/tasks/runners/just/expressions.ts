// just's expressions, evaluated as on a Linux machine with nothing set.
import { quote } from "../../../core/command.ts";
import { LIMITS } from "../../../core/limits.ts";
import { dirname } from "../../../core/paths.ts";
import { TASK_ARGS } from "../../book.ts";
import { absolutePath, isKnown, outputOf, UNKNOWN } from "../../recipe.ts";

export interface Surroundings {
  /** The folder of the top justfile. */
  readonly top: string;
  /** The file that holds the expression. */
  readonly file: string;
  valueOf(name: string): string;
}

const TOKEN =
  /'''[^]*?'''|"""[^]*?"""|```[^]*?```|'[^']*'|"(?:[^"\\]|\\[^])*"|`[^`]*`|#.*|[\w-]+|:=|[=!][=~]|&&|\|\||\S/g;
/** After a backslash, any other character stands for itself. */
const ESCAPES = new Map([["n", "\n"], ["\n", ""]]);
const LONGEST_TEXT = 20_000;

export function tokensOf(text: string): string[] {
  return text.slice(0, LONGEST_TEXT).match(TOKEN)?.filter((token) => !token.startsWith("#")) ?? [];
}

export function stringIn(token: string): string {
  const width = /^(?:'''|"""|```)/.test(token) ? 3 : 1;
  const text = token.slice(width, -width);
  return token.startsWith('"') ? text.replace(/\\([^])/g, (_, letter: string) => ESCAPES.get(letter) ?? letter) : text;
}

type Builtin = (args: string[], surroundings: Surroundings) => string;

const topFolder: Builtin = (_, { top }) => absolutePath(top);
const ownFolder: Builtin = (_, { file }) => absolutePath(dirname(file));
const variableOrDefault: Builtin = ([name, fallback = UNKNOWN]) =>
  /^(?:HOME|PATH|USER)$/.test(name) ? UNKNOWN : fallback;
const first: Builtin = ([text = ""]) => text;

const BUILTINS = new Map<string, Builtin>([
  ["os", () => "linux"],
  ["os_family", () => "unix"],
  ["env", variableOrDefault],
  ["env_var_or_default", variableOrDefault],
  ["justfile_dir", topFolder],
  ["invocation_dir", topFolder],
  ["invocation_dir_native", topFolder],
  ["source_dir", ownFolder],
  ["module_dir", ownFolder],
  ["just_executable", () => "just"],
  ["join", (parts) => parts.join("/")],
  ["absolute_path", ([path = ""], { top }) => absolutePath(top, path)],
  ["quote", ([text = ""]) => isKnown(text) && text !== TASK_ARGS ? quote(text) : text],
  ["trim", ([text = ""]) => text.trim()],
  ["clean", first],
  ["require", first],
  ["which", first],
]);

/** Reads expressions off a list of tokens, and evaluates them as it goes. */
export class Expressions {
  #next = 0;
  #depth = 0;

  constructor(readonly tokens: readonly string[], readonly surroundings: Surroundings) {}

  get isDone(): boolean {
    return this.#next >= this.tokens.length;
  }

  take(...wanted: string[]): string | null {
    const fits = !this.isDone && (wanted.length === 0 || wanted.includes(this.tokens[this.#next]));
    return fits ? this.tokens[this.#next++] : null;
  }

  expression(): string {
    let value = this.#sum();
    for (let operator; (operator = this.take("&&", "||"));) {
      const right = this.#sum();
      if ((value === "") === (operator === "||")) value = right;
    }
    return value;
  }

  #sum(): string {
    let value = this.tokens[this.#next] === "/" ? "" : this.value();
    for (let operator; (operator = this.take("+", "/"));) {
      value += (operator === "/" ? "/" : "") + this.value();
      if (value.length > LONGEST_TEXT) value = UNKNOWN;
    }
    return value;
  }

  value(): string {
    const token = this.take();
    if (token === null || this.#depth >= LIMITS.nesting) return UNKNOWN;
    this.#depth++;
    const value = this.#valueFrom(token);
    this.#depth--;
    return value;
  }

  #valueFrom(token: string): string {
    if (token === "if") return this.#conditional();
    if (token === "(" || token === "{") return this.#upTo(token === "(" ? ")" : "}")[0] ?? "";
    if (token.startsWith("`")) return outputOf(stringIn(token), this.surroundings.top);
    if (/^["']/.test(token)) return stringIn(token);
    if (!this.take("(")) return this.surroundings.valueOf(token);
    const args = this.#upTo(")");
    return BUILTINS.get(token.replace("directory", "dir"))?.(args, this.surroundings) ?? UNKNOWN;
  }

  #upTo(closing: string): string[] {
    const values: string[] = [];
    while (!this.isDone && !this.take(closing)) if (!this.take(",")) values.push(this.expression());
    return values;
  }

  #conditional(): string {
    // A recipe is judged as it runs with no arguments.
    const side = (): string => this.#sum().replace(TASK_ARGS, "");
    const [left, operator, right] = [side(), this.take(), side()];
    const yes = this.value();
    const no = this.take("else") ? this.value() : "";
    if (!isKnown(left + right) || operator?.endsWith("~")) return yes === no ? yes : UNKNOWN;
    return (left === right) === (operator === "==") ? yes : no;
  }
}

export function evaluate(tokens: readonly string[], surroundings: Surroundings): string {
  return new Expressions(tokens, surroundings).expression();
}

/** A recipe's line with each `{{…}}` replaced. */
export function interpolate(line: string, surroundings: Surroundings): string {
  return line.replace(
    /\{\{\{\{|\{\{(.{0,1000}?)\}\}(?!\})/g,
    (_, inner?: string) => inner === undefined ? "{{" : evaluate(tokensOf(inner), surroundings),
  );
}
