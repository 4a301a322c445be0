// Cargo runs targets, not files, so one file's tests are its target plus a filter on its module.
import { type Command, command } from "../../core/command.ts";
import { maxBy, unique } from "../../core/lists.ts";
import { depthOf, dirname, isWithin, relative, segmentsOf } from "../../core/paths.ts";
import type { Repo } from "../../core/repo.ts";
import type { Context } from "../ecosystem.ts";
import type { Crate } from "./crate.ts";
import { type CargoTarget, targetsOf } from "./targets.ts";
import { testArgv, testSetupOf } from "./test-setup.ts";

const COMMENT_OR_LITERAL =
  /\/\/.*|\/\*[^]*?(?:\*\/|$)|\bb?r(#{0,8})"[^]*?(?:"\1|$)|"(?:[^"\\]+|\\[^])*"?|'(?:[^'\\]|\\.[^']{0,8})'/g;
const ITEM = /\bmod\s{1,8}(\w+)\s{0,8}\{|#\[([\w:]{1,80})|\bfn\s{1,8}(\w+)|[{}]/g;
const ONE_TEST = /^(?:\w+::)?test$/;
/** Attributes that expand to several tests, under names that cannot be read from the source. */
const MANY_TESTS = /rstest|test_case|test_matrix/;
const FEATURE_GATE = /^#!\[cfg\((.{1,300})\)\]/gm;

interface Test {
  /** The inline modules around it. */
  readonly modules: readonly string[];
  readonly name: string;
  readonly expands: boolean;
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
        tests.push({ modules: open.slice(0, 16).map((level) => level.name), name, expands });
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

function gatingFeatures(text: string): string[] {
  return [...text.matchAll(FEATURE_GATE)].flatMap(([, condition]) =>
    [...condition.replace(/not\([^)]*\)/g, "").matchAll(/feature ?= ?"([\w+-]+)"/g)].map(([, feature]) => feature)
  );
}

export function testFileCommand(context: Context, crate: Crate, file: string): Command | null {
  const { repo } = context;
  const target = file.endsWith(".rs") ? targetFor(repo, crate, file) : null;
  if (!target) return null;
  const text = repo.text(file) ?? "";
  const setup = testSetupOf(context, crate);
  const needed = unique([...target.requiredFeatures, ...gatingFeatures(text)]);
  const filters = filtersFor(repo, target, file, text);
  const forCargo = [
    // Without it, a root package would hand the run to the workspace's default members.
    ...crate.doc.has("workspace", "default-members") && crate.name ? ["-p", crate.name] : [],
    ...setup.features,
    ...needed.length > 0 && !setup.features.includes("--all-features") ? ["--features", needed.join(",")] : [],
    ...target.kind === "lib" ? ["--lib"] : [`--${target.kind}`, target.name],
  ];
  // Cargo itself takes one filter; the harness takes any number.
  return command(
    crate.path,
    filters.length === 1 ? testArgv(setup, [...forCargo, ...filters]) : testArgv(setup, forCargo, filters),
  );
}
