// Works out which tests a CMake project would register, by following its files as CMake would. Nothing is run: a
// condition that reading cannot settle counts as possibly true, and what lies behind it as doubtful.
import type { Evidence } from "../../core/facts.ts";
import { nameMatcher } from "../../core/glob.ts";
import { LIMITS } from "../../core/limits.ts";
import { firstOf } from "../../core/lists.ts";
import { basename, child, dirname, isOutside, join } from "../../core/paths.ts";
import type { Repo } from "../../core/repo.ts";
import {
  type Argument,
  evaluateCondition,
  readCMake,
  type Statement,
  type Truth,
  truthOf,
  UNKNOWN,
} from "../../formats/cmake.ts";
import { Scope } from "./cmake-variables.ts";

export interface RegisteredTest {
  /** Null where a framework lists the tests inside the program. */
  readonly name: string | null;
  /** The words of its command, of which one is usually a target. */
  readonly words: readonly string[];
  /** How many unsettled conditions lie around it. */
  readonly doubt: number;
  readonly evidence: Evidence;
}

export interface Configured {
  readonly tests: RegisteredTest[];
  /** The source files of each program. */
  readonly programs: Map<string, string[]>;
  /** The targets that a plain build leaves out. */
  readonly extraTargets: Set<string>;
  /** The words of each custom target. */
  readonly customTargets: Map<string, readonly string[]>;
  /** The options, and the variables that conditions ask about and nothing sets. */
  readonly switches: Set<string>;
  /** The folders that call `enable_testing`. CTest finds only the tests in and below one. */
  readonly testedFolders: string[];
}

interface Frame {
  readonly scope: Scope;
  /** The folder whose CMakeLists.txt is being read. */
  readonly folder: string;
  readonly doubt: number;
  readonly depth: number;
  readonly isExcluded: boolean;
}

/** Stands for the scanned folder in absolute paths. */
const TOP = "/repository";
const BLOCKS = ["if", "foreach", "while", "function", "macro"];
const DISCOVERERS = ["gtest_discover_tests", "gtest_add_tests", "catch_discover_tests", "doctest_discover_tests"];
/** Commands of modules that are out of sight, such as `ecm_add_test` and `ament_add_gtest`. */
const ADDS_TESTS = /add_?\w{0,12}tests?$/;
/** Commands that store a result in a variable which they are given. */
const PROBE = /^(?:find_|check_|get_|try_|cmake_(?:path|host)|(?:string|math|file|list|execute_process)$)/;
const COPIED_FOLDER = /^(?:googletest|gtest|catch2|doctest|benchmark|deps?|extern(?:als?)?|3rd.*|third.*|contrib)$/i;

/** The positions of a block's `elseif`s and `else`, then that of its end. */
function partsOf(statements: readonly Statement[], start: number): number[] {
  const { name: opener } = statements[start];
  const parts: number[] = [];
  let [index, depth] = [start + 1, 0];
  for (; index < statements.length; index++) {
    const { name } = statements[index];
    if (name === opener) depth++;
    else if (name === `end${opener}` && depth-- === 0) break;
    else if (opener === "if" && depth === 0 && name.startsWith("else")) parts.push(index);
  }
  return [...parts, index];
}

function after(words: readonly string[], keyword: string): string | undefined {
  return words.includes(keyword) ? words[words.indexOf(keyword) + 1] : undefined;
}

class Reader {
  readonly found: Configured = {
    tests: [],
    programs: new Map(),
    extraTargets: new Set(),
    customTargets: new Map(),
    switches: new Set(),
    testedFolders: [],
  };
  readonly #routines = new Map<string, { head: Statement; body: readonly Statement[] }>();
  /** A test folder that can stand alone adds the top folder again, behind a condition that may be unsettled. */
  readonly #open = new Set<string>();
  #left: number = LIMITS.buildStatements;

  constructor(readonly repo: Repo, readonly root: string) {}

  #pathOf({ folder }: Frame, word: string): string {
    return word.startsWith(TOP) ? join(".", `.${word.slice(TOP.length)}`) : join(folder, word);
  }

  #has(path: string): boolean {
    return !isOutside(path) && this.repo.has(path);
  }

  readFolder(outer: Frame, folder: string): void {
    const frame = { ...outer, folder, scope: new Scope(outer.scope.cache, outer.scope) };
    frame.scope.set("CMAKE_CURRENT_SOURCE_DIR", join(TOP, folder));
    frame.scope.set("CMAKE_CURRENT_BINARY_DIR", join("/build", folder));
    this.#readFile(frame, child(folder, "CMakeLists.txt"));
  }

  #readFile(frame: Frame, file: string): void {
    if (!this.#has(file) || this.#open.has(file)) return;
    this.#open.add(file);
    const outer = frame.scope.given("CMAKE_CURRENT_LIST_DIR");
    frame.scope.set("CMAKE_CURRENT_LIST_DIR", join(TOP, dirname(file)));
    this.#run(frame, readCMake(this.repo, file));
    frame.scope.set("CMAKE_CURRENT_LIST_DIR", outer);
    this.#open.delete(file);
  }

  /** Whether the statements return. */
  #run(outer: Frame, statements: readonly Statement[]): Truth {
    if (outer.depth > LIMITS.nesting) return false;
    let frame = { ...outer, depth: outer.depth + 1 };
    for (let index = 0; index < statements.length; index++) {
      const statement = statements[index];
      if (this.#left-- <= 0) {
        const message = `statements past the limit of ${LIMITS.buildStatements} were not followed`;
        this.repo.note(message, { file: child(this.root, "CMakeLists.txt") });
        return false;
      }
      if (statement.name === "return") return true;
      if (!BLOCKS.includes(statement.name)) {
        this.#call(frame, statement);
        continue;
      }
      const starts = [index, ...partsOf(statements, index)];
      const branches = starts.slice(1).map((end, n) => statements.slice(starts[n], end));
      index = starts[starts.length - 1];
      const returns = statement.name === "if" && this.#branch(frame, branches);
      if (returns) return true;
      if (returns === null) frame = { ...frame, doubt: outer.doubt + 1 };
      if (statement.name === "foreach") this.#loop(frame, branches[0]);
      if (statement.name === "function" || statement.name === "macro") {
        this.#routines.set(statement.args[0]?.text.toLowerCase(), { head: statement, body: branches[0].slice(1) });
      }
    }
    return frame.doubt > outer.doubt ? null : false;
  }

  #isTrue(frame: Frame, args: readonly Argument[]): Truth {
    const { scope } = frame;
    return evaluateCondition(scope.expand(args), {
      valueOf: (name) => {
        if (scope.get(name) === undefined) this.found.switches.add(name);
        return scope.get(name);
      },
      holds: (test, word) => {
        if (test === "DEFINED") return scope.get(word) === UNKNOWN ? null : scope.get(word) !== undefined;
        const path = this.#pathOf(frame, word);
        return test === "EXISTS" && (this.#has(path) || this.repo.hasFolder(path)) ? true : null;
      },
    });
  }

  #branch(frame: Frame, branches: readonly (readonly Statement[])[]): Truth {
    let [isSettled, mayReturn] = [true, false];
    for (const [head, ...body] of branches) {
      const truth = head.name === "else" || this.#isTrue(frame, head.args);
      if (truth === false) continue;
      isSettled &&= truth === true;
      const returns = this.#run({ ...frame, doubt: frame.doubt + Number(!isSettled) }, body);
      if (isSettled) return returns;
      mayReturn ||= returns !== false;
      if (truth) break;
    }
    return mayReturn ? null : false;
  }

  #loop(frame: Frame, [head, ...body]: readonly Statement[]): void {
    const [variable, ...words] = frame.scope.expand(head.args).map(({ text }) => text);
    const items = words[0] === "RANGE"
      ? [UNKNOWN]
      : words[0] !== "IN"
      ? words
      : words.slice(2).flatMap((word) => words[1] === "LISTS" ? frame.scope.get(word)?.split(";") ?? [] : word);
    for (const item of items.filter(Boolean)) {
      frame.scope.set(variable, item);
      this.#run(frame, body);
    }
  }

  #callRoutine(frame: Frame, head: Statement, body: readonly Statement[], words: readonly string[]): void {
    const scope = head.name === "macro" ? frame.scope : new Scope(frame.scope.cache, frame.scope);
    const parameters = head.args.slice(1);
    parameters.forEach(({ text }, index) => scope.set(text, words[index] ?? ""));
    words.slice(0, 10).forEach((word, index) => scope.set(`ARGV${index}`, word));
    scope.set("ARGC", String(words.length));
    scope.set("ARGV", words.join(";"));
    scope.set("ARGN", words.slice(parameters.length).join(";"));
    this.#run({ ...frame, scope }, body);
  }

  #declare({ scope }: Frame, name: string, value: string): void {
    this.found.switches.add(name);
    if (!scope.cache.has(name)) scope.cache.set(name, value);
  }

  #set(frame: Frame, [name, ...words]: readonly string[]): void {
    const end = words.findIndex((word) => word === "CACHE" || word === "PARENT_SCOPE");
    const written = (end < 0 ? words : words.slice(0, end)).join(";");
    const value = frame.doubt > 0 && /^(?:on|off|true|false|yes|no|[01])$/i.test(written) ? UNKNOWN : written;
    if (words[end] !== "CACHE") (end < 0 ? frame.scope : frame.scope.parent)?.set(name, value);
    else if (words.includes("FORCE") || words.includes("INTERNAL")) frame.scope.cache.set(name, value);
    else this.#declare(frame, name, value);
  }

  #parseArguments({ scope }: Frame, words: readonly string[]): void {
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
  }

  #glob(frame: Frame, patterns: readonly string[], isRecursive: boolean): string[] {
    const base = after(patterns, "RELATIVE");
    return patterns.filter((pattern) => pattern.includes("*")).flatMap((pattern) => {
      const path = this.#pathOf(frame, pattern);
      const folders = [dirname(path)];
      if (isRecursive) { for (const folder of folders) folders.push(...this.repo.foldersIn(folder)); }
      const fits = nameMatcher(basename(path));
      const files = folders.flatMap((folder) =>
        this.repo.namesIn(folder).filter(fits).map((name) => join(TOP, folder, name))
      );
      this.#left -= folders.length;
      return base ? files.map((file) => file.slice(join(TOP, this.#pathOf(frame, base)).length + 1)) : files;
    });
  }

  #include(frame: Frame, name: string): void {
    if (name === "CTest") {
      this.#declare(frame, "BUILD_TESTING", "ON");
      if (truthOf(frame.scope.get("BUILD_TESTING") ?? "") !== false) this.found.testedFolders.push(frame.folder);
      return;
    }
    const modules = frame.scope.given("CMAKE_MODULE_PATH")?.split(";").map((folder) => `${folder}/${name}.cmake`);
    const file = firstOf([name, ...modules ?? []], (word) => {
      const path = this.#pathOf(frame, word);
      return this.#has(path) ? path : null;
    });
    if (file) this.#readFile(frame, file);
  }

  #call(frame: Frame, { name, args, evidence }: Statement): void {
    const { scope, folder, doubt } = frame;
    const { found } = this;
    const words = scope.expand(args).map(({ text }) => text);
    const [first = "", ...rest] = words;
    this.#left -= words.length >> 4;
    const routine = this.#routines.get(name);
    if (routine) return this.#callRoutine(frame, routine.head, routine.body, words);
    switch (name) {
      case "project":
        scope.set("PROJECT_NAME", first);
        if (folder === this.root) scope.set("CMAKE_PROJECT_NAME", first);
        for (const prefix of ["PROJECT", first]) {
          scope.set(`${prefix}_SOURCE_DIR`, join(TOP, folder));
          scope.set(`${prefix}_IS_TOP_LEVEL`, folder === this.root ? "ON" : "OFF");
        }
        return;
      case "set":
        return this.#set(frame, words);
      case "unset":
        return scope.set(first, undefined);
      case "option":
        return this.#declare(frame, first, words[2] ?? "OFF");
      case "cmake_dependent_option": {
        const conditions = (words[3] ?? "").split(";").map((condition) =>
          this.#isTrue(frame, (condition.match(/[()]|[^\s()]+/g) ?? []).map((text) => ({ text, isQuoted: false })))
        );
        return conditions.includes(false) ? scope.set(first, words[4]) : this.#declare(frame, first, words[2] ?? "OFF");
      }
      case "cmake_parse_arguments":
        return this.#parseArguments(frame, words);
      case "include":
        return this.#include(frame, first);
      case "add_subdirectory": {
        const path = this.#pathOf(frame, first);
        const isExcluded = frame.isExcluded || rest.includes("EXCLUDE_FROM_ALL");
        if (!first.split("/").some((part) => COPIED_FOLDER.test(part))) this.readFolder({ ...frame, isExcluded }, path);
        return;
      }
      case "enable_testing":
        return void found.testedFolders.push(folder);
      case "add_executable":
      case "target_sources": {
        if (frame.isExcluded || rest.includes("EXCLUDE_FROM_ALL")) found.extraTargets.add(first);
        const sources = rest.flatMap((word) => word.split(";")).map((word) => this.#pathOf(frame, word));
        return void found.programs.set(first, [...found.programs.get(first) ?? [], ...sources]);
      }
      case "add_custom_target":
        return void found.customTargets.set(first, rest);
      case "add_test":
        return void found.tests.push({
          name: after(words, "NAME") ?? first,
          words: words.slice(first === "NAME" ? 2 : 1),
          doubt,
          evidence,
        });
      case "get_filename_component":
        if (words[2] === "NAME") return scope.set(first, basename(words[1]));
        if (/^NAME_WL?E$/.test(words[2])) return scope.set(first, basename(words[1]).replace(/\.[^.]*$/, ""));
        return scope.set(first, UNKNOWN);
      case "get_directory_property":
        return scope.set(first, words[1] === "PARENT_DIRECTORY" && folder === this.root ? "" : UNKNOWN);
    }
    const [target = "", ...values] = rest;
    if (name === "list" && /^(?:APPEND|PREPEND|INSERT)$/.test(first)) {
      scope.set(target, [scope.given(target) ?? [], values].flat().join(";"));
    } else if (name === "list" && /^(?:REMOVE|SORT|FILTER|REVERSE)/.test(first)) return;
    else if (name === "file" && first.startsWith("GLOB")) {
      scope.set(target, this.#glob(frame, values, first === "GLOB_RECURSE").join(";"));
    } else if (name === "string" && /^TO(?:UPPER|LOWER)$/.test(first)) {
      scope.set(values[0], first === "TOUPPER" ? target.toUpperCase() : target.toLowerCase());
    } else if (name === "string" && first === "REPLACE" && target && values.length === 3) {
      scope.set(values[1], values[2].replaceAll(target, () => values[0].slice(0, 100)));
    } else if (name === "string" && first === "COMPARE" && target === "EQUAL") {
      scope.set(values[2], words.join().includes(UNKNOWN) ? UNKNOWN : values[0] === values[1] ? "1" : "0");
    } else if (DISCOVERERS.includes(name)) found.tests.push({ name: null, words, doubt, evidence });
    else if (ADDS_TESTS.test(name)) found.tests.push({ name: UNKNOWN, words, doubt, evidence });
    else if (PROBE.test(name)) {
      for (const { text, isQuoted } of args) if (!isQuoted && /^\w+$/.test(text)) scope.set(text, UNKNOWN);
    }
  }
}

/** What configuring a folder with these `-D` settings would give. */
export function configure(repo: Repo, folder: string, settings: ReadonlyMap<string, string>): Configured {
  const reader = new Reader(repo, folder);
  const scope = new Scope(new Map(settings));
  scope.set("CMAKE_SOURCE_DIR", join(TOP, folder));
  scope.set("CMAKE_BINARY_DIR", join("/build", folder));
  reader.readFolder({ scope, folder, doubt: 0, depth: 0, isExcluded: false }, folder);
  return reader.found;
}
