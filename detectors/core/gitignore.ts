import { fixedPartOf, hasWildcard, nameMatcher, segmentsMatcher } from "./glob.ts";
import { LIMITS } from "./limits.ts";
import { child } from "./paths.ts";

interface Rule {
  /** Position in the file: the last rule that matches decides. */
  readonly order: number;
  readonly negated: boolean;
  readonly foldersOnly: boolean;
  readonly name: string;
  /** Most rules never meet a name that they could match, so these are worked out on first use. */
  fixedPart?: string;
  fits?: (name: string) => boolean;
}

/** What is left to one scan for wildcards: a try for each rule looked at, and one for each character compared. */
export class Budget {
  /** A small tree may spend as much as one of this many entries. */
  tries = 10_000 * LIMITS.ignoreTries;

  /** Once it is spent, it stays so. */
  allowFor(entries: number): void {
    if (this.tries >= 0) this.tries += entries * LIMITS.ignoreTries;
  }
}

export type IgnoreTest = (name: string, isFolder: boolean) => boolean;

/** As in `[Dd]ebug`, which fills the customary rules of .NET projects. */
const EITHER_CASE = /^\[[A-Z][a-z]\]/;

function file<Key>(index: Map<Key, Rule[]>, key: Key, rule: Rule): void {
  const rules = index.get(key);
  if (rules) rules.push(rule);
  else index.set(key, [rule]);
}

/** The rules for names in the same folders, filed so that most names try few or none. */
class NameRules {
  readonly #byName = new Map<string, Rule[]>();
  readonly #byExtension = new Map<string, Rule[]>();
  readonly #byFirstCharacter = new Map<number, Rule[]>();
  readonly #others: Rule[] = [];

  add(rule: Rule): void {
    const { name } = rule;
    const ending = name.slice(name.lastIndexOf("."));
    if (!hasWildcard(name)) file(this.#byName, name, rule);
    else if (ending[0] === "." && !hasWildcard(ending) && !ending.includes("]")) file(this.#byExtension, ending, rule);
    else if (!hasWildcard(name[0])) file(this.#byFirstCharacter, name.charCodeAt(0), rule);
    else if (EITHER_CASE.test(name)) {
      for (const at of [1, 2]) {
        file(this.#byFirstCharacter, name.charCodeAt(at), rule);
      }
    } else this.#others.push(rule);
  }

  /** The last rule that matches, or `best` if that is later. */
  lastMatch(name: string, isFolder: boolean, best: Rule | null, budget: Budget): Rule | null {
    const exact = this.#byName.get(name)?.findLast((rule) => isFolder || !rule.foldersOnly);
    if (exact && exact.order > (best?.order ?? -1)) best = exact;
    if (this.#byExtension.size > 0) {
      best = lastFitting(this.#byExtension.get(name.slice(name.lastIndexOf("."))), name, isFolder, best, budget);
    }
    best = lastFitting(this.#byFirstCharacter.get(name.charCodeAt(0)), name, isFolder, best, budget);
    return this.#others.length > 0 ? lastFitting(this.#others, name, isFolder, best, budget) : best;
  }
}

function lastFitting(
  rules: readonly Rule[] | undefined,
  name: string,
  isFolder: boolean,
  best: Rule | null,
  budget: Budget,
): Rule | null {
  if (!rules) return best;
  for (let index = rules.length - 1; index >= 0 && rules[index].order > (best?.order ?? -1); index--) {
    const rule = rules[index];
    if (--budget.tries < 0) break;
    if ((rule.foldersOnly && !isFolder) || !name.includes(rule.fixedPart ??= fixedPartOf(rule.name))) continue;
    budget.tries -= name.length + rule.name.length;
    if ((rule.fits ??= nameMatcher(rule.name))(name)) return rule;
  }
  return best;
}

/** Git drops the spaces that end a line, but for one after a backslash. */
function withoutTrailingSpaces(line: string): string {
  let end = line.length;
  while (line[end - 1] === " ") end--;
  let backslashes = 0;
  while (line[end - 1 - backslashes] === "\\") backslashes++;
  return line.slice(0, end + backslashes % 2);
}

interface FolderPattern {
  readonly fixedPart: string;
  /** Takes the path of an entry. */
  readonly fits: (segments: readonly string[]) => boolean;
  readonly rules: NameRules;
}

/** One file of ignore rules. */
export class IgnoreFile {
  #anywhere: NameRules | null = null;
  readonly #byFolder = new Map<string, NameRules>();
  readonly #byFolderPattern = new Map<string, FolderPattern>();
  readonly truncated: boolean;

  /** `folder` is the one that the patterns are relative to. */
  constructor(private readonly folder: string, text: string) {
    const lines = text.split("\n").map(withoutTrailingSpaces).filter((line) => line !== "" && line[0] !== "#");
    this.truncated = lines.length > LIMITS.ignoreRules;
    lines.slice(0, LIMITS.ignoreRules).forEach((line, order) => this.#add(line, order));
  }

  #add(line: string, order: number): void {
    const negated = line[0] === "!";
    const foldersOnly = line.endsWith("/");
    const pattern = line.slice(Number(negated), foldersOnly ? -1 : undefined);
    if (!pattern.includes("/")) return this.#rulesFor("**").add({ order, negated, foldersOnly, name: pattern });
    const parts = pattern.replace(/^\//, "").split("/").map((part) => /^\*{3,}$/.test(part) ? "**" : part);
    // Git matches nothing with `./a` or `a//b`.
    if (parts.includes("") || parts.includes(".")) return;
    if (parts.at(-1) === "**") parts.push("*");
    const name = parts.pop() as string;
    this.#rulesFor(parts.join("/") || ".").add({ order, negated, foldersOnly, name });
  }

  #rulesFor(folders: string): NameRules {
    if (folders === "**") return this.#anywhere ??= new NameRules();
    const known = this.#byFolder.get(folders) ?? this.#byFolderPattern.get(folders)?.rules;
    if (known) return known;
    const rules = new NameRules();
    if (hasWildcard(folders)) {
      const fits = segmentsMatcher(`${folders}/*`);
      this.#byFolderPattern.set(folders, { fixedPart: fixedPartOf(folders), fits, rules });
    } else this.#byFolder.set(folders, rules);
    return rules;
  }

  /** The rules that can match an entry of a folder, which is this file's own or lies under it. */
  rulesIn(folder: string, budget: Budget): NameRules[] {
    const inside = this.folder === "." ? folder : folder.slice(this.folder.length + 1) || ".";
    const found = this.#anywhere ? [this.#anywhere] : [];
    const own = this.#byFolder.get(inside);
    if (own) found.push(own);
    let entry: string[] | undefined;
    for (const { fixedPart, fits, rules } of this.#byFolderPattern.values()) {
      if (--budget.tries < 0) break;
      if (!inside.includes(fixedPart)) continue;
      budget.tries -= inside.length;
      if (fits(entry ??= child(inside, "entry").split("/"))) found.push(rules);
    }
    return found;
  }
}

/** Judges the entries of one folder. `files` are innermost first, and the first with an opinion decides. */
export function ignoreTest(files: readonly IgnoreFile[], folder: string, budget: Budget = new Budget()): IgnoreTest {
  const applying: NameRules[][] = [];
  for (const ignoreFile of files) {
    const groups = ignoreFile.rulesIn(folder, budget);
    if (groups.length > 0) applying.push(groups);
  }
  // Indexes, since this runs for every entry, mostly before the engine has optimised iterators away.
  return (name, isFolder) => {
    for (let depth = 0; depth < applying.length; depth++) {
      const groups = applying[depth];
      let decisive: Rule | null = null;
      for (let index = 0; index < groups.length; index++) {
        decisive = groups[index].lastMatch(name, isFolder, decisive, budget);
      }
      if (decisive) return !decisive.negated;
    }
    return false;
  };
}
