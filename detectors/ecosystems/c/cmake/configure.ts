// Works out which tests a CMake project would register, by following its files as CMake would. Nothing is run: a
// condition that reading cannot settle counts as possibly true, and what lies behind it as doubtful.
import { nameMatcher } from "../../../core/glob.ts";
import { LIMITS } from "../../../core/limits.ts";
import { basename, child, dirname, isOutside, join, relative } from "../../../core/paths.ts";
import type { Repo } from "../../../core/repo.ts";
import {
  type Argument,
  evaluateCondition,
  readCMake,
  type Statement,
  truthOf,
  UNKNOWN,
} from "../../../formats/cmake.ts";
import type { Truth } from "../../../formats/truth.ts";
import { isCopiedFolder } from "../project.ts";
import { assign } from "./assignments.ts";
import { absolute, type Frame, pathOf, wordAfter } from "./frame.ts";
import { noTargets, recordTargets, type Targets } from "./targets.ts";
import { Cache, Scope } from "./variables.ts";

export interface Configured extends Targets {
  readonly switches: Cache["switches"];
}

const BLOCKS = ["if", "foreach", "while", "function", "macro"];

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

/** What a `foreach` runs through, from the words after its variable. */
function loopItems(scope: Scope, words: readonly string[]): readonly string[] {
  const [first, second, ...rest] = words;
  if (first === "RANGE") return [UNKNOWN];
  if (first !== "IN") return words;
  return second === "LISTS" ? rest.flatMap((name) => scope.get(name)?.split(";") ?? []) : rest;
}

class Reader {
  readonly found = noTargets();
  readonly #routines = new Map<string, { head: Statement; body: readonly Statement[] }>();
  /** A test folder that can stand alone adds the top folder again, behind a condition that may be unsettled. */
  readonly #open = new Set<string>();
  #left: number = LIMITS.buildStatements;

  constructor(readonly repo: Repo, readonly root: string) {}

  #has(path: string): boolean {
    return !isOutside(path) && this.repo.has(path);
  }

  readFolder(outer: Frame, folder: string): void {
    const frame = { ...outer, folder, scope: new Scope(outer.scope.cache, outer.scope) };
    frame.scope.set("CMAKE_CURRENT_SOURCE_DIR", absolute(folder));
    frame.scope.set("CMAKE_CURRENT_BINARY_DIR", join("/build", folder));
    this.#readFile(frame, child(folder, "CMakeLists.txt"));
  }

  #readFile(frame: Frame, file: string): void {
    if (!this.#has(file) || this.#open.has(file)) return;
    this.#open.add(file);
    const outer = frame.scope.given("CMAKE_CURRENT_LIST_DIR");
    frame.scope.set("CMAKE_CURRENT_LIST_DIR", absolute(dirname(file)));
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
      // Finding the end of a block is work too, and is done again at each level of nesting.
      this.#left -= (starts[starts.length - 1] - index) >> 5;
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
        const { switches } = scope.cache;
        if (scope.get(name) === undefined && !switches.has(name)) switches.set(name, "");
        return scope.get(name);
      },
      holds: (test, word) => {
        if (test === "DEFINED") return scope.get(word) === UNKNOWN ? null : scope.get(word) !== undefined;
        const path = pathOf(frame, word);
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
    for (const item of loopItems(frame.scope, words).filter(Boolean)) {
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

  #glob(frame: Frame, [verb, variable = "", ...patterns]: readonly string[]): void {
    const base = wordAfter(patterns, "RELATIVE");
    const files = patterns.filter((pattern) => pattern.includes("*")).flatMap((pattern) => {
      const path = pathOf(frame, pattern);
      const folders = [dirname(path)];
      if (verb === "GLOB_RECURSE") { for (const folder of folders) folders.push(...this.repo.foldersIn(folder)); }
      this.#left -= folders.length;
      const fits = nameMatcher(basename(path));
      return folders.flatMap((folder) => this.repo.namesIn(folder).filter(fits).map((name) => child(folder, name)));
    });
    const paths = files.map((file) => base ? relative(pathOf(frame, base), file) : absolute(file));
    frame.scope.set(variable, paths.join(";"));
  }

  #include(frame: Frame, [name = ""]: readonly string[]): void {
    const { scope, folder } = frame;
    if (name === "CTest") {
      scope.cache.declare("BUILD_TESTING", "ON");
      if (truthOf(scope.get("BUILD_TESTING") ?? "") !== false) this.found.testedFolders.push(folder);
      return;
    }
    const modules = scope.given("CMAKE_MODULE_PATH")?.split(";").map((path) => `${path}/${name}.cmake`) ?? [];
    const file = [name, ...modules].map((word) => pathOf(frame, word)).find((path) => this.#has(path));
    if (file) this.#readFile(frame, file);
  }

  #addFolder(frame: Frame, [written = "", ...rest]: readonly string[]): void {
    const folder = pathOf(frame, written);
    if (relative(frame.folder, folder).split("/").some(isCopiedFolder)) return;
    this.readFolder(
      { ...frame, isTop: false, isExcluded: frame.isExcluded || rest.includes("EXCLUDE_FROM_ALL") },
      folder,
    );
  }

  #dependentOption(frame: Frame, [name = "", help, value = "OFF", conditions = "", forced]: readonly string[]): void {
    const truths = conditions.split(";").map((condition) =>
      this.#isTrue(frame, (condition.match(/[()]|[^\s()]+/g) ?? []).map((text) => ({ text, isQuoted: false })))
    );
    if (truths.includes(false)) frame.scope.set(name, forced);
    else frame.scope.cache.declare(name, value, help);
  }

  #call(frame: Frame, { name, args, evidence }: Statement): void {
    const words = frame.scope.expand(args).map(({ text }) => text);
    this.#left -= words.length >> 4;
    const routine = this.#routines.get(name);
    if (routine) this.#callRoutine(frame, routine.head, routine.body, words);
    else if (name === "include") this.#include(frame, words);
    else if (name === "add_subdirectory") this.#addFolder(frame, words);
    else if (name === "cmake_dependent_option") this.#dependentOption(frame, words);
    else if (name === "file" && words[0]?.startsWith("GLOB")) this.#glob(frame, words);
    else {
      assign(frame, { name, words, evidence }, args);
      recordTargets(this.found, frame, { name, words, evidence });
    }
  }
}

/** What configuring a folder with these `-D` settings would give. */
export function configure(repo: Repo, folder: string, settings: ReadonlyMap<string, string>): Configured {
  const reader = new Reader(repo, folder);
  const scope = new Scope(new Cache(settings));
  scope.set("CMAKE_SOURCE_DIR", absolute(folder));
  scope.set("CMAKE_BINARY_DIR", join("/build", folder));
  reader.readFolder({ scope, folder, isTop: true, doubt: 0, depth: 0, isExcluded: false }, folder);
  return { ...reader.found, switches: scope.cache.switches };
}
