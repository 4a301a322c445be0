import { matchDependencies } from "../../catalog/match.ts";
import { command } from "../../core/command.ts";
import { choose, type Evidence, fact } from "../../core/facts.ts";
import { firstOf, words } from "../../core/lists.ts";
import { basename, child, isOutside, join, relative, selfAndParents } from "../../core/paths.ts";
import type { Repo } from "../../core/repo.ts";
import { roleOfPath } from "../../core/roles.ts";
import type { Call, Invocation } from "../../core/usage.ts";
import { compareVersions } from "../../core/versions.ts";
import { hasFlag } from "../../formats/flags.ts";
import { FRAMEWORKS } from "../all.ts";
import type { Context, Project, Toolchain, ToolCommand } from "../ecosystem.ts";
import { TARGET_NAMES } from "../shown.ts";
import { targetCommand } from "../targets.ts";
import { withVerb } from "./manifest.ts";
import { environmentOf, type Module } from "./module.ts";
import { runsSuite, tagFlag, testSetupOf } from "./test-flags.ts";

const LINTERS = words("golangci-lint staticcheck revive");
const GOLANGCI_CONFIGS = words(".golangci.yml .golangci.yaml .golangci.toml .golangci.json");
/** Past this many modules the `work` pattern stands for them, where the workspace's Go version has it. */
const MOST_NAMED_MODULES = 12;
const WORK_PATTERN_SINCE = "1.25";

function isGo({ program, args }: Call, verb: string): boolean {
  return program === "go" && args[0] === verb;
}

function lints(call: Call): boolean {
  const runsLinter = LINTERS.includes(call.program) ||
    (call.program === "go" && call.args.slice(1, 4).some((word) => LINTERS.includes(basename(word).split("@")[0])));
  return !hasFlag(call.args, "--fix") && !isGo(call, "install") && (runsLinter || isGo(call, "vet"));
}

/** `./...` stops at a module's edge, so a workspace root has to name each member. */
function packagePatterns(repo: Repo, { path, workspace, isModule, isListed }: Module): string[] {
  if (workspace?.path !== path || (isModule && !isListed)) return ["./..."];
  const present = [...workspace.uses].filter((used) => !isOutside(used) && repo.has(join(path, used, "go.mod")));
  const own = present.filter((used) => ["product", "test"].includes(roleOfPath(used)));
  const version = withVerb(workspace.directives, "go")[0]?.args[0] ?? "1";
  if (own.length > MOST_NAMED_MODULES && compareVersions(version, WORK_PATTERN_SINCE) >= 0) return ["work"];
  return (own.length > 0 ? own : present).map((used) => used === "." ? "./..." : `./${used}/...`);
}

function direct(module: Module, argv: readonly string[], reason: string, evidence = module.evidence): ToolCommand {
  return choose(command(module.path, argv, environmentOf(module)), reason, evidence);
}

/** How to start a tool: through `go tool` when go.mod pins it. */
function toolWords({ directives }: Module, name: string): string[] {
  return withVerb(directives, "tool").some(({ args }) => basename(args[0]) === name) ? ["go", "tool", name] : [name];
}

function golangciEvidence({ repo, usage }: Context, module: Module): Evidence | null {
  const file = firstOf(selfAndParents(module.path), (folder) => repo.find(folder, GOLANGCI_CONFIGS));
  if (file) return { file };
  return withVerb(module.directives, "tool").find(({ args }) => basename(args[0]) === "golangci-lint")?.evidence ??
    firstOf(usage.jobs, ({ actions }) => actions.find(({ value }) => value.startsWith("golangci/"))?.evidence[0]);
}

function golangci(context: Context, module: Module, patterns: readonly string[]): ToolCommand | null {
  const evidence = golangciEvidence(context, module);
  // It takes folders only, so it cannot be given `work`.
  if (patterns.includes("work")) return null;
  const argv = [...toolWords(module, "golangci-lint"), "run", ...patterns.join() === "./..." ? [] : patterns];
  return evidence && { ...direct(module, argv, "the project uses golangci-lint", evidence), tool: "golangci-lint" };
}

function devServer({ repo }: Context, module: Module, { unit }: Project): ToolCommand | null {
  const air = repo.find(module.path, [".air.toml"]);
  if (air) return { ...direct(module, toolWords(module, "air"), "Air is configured", { file: air }), tool: "Air" };
  if (matchDependencies(FRAMEWORKS, "go", unit.dependencies).length === 0) return null;
  const commands = child(module.path, "cmd");
  const mains = [module.path, commands, ...repo.foldersIn(commands)].filter((path) => repo.has(child(path, "main.go")));
  if (mains.length !== 1) return null;
  const main = mains[0] === module.path ? "." : `./${relative(module.path, mains[0])}`;
  return direct(module, ["go", "run", main], "the server's only main package", { file: child(mains[0], "main.go") });
}

export function objectionTo({ cwd, env, argv }: Invocation, { path, isModule }: Module): string | null {
  const testsAll = argv[0] === "go" && argv[1] === "test" && argv.includes("./...") && !hasFlag(argv, "-C");
  return testsAll && !isModule && cwd === path && !Object.hasOwn(env, "GOWORK")
    ? "`./...` matches nothing here, because the workspace root is not a module"
    : null;
}

export function toolchainOf(context: Context, module: Module, project: Project): Toolchain {
  const { path, evidence } = module;
  const basics: Toolchain = {
    manager: choose("gomod", "the only manager of Go modules", evidence),
    managerIsCertain: true,
    runner: choose("gotest", "built into Go", evidence),
    install: direct(module, ["go", "mod", "download"], "fetches the modules without changing go.mod"),
    testPatterns: fact(["**/*_test.go"], evidence),
  };
  const patterns = packagePatterns(context.repo, module);
  if (patterns.length === 0) return basics;
  const setup = testSetupOf(context, module);
  const goTest = (packages: readonly string[]): ToolCommand =>
    choose(
      command(path, ["go", "test", ...setup.flags, ...tagFlag(setup.tags), ...packages], setup.env),
      setup.evidence.length > 0 ? "Go's own runner, with the flags that the project uses" : "Go's own runner",
      [evidence, ...setup.evidence],
    );
  const overAll = (verb: string, reason: string): ToolCommand => ({
    ...direct(module, ["go", verb, ...tagFlag(setup.tags), ...patterns], reason),
    tool: `go ${verb}`,
  });
  const vet = overAll("vet", "compiles and checks every package with its tests");
  const serves = (call: Call): boolean => isGo(call, "run") || call.program === "air";
  return {
    ...basics,
    test: targetCommand(context, path, TARGET_NAMES.test, runsSuite) ?? goTest(patterns),
    testOne: goTest([]),
    testOneTakes: "./<package folder>",
    build: targetCommand(context, path, TARGET_NAMES.build, (call) => isGo(call, "build")) ??
      overAll("build", "compiles every package"),
    dev: targetCommand(context, path, TARGET_NAMES.dev, serves, { staysRunning: true }) ??
      devServer(context, module, project),
    lint: targetCommand(context, path, TARGET_NAMES.lint, lints) ?? golangci(context, module, patterns) ?? vet,
    typecheck: vet,
    configFiles: [...module.manifests, context.repo.find(path, GOLANGCI_CONFIGS) ?? []].flat(),
    cautions: module.isModule || path !== "." ? [] : [{
      avoid: "go test ./...",
      reason: "at the top it matches nothing, because the workspace root is not a module",
    }],
  };
}
