// .stackprint.json: answers set by hand, for the repository or for one of its projects.
import { STACKS } from "../catalog/stacks.ts";
import { ALL_KINDS, keyOf } from "../commands/kinds.ts";
import { describe, InputError } from "../core/diagnostics.ts";
import { type Fact, fact } from "../core/facts.ts";
import { join } from "../core/paths.ts";
import type { Repo } from "../core/repo.ts";
import type { Role } from "../core/roles.ts";
import { printable } from "../core/text.ts";
import { type Doc, isTable, type Key } from "../formats/document.ts";
import { readJson } from "../formats/json.ts";

export const OVERRIDES_FILE = ".stackprint.json";

export const COMMAND_ANSWERS = [...ALL_KINDS.map(keyOf), "test_single_cmd", "test_name_cmd"] as const;
export const TEXT_ANSWERS = [
  "primary_stack",
  "package_manager",
  "test_runner",
  ...COMMAND_ANSWERS,
  "migration_path",
  "migration_pattern",
] as const;
export const LIST_ANSWERS = ["frameworks", "databases", "linters", "ci", "generated_paths"] as const;

/** They describe the tests of the lead project. */
export const TEXT_DETAILS = ["test_single_takes", "test_environment"] as const;
export const LIST_DETAILS = ["test_patterns", "setup_files"] as const;
export const ROLES: readonly Role[] = ["product", "test", "example", "fixture", "docs", "tooling"];

export type TextAnswer = typeof TEXT_ANSWERS[number];
export type ListAnswer = typeof LIST_ANSWERS[number];

/** What tests need beside the install. */
export interface TestNeeds {
  /** The services that CI starts. */
  services: string[];
  /** What CI runs before the tests. */
  steps: string[];
  /** An example file of variables that must be copied. */
  env_file: string | null;
  /** How the repository starts its services. */
  start_cmd: string | null;
}

/** A null says that there is no such command or tool. */
export type Overrides =
  & { readonly [Name in TextAnswer | typeof TEXT_DETAILS[number]]?: Fact<string | null> }
  & { readonly [Name in ListAnswer | typeof LIST_DETAILS[number]]?: Fact<readonly string[]> }
  & {
    readonly runtimes?: Fact<Readonly<Record<string, string>>>;
    readonly test_needs?: Fact<Partial<TestNeeds>>;
    readonly role?: Fact<Role>;
    /** By folder. */
    readonly projects?: ReadonlyMap<string, Overrides>;
  };

/** What a value must be, as "must be …"; null if it is. */
type Check = (value: unknown) => string | null;

const isLine = (item: unknown): boolean => typeof item === "string" && item.trim() !== "" && printable(item) === item;
const text: Check = (value) => value === null || isLine(value) ? null : "a string of one line, or null";
const list: Check = (value) => Array.isArray(value) && value.every(isLine) ? null : "a list of strings";
const table: Check = (value) => isTable(value) ? null : "an object";
const oneOf = (values: () => readonly unknown[]): Check => (value) =>
  values().includes(value) ? null : `one of ${values().join(", ")}`;

const ANSWER_CHECKS: Readonly<Record<string, Check>> = {
  ...Object.fromEntries([...TEXT_ANSWERS, ...TEXT_DETAILS].map((key) => [key, text])),
  ...Object.fromEntries([...LIST_ANSWERS, ...LIST_DETAILS].map((key) => [key, list])),
  primary_stack: oneOf(() => STACKS.map(({ id }) => id)),
  runtimes: (value) => isTable(value) && Object.entries(value).flat().every(isLine) ? null : "an object of strings",
  test_needs: table,
};
const TOP_CHECKS = { ...ANSWER_CHECKS, ignore: list, projects: table };
const PROJECT_CHECKS = { ...ANSWER_CHECKS, role: oneOf(() => ROLES) };
const NEEDS_CHECKS = { services: list, steps: list, env_file: text, start_cmd: text };

/** Keys for editors and readers; they set nothing. */
const IGNORED_KEYS = ["$schema", "$comment"];

function refuseOverride(doc: Doc, path: readonly Key[], cause: string): never {
  throw new InputError(describe({ message: `"${path.join(".")}" ${cause}`, at: doc.cite(...path) }));
}

function checkedEntries(doc: Doc, path: Key[], checks: Readonly<Record<string, Check>>): [string, unknown][] {
  const entries = doc.entries(...path).filter(([key]) => !IGNORED_KEYS.includes(key));
  for (const [key, value] of entries) {
    if (!Object.hasOwn(checks, key)) {
      const message = `unknown key "${[...path, key].join(".")}"; the keys are ${Object.keys(checks).join(", ")}`;
      throw new InputError(describe({ message, at: doc.cite(...path, key) }));
    }
    const wanted = checks[key](value);
    if (wanted) refuseOverride(doc, [...path, key], `must be ${wanted}`);
  }
  return entries;
}

function answersAt(doc: Doc, path: Key[], checks: Readonly<Record<string, Check>>): Overrides {
  const entries = checkedEntries(doc, path, checks);
  checkedEntries(doc, [...path, "test_needs"], NEEDS_CHECKS);
  return Object.fromEntries(entries.map(([key, value]) => [key, fact(value, doc.cite(...path, key))]));
}

function readDocument(repo: Repo): Doc {
  const doc = readJson(repo, OVERRIDES_FILE);
  const unreadable = repo.faultIn(OVERRIDES_FILE);
  if (unreadable) throw new InputError(unreadable);
  return doc;
}

/** The patterns under "ignore". They are needed before the walk, and so before the other keys are checked. */
export function readIgnoredPaths(repo: Repo): readonly string[] {
  const doc = readDocument(repo);
  const patterns = Object.fromEntries(doc.entries()).ignore ?? [];
  const wanted = list(patterns);
  return wanted ? refuseOverride(doc, ["ignore"], `must be ${wanted}`) : patterns as string[];
}

/** The top-level "package_manager", which is needed before the projects are known. A fault is reported later. */
export function readChosenManager(repo: Repo): string | null {
  return repo.has(OVERRIDES_FILE) ? readJson(repo, OVERRIDES_FILE).string("package_manager") ?? null : null;
}

/** A fault in the file is an error: ignoring it would bring back the answers that it corrects. */
export function readOverrides(repo: Repo, projectFolders: readonly string[]): Overrides {
  const doc = readDocument(repo);
  const own = answersAt(doc, [], TOP_CHECKS);
  const projects = doc.entries("projects").map(([written, value]): [string, Overrides] => {
    const path = ["projects", written];
    if (!isTable(value)) refuseOverride(doc, path, "must be an object");
    if (!projectFolders.includes(join(written))) refuseOverride(doc, path, "names a folder that holds no project");
    return [join(written), answersAt(doc, path, PROJECT_CHECKS)];
  });
  return { ...own, projects: new Map(projects) };
}
