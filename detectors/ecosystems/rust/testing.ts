// Completes a call of `cargo test` or nextest.
import { isListed } from "../../commands/arguments.ts";
import { modelsFor } from "../../commands/own-calls.ts";
import { hasRealFiles, type Plan } from "../../commands/plan.ts";
import { child } from "../../core/paths.ts";
import { flagValues, hasFlag } from "../../formats/flags.ts";
import { benchOf, inOwnPackage, overWorkspace } from "./coverage.ts";
import { rootFolderOf } from "./crate.ts";
import { enabledBy } from "./dependencies.ts";
import { featuresIn, withFeatures } from "./inherit.ts";
import { buildsForBareMetal, cargoConfigIn } from "./settings.ts";
import { nextestConfigOf, type Site } from "./site.ts";
import { testsOfFiles } from "./test-file.ts";
import { TOOLS } from "./tools.ts";

const ONE_THREAD = "--test-threads=1";

/** Cargo itself takes one filter; the test harness takes any number. */
function withFilters(plan: Plan, isSerial: boolean, filters: readonly string[]): Plan {
  const isNextest = plan.head.includes("nextest");
  const harness = isSerial && !isNextest ? [ONE_THREAD, ...filters] : filters;
  const needsDashes = harness.length > 1 || harness[0]?.startsWith("-");
  return {
    ...plan,
    flags: isSerial && isNextest ? [...plan.flags, [ONE_THREAD]] : plan.flags,
    operands: needsDashes ? ["--", ...harness] : harness,
    trailing: [],
  };
}

/** nextest has to be installed, so it yields to `cargo test` where the project runs both and configures neither. */
function yieldsToCargo(site: Site, { tool, model }: Plan): boolean {
  return tool.id === "nextest" && model !== null && model.source !== "task" && !nextestConfigOf(site) &&
    modelsFor(benchOf(site), "test").some(({ run }) => run.tool.id === "cargotest");
}

/** Sets the `--cfg` names that neither the project's call, its configuration nor a build script sets. */
function withCfgNames({ repo, crate }: Site, env: Plan["env"], names: readonly string[]): Plan["env"] {
  if (names.length === 0) return env;
  const config = cargoConfigIn(repo, rootFolderOf(crate));
  const flags = env.RUSTFLAGS ?? config?.strings("build", "rustflags").join(" ") ?? "";
  const setters = [flags, config && repo.text(config.file), repo.text(child(crate.path, "build.rs"))].join();
  const lacking = names.filter((name) => !setters.includes(name)).map((name) => `--cfg ${name}`);
  return lacking.length > 0 ? { ...env, RUSTFLAGS: [flags, ...lacking].join(" ").trim() } : env;
}

export function refineTests(site: Site, written: Plan): Plan | null {
  const { repo, crate } = site;
  if (buildsForBareMetal(repo, crate) || yieldsToCargo(site, written)) return null;
  const { model, selection } = written;
  const said = [...model?.run.args ?? [], ...written.flags.flat(), ...written.trailing];
  const isSerial = flagValues(said, "--test-threads").includes("1");
  const runner = TOOLS.find(({ id }) => id === model?.run.runner)?.jobs?.test;
  const flags = written.flags.filter(([flag]) => !isListed(["--test-threads"], flag));
  const plan = { ...written, head: runner?.call ?? written.job.call, flags };
  if (!selection && plan.kind === "e2e") return null;
  if (!selection || !hasRealFiles(selection)) {
    return withFilters(overWorkspace(site, plan), isSerial, selection ? plan.operands : []);
  }
  const tests = testsOfFiles(repo, crate, selection);
  if (!tests) return null;
  const own = inOwnPackage(site, flags);
  const targets = tests.targets.map(({ kind, name }) => kind === "lib" ? ["--lib"] : [`--${kind}`, name]);
  const enabled = enabledBy(crate.doc, [
    ...hasFlag(own.flat(), "--no-default-features") ? [] : ["default"],
    ...featuresIn(own),
  ]);
  const lacking = tests.features.filter((feature) => !enabled.has(feature));
  const all = [...withFeatures(own, [...featuresIn(own), ...lacking]), ...targets];
  return withFilters({ ...plan, flags: all, env: withCfgNames(site, plan.env, tests.names) }, isSerial, tests.filters);
}
