import { LIMITS } from "../core/limits.ts";
import { dirname, join } from "../core/paths.ts";
import { Unreadable, type UnwalkedFiles } from "../core/unwalked-files.ts";

/** A key such as `remote.origin.url`, in lower case but for its middle part, and the value. */
export type Setting = readonly [key: string, value: string];

const SECTION = /\[([\w.-]+)(?:[ \t]+"((?:[^"\\\n]|\\.){0,1000})")?\]/y;
const NAME = /([a-z][a-z\d-]*)[ \t]*(=?)/iy;
const BLANK_OR_COMMENT = /\s+|[#;][^\n]*/y;
const ESCAPES: Readonly<Record<string, string>> = { "\n": "", n: "\n", t: "\t", b: "\b" };

/** Reads a value up to its line's end or comment. Quotes keep spaces, and a backslash can continue the line. */
function valueAt(text: string, start: number): { value: string; end: number } {
  let [value, spaces, isQuoted, end] = ["", "", false, start];
  for (; end < text.length && text[end] !== "\n" && (isQuoted || !"#;".includes(text[end])); end++) {
    const character = text[end];
    if (!isQuoted && " \t".includes(character)) {
      if (value !== "") spaces += character;
      continue;
    }
    [value, spaces] = [value + spaces, ""];
    if (character === '"') isQuoted = !isQuoted;
    else value += character === "\\" ? ESCAPES[text[++end]] ?? text[end] ?? "" : character;
  }
  return { value, end };
}

/** The settings in a text, in order. `file` names it if it is faulty, which Git too would refuse. */
export function parseGitConfig(text: string, file: string): Setting[] {
  const settings: Setting[] = [];
  let [section, offset] = ["", 0];
  const take = (pattern: RegExp): RegExpExecArray | null => {
    pattern.lastIndex = offset;
    const match = pattern.exec(text);
    if (match) offset = pattern.lastIndex;
    return match;
  };
  while (offset < text.length) {
    if (take(BLANK_OR_COMMENT)) continue;
    const header = take(SECTION);
    if (header) {
      section = header[1].toLowerCase() + (header[2] === undefined ? "" : `.${header[2].replace(/\\(.)/g, "$1")}`);
      continue;
    }
    const name = take(NAME);
    if (!name) throw new Unreadable(`${file}:${text.slice(0, offset).split("\n").length} is not valid Git config`);
    const { value, end } = name[2] ? valueAt(text, offset) : { value: "true", end: offset };
    settings.push([`${section}.${name[1].toLowerCase()}`, value]);
    offset = end;
  }
  return settings;
}

/** A config file's settings, with those of each `include.path` in its place. A missing file has none. */
export function readGitConfig(files: UnwalkedFiles, path: string): Setting[] {
  let includes = 0;
  const read = (file: string): Setting[] =>
    parseGitConfig(files.text(file) ?? "", files.shown(file)).flatMap((setting) => {
      const [key, value] = setting;
      // The home folder holds the user's settings rather than the repository's.
      if (key !== "include.path" || value === "" || value.startsWith("~")) return [setting];
      if (++includes <= LIMITS.includeChain) return read(join(dirname(file), value));
      throw new Unreadable(`${files.shown(path)} includes more than the limit of ${LIMITS.includeChain} files`);
    });
  return read(path);
}

/** The last value wins. */
export function settingOf(settings: readonly Setting[], wanted: string): string | null {
  return settings.findLast(([key]) => key === wanted)?.[1] ?? null;
}

export function isEnabled(settings: readonly Setting[], key: string): boolean {
  return /^(?:true|yes|on|1)$/i.test(settingOf(settings, key) ?? "");
}
