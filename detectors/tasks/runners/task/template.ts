// The Go templates in a Taskfile, filled in as on a Linux machine with nothing set.
import { LIMITS } from "../../../core/limits.ts";
import { TASK_ARGS } from "../../book.ts";
import { isKnown, UNKNOWN } from "../../recipe.ts";

export type Lookup = (name: string) => string;

const ACTION = /\{\{-?(.{0,1000}?)-?\}\}/gs;
const TOKEN = /"(?:[^"\\]|\\.)*"|`[^`]*`|[()|]|[^\s()|]+/g;
const LONGEST_TEXT = 20_000;

/** A task is judged as it runs with no arguments. */
function isSet(value = ""): boolean {
  return value !== "" && value !== "false" && value !== TASK_ARGS;
}

function truth(holds: boolean, ...values: string[]): string {
  if (!values.every(isKnown)) return UNKNOWN;
  return holds ? "true" : "";
}

const FUNCTIONS = new Map<string, (...args: string[]) => string>([
  ["default", (fallback, value) => isSet(value) || fallback === "" ? value ?? "" : fallback],
  ["or", (...values) => values.find(isSet) ?? ""],
  ["and", (...values) => values.every(isSet) ? values[values.length - 1] : ""],
  ["not", (value = "") => truth(!isSet(value), value)],
  ["empty", (value = "") => truth(!isSet(value), value)],
  ["eq", (left = "", ...others) => truth(others.includes(left.replace(TASK_ARGS, "")), left, ...others)],
  ["ne", (left = "", right = "") => truth(left.replace(TASK_ARGS, "") !== right, left, right)],
  ["OS", () => "linux"],
  ["exeExt", () => ""],
  ["joinPath", (...parts) => parts.join("/")],
  ["trim", (text = "") => text.trim()],
  ["toSlash", (text = "") => text],
  ["fromSlash", (text = "") => text],
]);

/** Evaluates, and takes off the list, the tokens up to a closing bracket. */
function pipeline(tokens: string[], lookup: Lookup, depth = 0): string {
  let piped: string[] = [];
  for (let end: string | undefined = "|"; end === "|" && depth < LIMITS.nesting;) {
    const called = /^[A-Za-z]/.test(tokens[0] ?? "") ? tokens.shift() : undefined;
    const args: string[] = [];
    while ((end = tokens.shift()) !== undefined && end !== "|" && end !== ")") {
      if (end === "(") args.push(pipeline(tokens, lookup, depth + 1));
      else if (/^["`]/.test(end)) args.push(end.slice(1, -1).replaceAll('\\"', '"'));
      else if (/^\.\w+$/.test(end)) args.push(lookup(end.slice(1)));
      else args.push(/^\d/.test(end) ? end : FUNCTIONS.get(end)?.() ?? UNKNOWN);
    }
    piped = [called ? FUNCTIONS.get(called)?.(...args, ...piped) ?? UNKNOWN : args[0] ?? ""];
  }
  return piped[0] ?? UNKNOWN;
}

export function fillTemplate(text: string, lookup: Lookup): string {
  const blocks: { isShown: boolean; isSettled: boolean }[] = [];
  const isShown = (): boolean => blocks.every((block) => block.isShown);
  // Split at a pattern with one group, the pieces are text and actions by turns.
  const filled = text.slice(0, LONGEST_TEXT).split(ACTION).map((piece, index) => {
    if (index % 2 === 0) return isShown() ? piece : "";
    const tokens = [...piece.match(TOKEN) ?? []];
    const [keyword] = tokens;
    if (!["if", "else", "end", "range", "with"].includes(keyword)) {
      return isShown() && !keyword?.startsWith("/*") && tokens[1] !== ":=" ? pipeline(tokens, lookup) : "";
    }
    const before = keyword === "else" || keyword === "end" ? blocks.pop() : undefined;
    if (keyword === "end") return "";
    const condition = tokens.slice(keyword === "else" ? 2 : 1);
    const holds = !before?.isSettled && (condition.length === 0 || isSet(pipeline(condition, lookup)));
    blocks.push({ isShown: holds, isSettled: holds || before?.isSettled === true });
    return "";
  }).join("");
  return filled.length > LONGEST_TEXT ? UNKNOWN : filled;
}
