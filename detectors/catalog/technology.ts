import type { EcosystemId } from "../core/manifest.ts";

/** Package names for each ecosystem. A closing `*` matches any ending; case is ignored. */
export type PackageNames = Readonly<Partial<Record<EcosystemId, readonly string[]>>>;

/** One technology, across registries. The first package of an ecosystem, and the first image, carry its version. */
export interface Technology {
  readonly id: string;
  readonly name: string;
  /** Packages that show it in any scope. */
  readonly packages?: PackageNames;
  /** Packages that show it only when the product ships them: a server that only tests start does not count. */
  readonly shipped?: PackageNames;
  /** The only packages that carry its version, where the first do not. Empty if it has no version of its own. */
  readonly versionedBy?: PackageNames;
  /** Files that show it, by name or as `folder/name`. A closing `*` matches any ending. */
  readonly files?: readonly string[];
  /** Container images, without registry or owner. */
  readonly images?: readonly string[];
  /** Programs, pre-commit hooks and CI actions that run it. A `:` joins a program to its sub-command. */
  readonly programs?: readonly string[];
  /** Technologies that it always brings with it. */
  readonly implies?: readonly string[];
  /** Members of one group do the same job, so a project seldom wants two. */
  readonly group?: string;
  /** A runner that drives the running product from outside. */
  readonly endToEnd?: boolean;
  /** A server framework whose neighbouring package.json only builds its assets. */
  readonly servesAssets?: boolean;
}

/** A technology under the heading that reports give it. */
export interface Listed extends Technology {
  readonly category: string;
}

/** Rows by category. */
export type Topic = Readonly<Record<string, readonly Technology[]>>;

export function inCategory(category: string, rows: readonly Technology[]): Listed[] {
  return rows.map((row) => ({ ...row, category }));
}
