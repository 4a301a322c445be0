// Completes a direct call of Cargo: the packages that it covers, their features, and the target that holds a file.
import { matchDependencies } from "../../catalog/match.ts";
import { isListed } from "../../commands/arguments.ts";
import { KINDS } from "../../commands/kinds.ts";
import { modelsFor } from "../../commands/own-calls.ts";
import { modelledPlan, type Plan } from "../../commands/plan.ts";
import { runsAmong } from "../../commands/run.ts";
import type { Workbench } from "../../commands/workbench.ts";
import { pathArg } from "../../core/command.ts";
import { oncePer } from "../../core/memo.ts";
import { child } from "../../core/paths.ts";
import { flagValues, hasFlag } from "../../formats/flags.ts";
import type { Context } from "../ecosystem.ts";
import { type Crate, rootFolderOf } from "./crate.ts";
import { enabledBy } from "./dependencies.ts";
import { featuresIn, forOnePackage, inherited, withFeatures } from "./inherit.ts";
import { buildsForBareMetal, cargoConfigIn, editionOf } from "./settings.ts";
import { nextestConfigOf, type Site } from "./site.ts";
import { targetsOf } from "./targets.ts";
import { testsOfFiles } from "./test-file.ts";
import { FEATURE_FLAGS, PACKAGE_FLAGS, TOOLS } from "./tools.ts";

type Flags = Plan["flags"];

const SERVERS = TOOLS.filter(({ group }) => group === "web server framework");
const ONE_THREAD = "--test-threads=1";

function benchOf({ context, project }: Site): Workbench {
  return context.workbenchOf(project) as Workbench;
}

function hasMembers({ doc }: Crate): boolean {
  if (!doc.has("workspace")) return false;
  return !doc.has("package") || doc.strings("workspace", "members").some((member) => member !== ".") ||
    doc.entries("dependencies").some(([name]) => doc.has("dependencies", name, "path"));
}

/** Whether the contributors' guide runs tests, even a single one, with no features. */
const guideNeedsNoFeatures = oncePer((context: Context) => {
  const calls = context.usage.docCalls().filter(({ program, audience }) =>
    program === "cargo" && audience !== "anyone"
  );
  const runs = runsAmong(context, calls.flatMap((call) => context.usage.follow(call))).filter(({ runner }) => runner);
  return runs.length > 0 && runs.every(({ args }) => !hasFlag(args, ...FEATURE_FLAGS));
});

/** Beside such a guide, CI's named features are for tests that need CI's machines. */
function withoutCiFeatures({ context }: Site, plan: Plan): Plan {
  const isNamed = ([flag]: readonly string[]): boolean => isListed(FEATURE_FLAGS, flag) && flag !== "--all-features";
  const areOptional = plan.model?.source === "ci" && plan.flags.some(isNamed) && guideNeedsNoFeatures(context);
  return areOptional ? { ...plan, flags: plan.flags.filter((group) => !isNamed(group)) } : plan;
}

const ownTestPlans = oncePer((site: Site): Plan[] => {
  const bench = benchOf(site);
  return modelsFor(bench, "test").flatMap((model) => modelledPlan(bench, "test", model) ?? [])
    .map((plan) => withoutCiFeatures(site, plan));
});

/** Without `--workspace`, a root package covers only itself. Default members are kept to where the project does so. */
function overWorkspace(site: Site, plan: Plan): Plan {
  const flags = plan.flags.map((group) => group[0] === "--all" ? ["--workspace"] : group);
  if (!hasMembers(site.crate) || hasFlag(flags.flat(), "--workspace", ...PACKAGE_FLAGS)) return { ...plan, flags };
  const tests = ownTestPlans(site);
  const whole = tests.find((test) => hasFlag(test.flags.flat(), "--workspace", "--all"));
  if (!whole && tests.length > 0 && site.crate.doc.has("workspace", "default-members")) return plan;
  const excluded = whole?.flags.filter(([flag]) => isListed(["--exclude"], flag)) ?? [];
  return { ...plan, flags: [["--workspace"], ...excluded, ...flags] };
}

/** Where no run of the tests does without a named feature, the crate may not compile without one. */
function neededFeatures(site: Site): Flags {
  const flags = ownTestPlans(site)[0]?.flags ?? [];
  return flags.filter(([flag]) => isListed(FEATURE_FLAGS, flag) && flag !== "--all-features");
}

function inOwnPackage({ crate }: Site, flags: Flags): Flags {
  if (!hasMembers(crate)) return flags;
  // Without it, a root package would hand the run to the workspace's default members.
  const own = crate.doc.has("workspace", "default-members") && crate.name ? [["-p", crate.name]] : [];
  return [...own, ...forOnePackage(crate, flags)];
}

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

function refineTests(site: Site, written: Plan): Plan | null {
  const { repo, crate } = site;
  if (buildsForBareMetal(repo, crate) || yieldsToCargo(site, written)) return null;
  const { model, selection } = written;
  const said = [...model?.run.args ?? [], ...written.flags.flat(), ...written.trailing];
  const isSerial = flagValues(said, "--test-threads").includes("1");
  const runner = TOOLS.find(({ id }) => id === model?.run.runner)?.jobs?.test;
  const flags = written.flags.filter(([flag]) => !isListed(["--test-threads"], flag));
  const plan = { ...written, head: runner?.call ?? written.job.call, flags };
  if (!selection && plan.kind === "e2e") return null;
  if (!selection || selection.isTemplate || selection.files.length === 0) {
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

/** `cargo fmt` takes whole packages, so files go to rustfmt itself, which has to be told the edition. */
function refineFormat({ crate }: Site, plan: Plan): Plan {
  const { kind, selection, cwd } = plan;
  const options = plan.trailing.slice(1).filter((word) => word !== "--check");
  const check = kind === "lint" ? [["--check"]] : [];
  if (selection) {
    return {
      ...plan,
      head: ["rustfmt", ...plan.head.filter((word) => word.startsWith("+"))],
      flags: [["--edition", editionOf(crate)], ...check, options],
      operands: selection.files.map((file) => pathArg(cwd, file)),
      trailing: [],
    };
  }
  const isWhole = hasMembers(crate) || hasFlag(plan.flags.flat(), "--all");
  return {
    ...plan,
    flags: [isWhole ? ["--all"] : [], ...check].filter(({ length }) => length > 0),
    trailing: options.length > 0 ? ["--", ...options] : [],
  };
}

function refineServer(site: Site, plan: Plan): Plan | null {
  const { repo, crate, project } = site;
  // A task that starts the program also prepares what it needs.
  if (modelsFor(benchOf(site), "dev").length > 0) return null;
  const [server] = matchDependencies(SERVERS, "rust", project.unit.dependencies);
  // Trunk builds a page for the browser, which `cargo run` cannot start.
  if (!server || benchOf(site).tools().some(({ tool }) => tool.id === "trunk")) return null;
  const programs = targetsOf(repo, crate).filter(({ kind }) => kind === "bin");
  const isPlain = programs.length === 1 || crate.doc.has("package", "default-run");
  const main = isPlain ? null : programs.find(({ name }) => name === crate.name);
  if (!isPlain && !main) return null;
  return {
    ...plan,
    flags: [...neededFeatures(site), ...main ? [["--bin", main.name]] : []],
    evidence: server.evidence,
  };
}

/**
 * A numbered toolchain is CI's own affair. So is RUSTFLAGS, which rebuilds everything and hides the configured flags,
 * unless it turns on an unstable interface that nothing else turns on.
 */
function withoutCiSettings({ repo, crate }: Site, plan: Plan): Plan {
  const head = plan.head.filter((word) => !word.startsWith("+") || /^\+nightly[\d-]*$/.test(word));
  const { RUSTFLAGS, ...others } = plan.env;
  if (RUSTFLAGS === undefined || plan.model?.source === "task") return { ...plan, head };
  const isConfigured = cargoConfigIn(repo, rootFolderOf(crate))?.has("build", "rustflags");
  const needed = isConfigured ? null : RUSTFLAGS.match(/--cfg[ =]\w{1,40}_unstable\b/g)?.join(" ");
  return { ...plan, head, env: needed ? { RUSTFLAGS: needed, ...others } : others };
}

export function refine(site: Site, written: Plan): Plan | null {
  const { kind, tool, model, selection } = written;
  if (kind === "install" || tool.id === "trunk") return written;
  if (kind === "dev") return refineServer(site, written);
  // CI and guides show the features of a release, or of an alternative.
  if (kind === "build" && model && model.source !== "task") return null;
  if (written.job.isMinor && tool.id !== "rustfmt") return written;
  const plan = inherited(site, withoutCiSettings(site, written));
  if (KINDS[kind].runsTests) return refineTests(site, withoutCiFeatures(site, plan));
  if (tool.id === "rustfmt") return refineFormat(site, plan);
  const flags = model || plan.flags.length > 0 ? plan.flags : neededFeatures(site);
  if (!selection) return overWorkspace(site, { ...plan, flags });
  return site.crate.name ? { ...plan, flags: inOwnPackage(site, flags), operands: [] } : null;
}
