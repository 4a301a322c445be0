// mix.exs is a program, so only what it states literally is read.
import { type Evidence, type Fact, fact } from "../../core/facts.ts";
import type { Dependency } from "../../core/manifest.ts";
import { dirname } from "../../core/paths.ts";
import type { Repo } from "../../core/repo.ts";
import { citeOffset, readUncommented } from "../../formats/source-code.ts";

export interface Mixfile {
  readonly path: string;
  readonly file: string;
  readonly app: string | null;
  readonly evidence: Evidence;
  readonly dependencies: readonly Dependency[];
  readonly elixir: Fact<string> | null;
  /** An umbrella's folder of applications. */
  readonly appsPath: string | null;
  /** Its text without comments. */
  readonly code: string;
}

const TUPLE = /\{\s{0,40}:([a-z]\w{0,80})\s{0,40},\s{0,40}((?:[^{}]|\{@\w{1,80}\}){1,600})\}/g;
const ATTRIBUTE = /^[ \t]{0,40}(@\w{1,80})[ (]"([^"\n]{1,200})"/gm;
const SOURCE_OPTIONS = ["git", "github", "path", "in_umbrella"];
const LOCAL = /\b(?:path:|in_umbrella: {0,4}true)/;
const ONLY = /\bonly:\s{0,40}(\[[^[\]]*\]|~w[([][^)\]]*|:\w+)/;

function scopeOf(options: string): Dependency["scope"] {
  const environments = ONLY.exec(options)?.[1];
  if (environments && !/\bprod\b/.test(environments)) return "dev";
  return /\boptional: {0,4}true/.test(options) ? "optional" : "runtime";
}

/** Counting alone could be misled by a sigil's text, so a file whose module is visibly closed always passes. */
function isCutShort(code: string): boolean {
  if (/^end\b/m.test(code)) return false;
  const count = (keyword: RegExp): number => code.match(keyword)?.length ?? 0;
  return count(/\bdo\b(?!:)/g) > count(/\bend\b/g);
}

export function readMixfile(repo: Repo, file: string): Mixfile {
  const code = readUncommented(repo, file, "hash");
  const cite = (offset: number): Evidence => citeOffset(file, code, offset);
  const attributes = new Map([...code.matchAll(ATTRIBUTE)].map(([, name, value]) => [name, value]));

  /** The string or module attribute that a piece of code begins with. */
  function leadingString(piece: string): string | null {
    const [, literal, attribute] = /^(?:"([^"\n]*)"|(@\w+))/.exec(piece) ?? [];
    const text = literal?.replace(/#\{(@\w+)\}/g, (whole, name: string) => attributes.get(name) ?? whole);
    return text ?? attributes.get(attribute) ?? null;
  }

  function setting(key: string): Fact<string> | null {
    const match = new RegExp(`\\b${key}:\\s{1,40}(["@].{1,200})`).exec(code);
    const value = match && leadingString(match[1]);
    return value ? fact(value, cite(match.index)) : null;
  }

  const dependencies = [...code.matchAll(TUPLE)].flatMap((match): Dependency[] => {
    const [whole, name, rest] = match;
    const written = leadingString(rest);
    const range = written && /^[~<>= ]*\d+\.\d|^[~<>=]+ ?\d/.test(written) ? written : null;
    if (!range && !SOURCE_OPTIONS.some((option) => rest.includes(`${option}:`))) return [];
    const evidence = cite(match.index + whole.indexOf(":"));
    return [{ name, range, scope: scopeOf(rest), internal: LOCAL.test(rest), evidence }];
  });
  const start = code.indexOf("use Mix.");
  if (isCutShort(code)) repo.unusable(cite(code.trimEnd().length), "not a valid Mix project: a block is never closed");
  return {
    path: dirname(file),
    file,
    app: /\bapp:\s{1,40}:(\w+)|@app :(\w+)/.exec(code)?.slice(1).find(Boolean) ?? null,
    evidence: start < 0 ? { file } : cite(start),
    dependencies,
    elixir: setting("elixir"),
    appsPath: setting("apps_path")?.value ?? null,
    code,
  };
}
