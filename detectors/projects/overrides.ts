import { STACKS } from "../catalog/stacks.ts";
import { ALL_KINDS, keyOf } from "../commands/kinds.ts";
import { describe, InputError } from "../core/diagnostics.ts";
import { type Fact, fact } from "../core/facts.ts";
import { words } from "../core/lists.ts";
import type { Repo } from "../core/repo.ts";
import { printable } from "../core/text.ts";
import { readJson } from "../formats/json.ts";

export const OVERRIDES_FILE = ".stackprint.json";

export const TEXT_ANSWERS = [
  "primary_stack",
  "package_manager",
  "test_runner",
  ...ALL_KINDS.map(keyOf),
  "test_single_cmd",
  "test_name_cmd",
  "migration_path",
  "migration_pattern",
] as const;
export const LIST_ANSWERS = ["frameworks", "databases", "linters", "ci"] as const;

/** Answers that only the whole repository has. */
const TEXT_DETAILS = ["test_single_takes", "test_environment"] as const;
const LIST_DETAILS = ["test_patterns", "setup_files"] as const;
const TEXT_KEYS: readonly string[] = [...TEXT_ANSWERS, ...TEXT_DETAILS];
const LIST_KEYS: readonly string[] = [...LIST_ANSWERS, ...LIST_DETAILS, "ignore"];

export type TextAnswer = typeof TEXT_ANSWERS[number];
export type ListAnswer = typeof LIST_ANSWERS[number];

/** Answers set by hand. A null says that there is no such command or tool. */
export type Overrides =
  & { readonly [Key in TextAnswer | typeof TEXT_DETAILS[number]]?: Fact<string | null> }
  & { readonly [Key in ListAnswer | typeof LIST_DETAILS[number]]?: Fact<readonly string[]> };

/** Keys for editors and readers; they set nothing. */
const IGNORED_KEYS = words("$schema $comment");

function faultOf(key: string, value: unknown): string | null {
  const isLine = (item: unknown): boolean => typeof item === "string" && item.trim() !== "" && printable(item) === item;
  if (key === "primary_stack") {
    const ids: unknown[] = STACKS.map(({ id }) => id);
    return ids.includes(value) ? null : `"${key}" must be one of ${ids.join(", ")}`;
  }
  if (TEXT_KEYS.includes(key)) {
    return value === null || isLine(value) ? null : `"${key}" must be a string of one line, or null`;
  }
  if (LIST_KEYS.includes(key)) {
    return Array.isArray(value) && value.every(isLine) ? null : `"${key}" must be a list of strings`;
  }
  return `unknown key "${key}"; the keys are ${[...TEXT_KEYS, ...LIST_KEYS].join(", ")}`;
}

/** The patterns under "ignore". They are needed before the walk, and so before the other keys are checked. */
export function readIgnoredPaths(repo: Repo): readonly string[] {
  const patterns = Object.fromEntries(readJson(repo, OVERRIDES_FILE).entries()).ignore ?? [];
  const fault = repo.faultIn(OVERRIDES_FILE) ?? faultOf("ignore", patterns);
  if (fault) throw new InputError(fault);
  return patterns as string[];
}

/** Reads .stackprint.json. A fault in it is an error: ignoring it would bring back the answers it corrects. */
export function readOverrides(repo: Repo): Overrides {
  const doc = readJson(repo, OVERRIDES_FILE);
  const unreadable = repo.faultIn(OVERRIDES_FILE);
  if (unreadable) throw new InputError(unreadable);
  const entries = doc.entries().filter(([key]) => !IGNORED_KEYS.includes(key));
  for (const [key, value] of entries) {
    const message = faultOf(key, value);
    if (message) throw new InputError(describe({ message, at: doc.cite(key) }));
  }
  return Object.fromEntries(entries.map(([key, value]) => [key, fact(value, doc.cite(key))]));
}
