// The CMake commands that give variables their values.
import { basename } from "../../../core/paths.ts";
import { type Argument, UNKNOWN } from "../../../formats/cmake.ts";
import { absolute, type Expanded, type Frame } from "./frame.ts";

/** Returns false for a form of its command that is not understood. */
type Assignment = (frame: Frame, words: readonly string[]) => boolean | void;

const BOOLEAN = /^(?:on|off|true|false|yes|no|[01])$/i;
/** Commands that store a result in a variable which they are given. */
const PROBE = /^(?:find_|check_|get_|try_|cmake_(?:path|host)|(?:string|math|file|list|execute_process)$)/;
const LONGEST_REPLACEMENT = 100;

const project: Assignment = ({ scope, folder, isTop }, [name = ""]) => {
  scope.set("PROJECT_NAME", name);
  if (isTop) scope.set("CMAKE_PROJECT_NAME", name);
  for (const prefix of ["PROJECT", name]) {
    scope.set(`${prefix}_SOURCE_DIR`, absolute(folder));
    scope.set(`${prefix}_IS_TOP_LEVEL`, isTop ? "ON" : "OFF");
  }
};

const set: Assignment = ({ scope, doubt }, [name = "", ...words]) => {
  const end = words.findIndex((word) => word === "CACHE" || word === "PARENT_SCOPE");
  const written = (end < 0 ? words : words.slice(0, end)).join(";");
  const value = doubt > 0 && BOOLEAN.test(written) ? UNKNOWN : written;
  if (words[end] !== "CACHE") (end < 0 ? scope : scope.parent)?.set(name, value);
  else if (words.includes("FORCE") || words.includes("INTERNAL")) scope.cache.values.set(name, value);
  else scope.cache.declare(name, value, words[end + 2]);
};

const parseArguments: Assignment = ({ scope }, words) => {
  const isByPosition = words[0] === "PARSE_ARGV";
  const [prefix, flags = "", single = "", several = "", ...rest] = words.slice(isByPosition ? 2 : 0);
  const given = isByPosition ? scope.get("ARGV")?.split(";").slice(Number(words[1])) ?? [] : rest;
  const keywords = [flags, single, several].flatMap((list) => list.split(";"));
  const values = new Map<string, string[]>();
  let keyword = "UNPARSED_ARGUMENTS";
  for (const word of given) {
    if (keywords.includes(word)) values.set(keyword = word, flags.split(";").includes(word) ? ["TRUE"] : []);
    else values.set(keyword, [...values.get(keyword) ?? [], word]);
  }
  for (const name of [...keywords, "UNPARSED_ARGUMENTS"]) scope.set(`${prefix}_${name}`, values.get(name)?.join(";"));
};

const list: Assignment = ({ scope }, [verb = "", name = "", ...items]) => {
  // A list that is too long or out of order still shows which tests there are.
  if (!/^(?:APPEND|PREPEND|INSERT)$/.test(verb)) return /^(?:REMOVE|SORT|FILTER|REVERSE)/.test(verb);
  scope.set(name, [scope.given(name) ?? [], items].flat().join(";"));
};

const string: Assignment = ({ scope }, [verb, first = "", ...rest]) => {
  if (verb === "TOUPPER") return scope.set(rest[0], first.toUpperCase());
  if (verb === "TOLOWER") return scope.set(rest[0], first.toLowerCase());
  if (verb === "REPLACE" && first && rest.length === 3) {
    const [replacement, name, input] = rest;
    return scope.set(name, input.replaceAll(first, () => replacement.slice(0, LONGEST_REPLACEMENT)));
  }
  if (verb !== "COMPARE" || first !== "EQUAL") return false;
  const [left, right, name] = rest;
  const result = left === right ? "1" : "0";
  scope.set(name, rest.join().includes(UNKNOWN) ? UNKNOWN : result);
};

const filenameComponent: Assignment = ({ scope }, [name = "", path = "", part = ""]) => {
  if (part === "NAME") return scope.set(name, basename(path));
  scope.set(name, /^NAME_WL?E$/.test(part) ? basename(path).replace(/\.[^.]*$/, "") : UNKNOWN);
};

const ASSIGNMENTS = new Map<string, Assignment>([
  ["project", project],
  ["set", set],
  ["unset", ({ scope }, [name = ""]) => scope.set(name, undefined)],
  ["option", ({ scope }, [name = "", help, value = "OFF"]) => scope.cache.declare(name, value, help)],
  ["cmake_parse_arguments", parseArguments],
  ["list", list],
  ["string", string],
  ["get_filename_component", filenameComponent],
  [
    "get_directory_property",
    ({ scope, isTop }, [name = "", property]) =>
      scope.set(name, property === "PARENT_DIRECTORY" && isTop ? "" : UNKNOWN),
  ],
]);

/** Sets the variables that a command would. `written` are its arguments before expansion. */
export function assign(frame: Frame, { name, words }: Expanded, written: readonly Argument[]): void {
  const assignment = ASSIGNMENTS.get(name);
  if ((assignment && assignment(frame, words) !== false) || !PROBE.test(name)) return;
  for (const { text, isQuoted } of written) if (!isQuoted && /^\w+$/.test(text)) frame.scope.set(text, UNKNOWN);
}
