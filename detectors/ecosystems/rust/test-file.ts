// Cargo runs targets, not files, so one file's tests are its target plus a filter on its module.
import type { Selection } from "../../commands/plan.ts";
import { maxBy, unique } from "../../core/lists.ts";
import { depthOf, dirname, isWithin, relative, segmentsOf } from "../../core/paths.ts";
import type { Repo } from "../../core/repo.ts";
import type { Crate } from "./crate.ts";
import { type Gates, gatesOf } from "./gates.ts";
import { type CargoTarget, targetsOf } from "./targets.ts";

const COMMENT_OR_LITERAL =
  /\/\/.*|\/\*[^]*?(?:\*\/|$)|\bb?r(#{0,8})"[^]*?(?:"\1|$)|"(?:[^"\\]+|\\[^])*"?|'(?:[^'\\]|\\.[^']{0,8})'/g;
const ITEM = /\bmod\s{1,8}(\w+)\s{0,8}\{|#\[([\w:]{1,80})|\bfn\s{1,8}(\w+)|[{}]/g;
const ONE_TEST = /^(?:\w+::)?test$/;
/** Attributes that expand to several tests, under names that cannot be read from the source. */
const MANY_TESTS = /rstest|test_case|test_matrix/;
/** Tests that a macro writes, or that a module in another file holds. */
const HIDDEN_TESTS = /#\[cfg\((?:all\()?test\b|\btests?\w{0,40}!|\bmod tests?;/;

interface Test {
  /** The inline modules around it. */
  readonly modules: readonly string[];
  readonly name: string;
  readonly expands: boolean;
  readonly isIgnored: boolean;
}

function testsIn(text: string): Test[] {
  const tests: Test[] = [];
  const open: { name: string; depth: number }[] = [];
  let attributes: string[] = [];
  let depth = 0;
  for (const [token, module, attribute, name] of text.replace(COMMENT_OR_LITERAL, "").matchAll(ITEM)) {
    if (module) open.push({ name: module, depth: depth++ });
    else if (token === "{") depth++;
    else if (token === "}" && open.at(-1)?.depth === --depth) open.pop();
    else if (attribute) attributes.push(attribute);
    else if (name) {
      const expands = attributes.some((item) => MANY_TESTS.test(item));
      if (expands || attributes.some((item) => ONE_TEST.test(item))) {
        tests.push({
          modules: open.slice(0, 16).map((level) => level.name),
          name,
          expands,
          isIgnored: attributes.includes("ignore"),
        });
      }
      attributes = [];
    }
  }
  return tests;
}

function modulePath(target: CargoTarget, file: string): string[] {
  return file === target.file ? [] : segmentsOf(relative(dirname(target.file), file).replace(/(?:\/mod)?\.rs$/, ""));
}

/** The target whose root the file is, else the nearest one that declares its top module. */
function targetFor(repo: Repo, crate: Crate, file: string): CargoTarget | null {
  const around = targetsOf(repo, crate).filter((target) => isWithin(dirname(target.file), file));
  const declares = (target: CargoTarget): boolean =>
    (repo.text(target.file) ?? "").includes(`mod ${modulePath(target, file)[0]}`);
  // A library or a program may also declare its modules through macros and `#[path]`.
  const ownsItsFolder = (target: CargoTarget): boolean => /(?:^|\/)(?:lib|main)\.rs$/.test(target.file);
  const nearest = (targets: CargoTarget[]): CargoTarget | null => maxBy(targets, (target) => depthOf(target.file));
  return around.find((target) => target.file === file) ?? nearest(around.filter(declares)) ??
    nearest(around.filter(ownsItsFolder));
}

/** A filter matches anywhere in a test's path, so `db::` would also run the tests of `cache::db`. */
function hasNamesake(repo: Repo, target: CargoTarget, file: string): boolean {
  const own = modulePath(target, file).join("::");
  const others = [...repo.filesUnder(dirname(target.file))].filter((other) => other !== file && other.endsWith(".rs"));
  return others.some((other) => modulePath(target, other).join("::").endsWith(own));
}

/** Arguments that narrow a target to the file's own tests. */
function filtersFor(repo: Repo, target: CargoTarget, file: string, text: string): string[] {
  const own = modulePath(target, file);
  if (own.length === 0 && (target.kind === "test" || !/\bmod \w{1,80};/.test(text))) return [];
  const tests = testsIn(text);
  const wholeModule = own.length > 0 ? [`${own.join("::")}::`] : [];
  if (tests.length === 0) return wholeModule;
  if (hasNamesake(repo, target, file) && !tests.some(({ expands }) => expands)) {
    return ["--exact", ...tests.map(({ modules, name }) => [...own, ...modules, name].join("::"))];
  }
  const scopes = unique(tests.map(({ modules }) => [...own, ...modules.slice(0, 1)].join("::")));
  return scopes.includes(own.join("::")) ? wholeModule : scopes.map((scope) => `${scope}::`);
}

/** The filters for one test; null if the file has no such test. */
function filtersForOne(own: readonly string[], text: string, { name, line }: Selection): string[] | null {
  const pathOf = (test: Test): string => [...own, ...test.modules, test.name].join("::");
  const tests = name === undefined
    ? testsIn(text.split("\n", line).join("\n")).slice(-1)
    : testsIn(text).filter((test) => `::${pathOf(test)}`.endsWith(`::${name}`));
  if (tests.length === 0) {
    return name !== undefined && HIDDEN_TESTS.test(text) && text.includes(`(${name}`) ? [name] : null;
  }
  const exact = tests.some(({ expands }) => expands) ? [] : ["--exact"];
  return [...exact, ...tests.some(({ isIgnored }) => isIgnored) ? ["--include-ignored"] : [], ...tests.map(pathOf)];
}

export interface SelectedTests extends Gates {
  readonly targets: readonly CargoTarget[];
  /** Arguments for the test harness. */
  readonly filters: readonly string[];
}

function testsOfFile(repo: Repo, crate: Crate, file: string, selection: Selection): SelectedTests | null {
  const target = targetFor(repo, crate, file);
  if (!target) return null;
  const [text, own] = [repo.text(file) ?? "", modulePath(target, file)];
  const tests = testsIn(text);
  const mayHoldTests = tests.length > 0 || HIDDEN_TESTS.test(text) ||
    (target.kind === "test" && (own.length === 0 || /^(?:pub )?mod \w|^[\w:]{1,80}!/m.test(text)));
  if (!mayHoldTests) return null;
  const isOneTest = selection.name !== undefined || selection.line !== undefined;
  if (!isOneTest && tests.length > 0 && tests.every(({ isIgnored }) => isIgnored)) return null;
  const filters = isOneTest ? filtersForOne(own, text, selection) : filtersFor(repo, target, file, text);
  const around = tests[0]?.modules.filter((name) => tests.every(({ modules }) => modules.includes(name))) ?? [];
  return filters && { ...gatesOf(repo, target, own, text, around), targets: [target], filters };
}

/** Filters and `--cfg` names hold for a whole run, so only whole test targets with the same gates can share one. */
export function groupOf(repo: Repo, crate: Crate, file: string): string {
  const tests = testsOfFile(repo, crate, file, { files: [file] });
  if (!tests) return file;
  const { targets: [target], features, names } = tests;
  return [...names, ...target.kind === "test" && target.file === file ? features : [target.file]].join();
}

/** The tests of one group of files. Null if they hold none, since Cargo would then pass. */
export function testsOfFiles(repo: Repo, crate: Crate, selection: Selection): SelectedTests | null {
  const parts = selection.files.flatMap((file) => testsOfFile(repo, crate, file, selection) ?? []);
  if (parts.length === 0) return null;
  // `--exact` holds for every filter of a run, and a file with no filter needs the whole target.
  const isExact = parts.every(({ filters }) => filters[0] === "--exact");
  const filters = unique(parts.flatMap(({ filters }) => filters)).filter((word) => isExact || word !== "--exact");
  return {
    targets: unique(parts.flatMap(({ targets }) => targets)),
    features: parts.flatMap(({ features }) => features),
    names: unique(parts.flatMap(({ names }) => names)),
    filters: parts.some((part) => part.filters.length === 0) ? [] : filters,
  };
}
