// Reads literal values out of a JavaScript, TypeScript or JSON configuration file without running it.
import type { Evidence } from "../core/facts.ts";
import type { Repo } from "../core/repo.ts";
import { citeOffset, codeOnly, expressionEnd, stringLiterals, withoutComments } from "./source-code.ts";

interface ConfigFile {
  readonly file: string;
  /** Without comments. */
  readonly text: string;
  /** Without the insides of strings either. */
  readonly code: string;
}

const MOST_MATCHES = 50;

/** A stretch of a configuration file: all of it, or the value of one property. */
export class ConfigValue {
  constructor(private readonly source: ConfigFile, private readonly start: number, private readonly end: number) {}

  get file(): string {
    return this.source.file;
  }

  get text(): string {
    return this.source.text.slice(this.start, this.end).trim();
  }

  get evidence(): Evidence {
    return citeOffset(this.file, this.source.text, this.start);
  }

  /** The string literals in it. A value that is just a constant's name gives that constant's. */
  get strings(): string[] {
    const { text, code } = this.source;
    const declaration = /^[A-Za-z_]\w{0,60}$/.test(this.text) &&
      new RegExp(`\\b(?:const|let|var) ${this.text} ?=`).exec(code);
    const from = declaration ? declaration.index + declaration[0].length : this.start;
    return stringLiterals(text.slice(from, declaration ? expressionEnd(code, from, ";\n") : this.end));
  }

  /** Its literals read as the parts of one path, as in `path.join(__dirname, "db", "migrations")`. */
  get path(): string | null {
    const parts = this.strings.map((part) => part.replace(/^\$\{(?:__dirname|process\.cwd\(\))\}/, ""));
    return parts.length === 0 || parts.some((part) => part.includes("${")) ? null : parts.join("/").replace(/^\/+/, "");
  }

  /** Every property with this name, at any depth. */
  all(key: string): ConfigValue[] {
    const { text, code } = this.source;
    const pattern = new RegExp(`(?:(?<![\\w$.-])${key}|(["'])${key}\\1)[ \\t]{0,9}:`, "g");
    const values: ConfigValue[] = [];
    pattern.lastIndex = this.start;
    for (let match; values.length < MOST_MATCHES && (match = pattern.exec(text)) && match.index < this.end;) {
      const from = pattern.lastIndex;
      if (code[from - 1] === ":") values.push(new ConfigValue(this.source, from, expressionEnd(code, from, ",")));
    }
    return values;
  }

  /** The least deeply nested property with this name; with `direct`, only one of this very object. */
  get(key: string, { direct = false } = {}): ConfigValue | null {
    const depthOf = ({ start }: ConfigValue): number => {
      const before = this.source.code.slice(this.start, start);
      return before.split("{").length - before.split("}").length;
    };
    const [shallowest] = this.all(key).map((value) => ({ value, depth: depthOf(value) })).sort((a, b) =>
      a.depth - b.depth
    );
    return shallowest && (!direct || shallowest.depth <= 1) ? shallowest.value : null;
  }
}

export function readJsConfig(repo: Repo, file: string): ConfigValue {
  const text = withoutComments(repo.text(file) ?? "", "slash");
  return new ConfigValue({ file, text, code: codeOnly(text, "slash") }, 0, text.length);
}
