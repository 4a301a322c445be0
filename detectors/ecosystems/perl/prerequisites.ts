// The modules and the Perl that a distribution asks for.
import type { Dependency, RuntimeNeed } from "../../core/manifest.ts";
import { citeOffset, codeOnly, expressionEnd } from "../../formats/source-code.ts";

/** By the verb, key or phase that declares a module. Any other is for development. */
const SCOPES = new Map<string, Dependency["scope"]>([["requires", "runtime"], ["runtime", "runtime"], [
  "PREREQ_PM",
  "runtime",
], ["recommends", "optional"]]);
const MODULE = String.raw`["']?([A-Za-z][\w:]{0,99})["']?`;
const VERSION = String.raw`\s{0,80}(?:,|=>)\s{0,80}["']?([<>=! ]{0,4}v?[\d._]{1,20})`;
const REQUIREMENT = new RegExp(String.raw`\b(\w{0,12}requires|recommends)[ (]{1,9}${MODULE}(?:${VERSION})?`, "g");
const PAIR = new RegExp(MODULE + VERSION, "g");
/** The start of `PREREQ_PM => {` or `test_requires => {`, with its key; or of `on 'test' => sub {`, with its phase. */
const BLOCK =
  /\b(?:(PREREQ_PM|(?:[a-z]{1,12}_)?requires)["']?\s{0,80}=>\s{0,80}|on[ ('"]{1,3}(\w{1,12})["']?\s{0,9}(?:,|=>)\s{0,9}sub\s{0,9})\{/gi;
/** As MakeMaker, a script, Dist::Zilla and Module::Install each state it. */
const LEAST_PERL = /(?:\bMIN_PERL_VERSION["']? *=> *|^use |^perl *= *|^perl_version +)["']?v?(5[\d._]{1,12})/m;

/** Reads `requires 'A', '1.0'` and the pairs of a hash of prerequisites; a block for another phase makes them `dev`. */
export function dependenciesIn(file: string, text: string): Dependency[] {
  const code = codeOnly(text, "hash");
  const blocks: { start: number; end: number; key?: string; phase?: string }[] = [];
  for (const { 0: opening, 1: key, 2: phase, index } of text.matchAll(BLOCK)) {
    const start = index + opening.length;
    if (start > (blocks.at(-1)?.end ?? 0)) blocks.push({ start, end: expressionEnd(code, start), key, phase });
  }
  const at = (offset: number, name: string, version: string | undefined, purpose: string): Dependency => ({
    name,
    range: version && /[1-9]/.test(version) ? version.replace(/^(?=v?\d)/, ">=") : null,
    scope: SCOPES.get(purpose) ?? "dev",
    evidence: citeOffset(file, text, offset),
  });
  const phaseAt = (offset: number): string | undefined =>
    blocks.find(({ start, end }) => start <= offset && offset < end)?.phase;
  return [
    ...[...text.matchAll(REQUIREMENT)].map(({ 1: verb, 2: name, 3: version, index }) =>
      at(index, name, version, phaseAt(index) ?? verb)
    ),
    ...blocks.flatMap(({ start, end, key }) =>
      [...key ? text.slice(start, end).matchAll(PAIR) : []].map(({ 1: name, 2: version, index }) =>
        at(start + index, name, version, key as string)
      )
    ),
  ];
}

/** Perl writes 5.10.1 as 5.010001. */
function toDottedVersion(version: string): string {
  const [, minor, patch] = /^5\.(0\d\d?)_?(\d{3})?$/.exec(version) ?? [];
  if (!minor) return version;
  const release = `5.${Number(minor.padEnd(3, "0"))}`;
  return patch ? `${release}.${Number(patch)}` : release;
}

export function runtimeIn(file: string, text: string, declared: readonly Dependency[]): RuntimeNeed | null {
  const listed = declared.find(({ name, range }) => name === "perl" && range);
  const stated = LEAST_PERL.exec(text);
  const version = listed?.range?.replace(/^[>= ]*v?/, "") ?? stated?.[1];
  const evidence = listed?.evidence ?? citeOffset(file, text, stated?.index ?? 0);
  return version ? { runtime: "perl", range: `>=${toDottedVersion(version)}`, evidence } : null;
}
