// Gemfiles and gemspecs are Ruby programs. Their plain declarations are scanned; nothing is run.
import { LIMITS } from "../../core/limits.ts";
import type { Dependency, RuntimeNeed } from "../../core/manifest.ts";
import { basename, dirname, join } from "../../core/paths.ts";
import type { Repo } from "../../core/repo.ts";
import { readManifestText } from "../../formats/document.ts";
import { literalsIn, readRuby, type Statement } from "../../formats/ruby.ts";
import { noteCutShort } from "../../formats/script-manifest.ts";
import { stringLiterals } from "../../formats/source-code.ts";

export interface Declarations {
  name: string | null;
  readonly dependencies: Dependency[];
  readonly runtimes: RuntimeNeed[];
}

const GEM = /^gem[ (]+["']([\w.-]+)["'](.*)/;
const SPEC_DEPENDENCY = /\.add_(development_|runtime_)?dependency[ (]+(?:["']|%q[<({])([\w.-]+)["'>)}](.*)/;

function statementsOf(repo: Repo, file: string): readonly Statement[] {
  const text = readManifestText(repo, file);
  const { statements, isCutShort } = readRuby(file, text);
  if (isCutShort) {
    noteCutShort(repo, file, text);
  }
  return statements;
}

/** The version constraints among a call's arguments, which stand before its options. */
function rangeIn(args: string): string | null {
  const positional = args.split(/\b[a-z_]+: |:\w+ ?=>| (?:if|unless) /)[0];
  return literalsIn(positional).filter((text) => /^[<>=~! ]*\d/.test(text)).join(", ") || null;
}

function optionIn(args: string, name: string): string | null {
  return new RegExp(String.raw`\b${name}(?::| ?=>) ?(\[[^\]]*\]|%[iw][[(][^\])]*|[^,]*)`).exec(args)?.[1] ?? null;
}

function isForDevelopers(groups: string | null): boolean {
  return groups !== null && !/production|default/.test(groups) &&
    /dev|test|lint|doc|tool|bench|\bci\b|cop/.test(groups);
}

/** A name that is put together from the interpreter and its version stands for the file of the newest Ruby. */
function includedBy(repo: Repo, { text, evidence }: Statement): string | null {
  const [name = ""] = literalsIn(text);
  if (!name.includes("#{")) return name ? repo.follow(evidence, name) : null;
  const pattern = name.replace("#{RUBY_ENGINE}", "ruby").replace(/#\{RUBY_\w*VERSION[^}]*\}/, "*");
  const folder = join(dirname(evidence.file), dirname(pattern));
  const [start, end = ""] = basename(pattern).split("*");
  const fits = (file: string): boolean =>
    file.startsWith(start) && file.endsWith(end) &&
    /^\d+\.\d+$/.test(file.slice(start.length, file.length - end.length));
  const newest = repo.namesIn(folder).findLast(fits);
  return newest ? join(folder, newest) : null;
}

function empty(): Declarations {
  return { name: null, dependencies: [], runtimes: [] };
}

/** Follows `eval_gemfile`. */
export function readGemfile(repo: Repo, file: string, found = empty(), seen = new Set([file])): Declarations {
  const blocks = new Map<Statement | null, { isDev: boolean; path: string | null }>();
  for (const statement of statementsOf(repo, file)) {
    const { text, evidence, parent } = statement;
    const outer = blocks.get(parent) ?? { isDev: false, path: null };
    const [gem, [literal]] = [GEM.exec(text), stringLiterals(text)];
    const path = stringLiterals(optionIn(text, "path") ?? "").at(0) ?? null;
    if (gem) {
      const [, name, args] = gem;
      const scope = outer.isDev || isForDevelopers(optionIn(args, "groups?")) ? "dev" : "runtime";
      const local = (path ?? outer.path) === null ? {} : { internal: true };
      found.dependencies.push({ name, range: rangeIn(args), scope, ...local, evidence });
    } else if (/^ruby[ (]/.test(text)) {
      const range = rangeIn(text);
      if (range) found.runtimes.push({ runtime: "ruby", range, evidence });
    } else if (/^eval_gemfile[ (]+["']/.test(text)) {
      const included = includedBy(repo, statement);
      if (seen.size > LIMITS.includeChain) {
        repo.note(`includes past the limit of ${LIMITS.includeChain} were not read`, evidence);
      } else if (included && !seen.has(included)) readGemfile(repo, included, found, seen.add(included));
    }
    blocks.set(statement, {
      isDev: outer.isDev || (/^group\b/.test(text) && isForDevelopers(text)),
      path: /^path\b/.test(text) ? literal ?? null : outer.path,
    });
  }
  return found;
}

export function readGemspec(repo: Repo, file: string): Declarations {
  const found = empty();
  for (const { text, evidence } of statementsOf(repo, file)) {
    const [, kind, name, args] = SPEC_DEPENDENCY.exec(text) ?? [];
    const scope = kind === "development_" ? "dev" : "runtime";
    if (name) found.dependencies.push({ name, range: rangeIn(args), scope, evidence });
    found.name ??= /^\w+\.name ?= ?["']([\w.-]+)["']/.exec(text)?.[1] ?? null;
    const range = text.includes(".required_ruby_version") ? rangeIn(text) : null;
    if (range) found.runtimes.push({ runtime: "ruby", range, evidence });
  }
  return found;
}
