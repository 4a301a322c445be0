// What a call of Cargo means, beyond what its row says.
import { KINDS } from "../../commands/kinds.ts";
import type { Run } from "../../commands/run.ts";
import { isEndToEndName, isNamedForJob } from "../../commands/task-names.ts";
import { flagValues, hasFlag } from "../../formats/flags.ts";
import type { Crate } from "./crate.ts";
import { FEATURE_FLAGS, PACKAGE_FLAGS } from "./tools.ts";

/** A call's own arguments, without those for the program that Cargo starts. */
export function cargoArgs({ flags }: Pick<Run, "flags">): string[] {
  return flags.flat();
}

/** CI often names its list of features once, in a variable. */
function withKnownFeatures({ flags, leaf }: Run): Run["flags"] {
  const valueOf = (whole: string, name: string): string => {
    const value = leaf.ambientEnv?.[name];
    return value !== undefined && !value.includes("$") ? value : whole;
  };
  return flags.map((group) =>
    hasFlag(group, ...FEATURE_FLAGS) ? group.map((word) => word.replace(/\$\{?(\w+)\}?/g, valueOf)) : group
  );
}

function isPartial({ name }: Crate, run: Run): boolean {
  const args = cargoArgs(run);
  const isFiltered = KINDS[run.kind].runsTests && run.operands.some((word) => !run.leaf.dynamic.includes(word));
  return hasFlag(args, ...PACKAGE_FLAGS, "--test", "-E") || isFiltered === true ||
    (run.kind !== "build" && hasFlag(args, "--bin")) || flagValues(args, "--exclude").includes(name ?? "");
}

export function inspect(crate: Crate, run: Run): Run | null {
  const { kind, tool, head, leaf } = run;
  const isTheJob = leaf.via.length > 0 && isNamedForJob(kind, leaf.via[0].name);
  // Most uses of `cargo run` start a script, which ends.
  if (kind === "dev" && tool.id === "cargo") return isTheJob ? run : null;
  const args = cargoArgs(run);
  const parts = flagValues(args, ...PACKAGE_FLAGS, "--test");
  const isEndToEnd = kind === "test" && parts.length > 0 && parts.every(isEndToEndName);
  // These show that the code builds in one more way. rustfmt's nightly options, though, are the project's style.
  const isVariant = (tool.id !== "rustfmt" && head.some((word) => word.startsWith("+nightly"))) ||
    (hasFlag(args, "--no-default-features") && !hasFlag(args, "--features", "-F"));
  const usesNextest = flagValues(args, "--test-runner").includes("nextest");
  return {
    ...run,
    flags: withKnownFeatures(run),
    kind: isEndToEnd ? "e2e" : kind,
    runner: usesNextest ? "nextest" : run.runner,
    isSpecial: run.isSpecial || (!isTheJob && (isVariant || isPartial(crate, run))),
  };
}
