import { hasWildcard, nameMatcher, segmentsMatcher } from "./glob.ts";
import { LIMITS } from "./limits.ts";

interface Rule {
  /** Position in the file: the last rule that matches decides. */
  readonly order: number;
  readonly negated: boolean;
  readonly foldersOnly: boolean;
}

interface NameRule extends Rule {
  readonly fits: (name: string) => boolean;
}

interface PathRule extends NameRule {
  readonly fitsPath: (segments: readonly string[]) => boolean;
}

function add<T>(index: Map<string, T[]>, key: string, rule: T): void {
  const rules = index.get(key);
  if (rules) rules.push(rule);
  else index.set(key, [rule]);
}

/** One .gitignore file. Rules are indexed by last name, extension or first letter, so most entries try none. */
export class IgnoreFile {
  readonly #byName = new Map<string, (NameRule | PathRule)[]>();
  readonly #byExtension = new Map<string, (NameRule | PathRule)[]>();
  readonly #byInitial = new Map<string, (NameRule | PathRule)[]>();
  readonly #others: (NameRule | PathRule)[] = [];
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
    const byName: NameRule = { order, negated, foldersOnly, fits: nameMatcher(name) };
    const rule = pattern.includes("/") ? { ...byName, fitsPath: segmentsMatcher(pattern) } : byName;
    const ending = name.slice(name.lastIndexOf("."));
    if (!hasWildcard(name)) add(this.#byName, name, rule);
    else if (/^\.\w+$/.test(ending)) add(this.#byExtension, ending, rule);
    else if (!hasWildcard(name[0])) add(this.#byInitial, name[0], rule);
    else this.#others.push(rule);
  }

  /** True if ignored, false if a `!` rule keeps it, null if this file has no opinion. */
  verdict(path: string, name: string, isFolder: boolean): boolean | null {
    let decisive = this.#last(this.#byName.get(name), null, path, name, isFolder);
    decisive = this.#last(this.#byExtension.get(name.slice(name.lastIndexOf("."))), decisive, path, name, isFolder);
    decisive = this.#last(this.#byInitial.get(name[0]), decisive, path, name, isFolder);
    decisive = this.#last(this.#others, decisive, path, name, isFolder);
    return decisive && !decisive.negated;
  }

  #last(
    rules: readonly (NameRule | PathRule)[] | undefined,
    best: Rule | null,
    path: string,
    name: string,
    isFolder: boolean,
  ): Rule | null {
    if (!rules) return best;
    let segments: string[] | undefined;
    for (let index = rules.length - 1; index >= 0 && rules[index].order > (best?.order ?? -1); index--) {
      const rule = rules[index];
      if ((rule.foldersOnly && !isFolder) || !rule.fits(name)) continue;
      if (!("fitsPath" in rule)) return rule;
      segments ??= (this.folder === "." ? path : path.slice(this.folder.length + 1)).split("/");
      if (rule.fitsPath(segments)) return rule;
    }
    return best;
  }
}

/** Asks the files that apply, innermost first. */
export function isIgnored(files: readonly IgnoreFile[], path: string, name: string, isFolder: boolean): boolean {
  for (let index = 0; index < files.length; index++) {
    const verdict = files[index].verdict(path, name, isFolder);
    if (verdict !== null) return verdict;
  }
  return false;
}
