import { type Fact, fact } from "../core/facts.ts";
import type { Dependency } from "../core/manifest.ts";
import { isPlainVersion } from "../core/secrets.ts";
import { lowestVersion } from "../core/versions.ts";
import type { Project } from "../ecosystems/ecosystem.ts";

export interface Version extends Fact<string> {
  /** False when it is only the pin, or the floor of the declared range. */
  readonly locked: boolean;
}

/** The lockfile's version, else the pinned or lowest declared one. */
export function versionOf({ unit }: Project, { name, range, evidence }: Dependency): Version | null {
  const locked = unit.lockedVersion?.(name);
  if (locked) return { ...locked, locked: true };
  const lowest = range === null ? null : lowestVersion(range);
  return lowest === null || !isPlainVersion(lowest) ? null : { ...fact(lowest, evidence), locked: false };
}
