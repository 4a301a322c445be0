// Versions as a register writes them: v15, v5.x, 3.4.17, ^1.350.0, v0.1.34+.
import { compareVersions, versionNumbers } from "../core/versions.ts";
import type { Span } from "./outline.ts";

/** Where a range ends. A dash joins two versions that both count. */
export interface Ceiling extends Span {
  readonly number: string;
  readonly operator: "<" | "<=" | "–";
}

/** The span is that of `number` alone. */
export interface AdoptedVersion extends Span {
  readonly number: string;
  /** A closing `+` reads as `>=`. */
  readonly operator: "" | "^" | "~" | ">=";
  readonly ceiling?: Ceiling;
}

export function versionText({ operator, number, ceiling }: Omit<AdoptedVersion, keyof Span>): string {
  const end = ceiling ? `${ceiling.operator === "–" ? "" : " "}${ceiling.operator}${ceiling.number}` : "";
  return `${operator}${number}${end}`;
}

function suffixOf(version: string): string {
  return version.replace(/^v?\d+(?:\.(?:\d+|[x*](?!\w)))*/i, "").replace(/\+.*/, "").toLowerCase();
}

/** Whether two versions agree as far as both go: 3.22 and 3.22.4 do, 1.0.0-rc.1 and 1.0.0-rc.2 do not. */
export function agree(a: string, b: string): boolean {
  const [left, right] = [versionNumbers(a), versionNumbers(b)];
  if (left.some((part, index) => index < right.length && part !== right[index])) return false;
  const isPreRelease = (version: string): boolean =>
    /^[-.]?(?:a|b|rc|pre|dev|next|canary|m\d|\d)/.test(suffixOf(version));
  return left.length !== right.length || suffixOf(a) === suffixOf(b) || !(isPreRelease(a) || isPreRelease(b));
}

export function isBelow({ operator, number }: Ceiling, version: string): boolean {
  return compareVersions(version, number) < 0 || (operator !== "<" && agree(number, version));
}

/** Whether choosing a version would leave the entry as it is. */
export function alreadyHolds(adopted: AdoptedVersion, chosen: string): boolean {
  return adopted.ceiling ? covers(adopted, chosen) : agree(adopted.number, chosen);
}

/** Whether a version in use is one that the register's version stands for. */
export function covers({ operator, number, ceiling }: AdoptedVersion, version: string): boolean {
  if (ceiling) return (agree(number, version) || compareVersions(version, number) > 0) && isBelow(ceiling, version);
  if (agree(number, version)) return true;
  if (operator === "" || compareVersions(version, number) < 0) return false;
  const parts = versionNumbers(number);
  const fixed = { ">=": 0, "~": 2, "^": parts.findIndex((part) => part > 0) + 1 }[operator];
  return agree(parts.slice(0, fixed).join("."), versionNumbers(version).join("."));
}
