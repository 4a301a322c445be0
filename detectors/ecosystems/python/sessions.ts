// The test session of tox or nox: what it installs and what it runs.
import { quote } from "../../core/command.ts";
import type { Evidence } from "../../core/facts.ts";
import { firstOf } from "../../core/lists.ts";
import { child } from "../../core/paths.ts";
import type { Repo } from "../../core/repo.ts";
import { type Doc, type Key, readManifestText, stringsOf, valueAt } from "../../formats/document.ts";
import { citeOffset, withoutComments } from "../../formats/source-code.ts";
import { readIni } from "./ini.ts";
import { readRequirementLines } from "./requirement-files.ts";
import { packageKeys, type RequirementSet, setKey, splitNames } from "./requirements.ts";

interface Line {
  readonly text: string;
  readonly evidence: Evidence;
}

export interface Session {
  readonly tool: "tox" | "nox";
  /** The command that starts it. */
  readonly argv: readonly string[];
  readonly set: RequirementSet;
  /** Requirements files that it installs. */
  readonly files: readonly string[];
  /** Shell lines, with the variables it sets in front. */
  readonly commands: readonly Line[];
  /** A file after `--` replaces the tests that it names, rather than being ignored or added to them. */
  readonly narrows: boolean;
  /** What it installs depends on factors such as `django42`, so its plain environment is incomplete. */
  readonly hasFactors: boolean;
}

const FACTORS = /^[\w!{},.-]{1,200}: +/;
const NAMES_TESTS = /[ /](?:tests?|testing)(?:[ /]|$)/;
const LONGEST_LINE = 1024;
const LONGEST_FUNCTION = 16_384;

function withoutSubstitutions(text: string): string {
  return text.slice(0, LONGEST_LINE).replace(/\{(?:toxinidir|tox_root)\}(?:\/|\{\/\})/g, "")
    .replace(/\{(?:toxinidir|tox_root)\}/g, ".").replace(/\{(?:env_?python|base_?python)\}/g, "python")
    .replace(/\{env_?bin_?dir\}\//g, "").replace(/\{posargs:?([^{}]*)\}|\[\]/g, "$1")
    .replace(/\{[^{}]*\}/g, () => "$UNKNOWN");
}

function sessionSet(repo: Repo, lines: readonly Line[], keys: readonly string[], evidence: Evidence) {
  const { requirements, includes, files } = readRequirementLines(repo, lines, "dev");
  const set: RequirementSet = { kind: "session", name: "", requirements, includes: [...includes, ...keys], evidence };
  return { set, files };
}

/** A command of tox's TOML form is a list of words, in which a table stands for the caller's arguments. */
function commandText(item: unknown): string {
  if (!Array.isArray(item)) return typeof item === "string" ? item : "";
  return item.map((word) =>
    typeof word === "string" ? word : `{posargs:${stringsOf(valueAt(word, "default")).join(" ")}}`
  ).join(" ");
}

function toxSession(repo: Repo, doc: Doc, base: Key[]): Session | null {
  if (!doc.has(...base)) return null;
  const linesOf = (key: string): Line[] => {
    const items = doc.get(...base, key);
    return (Array.isArray(items) ? items : []).map((item, index) => (
      { text: commandText(item).split(" #")[0], evidence: doc.cite(...base, key, index) }
    ));
  };
  const plain = (lines: Line[]): Line[] =>
    lines.map((line) => ({ ...line, text: withoutSubstitutions(line.text.replace(FACTORS, "")).trim() }));
  const always = (key: string): Line[] => plain(linesOf(key).filter(({ text }) => !FACTORS.test(text)));
  const names = (key: string): string[] => always(key).flatMap(({ text }) => splitNames(text));
  const variables = [...always("setenv"), ...always("set_env")].flatMap(({ text }) => {
    const [, name, value] = /^(\w+) *= *([^$]*)$/.exec(text) ?? [];
    return name ? [`${name}=${quote(value)} `] : [];
  }).slice(0, 32).join("");
  const keys = [...packageKeys(names("extras")), ...names("dependency_groups").map((name) => setKey("group", name))];
  const isMoved = doc.has(...base, "changedir") || doc.has(...base, "change_dir");
  const commands = plain(linesOf("commands")).map((line) => ({ ...line, text: variables + line.text }));
  return {
    tool: "tox",
    argv: ["tox", "-e", "py"],
    ...sessionSet(repo, always("deps"), keys, doc.cite(...base)),
    commands: isMoved ? commands.map((line) => ({ ...line, text: `cd $UNKNOWN && ${line.text}` })) : commands,
    narrows: linesOf("commands").some(({ text }) =>
      text.includes("{posargs") && !NAMES_TESTS.test(text.slice(0, LONGEST_LINE).replace(/\{posargs[^{}]*\}/, ""))
    ),
    hasFactors: linesOf("deps").some(({ text }) => FACTORS.test(text) && !/^(?:!?py|lint|doc|cov)/.test(text)),
  };
}

function noxSession(repo: Repo, file: string): Session | null {
  const text = withoutComments(readManifestText(repo, file), "hash");
  const start = /^def (tests?|unit(?:_?tests?)?|pytest)\(session/m.exec(text);
  if (!start) return null;
  const body = text.slice(start.index, start.index + LONGEST_FUNCTION).split(/\n(?=[@\w])/, 1)[0];
  const callsTo = (method: string): { words: string[]; evidence: Evidence }[] =>
    [...body.matchAll(new RegExp(String.raw`session\.${method}\(([^()]{0,${LONGEST_LINE}})`, "g"))].map((match) => ({
      words: [...match[1].split(/\b\w{1,20}=[{\w]/)[0].matchAll(/(f?)["']([^"'\n]*)["']/g)]
        .filter(([, formatted]) => !formatted).map(([, , word]) => word),
      evidence: citeOffset(file, text, start.index + match.index),
    }));
  const installed = callsTo("install").flatMap(({ words }) =>
    words.flatMap((word, index) =>
      /^-[rec]$/.test(word) ? [] : [{
        text: /^-[rec]$/.test(words[index - 1]) ? `${words[index - 1]} ${word}` : word,
        evidence: citeOffset(file, text, start.index + body.indexOf(word)),
      }]
    )
  );
  const commands = callsTo("run").map(({ words, evidence }) => ({ text: words.map(quote).join(" "), evidence }));
  return {
    tool: "nox",
    argv: ["nox", "-s", start[1]],
    ...sessionSet(repo, installed, [], citeOffset(file, text, start.index)),
    commands,
    narrows: body.includes("posargs") && !commands.some((line) => NAMES_TESTS.test(line.text)),
    hasFactors: false,
  };
}

export function readSession(repo: Repo, folder: string, pyproject: Doc | null, toxToml: Doc | null): Session | null {
  const [ini, noxfile] = [child(folder, "tox.ini"), child(folder, "noxfile.py")];
  return firstOf([
    () => repo.has(ini) ? toxSession(repo, readIni(repo, ini), ["testenv"]) : null,
    () => pyproject && toxSession(repo, pyproject, ["tool", "tox", "env_run_base"]),
    () => toxToml && toxSession(repo, toxToml, ["env_run_base"]),
    () => repo.has(noxfile) ? noxSession(repo, noxfile) : null,
  ], (read) => read());
}
