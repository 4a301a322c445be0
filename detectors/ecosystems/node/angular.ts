import type { Evidence } from "../../core/facts.ts";
import { firstOf, maxBy } from "../../core/lists.ts";
import { child, isWithin, join } from "../../core/paths.ts";
import type { Repo } from "../../core/repo.ts";
import { stringsOf } from "../../formats/document.ts";
import { readJsConfig } from "../../formats/js-config.ts";
import { readJsonc } from "../../formats/jsonc.ts";
import { dependencyOf, type Package } from "./package.ts";

export interface AngularTests {
  readonly runner: string | null;
  readonly evidence: Evidence;
  readonly karmaConfig: string | null;
  readonly runsOnce: boolean;
  readonly onlyOnTerminal: boolean;
  /** Karma would open a Chrome window, which fails where there is no display. */
  readonly needsHeadless: boolean;
}

const RUNNER_OF_BUILDER: readonly [RegExp, string][] = [[/:karma$/, "karma"], [/jest/, "jest"], [
  /vitest|:unit-test$/,
  "vitest",
]];

/** What `ng test` does in a package, from its first project with a test target. */
export function angularTests(repo: Repo, pkg: Package): AngularTests | null {
  const doc = readJsonc(repo, child(pkg.path, "angular.json"));
  const targets = doc.entries("projects").flatMap(([name]) =>
    ["architect", "targets"].map((key) => ["projects", name, key, "test"])
  );
  const target = targets.find((path) => doc.has(...path, "builder"));
  const builder = target ? doc.string(...target, "builder") ?? "" : "";
  const option = (name: string): unknown => target && doc.get(...target, "options", name);
  const named = option("karmaConfig");
  const karmaConfig = typeof named === "string" ? join(pkg.path, named) : repo.find(pkg.path, ["karma.conf.*"]);
  // Before angular.json, and in trees that lack it, a Karma dependency is all there is to go by.
  const karma = repo.has(doc.file) ? null : dependencyOf(pkg, "karma");
  if (!target && !karma) return null;
  const runner = karma || option("runner") === "karma"
    ? "karma"
    : firstOf(RUNNER_OF_BUILDER, ([pattern, id]) => pattern.test(builder) ? id : null);
  const browsers = stringsOf(
    option("browsers") ?? (karmaConfig && readJsConfig(repo, karmaConfig).get("browsers")?.text),
  ).join();
  return {
    runner,
    evidence: target ? doc.cite(...target, "builder") : karma?.evidence ?? { file: doc.file },
    karmaConfig,
    runsOnce: option("watch") === false,
    onlyOnTerminal: builder.endsWith(":unit-test"),
    needsHeadless: runner === "karma" && dependencyOf(pkg, "karma-chrome-launcher") !== null &&
      /^[\s['"]*(?:Chrome[\s\]'",]*)?$/.test(browsers),
  };
}

/** The project that holds a file, or with none the first application. Null unless several projects have tests. */
export function angularProjectOf(repo: Repo, pkg: Package, file: string | null): string | null {
  const doc = readJsonc(repo, child(pkg.path, "angular.json"));
  const tested = doc.entries("projects").map(([name]) => name)
    .filter((name) => ["architect", "targets"].some((key) => doc.has("projects", name, key, "test")));
  if (tested.length < 2) return null;
  if (!file) return tested.find((name) => doc.string("projects", name, "projectType") === "application") ?? tested[0];
  const folderOf = (name: string): string => join(pkg.path, doc.string("projects", name, "root") ?? "");
  return maxBy(tested.filter((name) => isWithin(folderOf(name), file)), (name) => folderOf(name).length);
}
