// What a call of a Go tool means, beyond what its row says.
import { isListed } from "../../commands/arguments.ts";
import type { Run } from "../../commands/run.ts";
import { isEndToEndName, isNamedForJob } from "../../commands/task-names.ts";
import { hasFlag } from "../../formats/flags.ts";
import { golangciOf, KEEPS_FILES } from "./golangci.ts";
import type { Site } from "./site.ts";
import { tagsIn, withTags } from "./tags.ts";

/** `-run` with one of these selects every test. */
const EVERY_TEST = ["", ".", ".*", "Test", "^Test"];

/** Go takes `--flag` and `-flag` alike. */
function withSingleDashes(flags: Run["flags"]): Run["flags"] {
  return flags.map(([flag, ...values]) => [flag.replace(/^--/, "-"), ...values]);
}

function isSpecial({ job, leaf, tool }: Run, flags: Run["flags"]): boolean {
  const narrows = ([flag, value = flag.split("=")[1] ?? ""]: readonly string[]): boolean =>
    isListed(job.flags?.special, flag) &&
    !(isListed(["-run"], flag) && (EVERY_TEST.includes(value) || value.includes("$(") || value.startsWith("$")));
  // A platform that is left empty, or is worked out when the task runs, is the machine's own.
  const isForeign = ([name, value]: [string, string]): boolean =>
    isListed(job.flags?.special, name) && value !== "" && !leaf.dynamic.includes(value);
  // Tests run where they are compiled, so if the task works the processor out, the system is the machine's too.
  const isNativeTest = tool.category === "test-runner" && leaf.dynamic.includes(leaf.env.GOARCH);
  return flags.some(narrows) || !isNativeTest && Object.entries(leaf.env).some(isForeign);
}

function inspectTests(run: Run): Run {
  const written = withSingleDashes(run.flags);
  const tags = tagsIn(written);
  const packages = run.operands.filter((word) => word.startsWith("."));
  // A tag only adds tests, so the project's usual task still runs the unit tests.
  const isUsualRun = run.leaf.via.at(-1)?.name === "test" && packages.includes("./...");
  const needsServices = (!isUsualRun && tags.some(isEndToEndName)) ||
    (packages.length > 0 && packages.every(isEndToEndName));
  const kind = needsServices ? "e2e" : run.kind;
  // End-to-end tests are often told from the rest by their names.
  const isPickedByName = kind === "e2e" && run.leaf.via.length > 0 && hasFlag(written.flat(), "-run");
  return { ...run, kind, flags: withTags(written, tags), isSpecial: !isPickedByName && isSpecial(run, written) };
}

export function inspect(site: Site, run: Run): Run | null {
  const { tool, kind, leaf } = run;
  // Most uses of `go run` start a script, which ends.
  if (tool.id === "go-run") return isNamedForJob("dev", leaf.via[0]?.name ?? "") ? run : null;
  // `go test -c` only compiles.
  if (tool.category === "test-runner") return hasFlag(run.args, "-c") ? null : inspectTests(run);
  const fixes = tool.id === "golangci-lint" && kind === "lint" && golangciOf(site).fixes && !hasFlag(run.args, "--fix");
  const flags = withTags(run.flags, tagsIn(run.flags), tool.id === "golangci-lint" ? "--build-tags" : "-tags");
  return { ...run, flags, isSpecial: isSpecial(run, run.flags), missing: fixes ? [KEEPS_FILES] : run.missing };
}
