import { command } from "../../core/command.ts";
import { type Choice, choose, type Evidence, fact } from "../../core/facts.ts";
import { firstOf, groupBy, maxBy, words } from "../../core/lists.ts";
import { oncePer } from "../../core/memo.ts";
import { child, relative } from "../../core/paths.ts";
import { roleOfPath } from "../../core/roles.ts";
import type { Call } from "../../core/usage.ts";
import { flagValues } from "../../formats/flags.ts";
import type { Context, Toolchain, ToolCommand } from "../ecosystem.ts";
import { shownCalls, TARGET_NAMES } from "../shown.ts";
import { targetCommand } from "../targets.ts";
import { type Melos, melosOf } from "./melos.ts";
import type { Package } from "./pubspec.ts";

const CONFIG_FILES = words("pubspec.yaml melos.yaml analysis_options.yaml dart_test.yaml build.yaml");
const MELOS_TESTS = words("test test:all test:unit test:unit_tests unit_test tests");

/** FVM's file alone is not enough: many who commit it run the SDK on their PATH. */
const usesFvm = oncePer(({ repo, usage }: Context) =>
  (repo.has(".fvmrc") || repo.info(".fvm/fvm_config.json") !== null) &&
  [...usage.ciCalls(), ...usage.docCalls()].some(({ launchers }) => launchers.some(([word]) => word === "fvm"))
);

function isSdk(verb: string): (call: Call) => boolean {
  return ({ program, args }) => (program === "dart" || program === "flutter") && args[0] === verb;
}

function sdk(context: Context, path: string, argv: readonly string[], reason: string, evidence: Evidence): ToolCommand {
  return choose(command(path, usesFvm(context) ? ["fvm", ...argv] : argv), reason, evidence);
}

function programOf(packages: readonly Package[]): string {
  return packages.some(({ needsFlutter }) => needsFlutter) ? "flutter" : "dart";
}

function declared({ doc }: Package, names: readonly string[]): Evidence | null {
  const keys = names.flatMap((name) => [["dev_dependencies", name], ["dependencies", name]]);
  return firstOf(keys, (key) => doc.has(...key) ? doc.cite(...key) : null);
}

/** Neither SDK has a runner of its own: the package has to depend on one. */
function runnerOf(pack: Package): Choice<string> | null {
  const evidence = declared(pack, ["flutter_test", "test"]);
  return evidence && choose(`${programOf([pack])}-test`, "a dependency of the package", evidence);
}

function ownTests(context: Context, pack: Package): ToolCommand | null {
  const runner = runnerOf(pack);
  if (!runner) return null;
  const shown = shownCalls(context, pack.path, TARGET_NAMES.test, isSdk("test"));
  const excluded = shown.map(({ args }) => flagValues(args, "-x", "--exclude-tags")[0] ?? "");
  // Tags that every run leaves out mark tests that need a device, a service or another platform.
  const skips = excluded.length > 0 && excluded.every((tags) => /^[\w,-]+$/.test(tags));
  const argv = [programOf([pack]), "test", ...skips ? ["--exclude-tags", excluded[0]] : []];
  return sdk(context, pack.path, argv, "the runner, called directly", skips ? shown[0].evidence : runner.evidence[0]);
}

/** A runner takes one package at a time, so a workspace root visits each one that has tests. */
function workspaceTests(context: Context, tested: readonly Package[], melos: Melos | null): ToolCommand | null {
  if (melos && tested.length > 1) {
    return melos.call(
      ["exec", "--dir-exists=test", "--", programOf(tested), "test"],
      "runs in every package with tests",
    );
  }
  const each = tested.flatMap((pack) => ownTests(context, pack) ?? []);
  if (each.length === 0) return null;
  return choose(each.flatMap(({ value }) => value), "each package's tests", each.flatMap(({ evidence }) => evidence));
}

function testing(context: Context, pack: Package, members: readonly Package[], melos: Melos | null): Toolchain {
  const isTested = (other: Package): boolean =>
    context.repo.hasFolder(child(other.path, "test")) && runnerOf(other) !== null &&
    ["product", "test"].includes(roleOfPath(relative(pack.path, other.path)));
  const tested = [pack, ...members].filter(isTested);
  const own = members.length === 0 || tested.includes(pack) ? ownTests(context, pack) : null;
  const leading = maxBy(groupBy(tested, ({ needsFlutter }) => needsFlutter).values(), ({ length }) => length)?.[0] ??
    pack;
  const isFlutterOnly = own !== null && pack.needsFlutter && members.length === 0;
  return {
    runner: runnerOf(leading),
    test: melos?.script(MELOS_TESTS) ?? targetCommand(context, pack.path, TARGET_NAMES.test, isSdk("test")) ??
      (members.length > 0 ? workspaceTests(context, tested, melos) : own),
    testOne: own,
    testPatterns: own && fact(["test/**/*_test.dart"], own.evidence),
    cautions: isFlutterOnly && !declared(pack, ["test"])
      ? [{ avoid: "dart test", reason: "these tests need the Flutter SDK's runner" }]
      : [],
  };
}

export function toolchainOf(context: Context, pack: Package, members: readonly Package[]): Toolchain {
  const { repo } = context;
  const { path, evidence } = pack;
  const melos = melosOf(repo, pack);
  // In a pub workspace, pub links the packages itself.
  const linker = pack.doc.has("workspace") ? null : melos;
  const program = programOf([pack, ...members]);
  const analyze = { ...sdk(context, path, [program, "analyze"], "the SDK's own analyzer", evidence), tool: "Analyzer" };
  const generator = declared(pack, ["build_runner"]);
  const main = child(path, "lib/main.dart");
  return {
    ...testing(context, pack, members, melos),
    manager: choose("pub", "the only manager of Dart packages", evidence),
    managerIsCertain: true,
    install: linker?.call(["bootstrap"], "Melos links the packages and fetches their dependencies") ??
      sdk(context, path, [program, "pub", "get"], "pub's own install", evidence),
    // `flutter build` needs a platform, which only the project can name.
    build: melos?.script(TARGET_NAMES.build) ?? targetCommand(context, path, TARGET_NAMES.build, isSdk("build")) ??
      (generator && {
        ...sdk(context, path, ["dart", "run", "build_runner", "build"], "generates the package's code", generator),
        tool: "build_runner",
      }),
    dev: pack.needsFlutter && repo.has(main)
      ? { ...sdk(context, path, ["flutter", "run"], "a Flutter app", { file: main }), tool: "Flutter" }
      : null,
    lint: melos?.script(["analyze", "lint"]) ?? targetCommand(context, path, TARGET_NAMES.lint, isSdk("analyze")) ??
      analyze,
    typecheck: analyze,
    configFiles: CONFIG_FILES.map((name) => child(path, name)).filter((file) => repo.has(file)),
    notes: melos ? ["the commands need Melos on PATH: dart pub global activate melos"] : [],
  };
}
