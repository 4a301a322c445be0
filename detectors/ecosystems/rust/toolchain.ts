import { matchDependencies } from "../../catalog/match.ts";
import { command } from "../../core/command.ts";
import { choose, fact } from "../../core/facts.ts";
import { words } from "../../core/lists.ts";
import { child } from "../../core/paths.ts";
import type { Call } from "../../core/usage.ts";
import { hasFlag } from "../../formats/flags.ts";
import { asStep } from "../../tasks/calls.ts";
import { FRAMEWORKS } from "../all.ts";
import type { Context, Project, Toolchain, ToolCommand } from "../ecosystem.ts";
import { shownCalls, TARGET_NAMES } from "../shown.ts";
import { targetCommand } from "../targets.ts";
import type { Crate } from "./crate.ts";
import { buildsForBareMetal } from "./settings.ts";
import { targetsOf } from "./targets.ts";
import { cargoWords, NEXTEST_CONFIG, runnerOf, testArgv, type TestSetup, testSetupOf } from "./test-setup.ts";

const CONFIG_FILES = [
  ...words("Cargo.toml rust-toolchain.toml rust-toolchain rustfmt.toml .rustfmt.toml clippy.toml .clippy.toml"),
  ".cargo/config.toml",
  NEXTEST_CONFIG,
];
const SERVERS = FRAMEWORKS.filter(({ group }) => group === "web server framework");

function isCargo(...verbs: string[]): (call: Call) => boolean {
  return (call) => verbs.includes(cargoWords(call)[0]) && !hasFlag(call.args, "--fix");
}

/** The project's own Clippy line, which knows the lints it denies, unless it is for one package or platform. */
function shownClippy(context: Context, { path }: Crate, scope: readonly string[]): ToolCommand | null {
  const isGeneral = (call: Call): boolean =>
    isCargo("clippy")(call) && call.args[0] === "clippy" && asStep(call) !== null &&
    !hasFlag(call.args, "-p", "--package", "--target", "--manifest-path", "--message-format", "--no-default-features");
  const [call] = shownCalls(context, path, [], isGeneral);
  if (!call) return null;
  const argv = ["cargo", "clippy", ...hasFlag(call.args, "--workspace", "--all") ? [] : scope, ...call.args.slice(1)];
  return choose(command(path, argv), "as the project runs it", call.evidence);
}

function devServer(
  { repo }: Context,
  crate: Crate,
  { unit }: Project,
  features: readonly string[],
): ToolCommand | null {
  const trunk = child(crate.path, "Trunk.toml");
  if (repo.has(trunk)) {
    return {
      ...choose(command(crate.path, ["trunk", "serve"]), "Trunk is configured", { file: trunk }),
      tool: "Trunk",
    };
  }
  const [server] = matchDependencies(SERVERS, "rust", unit.dependencies);
  if (!server) return null;
  const programs = targetsOf(repo, crate).filter(({ kind }) => kind === "bin");
  const isPlain = programs.length === 1 || crate.doc.has("package", "default-run");
  const main = isPlain ? null : programs.find(({ name }) => name === crate.name);
  if (!isPlain && !main) return null;
  const argv = ["cargo", "run", ...features, ...main ? ["--bin", main.name] : []];
  return choose(command(crate.path, argv), "the server's main program", server.evidence);
}

function testing(context: Context, crate: Crate, setup: TestSetup): Toolchain {
  if (buildsForBareMetal(context.repo, crate)) {
    return { notes: ["Cargo builds for a bare-metal target here, where cargo test does not work"] };
  }
  const direct = choose(
    command(crate.path, testArgv(setup, [...setup.scope, ...setup.features])),
    setup.evidence.length > 0 ? "the runner, with the flags that the project uses" : "the runner, called directly",
    [crate.evidence, ...setup.evidence],
  );
  const runsSuite = (call: Call): boolean => runnerOf(call) === setup.runner.value;
  const hasTestFolder = context.repo.hasFolder(child(crate.path, "tests"));
  return {
    runner: setup.runner,
    test: targetCommand(context, crate.path, TARGET_NAMES.test, runsSuite) ?? direct,
    testOne: direct,
    testOneTakes: "<module or test name>",
    testPatterns: hasTestFolder ? fact(["tests/**/*.rs", "src/**/*.rs"], crate.evidence) : null,
  };
}

export function toolchainOf(context: Context, crate: Crate, project: Project): Toolchain {
  const { path, evidence } = crate;
  const setup = testSetupOf(context, crate);
  // Where no run of the tests does without a named feature, the crate may not compile without one.
  const features = setup.features.filter((flag) => flag !== "--all-features");
  const cargo = (args: readonly string[], reason: string): ToolCommand =>
    choose(command(path, ["cargo", ...args]), reason, evidence);
  const lint = targetCommand(context, path, TARGET_NAMES.lint, isCargo("clippy")) ??
    shownClippy(context, crate, setup.scope) ??
    cargo(["clippy", ...setup.scope, ...features], "Clippy comes with the toolchain");
  return {
    ...testing(context, crate, setup),
    manager: choose("cargo", "the only manager of Rust crates", evidence),
    managerIsCertain: true,
    install: cargo(["fetch"], "downloads the dependencies without building them"),
    build: targetCommand(context, path, TARGET_NAMES.build, isCargo("build")) ??
      cargo(["build", ...setup.scope, ...features], "Cargo's own build"),
    dev: targetCommand(context, path, TARGET_NAMES.dev, isCargo("run", "watch"), { staysRunning: true }) ??
      devServer(context, crate, project, features),
    lint: { ...lint, tool: "Clippy" },
    typecheck: cargo(["check", ...setup.scope, ...features], "compiles without generating code"),
    configFiles: CONFIG_FILES.map((name) => child(path, name)).filter((file) => context.repo.has(file)),
  };
}
