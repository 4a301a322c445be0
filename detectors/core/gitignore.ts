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

function add(index: Map<string, Rule[]>, key: string, rule: Rule): void {
  const rules = index.get(key);
  if (rules) rules.push(rule);
  else index.set(key, [rule]);
}

/** One .gitignore file. Rules are indexed by last name, extension or first letter, so most entries try none. */
export class IgnoreFile {
  readonly #byName = new Map<string, Rule[]>();
  readonly #byExtension = new Map<string, Rule[]>();
  readonly #byInitial = new Map<string, Rule[]>();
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
    // Most rules never meet a name that they could match, so they are compiled on first use.
    const fits = once(() => nameMatcher(name));
    const rule: Rule = {
      order,
      negated,
      foldersOnly,
      fits,
      fitsPath: pattern.includes("/") ? once(() => segmentsMatcher(pattern)) : null,
    };
    const ending = name.slice(name.lastIndexOf("."));
    if (!hasWildcard(name)) add(this.#byName, name, rule);
    else if (/^\.\w+$/.test(ending)) add(this.#byExtension, ending, rule);
    else if (!hasWildcard(name[0])) add(this.#byInitial, name[0], rule);
    else this.#others.push(rule);
  }

  /** True if ignored, false if a `!` rule keeps it, null if this file has no opinion. */
  verdict(folder: string, name: string, isFolder: boolean): boolean | null {
    const dot = name.lastIndexOf(".");
    let decisive = this.#last(this.#byName.get(name), null, folder, name, isFolder);
    if (dot >= 0) decisive = this.#last(this.#byExtension.get(name.slice(dot)), decisive, folder, name, isFolder);
    decisive = this.#last(this.#byInitial.get(name[0]), decisive, folder, name, isFolder);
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
