// The plugins and dependencies that statements declare.
import type { Dependency } from "../../../core/manifest.ts";
import { once } from "../../../core/memo.ts";
import { TOOLS } from "../tools.ts";
import type { Expand } from "../variables.ts";
import { type Catalog, type Coordinates, lookUp } from "./catalog.ts";
import { type Statement, stringsIn } from "./script.ts";
import { templateAt } from "./variables.ts";

export interface Resolver {
  readonly catalog: Catalog;
  readonly expand: Expand;
}

export interface Plugin extends Dependency {
  /** False for `apply false`, which only fixes the version. */
  readonly applied: boolean;
}

const LEGACY_PLUGIN_IDS = new Map([
  ["kotlin", "org.jetbrains.kotlin.jvm"],
  ["kotlin-android", "org.jetbrains.kotlin.android"],
  ["kotlin-multiplatform", "org.jetbrains.kotlin.multiplatform"],
  ["android", "com.android.application"],
  ["android-library", "com.android.library"],
]);
/** What precedes the id in `apply plugin: 'id'` and `plugins.apply("id")`. */
const APPLY = /^(?:(?:\w{1,40}(?:\(\))?\.){0,3}apply(?:[ (]{1,4}plugin {0,4}[:=]|\((?!from)))\s*/;
/** `apply<JavaPlugin>()` or `apply plugin: JavaPlugin`, with the name of the class. */
const APPLY_CLASS =
  /^(?:\w{1,40}(?:\(\))?\.){0,3}apply(?:[<(]|[ (]{1,4}plugin {0,4}[:=] {0,4})(?:[a-z]\w{0,40}\.){0,8}([A-Z]\w{0,80}Plugin)\b/;
const IN_APPLY_BLOCK = /^plugin[ (]+/;
const REQUEST = /^(id|alias|kotlin)\b[ (]*/;

/** A plugin id written as a literal, a variable or a catalog entry. */
export function pluginAt(text: string, start: number, { catalog, expand }: Resolver): Coordinates | null {
  const [listed] = lookUp(catalog, text.slice(start));
  const id = listed ? null : expand(templateAt(text, start).template);
  return listed ?? (id && /^[\w.-]+$/.test(id) ? { name: id, version: null } : null);
}

/** The class that a statement applies, as in `plugins.apply(SpotlessPlugin::class)`. */
export function classAppliedBy({ text }: Statement): string | null {
  return APPLY_CLASS.exec(text)?.[1] ?? null;
}

/** The catalog's plugins by what their classes and their blocks are called: `SpotlessPlugin`, `spotless { }`. */
const idsByPlainName = once(() =>
  new Map([
    ...TOOLS.filter(({ jobs }) => jobs?.lint || jobs?.format).flatMap(({ id, packages, category }) => {
      const plugin = category !== "framework" && packages?.jvm?.find((name) => !name.includes(":"));
      return plugin ? [[id.replaceAll("-", ""), plugin.replace("*", "")] as const] : [];
    }),
    ["java", "java"],
    ["javalibrary", "java-library"],
  ])
);

/** A plugin that is applied by its class, or that is configured though a published convention applies it. */
function impliedPlugin(statement: Statement): Coordinates | null {
  const { text, blocks, opensBlock } = statement;
  const isExtension = opensBlock && text !== "java" && blocks.every((header) => /^(?:all|sub)projects$/.test(header));
  const written = classAppliedBy(statement)?.slice(0, -"Plugin".length) ?? (isExtension ? text : "");
  const name = idsByPlainName().get(written.toLowerCase());
  return name ? { name, version: null } : null;
}

export function pluginIn(statement: Statement, resolver: Resolver): Plugin | null {
  const { text, blocks, cite } = statement;
  const isRequested = blocks.at(-1) === "plugins";
  const applying = blocks.at(-1) === "apply" ? IN_APPLY_BLOCK : APPLY;
  const call = (isRequested ? REQUEST : applying).exec(text);
  const core = isRequested && !blocks.includes("gradlePlugin") ? /^`?([a-z][\w-]*)`?$/.exec(text)?.[1] : null;
  const found = core
    ? { name: core, version: null }
    : (call && pluginAt(text, call[0].length, resolver)) ?? impliedPlugin(statement);
  if (!found) return null;
  const name = call?.[1] === "kotlin" ? `org.jetbrains.kotlin.${found.name}` : found.name;
  const version = /[ .]version[ (]+/.exec(text);
  const written = version && resolver.expand(templateAt(text, version.index + version[0].length).template);
  return {
    name: LEGACY_PLUGIN_IDS.get(name) ?? name,
    range: written || found.version,
    scope: "dev",
    applied: !/\bapply[ (]{1,4}false/.test(text),
    evidence: cite(),
  };
}

const CONFIGURATION = /^(?:add\(\s*["'](\w+)["']\s*,|["']?(\w+)["']?(?=[ (]))/;
const NOT_A_CONFIGURATION = /^(?:exclude|because|force|if|for|def|val|var|println|substitute|module|capabilities)$/;
const SHIPPED = /(?:^(?:api|implementation|compile|runtime|provided)|Api$|Implementation$|Compile$|RuntimeOnly$)/;
const WRAPPERS =
  /(?:[\s,()[\]]|(?:enforcedPlatform|platform|testFixtures|variantOf|project\.dependencies\.platform)\(){0,400}/y;

function coordinatesIn(template: string, expand: Expand): Coordinates[] {
  const isVariable = /^\$\{[^{}]*\}$/.test(template);
  const [group, artifact, version] = (isVariable ? expand(template) ?? "" : template).split(":");
  const name = artifact ? expand(`${group}:${artifact}`) : null;
  if (!name || !/^[\w.-]+:[\w.-]+$/.test(name)) return [];
  return [{ name, version: expand(version ?? null)?.replace(/@\w+$|!!$/, "") || null }];
}

/** `group: "g", name: "a", version: v`, in either DSL. */
function namedArguments(text: string): string | null {
  const [group, name, version] = [/\bgroup ?[:=]/, /\bname ?[:=]/, /\bversion ?[:=]/].map((key) => {
    const match = key.exec(text);
    return match ? templateAt(text, match.index + match[0].length).template : "";
  });
  return group && name ? `${group}:${name}:${version}` : null;
}

/** The libraries that a configuration's arguments name, each with its offset. */
function librariesIn(text: string, start: number, { catalog, expand }: Resolver): [Coordinates, number][] {
  const named = namedArguments(text);
  if (named) return coordinatesIn(named, expand).map((library) => [library, 0]);
  const found: [Coordinates, number][] = [];
  for (let offset = start; offset < text.length;) {
    WRAPPERS.lastIndex = offset;
    offset += WRAPPERS.exec(text)?.[0].length ?? 0;
    const { template, end } = templateAt(text, offset);
    if (end === offset) break;
    const expression = text.slice(offset, end);
    const listed = lookUp(catalog, expression);
    const written = expression.startsWith("kotlin(")
      ? `org.jetbrains.kotlin:kotlin-${stringsIn(expression).join(":")}`
      : template;
    for (const library of listed.length > 0 ? listed : coordinatesIn(written, expand)) found.push([library, offset]);
    offset = end;
  }
  const strings = found.length > 0 ? [] : stringsIn(text.slice(start));
  const positional = strings.length === 3 ? coordinatesIn(strings.join(":"), expand) : [];
  return [...found, ...positional.map((library): [Coordinates, number] => [library, 0])];
}

/** Constraints and Spring's dependencyManagement give versions without adding a dependency. */
export function isConstraint({ blocks }: Statement): boolean {
  return blocks.includes("constraints") || blocks.includes("dependencyManagement");
}

export function dependenciesIn(statement: Statement, resolver: Resolver): Dependency[] {
  const { text, blocks, cite } = statement;
  if (!isConstraint(statement) && !blocks.some((header) => /\bdependencies$/.test(header))) return [];
  const match = CONFIGURATION.exec(text);
  const configuration = match?.[1] ?? match?.[2];
  if (!match || !configuration || NOT_A_CONFIGURATION.test(configuration)) return [];
  const isForTests = /^test|Test/.test(configuration) || blocks.some((header) => /\wTest\b|^testing$/.test(header));
  const scope = isForTests || !SHIPPED.test(configuration) ? "dev" : "runtime";
  const sibling = /\bproject\([^"'\n]{0,20}["']([\w:.-]+)|[ (]projects\.([\w.]+)/.exec(text);
  if (sibling) return [{ name: sibling[1] ?? sibling[2], range: null, scope, internal: true, evidence: cite() }];
  return librariesIn(text, match[0].length, resolver)
    .map(([{ name, version }, offset]) => ({ name, range: version, scope, evidence: cite(offset) }));
}
