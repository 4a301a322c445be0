// What the readers of all CI systems share.
import type { Evidence, Fact } from "../../core/facts.ts";
import { basename, join } from "../../core/paths.ts";
import { isPlainVariable } from "../../core/secrets.ts";
import type { CiJob, SeenCall } from "../../core/usage.ts";
import { type Doc, isTable, itemsOf, type Key, stringsOf, valueAt } from "../../formats/document.ts";
import { callsIn } from "../calls.ts";
import { isRelease } from "../effects.ts";

export const NAMED_FOR_CHECKS =
  /(?:^|[^a-z])(?:ci|tests?|testing|unit|lint(?:ers?|ing)?|checks?|verify|specs?|pr)(?:[^a-z]|$)/i;
export const NAMED_FOR_SHIPPING = /releas|deploy|publish|(?:^|[^a-z])cd(?:[^a-z]|$)|pages|nightly/i;

export function shipsOnly(name: string): boolean {
  return NAMED_FOR_SHIPPING.test(name) && !NAMED_FOR_CHECKS.test(name);
}

export function folderFrom(written: string | null): string | null {
  const folder = (written ?? ".").replace(/^\$\{\{ ?github\.workspace ?\}\}|^~\/[\w-]+/, ".");
  return /[$~]|^\//.test(folder) ? null : join(folder);
}

/** The calls of a script that is a string or a list of strings. */
export function scriptAt(doc: Doc, path: Key[], cwd: string | null): SeenCall[] {
  return callsIn(doc.strings(...path).join("\n"), cwd, (line) => doc.citeText(path, line));
}

function imageName(service: unknown): string[] {
  const written = stringsOf(valueAt(service, "image") ?? valueAt(service, "name") ?? service)[0] ?? "";
  const name = basename(written.split(/[:@]/, 1)[0]);
  return /^[\w.-]{1,40}$/.test(name) && name !== "docker" && isPlainVariable("name", name) ? [name] : [];
}

export function toJob(
  name: string,
  evidence: Evidence,
  services: unknown,
  calls: SeenCall[],
  actions: Fact<string>[] = [],
): CiJob {
  const listed = isTable(services) ? Object.values(services) : itemsOf(services);
  return {
    name,
    evidence,
    services: listed.flatMap(imageName),
    actions,
    calls: calls.filter((call) => !isRelease(call)),
  };
}
