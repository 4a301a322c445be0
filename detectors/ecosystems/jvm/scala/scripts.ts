// Build definitions are Scala programs. Only what they spell out is read: string constants and library coordinates.
import type { Evidence } from "../../../core/facts.ts";
import { firstOf } from "../../../core/lists.ts";
import type { Dependency, RuntimeNeed } from "../../../core/manifest.ts";
import type { Repo } from "../../../core/repo.ts";
import { readScriptManifest } from "../../../formats/script-manifest.ts";
import { citeOffset } from "../../../formats/source-code.ts";

export interface Script {
  readonly file: string;
  /** Without comments. */
  readonly text: string;
}

export interface Found {
  readonly match: RegExpExecArray;
  readonly script: Script;
  readonly evidence: Evidence;
}

/** The value of a string literal, or of a constant such as `Versions.cats`; null if it is not known. */
export type Resolve = (expression: string) => string | null;

const VALUE = String.raw`("[^"\n]{0,200}"|[A-Za-z_][\w.]{0,80})`;
const CONSTANT = /\b(?:val|def) {1,40}(\w{1,80})(?: ?: ?String)? {0,40}= {0,40}"([^"\n]{1,200})"/g;
/** `"group" %% "artifact" % version % Test` */
const SBT_LIBRARY = new RegExp(
  String
    .raw`(?<![\w.])${VALUE}\s{0,80}%{1,3}\s{0,80}"([\w.-]{1,100})"\s{0,80}%\s{0,80}${VALUE}(\)?\s{0,80}%\s{0,80}"?(?:[Tt]est|it|Integration))?`,
  "g",
);
/** `mvn"group::artifact:version"`, or the same as an item of a YAML list. */
const MILL_LIBRARY =
  /(?:\b(?:ivy|mvn)"|^ {0,40}- "?)([\w.-]{1,100}):{1,3}([\w.-]{1,100})(?::{1,2}\$?\{?([\w.+-]{1,80}))?/gm;
const SCALA_VERSION = new RegExp(
  String.raw`\bscalaVersion(?: ?: ?[\w[\]]{1,20})? {0,40}(?::=|=|:)\s{0,40}${VALUE}`,
  "g",
);

/** With no `scalaVersion`, the plugins for cross builds take the last of the list. */
const LAST_CROSS_VERSION = new RegExp(
  String.raw`\bcrossScalaVersions {0,40}:=\s{0,40}(?:Seq|List)\((?:[^()]{0,400},)?\s{0,40}${VALUE}\s{0,40}\)`,
  "g",
);

export function readScript(repo: Repo, file: string): Script {
  return { file, text: readScriptManifest(repo, file, "slash") };
}

/** `pattern` is global. */
export function findAll(scripts: readonly Script[], pattern: RegExp): Found[] {
  return scripts.flatMap((script) =>
    [...script.text.matchAll(pattern)].map((match) => (
      { match, script, evidence: citeOffset(script.file, script.text, match.index) }
    ))
  );
}

export function resolverOf(scripts: readonly Script[]): Resolve {
  const constants = new Map(findAll(scripts, CONSTANT).reverse().map(({ match }) => [match[1], match[2]]));
  return (expression) => {
    if (expression.startsWith('"')) return expression.slice(1, -1);
    return /^\d/.test(expression) ? expression : constants.get(expression.split(".").at(-1) as string) ?? null;
  };
}

/** What a build's own project/*.sbt declares are plugins. */
export function sbtLibraries(scripts: readonly Script[], resolve: Resolve): Dependency[] {
  return findAll(scripts, SBT_LIBRARY).flatMap(({ match: [, group, artifact, version, forTests], evidence }) => {
    const scope = forTests || /(?:^|\/)project\/[^/]+\.sbt$/.test(evidence.file) ? "dev" : "runtime";
    return resolve(group) ? [{ name: `${resolve(group)}:${artifact}`, range: resolve(version), scope, evidence }] : [];
  });
}

export function millLibraries(scripts: readonly Script[], resolve: Resolve): Dependency[] {
  return findAll(scripts, MILL_LIBRARY).map(({ match: [, group, artifact, version = ""], evidence }) => (
    { name: `${group}:${artifact}`, range: resolve(version), scope: "runtime", evidence }
  ));
}

export function scalaVersionIn(scripts: readonly Script[], resolve: Resolve): RuntimeNeed[] {
  return firstOf(
    [...findAll(scripts, SCALA_VERSION), ...findAll(scripts, LAST_CROSS_VERSION)],
    ({ match, evidence }) => {
      const range = resolve(match[1]);
      return range && /^\d/.test(range) ? [{ runtime: "scala", range, evidence }] : null;
    },
  ) ?? [];
}
