// Where a repository's tests are. One package's patterns do not stand for a workspace whose tests mostly lie elsewhere.
import { type Fact, fact } from "../core/facts.ts";
import { pathMatcher } from "../core/glob.ts";
import { firstOf, largestGroup, maxBy, unique } from "../core/lists.ts";
import { basename, segmentsOf } from "../core/paths.ts";
import { roleOfName } from "../core/roles.ts";
import type { Context } from "../ecosystems/ecosystem.ts";
import type { Lead } from "./lead.ts";

const MOST_SAMPLED = 200;
const MOST_LISTED = 6;
/** Helpers are counted among the tests, so a pattern that fits most tests may fit only this share. */
const LEAST_SHARE = 1 / 3;
/** The part of a test's name that its siblings share. */
const SHARED_PARTS: readonly [RegExp, string][] = [
  [/^test_.*(\.\w+)$/, "**/test_*$1"],
  [/^.*?((?:[._-](?:test|spec)|Tests?|Spec)\.\w+)$/, "**/*$1"],
];

function patternOf(file: string): string | null {
  const name = basename(file);
  return firstOf(SHARED_PARTS, ([shape, pattern]) => shape.test(name) ? name.replace(shape, pattern) : null);
}

/** The runner's own patterns, unless a wider one fits far more of the tests or says the same in fewer words. */
export function testPatternsOf({ projects }: Context, lead: Lead): Fact<readonly string[]> | null {
  const own = lead.toolchain.testPatterns;
  if (!own) return null;
  const all = projects
    .filter(({ ecosystem, role }) => ecosystem === lead.tested.ecosystem && (role === "product" || role === "test"))
    .flatMap(({ sources }) => sources.testFiles);
  const stride = Math.ceil(all.length / MOST_SAMPLED);
  const sample = all.filter((_, index) => index % stride === 0);
  const reachOf = (patterns: readonly string[]): number => sample.filter(pathMatcher(patterns)).length;
  const [name] = largestGroup(sample.flatMap((file) => patternOf(file) ?? []), String);
  const inAnyMember = own.value.map((pattern) => `**/${pattern}`);
  const testFolders = unique(own.value.map((pattern) => segmentsOf(pattern)[0])).filter((top) =>
    roleOfName(top) === "test"
  );
  const widest = maxBy([testFolders.map((top) => `${top}/**`), inAnyMember, ...name ? [[name]] : []], reachOf) ?? [];
  const [ownReach, widestReach] = [reachOf(own.value), reachOf(widest)];
  if (own.value.length > MOST_LISTED && widestReach >= ownReach) return fact(widest, own.evidence);
  if (ownReach * 2 >= widestReach) return own;
  return widestReach >= sample.length * LEAST_SHARE ? fact(widest, own.evidence) : null;
}
