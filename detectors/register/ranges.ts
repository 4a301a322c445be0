// Each ecosystem's way of asking for a runtime, in npm's syntax.
import { versionNumbers } from "../core/versions.ts";
import type { AdoptedVersion } from "./adopted-version.ts";

/** Where a bare version means "this or later". */
const BARE_IS_FLOOR = new Set(["go", "rust", "java", "kotlin", "dotnet"]);
const NPM_SYNTAX = new Set(["node", "deno", "bun"]);
const TERM = /(~>|~=|[<>!=]=?=?|[~^])? ?v?(\d+(?:\.\d+)*)(\.[*x])?[\w.@+-]*/g;

function term(runtime: string, operator: string, written: string, isWildcard: boolean): string {
  const parts = versionNumbers(written).slice(0, 3);
  const version = parts.join(".");
  // All but the last part are fixed. Poetry's ~3.9 is npm's, while Composer's ~8.1 is Ruby's ~> 8.1.
  if (operator === "~>" || operator === "~=" || (operator === "~" && runtime === "php")) {
    return parts.length === 3 ? `~${version}` : `>=${version} <${parts[0] + 1}`;
  }
  // Leaving an exclusion out can only miss a conflict, never make one up.
  if (operator === "!=") return "";
  // npm reads >3.8 as 3.9 and later; the others admit 3.8.1.
  if (operator === ">") return `>${[...parts, 0, 0].slice(0, 3).join(".")}`;
  if (operator === "" && !isWildcard && BARE_IS_FLOOR.has(runtime)) return `>=${version}`;
  return `${operator.replace(/^=+$/, "")}${version}`;
}

export function toNpmRange(runtime: string, range: string): string {
  const bounded = range.slice(0, 512);
  if (NPM_SYNTAX.has(runtime)) return bounded;
  return bounded.split(/\|\|?| or /).map((alternative) =>
    alternative.replace(/,| and /g, " ").replace(/\s+/g, " ")
      .replace(TERM, (_, operator = "", version, wildcard) => ` ${term(runtime, operator, version, !!wildcard)} `)
      .replace(/\s+/g, " ").trim() || "*"
  ).join(" || ");
}

/** The releases that an adopted version commits to. "18.0+" commits to supporting 18, so 18 is what must do. */
export function adoptedRange({ operator, number }: Pick<AdoptedVersion, "operator" | "number">): string {
  const parts = versionNumbers(number).slice(0, 3);
  if (operator !== ">=") return `${operator}${parts.join(".")}`;
  return parts[1] ? `~${parts.join(".")}` : `${parts[0]}`;
}
