// Make's first pass: it reads variables, conditionals, includes and rules, as on a Linux machine with nothing set.
import type { Evidence } from "../../../core/facts.ts";
import { hasWildcard } from "../../../core/glob.ts";
import { LIMITS } from "../../../core/limits.ts";
import { words } from "../../../core/lists.ts";
import { isOutside, join, relative } from "../../../core/paths.ts";
import type { Repo } from "../../../core/repo.ts";
import { readManifestText } from "../../../formats/document.ts";
import { absolutePath, isKnown, pathInRepo, UNKNOWN, type Variables } from "../../recipe.ts";
import { stemOf, withStem } from "./functions.ts";
import { type Host, pathsMatching, Scope } from "./scope.ts";
import {
  type Assignment,
  assignmentIn,
  indexOutsideReferences,
  type Line,
  logicalLines,
  splitArguments,
  withoutComment,
  withoutContinuations,
} from "./syntax.ts";

export interface RecipeLine extends Line {
  /** It lies under a condition that only running something would decide. */
  readonly isUncertain: boolean;
}

/** One target's share of a rule. */
export interface Rule {
  readonly target: string;
  readonly needs: readonly string[];
  /** The same list for all the targets of a rule. */
  readonly recipe: readonly RecipeLine[];
  readonly stem: string;
  readonly isDoubleColon: boolean;
  readonly isUncertain: boolean;
  readonly evidence: Evidence;
}

interface Conditional {
  isTaken: boolean;
  /** An earlier branch was taken, or the whole conditional is skipped. */
  isSettled: boolean;
  /** It depends on an unknown value, taken to equal no known one. The other branch's rules are read as well. */
  isInDoubt: boolean;
}

// deno-fmt-ignore
const BUILT_IN: Variables = {
  MAKE: "make", SHELL: "/bin/sh", CC: "cc", CXX: "g++", CPP: "cc -E", AR: "ar", AS: "as", LD: "ld", FC: "f77", RM: "rm -f",
  MAKE_VERSION: UNKNOWN, MAKECMDGOALS: UNKNOWN, MAKE_HOST: UNKNOWN, MAKELEVEL: "0", ".FEATURES": UNKNOWN, ".SHELLSTATUS": UNKNOWN,
  HOME: UNKNOWN, PATH: UNKNOWN, USER: UNKNOWN,
};
const DIRECTIVE = /^(ifn?eq|ifn?def|else|endif|-?include|sinclude|export|unexport|undefine|vpath)(?:\s+|(?=\()|$)(.*)/s;
const DEFINE = /^((?:(?:export|override) +){0,2})define\s+([^\s:+?!=]+)\s*(?:([:+?!]{0,3}=)\s*)?$/;

function plainTarget(name: string): string {
  return name.replace(/^(?:\.\/+)+(?=.)/, "");
}

export class Makefile implements Host {
  budget: number = LIMITS.buildStatements;
  hasFailed = false;
  readonly scope: Scope;
  readonly rules = new Map<string, Rule[]>();
  readonly patternRules: Rule[] = [];
  /** Variables for one target, or for those that fit a pattern. */
  readonly targetVariables: { readonly target: string; readonly assignment: Assignment }[] = [];
  readonly exported = new Set<string>();
  exportsAll = false;
  /** Where make stops before it runs anything. */
  stopsAt: Evidence | null = null;

  readonly #missing = new Map<string, Evidence>();
  #isPartlyUnread = false;
  #conditionals: Conditional[] = [];
  #recipe: RecipeLine[] | null = null;
  #at: Evidence;
  #depth = 0;

  constructor(readonly repo: Repo, readonly folder: string, file: string, given: Variables = {}) {
    const here = absolutePath(folder);
    this.scope = new Scope(this).with({ ...BUILT_IN, CURDIR: here, PWD: here }, "default").with(given, "command line");
    this.#at = { file };
    this.#readFile(file);
    for (const [name, at] of this.#missing) if (this.#canNeverExist(name)) this.stopsAt ??= at;
    if (this.budget <= 0) repo.note(`statements past the limit of ${LIMITS.buildStatements} were not read`, { file });
    if (this.patternRules.splice(LIMITS.patternRules).length > 0) {
      repo.note(`pattern rules past the limit of ${LIMITS.patternRules} were not read`, { file });
    }
    this.budget = this.budget > 0 ? LIMITS.buildStatements : 0;
  }

  get defaultGoal(): string | null {
    return words(this.scope.valueOf(".DEFAULT_GOAL")).find(isKnown) ?? null;
  }

  unset(): string {
    return this.#isPartlyUnread ? UNKNOWN : "";
  }

  evaluate(text: string): void {
    const at = this.#at;
    this.#readLines(logicalLines(text, () => at));
  }

  /** Neither a rule, a configure script, a submodule nor the reader would make an included file. */
  #canNeverExist(name: string): boolean {
    const { repo, folder } = this;
    const isMade = this.rules.has(name) || this.patternRules.some(({ target }) => stemOf(target, name) !== null);
    return !isMade && !repo.isIgnored(join(folder, name)) && !repo.has(".gitmodules") &&
      ![".", folder].some((path) => repo.find(path, ["configure*"]));
  }

  #readFile(file: string): void {
    const value = relative(this.folder, file).replaceAll("$", "$$$$");
    this.scope.assign({ name: "MAKEFILE_LIST", operator: "+=", value, modifiers: [] });
    this.#readLines(logicalLines(readManifestText(this.repo, file), (index) => ({ file, line: index + 1 })));
  }

  #readLines(lines: readonly Line[]): void {
    if (this.#depth >= LIMITS.includeChain) {
      return this.repo.note(`includes past the limit of ${LIMITS.includeChain} in a chain were not read`, this.#at);
    }
    this.#depth++;
    const open = this.#conditionals.length;
    for (let index = 0; index < lines.length && this.budget-- > 0; index++) {
      const { text, evidence } = lines[index];
      this.#at = evidence;
      const prefix = this.scope.get(".RECIPEPREFIX")?.value[0] ?? "\t";
      if (this.#recipe && text.startsWith(prefix)) {
        if (this.#mayBeRead) this.#recipe.push({ text: text.slice(1), evidence, isUncertain: this.#isInDoubt });
        continue;
      }
      const whole = withoutContinuations(text).trimStart();
      const define = DEFINE.exec(withoutComment(whole));
      if (define) index = this.#define(define, lines, index);
      else if (whole !== "" && !whole.startsWith("#")) this.#statement(whole);
      if (this.hasFailed && !this.#isInDoubt && !this.#isPartlyUnread) this.stopsAt ??= evidence;
      this.hasFailed = false;
    }
    this.#conditionals = this.#conditionals.slice(0, open);
    this.#depth--;
  }

  get #isRead(): boolean {
    return this.#conditionals.every(({ isTaken }) => isTaken);
  }

  get #mayBeRead(): boolean {
    return this.#conditionals.every(({ isTaken, isInDoubt }) => isTaken || isInDoubt);
  }

  get #isInDoubt(): boolean {
    return this.#conditionals.some(({ isInDoubt }) => isInDoubt);
  }

  /** Returns the index of the closing line. */
  #define([, modifiers, name, operator = "="]: RegExpExecArray, lines: readonly Line[], start: number): number {
    let end = start + 1;
    for (let depth = 1; end < lines.length; end++) {
      const text = lines[end].text.startsWith("\t") ? "" : withoutComment(lines[end].text).trim();
      if (DEFINE.test(text)) depth++;
      else if (text === "endef" && --depth === 0) break;
    }
    const value = lines.slice(start + 1, end).map(({ text }) => text).join("\n");
    if (this.#isRead) this.#assign({ name, operator, value, modifiers: words(modifiers) });
    return end;
  }

  #assign(assignment: Assignment): void {
    const name = this.scope.assign(assignment);
    if (assignment.modifiers.includes("export")) this.exported.add(name);
    this.#recipe = null;
  }

  #statement(whole: string): void {
    const line = withoutComment(whole);
    const [, directive, rest] = DIRECTIVE.exec(line.trim()) ?? [];
    const isNameOfItsOwn = /^[:+?!]{0,3}=|^:/.test(rest ?? "");
    if (!isNameOfItsOwn && /^(?:if|else|endif)/.test(directive ?? "")) return this.#branch(directive, rest);
    if (!this.#mayBeRead) return;
    const assignment = assignmentIn(line);
    if (!assignment && (!directive || isNameOfItsOwn)) return this.#rule(line);
    if (!this.#isRead) return;
    if (assignment) return this.#assign(assignment);
    const names = words(this.scope.expand(rest));
    if (directive === "export" && rest === "") this.exportsAll = true;
    for (const name of names) {
      if (directive === "export") this.exported.add(name);
      else if (directive === "unexport") this.exported.delete(name);
      else if (directive === "undefine") this.scope.delete(name);
      else if (directive.endsWith("include")) this.#include(name, directive !== "include");
    }
    this.#recipe = null;
  }

  #branch(directive: string, rest: string): void {
    if (directive === "endif") return void this.#conditionals.pop();
    if (directive !== "else") {
      // Deeper than any real file, and each statement looks at every open conditional.
      if (this.#conditionals.length > LIMITS.nesting) this.budget = 0;
      this.#conditionals.push({ isTaken: false, isSettled: !this.#mayBeRead, isInDoubt: false });
    }
    const open = this.#conditionals.at(-1);
    if (!open) return;
    open.isTaken = false;
    if (open.isSettled) return;
    const [, test, operands = ""] = directive === "else" ? DIRECTIVE.exec(rest) ?? [] : ["", directive, rest];
    const sides = test ? this.#sidesOf(test, operands) : ["", ""];
    open.isInDoubt ||= !sides.every(isKnown);
    const isEqual = sides[0] === sides[1];
    open.isTaken = open.isSettled = isEqual !== (test === "ifneq" || test === "ifdef");
  }

  /** `ifdef` compares a variable's text with nothing. */
  #sidesOf(test: string, operands: string): string[] {
    const { scope } = this;
    if (test.endsWith("def")) return [scope.get(scope.expand(operands).trim())?.value ?? this.unset(), ""];
    const quoted = /^(["'])(.*?)\1\s+(["'])(.*)\3$/.exec(operands.slice(0, 1024));
    const [left, right = ""] = quoted ? [quoted[2], quoted[4]] : splitArguments(operands.slice(1, -1), 2);
    return [scope.expand(left.trimEnd()), scope.expand(right.trimStart())];
  }

  #include(name: string, isOptional: boolean): void {
    const { repo, folder } = this;
    const at = this.#at;
    for (const written of hasWildcard(name) ? pathsMatching(repo, folder, name) : [name]) {
      const path = pathInRepo(folder, written);
      if (path !== null && repo.text(path) !== null) this.#readFile(path);
      else if (path === null || !isOptional) this.#isPartlyUnread = true;
      if (path !== null && !isOptional && !repo.info(path) && !this.#isInDoubt) {
        this.#missing.set(plainTarget(name), at);
      }
      if (path === null && written.startsWith("..") && isOutside(join(folder, written))) repo.follow(at, written);
    }
  }

  #rule(written: string): void {
    const isSpelledOut = indexOutsideReferences(written, ":") >= 0;
    if (!isSpelledOut && !this.#isRead) return;
    const line = isSpelledOut ? written : this.scope.expand(written).replaceAll("$", "$$$$");
    const colon = indexOutsideReferences(line.replaceAll("\\:", "__"), ":");
    this.#recipe = null;
    if (colon < 0) return;
    const isDoubleColon = line[colon + 1] === ":";
    const targets = words(this.scope.expand(line.slice(0, colon).replace(/&$/, "").replaceAll("\\:", ":")))
      .map(plainTarget);
    const rest = line.slice(colon + (isDoubleColon ? 2 : 1)).replaceAll("\\:", "\0");
    const semicolon = indexOutsideReferences(rest, ";");
    const head = semicolon < 0 ? rest : rest.slice(0, semicolon);
    if (assignmentIn(head)) return this.#assignFor(targets, assignmentIn(rest) as Assignment);
    const parts = this.scope.expand(head).split(":").map((part) => words(part.replaceAll("\0", ":").replace("|", " ")));
    const pattern = parts.length > 1 ? parts[0][0] : undefined;
    const needs = parts[parts.length - 1].map(plainTarget);
    const [evidence, isUncertain] = [this.#at, this.#isInDoubt];
    const recipe = this.#recipe = semicolon < 0 ? [] : [{ text: rest.slice(semicolon + 1), evidence, isUncertain }];
    this.budget -= targets.length * (pattern ? needs.length : 1);
    for (const target of this.budget > 0 ? targets : []) {
      const stem = pattern ? stemOf(plainTarget(pattern), target) ?? "" : "";
      const own = pattern ? needs.map((name) => withStem(name, stem)) : needs;
      this.#add({ target, needs: own, recipe, stem, isDoubleColon, isUncertain, evidence });
    }
  }

  #assignFor(targets: readonly string[], written: Assignment): void {
    const isImmediate = written.operator.startsWith(":");
    const value = isImmediate ? this.scope.expand(written.value).replaceAll("$", "$$$$") : written.value;
    if (this.#isRead) {
      this.targetVariables.push(...targets.map((target) => ({ target, assignment: { ...written, value } })));
    }
  }

  #add(rule: Rule): void {
    const { target } = rule;
    if (target.includes("%")) return void this.patternRules.push(rule);
    if (!this.rules.has(target)) this.rules.set(target, []);
    this.rules.get(target)?.push(rule);
    const mayBeDefault = !target.startsWith(".") || target.includes("/");
    if (mayBeDefault && !this.scope.get(".DEFAULT_GOAL")?.value) {
      this.scope.set(".DEFAULT_GOAL", { value: target, origin: "file" });
    }
  }
}
