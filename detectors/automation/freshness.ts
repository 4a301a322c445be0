import { versionNumbers } from "../core/versions.ts";

/** How an installed version stands to the release that a profile describes. */
export type Freshness = "fresh" | "stale-patch" | "stale-minor" | "stale-major" | "ahead-major" | "unknown";

export interface Verdict {
  readonly freshness: Freshness;
  readonly detail: string;
}

/** Only the first two numbers count, 0.x included. A missing one is 0, and a pre-release is its release. */
export function judge(installed: string | null, current: string | null): Verdict {
  const [[major, minor = 0], [currentMajor, currentMinor = 0]] = [installed, current].map((version) =>
    versionNumbers(version ?? "")
  );
  if (major === undefined) return { freshness: "unknown", detail: "no version is locked or declared" };
  if (currentMajor === undefined) return { freshness: "unknown", detail: "the baseline has no release for it" };
  if (major < currentMajor) {
    return { freshness: "stale-major", detail: "a major version behind: moving up is a migration" };
  }
  if (major > currentMajor) {
    return { freshness: "ahead-major", detail: "a major version ahead: the profile may need updating" };
  }
  const behind = currentMinor - minor;
  if (behind > 1) {
    return { freshness: "stale-minor", detail: `${behind} minor versions behind: review the profile's caveats` };
  }
  if (behind === 1) return { freshness: "stale-patch", detail: "one minor version behind" };
  return {
    freshness: "fresh",
    detail: behind < 0 ? "ahead within the same major version" : "on the current minor version",
  };
}
