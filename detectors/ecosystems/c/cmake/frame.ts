// Where a CMake command stands while a project's files are followed.
import type { Evidence } from "../../../core/facts.ts";
import { join } from "../../../core/paths.ts";
import type { Scope } from "./variables.ts";

export interface Frame {
  readonly scope: Scope;
  /** The folder whose CMakeLists.txt is being read. */
  readonly folder: string;
  /** That folder is the one being configured. */
  readonly isTop: boolean;
  /** How many unsettled conditions lie around it. */
  readonly doubt: number;
  readonly depth: number;
  /** A plain build leaves the folder's targets out. */
  readonly isExcluded: boolean;
}

/** A command, with its variables expanded. */
export interface Expanded {
  readonly name: string;
  readonly words: readonly string[];
  readonly evidence: Evidence;
}

/** Stands for the scanned folder in absolute paths. */
const TOP = "/repository";

export function absolute(path: string): string {
  return join(TOP, path);
}

/** The path, from the scanned folder, that a word names. */
export function pathOf({ folder }: Frame, word: string): string {
  return word.startsWith(TOP) ? join(".", `.${word.slice(TOP.length)}`) : join(folder, word);
}

export function wordAfter(words: readonly string[], keyword: string): string | undefined {
  return words.includes(keyword) ? words[words.indexOf(keyword) + 1] : undefined;
}
