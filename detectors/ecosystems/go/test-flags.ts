// The flags of `go test` that change whether the tests pass, as the project's targets, CI or guides use them.
import type { Evidence } from "../../core/facts.ts";
import { maxBy, words } from "../../core/lists.ts";
import { isOutside } from "../../core/paths.ts";
import type { Call, SeenCall } from "../../core/usage.ts";
import { flagName, flagValues, groupArgs, hasFlag } from "../../formats/flags.ts";
import type { Context } from "../ecosystem.ts";
import { shownCalls, TARGET_NAMES } from "../shown.ts";
import { environmentOf, type Module } from "./module.ts";

export interface TestSetup {
  readonly flags: readonly string[];
  /** Kept apart from the flags because Go obeys only the last `-tags`. */
  readonly tags: readonly string[];
  readonly env: Readonly<Record<string, string>>;
  readonly evidence: readonly Evidence[];
}

const KEPT_WITH_VALUE = words("-p -parallel -vet -gcflags -skip");
const KEPT = ["-short", ...KEPT_WITH_VALUE];
const KEPT_VARIABLES = words("GOEXPERIMENT GODEBUG TZ");
/** Flags of a run that is not the ordinary suite. */
const SPECIAL_RUN = words("-run -bench -fuzz -c -C -exec -list");
const NEEDS_SERVICES = /integ|e2e|acceptance|functional|smoke|live/i;

/** Go takes `--flag` and `-flag` alike. */
function flagsOf({ args }: Call): string[] {
  return args.map((word) => word.replace(/^--(?=\w)/, "-"));
}

function tagsOf(call: Call): string[] {
  return flagValues(flagsOf(call), "-tags").flatMap((list) => words(list.replaceAll(",", " ")));
}

function isOrdinaryRun(call: Call): boolean {
  return !hasFlag(flagsOf(call), ...SPECIAL_RUN) && !tagsOf(call).some((tag) => NEEDS_SERVICES.test(tag)) &&
    !["GOOS", "GOARCH"].some((name) => Object.hasOwn(call.env, name));
}

export function runsSuite(call: Call): boolean {
  return call.program === "go" && call.args[0] === "test" && isOrdinaryRun(call);
}

function showsFlags(call: Call): boolean {
  const packages = call.args.filter((word) => word.startsWith("./"));
  const isAboutServices = packages.length > 0 && packages.every((word) => NEEDS_SERVICES.test(word));
  return !isAboutServices && (runsSuite(call) || (call.program === "gotestsum" && isOrdinaryRun(call)));
}

function setupOf(call: SeenCall): TestSetup {
  const isKnown = (word: string): boolean => !/[$`{]/.test(word);
  const variables = Object.entries(call.env).filter(([name, value]) => KEPT_VARIABLES.includes(name) && isKnown(value));
  return {
    flags: groupArgs(flagsOf(call), (flag) => KEPT_WITH_VALUE.includes(flag))
      .filter((group) => KEPT.includes(flagName(group[0])) && group.every(isKnown)).flat(),
    tags: flagValues(flagsOf(call), "-tags").every(isKnown) ? tagsOf(call) : [],
    env: Object.fromEntries(variables),
    evidence: [call.evidence],
  };
}

function sizeOf({ flags, tags, env }: TestSetup): number {
  return flags.length + tags.length + Object.keys(env).length;
}

/** Of several runs the plainest is taken: a flag that one of them does without is not needed. */
export function testSetupOf(context: Context, module: Module): TestSetup {
  const shownIn = (folder: string): SeenCall[] => shownCalls(context, folder, TARGET_NAMES.test, showsFlags);
  const own = shownIn(module.path);
  const root = module.isListed ? module.workspace?.path : undefined;
  const calls = own.length === 0 && root && !isOutside(root) ? shownIn(root) : own;
  const plainest = maxBy(calls.map(setupOf), (setup) => -sizeOf(setup)) ??
    { flags: [], tags: [], env: {}, evidence: [] };
  return { ...plainest, env: { ...environmentOf(module), ...plainest.env } };
}

export function tagFlag(tags: readonly string[]): string[] {
  return tags.length > 0 ? ["-tags", tags.join(",")] : [];
}
