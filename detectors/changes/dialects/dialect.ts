import type { Repo } from "../../core/repo.ts";
import type { Project } from "../../ecosystems/ecosystem.ts";
import type { SourceFile } from "../source-file.ts";

/** One name that an import takes, and what it calls it. `*` stands for all of them. */
export interface Binding {
  readonly name: string;
  readonly as: string;
}

export const EVERYTHING: readonly Binding[] = [{ name: "*", as: "*" }];

export interface Import {
  readonly file: string;
  readonly bindings: readonly Binding[];
  /** The importer only offers the names to others, as a barrel file does. */
  readonly passesOn?: boolean;
}

/** The tree that imports are resolved in. */
export interface Codebase {
  readonly repo: Repo;
  readonly projects: readonly Project[];
  /** True for a deleted file among the changed ones too: its importers are what breaks. */
  has(path: string): boolean;
  /** The files whose path ends with these segments. */
  endingWith(suffix: string): readonly string[];
}

/** How the files of one language, or of several that mix, refer to each other. */
export interface Dialect {
  readonly endings: readonly string[];
  /** Fits the path of a test, where the language's runner fixes it. */
  readonly testName?: RegExp;
  /** Fits the text of a file that holds tests. */
  readonly testMark?: RegExp;
  /** Fits documentation, whose examples may look like tests. */
  readonly documentation?: RegExp;
  /** What stands before the name of a class whose tests run only in the classes that inherit them. */
  readonly abstractMark?: string;
  /** Fits the text of a source file that holds its own tests. */
  readonly inlineTestMark?: RegExp;
  /** Files that the runner loads, unasked, for every test in their folder and below. */
  readonly folderHelpers?: readonly string[];
  /** The names that a file offers to others. */
  declaredIn(file: SourceFile): string[];
  /** For a language that imports files. */
  importsIn?(file: SourceFile, codebase: Codebase): Import[];
  /** For a language that imports names: whether a file that mentions one of `target`'s can mean that one. */
  scopeOf?(target: SourceFile, codebase: Codebase): (user: SourceFile) => boolean;
}

/** Reads `a, b as c`. `rename` is what stands between the two names. */
export function bindingsIn(list: string, rename: RegExp = /\sas\s/): Binding[] {
  return list.split(",").flatMap((item) => {
    const [name, alias] = item.split(rename).map((part) => part.trim().split(/\s/).at(-1));
    return name ? [{ name, as: alias ?? name }] : [];
  });
}
