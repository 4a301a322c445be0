import type { Category } from "../catalog/categories.ts";
import type { Identity } from "./identity.ts";

export interface NameAndVersion {
  readonly name: string;
  readonly version: string;
}

/** A technology put forward for the register. */
export interface Candidate {
  readonly identity: Identity;
  /** Lowest first; empty when the repository states none. */
  readonly versions: readonly string[];
  readonly category: Category;
  readonly rationale: string | null;
  /** The caller named it, as opposed to the detectors. */
  readonly isChosen: boolean;
}

/** What speaks against a choice. */
export interface Conflict {
  kind: "category" | "runtime";
  /** The choice, and the technology that it conflicts with. */
  name: string;
  with: string;
  message: string;
}

const NAME = /^[@.]?[a-z\d](?:[\w.:/+#~ -]{0,212}[\w+#])?$/i;
const VERSION = /^\d+\.\d+(?:[.+a-z-][\w.+-]{0,80})?$/i;
const MAJOR_ALONE = /^(\d{1,9})(?:\.[x*]){0,2}$/i;

/** Reads `name@version` or `group:artifact:version`; otherwise says what is wrong. */
export function parseChoice(text: string): NameAndVersion | string {
  const at = text.lastIndexOf("@");
  const joint = at > 0 ? at : text.split(":").length === 3 ? text.lastIndexOf(":") : -1;
  if (joint < 0) return "it must be name@version, such as zod@3.22 or node@20";
  // Python's extras are no part of the name.
  const name = text.slice(0, joint).trim().replace(/\[[\w,-]{1,80}\]$/, "");
  const version = text.slice(joint + 1).trim().replace(/^v(?=\d)/, "").replace(MAJOR_ALONE, "$1.x");
  if (!NAME.test(name) || name.includes("..")) return "that is not the name of a package or a product";
  const isVersion = MAJOR_ALONE.test(version) || (VERSION.test(version) && !version.endsWith("."));
  if (!isVersion) return "its version must be a number, such as 20, 3.22 or 3.22.4";
  return { name, version };
}

/** `name@version`, or the name alone. */
export function label({ identity, versions }: Candidate): string {
  return versions.length > 0 ? `${identity.name}@${versions.join(" or ")}` : identity.name;
}
