// Gemfiles and gemspecs are Ruby programs. Their plain declarations are scanned; nothing is run.
import type { Evidence } from "../../core/facts.ts";
import { LIMITS } from "../../core/limits.ts";
import type { Dependency, RuntimeNeed } from "../../core/manifest.ts";
import type { Repo } from "../../core/repo.ts";
import { readScriptManifest } from "../../formats/script-manifest.ts";
import { stringLiterals, withoutComments } from "../../formats/source-code.ts";

export interface Declarations {
  name: string | null;
  readonly dependencies: Dependency[];
  readonly runtimes: RuntimeNeed[];
}

const LONGEST_LINE = 1024;
const GEM = /^gem[ (]+["']([\w.-]+)["'](.*)/;
const SPEC_DEPENDENCY = /\.add_(development_|runtime_)?dependency[ (]+(?:["']|%q[<({])([\w.-]+)["'>)}](.*)/;
const OPENS_BLOCK = /^(?:if|unless|case|begin|while|def)\b(?!.*\bend$)|\bdo(?: \|[^|]*\|)?$|= (?:if|case|begin)\b/;

function linesOf(repo: Repo, file: string): { text: string; evidence: Evidence }[] {
  return withoutComments(readScriptManifest(repo, file), "hash").split("\n").map((text, index) => (
    { text: text.trim().slice(0, LONGEST_LINE).replace(/\s+/g, " "), evidence: { file, line: index + 1 } }
  ));
}

/** The version constraints among a call's arguments, which stand before its options. */
function rangeIn(args: string): string | null {
  const positional = args.split(/\b[a-z_]+: |:\w+ ?=>| (?:if|unless) /)[0];
  return stringLiterals(positional).filter((text) => /^[<>=~! ]*\d/.test(text)).join(", ") || null;
}

function optionIn(args: string, name: string): string | null {
  return new RegExp(String.raw`\b${name}(?::| ?=>) ?(\[[^\]]*\]|%[iw][[(][^\])]*|[^,]*)`).exec(args)?.[1] ?? null;
}

function isForDevelopers(groups: string | null): boolean {
  return groups !== null && !/production|default/.test(groups) &&
    /dev|test|lint|doc|tool|bench|\bci\b|cop/.test(groups);
}

function empty(): Declarations {
  return { name: null, dependencies: [], runtimes: [] };
}

/** Follows `eval_gemfile`. */
export function readGemfile(repo: Repo, file: string, found = empty(), seen = new Set([file])): Declarations {
  const blocks: { isDev: boolean; path: string | null }[] = [];
  for (const { text, evidence } of linesOf(repo, file)) {
    const outer = blocks.at(-1) ?? { isDev: false, path: null };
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
    } else if (/^eval_gemfile[ (]+["'][^#]*$/.test(text) && literal) {
      const included = repo.follow(evidence, literal);
      if (seen.size > LIMITS.includeChain) {
        repo.note(`includes past the limit of ${LIMITS.includeChain} were not read`, evidence);
      } else if (included && !seen.has(included)) readGemfile(repo, included, found, seen.add(included));
    }
    if (OPENS_BLOCK.test(text)) {
      blocks.push({
        isDev: outer.isDev || (/^group\b/.test(text) && isForDevelopers(text.replace(/ do$/, ""))),
        path: /^path\b/.test(text) ? literal ?? null : outer.path,
      });
    } else if (/^end\b/.test(text)) blocks.pop();
  }
  return found;
}

export function readGemspec(repo: Repo, file: string): Declarations {
  const found = empty();
  for (const { text, evidence } of linesOf(repo, file)) {
    const [, kind, name, args] = SPEC_DEPENDENCY.exec(text) ?? [];
    const scope = kind === "development_" ? "dev" : "runtime";
    if (name) found.dependencies.push({ name, range: rangeIn(args), scope, evidence });
    found.name ??= /^\w+\.name ?= ?["']([\w.-]+)["']/.exec(text)?.[1] ?? null;
    const range = text.includes(".required_ruby_version") ? rangeIn(text) : null;
    if (range) found.runtimes.push({ runtime: "ruby", range, evidence });
  }
  return found;
}
