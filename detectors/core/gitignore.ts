import { hasWildcard, nameMatcher, segmentsMatcher } from "./glob.ts";
import { LIMITS } from "./limits.ts";
import { once } from "./memo.ts";
import { child } from "./paths.ts";

interface Rule {
  /** Position in the file: the last rule that matches decides. */
  readonly order: number;
  readonly negated: boolean;
  readonly foldersOnly: boolean;
  readonly fits: () => (name: string) => boolean;
  /** Null for a rule that applies at any depth. */
  readonly fitsPath: (() => (segments: readonly string[]) => boolean) | null;
}

function add(index: Rule[][], character: number, rule: Rule): void {
  (index[character] ??= []).push(rule);
}

/** One .gitignore file. Rules are filed under a name's first or last character, so most entries try few or none. */
export class IgnoreFile {
  readonly #byFirst: Rule[][] = [];
  readonly #byLast: Rule[][] = [];
  readonly #others: Rule[] = [];
  readonly truncated: boolean;

  constructor(readonly folder: string, text: string) {
    const lines = text.split("\n").map((line) => line.trimEnd()).filter((line) => line !== "" && line[0] !== "#");
    this.truncated = lines.length > LIMITS.ignoreRules;
    lines.slice(0, LIMITS.ignoreRules).forEach((line, order) => this.#addRule(line, order));
  }

  #addRule(line: string, order: number): void {
    const negated = line[0] === "!";
    const foldersOnly = line.endsWith("/");
    const pattern = line.slice(Number(negated), foldersOnly ? -1 : undefined);
    const name = pattern.slice(pattern.lastIndexOf("/") + 1);
    if (name === "") return;
    // Most rules never meet a name that they could match, so they are compiled on first use.
    const fitsPath = pattern.includes("/") ? once(() => segmentsMatcher(pattern)) : null;
    const rule: Rule = { order, negated, foldersOnly, fits: once(() => nameMatcher(name)), fitsPath };
    if (!hasWildcard(name[0])) add(this.#byFirst, name.charCodeAt(0), rule);
    else if (!"*?]\\".includes(name[name.length - 1])) add(this.#byLast, name.charCodeAt(name.length - 1), rule);
    else this.#others.push(rule);
  }

  /** True if ignored, false if a `!` rule keeps it, null if this file has no opinion. */
  verdict(folder: string, name: string, isFolder: boolean): boolean | null {
    let decisive = this.#last(this.#byFirst[name.charCodeAt(0)], null, folder, name, isFolder);
    decisive = this.#last(this.#byLast[name.charCodeAt(name.length - 1)], decisive, folder, name, isFolder);
    decisive = this.#last(this.#others, decisive, folder, name, isFolder);
    return decisive && !decisive.negated;
  }

  #last(
    rules: readonly Rule[] | undefined,
    best: Rule | null,
    folder: string,
    name: string,
    isFolder: boolean,
  ): Rule | null {
    if (!rules) return best;
    let segments: string[] | undefined;
    for (let index = rules.length - 1; index >= 0 && rules[index].order > (best?.order ?? -1); index--) {
      const rule = rules[index];
      if ((rule.foldersOnly && !isFolder) || !rule.fits()(name)) continue;
      if (!rule.fitsPath) return rule;
      segments ??= child(folder, name).slice(this.folder === "." ? 0 : this.folder.length + 1).split("/");
      if (rule.fitsPath()(segments)) return rule;
    }
    return best;
  }
}

/** Asks the files that apply, innermost first. */
export function isIgnored(files: readonly IgnoreFile[], folder: string, name: string, isFolder: boolean): boolean {
  for (let index = 0; index < files.length; index++) {
    const verdict = files[index].verdict(folder, name, isFolder);
    if (verdict !== null) return verdict;
  }
  return false;
}
