// Reads a justfile, with its imports, into recipes, variables, settings, aliases and modules.
import type { Evidence } from "../../../core/facts.ts";
import { LIMITS } from "../../../core/limits.ts";
import { firstOf } from "../../../core/lists.ts";
import { dirname, join } from "../../../core/paths.ts";
import type { Repo } from "../../../core/repo.ts";
import { readManifestText } from "../../../formats/document.ts";
import { stringIn, tokensOf } from "./expressions.ts";

export interface Attribute {
  readonly name: string;
  readonly args: readonly string[];
}

export interface Recipe {
  readonly attributes: readonly Attribute[];
  /** The tokens between its name and its colon. */
  readonly parameters: readonly string[];
  /** The tokens after its colon. */
  readonly dependencies: readonly string[];
  /** It starts on the line after the header, which ends on `headerEnd`. */
  readonly body: readonly string[];
  readonly headerEnd: number;
  readonly evidence: Evidence;
}

export interface Justfile {
  readonly file: string;
  readonly recipes: Map<string, Recipe>;
  readonly variables: Map<string, { tokens: readonly string[]; file: string; isExported: boolean }>;
  readonly settings: Map<string, string>;
  readonly aliases: Map<string, string>;
  /** Each module's file. */
  readonly modules: Map<string, string>;
}

const SYSTEMS = ["linux", "unix", "macos", "windows", "openbsd", "freebsd", "netbsd", "dragonfly", "android"];
const LONGEST_ITEM = 200;

export function isForOtherSystem({ attributes }: Recipe): boolean {
  const systems = attributes.map(({ name }) => name).filter((name) => SYSTEMS.includes(name));
  return systems.length > 0 && !systems.includes("linux") && !systems.includes("unix");
}

/** Whether a string, a bracket or a backslash carries the item on to the next line. */
function isUnfinished(tokens: readonly string[], text: string): boolean {
  const count = (...wanted: string[]): number => tokens.filter((token) => wanted.includes(token)).length;
  const hasOpenLongString = ["'''", '"""', "```"].some((quotes) => text.split(quotes).length % 2 === 0);
  return count("(", "[", "{") > count(")", "]", "}") || count("'", '"', "`") > 0 || tokens.at(-1) === "\\" ||
    hasOpenLongString;
}

function attributesIn(tokens: readonly string[]): Attribute[] {
  const attributes: { name: string; args: string[] }[] = [];
  let depth = 0;
  for (const token of tokens) {
    if (token === "(" || token === ")") depth += token === "(" ? 1 : -1;
    else if (/^["']/.test(token)) attributes.at(-1)?.args.push(stringIn(token));
    else if (/^\w/.test(token) && depth === 0) attributes.push({ name: token, args: [] });
  }
  return attributes;
}

function moduleFile(repo: Repo, at: Evidence, name: string, written: string | undefined): string | null {
  const path = repo.follow(at, written ?? name);
  if (path === null || (written !== undefined && repo.has(path))) return path;
  const inFolder = ["mod.just", "justfile", "Justfile", ".justfile"].map((file) => join(path, file));
  return firstOf([join(dirname(at.file), `${name}.just`), ...inFolder], (file) => repo.has(file) ? file : null);
}

/** Takes in an item that is no recipe, and says whether it was one. */
function readStatement(repo: Repo, into: Justfile, tokens: string[], at: Evidence, imports: string[]): boolean {
  const [keyword, name, ...rest] = tokens.filter((token, index) => index !== 1 || token !== "?");
  const assignsAt = tokens.indexOf(":=");
  if (assignsAt < 0 && tokens.includes(":")) return false;
  if (keyword === "alias" && assignsAt === 2) into.aliases.set(name, rest.slice(1).join(""));
  else if (keyword === "set" && assignsAt !== 1) into.settings.set(name, rest[1] ?? "true");
  else if (assignsAt > 0) {
    const variable = { tokens: tokens.slice(assignsAt + 1), file: at.file, isExported: keyword === "export" };
    into.variables.set(tokens[assignsAt - 1], variable);
  } else if (keyword === "import" && name) imports.push(...[repo.follow(at, stringIn(name)) ?? []].flat());
  else if (keyword === "mod" && name) {
    const file = moduleFile(repo, at, name, rest[0] && stringIn(rest[0]));
    if (file) into.modules.set(name, file);
  }
  return true;
}

function readItems(repo: Repo, file: string, into: Justfile, imports: string[]): void {
  const lines = readManifestText(repo, file).split("\n");
  let attributes: Attribute[] = [];
  for (let index = 0; index < lines.length; index++) {
    if (!/^[^\s#]/.test(lines[index])) continue;
    const [start, evidence] = [index, { file, line: index + 1 }];
    let text = lines[index];
    while (isUnfinished(tokensOf(text), text) && index + 1 < Math.min(lines.length, start + LONGEST_ITEM)) {
      text += `\n${lines[++index]}`;
    }
    const tokens = tokensOf(text).filter((token, place) => token !== "\\" && (place > 0 || token !== "@"));
    if (tokens[0] === "[") {
      attributes.push(...attributesIn(tokens));
      continue;
    }
    if (!readStatement(repo, into, tokens, evidence, imports)) {
      const [headerEnd, colon] = [index + 1, tokens.indexOf(":")];
      while (index + 1 < lines.length && /^(?:\s|$)/.test(lines[index + 1])) index++;
      const [parameters, dependencies] = [tokens.slice(1, colon), tokens.slice(colon + 1)];
      const recipe = {
        attributes,
        parameters,
        dependencies,
        body: lines.slice(headerEnd, index + 1),
        headerEnd,
        evidence,
      };
      // A file's own recipe overrides an imported one, and a later one an earlier.
      const rival = into.recipes.get(tokens[0]);
      const wins = !rival || isForOtherSystem(rival) || (!isForOtherSystem(recipe) && rival.evidence.file === file);
      if (wins) into.recipes.set(tokens[0], recipe);
    }
    attributes = [];
  }
}

export function readJustfile(repo: Repo, file: string): Justfile {
  const justfile: Justfile = {
    file,
    recipes: new Map(),
    variables: new Map(),
    settings: new Map(),
    aliases: new Map(),
    modules: new Map(),
  };
  const read = new Set<string>();
  let level = [file];
  for (let depth = 0; depth <= LIMITS.includeChain && level.length > 0; depth++) {
    const imports: string[] = [];
    const own = new Map(justfile.variables);
    for (const path of level) if (!read.has(path) && read.add(path)) readItems(repo, path, justfile, imports);
    for (const [name, variable] of own) justfile.variables.set(name, variable);
    level = imports;
  }
  return justfile;
}
