// Which runner a crate's tests use, and the flags that its targets, CI or guides show to matter.
import { type Choice, choose, type Evidence } from "../../core/facts.ts";
import { maxBy, words } from "../../core/lists.ts";
import { child, isOutside } from "../../core/paths.ts";
import type { Call, SeenCall } from "../../core/usage.ts";
import { flagName, flagValues, groupArgs, hasFlag } from "../../formats/flags.ts";
import type { Context } from "../ecosystem.ts";
import { shownCalls, TARGET_NAMES } from "../shown.ts";
import { type Crate, rootFolderOf } from "./crate.ts";

export type RunnerId = "cargotest" | "nextest";

export interface TestSetup {
  readonly runner: Choice<RunnerId>;
  /** `--workspace` and its exclusions, at a workspace root. */
  readonly scope: readonly string[];
  readonly features: readonly string[];
  readonly isSerial: boolean;
  readonly evidence: readonly Evidence[];
}

export const NEXTEST_CONFIG = ".config/nextest.toml";

const FEATURE_FLAGS = words("--all-features --features -F --no-default-features");
/** Flags of a run that is not the ordinary suite. */
const SPECIAL_RUN = words(
  "--doc --target --no-run --ignored --run-ignored --test --bench --benches --example --examples --manifest-path --archive-file",
);

/** The words after `cargo`, without a `+toolchain`; none for another program. */
export function cargoWords({ program, args }: Call): readonly string[] {
  return program !== "cargo" ? [] : args[0]?.startsWith("+") ? args.slice(1) : args;
}

/** The runner of a call that runs the ordinary suite. */
export function runnerOf(call: Call): RunnerId | null {
  const [first, second] = cargoWords(call);
  if (hasFlag(call.args, ...SPECIAL_RUN)) return null;
  if (first === "test" || first === "t") return "cargotest";
  return (first === "nextest" && /^r(?:un)?$/.test(second)) || (first === "llvm-cov" && second === "nextest")
    ? "nextest"
    : null;
}

function chooseRunner({ repo }: Context, crate: Crate, calls: readonly SeenCall[]): Choice<RunnerId> {
  const config = child(rootFolderOf(crate), NEXTEST_CONFIG);
  const [byNextest, byCargo] = ["nextest", "cargotest"].map((id) => calls.find((call) => runnerOf(call) === id));
  if (byNextest && (repo.has(config) || !byCargo)) {
    return choose("nextest", "the project runs its tests with it", byNextest.evidence);
  }
  if (repo.has(config) && !byCargo) return choose("nextest", "the project configures it", { file: config });
  const lost = byNextest || repo.has(config) ? [{ value: "nextest", reason: "the project runs cargo test" }] : [];
  return choose("cargotest", "built into Cargo", byCargo?.evidence ?? crate.evidence, lost);
}

/** The named flags with their values; none at all if a value is only known when the call runs. */
function flagsOf(call: Call, names: readonly string[]): string[] {
  const kept = groupArgs(call.args, (flag) => ["--features", "-F", "--exclude"].includes(flag))
    .filter(([flag]) => names.includes(flagName(flag))).flat();
  return kept.some((word) => call.dynamic.includes(word) || word.includes("{{")) ? [] : kept;
}

function featuresOf(call: Call): string[] {
  const flags = flagsOf(call, FEATURE_FLAGS);
  // By itself it checks that the crate still builds without its defaults; no test needs it.
  return flags.join() === "--no-default-features" ? [] : flags;
}

function scopeOf({ doc }: Crate, calls: readonly SeenCall[]): string[] {
  const isAlone = doc.has("package") && doc.strings("workspace", "members").every((member) => member === ".") &&
    !doc.entries("dependencies").some(([name]) => doc.has("dependencies", name, "path"));
  if (!doc.has("workspace") || isAlone) return [];
  const whole = calls.filter(({ args }) => hasFlag(args, "--workspace", "--all"));
  if (whole.length === 0 && calls.length > 0 && doc.has("workspace", "default-members")) return [];
  return ["--workspace", ...maxBy(whole.map((call) => flagsOf(call, ["--exclude"])), ({ length }) => -length) ?? []];
}

function packagesOf({ args }: Call): string[] {
  return flagValues(args, "-p", "--package");
}

export function testSetupOf(context: Context, crate: Crate): TestSetup {
  const shownIn = (folder: string): SeenCall[] =>
    isOutside(folder) ? [] : shownCalls(context, folder, TARGET_NAMES.test, (call) => runnerOf(call) !== null);
  const here = shownIn(crate.path);
  const atRoot = crate.root === crate.doc ? here : shownIn(rootFolderOf(crate));
  const runner = chooseRunner(context, crate, atRoot.length > 0 ? atRoot : here);
  const onStable = (call: Call): boolean => !call.args[0].startsWith("+nightly");
  const own = [
    ...here.filter((call) => packagesOf(call).length === 0),
    ...atRoot.filter((call) => packagesOf(call).join() === crate.name),
  ].filter(onStable);
  const coversMembers = (call: Call): boolean =>
    hasFlag(call.args, "--workspace", "--all") || (!crate.root.has("package") && packagesOf(call).length === 0);
  const inherited = atRoot.filter(coversMembers).filter(onStable);
  // Of several runs the plainest is taken: a flag that one of them does without is not needed.
  const plainest = maxBy(
    own.length > 0 ? own : inherited,
    (call) => -words(featuresOf(call).join(" ").replaceAll(",", " ")).length,
  );
  const features = plainest ? featuresOf(plainest) : [];
  return {
    runner,
    scope: scopeOf(crate, own),
    // A feature named at the root may not exist in a member.
    features: own.length > 0 ? features : features.filter((flag) => flag === "--all-features"),
    isSerial: plainest !== null && flagValues(plainest.args, "--test-threads").includes("1"),
    evidence: plainest ? [plainest.evidence] : [],
  };
}

/** The runner's command line, with arguments for Cargo and for the test harness. */
export function testArgv(setup: TestSetup, forCargo: readonly string[], forHarness: readonly string[] = []): string[] {
  const isNextest = setup.runner.value === "nextest";
  const serial = setup.isSerial ? ["--test-threads=1"] : [];
  const harness = isNextest ? forHarness : [...serial, ...forHarness];
  return [
    ...isNextest ? ["cargo", "nextest", "run", ...serial] : ["cargo", "test"],
    ...forCargo,
    ...harness.length > 0 ? ["--", ...harness] : [],
  ];
}
