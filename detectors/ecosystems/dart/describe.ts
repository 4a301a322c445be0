import type { Kind } from "../../commands/kinds.ts";
import type { Plan } from "../../commands/plan.ts";
import type { Run } from "../../commands/run.ts";
import type { Caution, Description, PresentTool, Workbench } from "../../commands/workbench.ts";
import { type Command, command, type Step } from "../../core/command.ts";
import { type Fact, fact } from "../../core/facts.ts";
import { oncePer } from "../../core/memo.ts";
import { child, isWithin, relative } from "../../core/paths.ts";
import { roleOfPath } from "../../core/roles.ts";
import type { Context } from "../ecosystem.ts";
import { generationAsSetup } from "../generated-code.ts";
import type { Melos } from "./melos.ts";
import type { Package } from "./pubspec.ts";
import { TOOLS } from "./tools.ts";

/** A package in its repository. */
interface Site {
  readonly context: Context;
  readonly pack: Package;
  readonly members: readonly Package[];
  readonly melos: Melos | null;
}

const CONFIG_FILES = ["pubspec.yaml", "melos.yaml", "analysis_options.yaml", "dart_test.yaml", "build.yaml"];
const GENERATED_SAMPLES = ["lib/a.g.dart", "lib/a.freezed.dart"];
const DEVICE_TESTS = "integration_test";

/** FVM's file alone is not enough: many who commit it run the SDK on their PATH. */
const usesFvm = oncePer(({ repo, usage }: Context) =>
  (repo.has(".fvmrc") || repo.info(".fvm/fvm_config.json") !== null) &&
  [...usage.ciCalls(), ...usage.docCalls()].some(({ launchers }) => launchers.some(([word]) => word === "fvm"))
);

function sdkOf(packages: readonly Package[]): string {
  return packages.some(({ needsFlutter }) => needsFlutter) ? "flutter" : "dart";
}

function declares({ doc }: Package, name: string): boolean {
  return doc.has("dev_dependencies", name) || doc.has("dependencies", name);
}

/** Neither SDK has a runner of its own: the package has to depend on one. */
function hasTests({ context, pack: root }: Site, pack: Package): boolean {
  return context.repo.hasFolder(child(pack.path, "test")) &&
    (declares(pack, "test") || declares(pack, "flutter_test")) &&
    ["product", "test"].includes(roleOfPath(relative(root.path, pack.path)));
}

function testedMembers(site: Site): Workbench[] {
  return site.members.filter((member) => hasTests(site, member)).flatMap(({ path }) =>
    site.context.workbenchesIn(path).filter(({ manager }) => manager?.value === "pub")
  );
}

/** The `dart` program cannot test a package that needs Flutter, whichever runner it depends on. */
function toolsOf({ pack }: Site, found: readonly PresentTool[]): PresentTool[] {
  const runner = found.find(({ tool }) => tool.category === "test-runner");
  const own = TOOLS.filter(({ id }) => id === `${sdkOf([pack])}-test`);
  return [
    ...runner ? own.map((tool) => ({ ...runner, tool })) : [],
    ...found.filter(({ tool }) => tool.category !== "test-runner"),
  ];
}

function inEveryMember(site: Site, kind: Kind): Fact<Command> | null {
  const { melos, pack, members } = site;
  const tested = kind === "test" ? members.filter((member) => hasTests(site, member)) : [];
  if (!melos || tested.length < 2) return null;
  const argv = [...melos.head, "exec", "--dir-exists=test", "--", sdkOf(tested), "test"];
  return fact(command(pack.path, argv), melos.evidence);
}

function inspect(run: Run): Run {
  const needsDevice = run.kind === "test" && run.operands.some((word) => word.startsWith(DEVICE_TESTS));
  return needsDevice ? { ...run, kind: "e2e" } : run;
}

function refine(site: Site, plan: Plan): Plan | null {
  const { context: { repo }, pack, members, melos } = site;
  const { kind, tool, model, selection } = plan;
  // In a pub workspace, pub links the packages itself.
  if (kind === "install" && melos && !pack.doc.has("workspace")) return { ...plan, head: [...melos.head, "bootstrap"] };
  if (kind === "install" || (tool.id === "dart-analyze" && !model)) {
    return { ...plan, head: [sdkOf([pack, ...members]), ...plan.head.slice(1)] };
  }
  if (kind === "dev") return model || repo.has(child(pack.path, "lib/main.dart")) ? plan : null;
  if (kind === "build") return model?.source === "task" ? plan : null;
  if (tool.id === "dart-format" && plan.operands.length === 0) return { ...plan, operands: ["."] };
  if (tool.category !== "test-runner") return plan;
  if (members.length > 0 && !hasTests(site, pack)) return null;
  const isOnDevice = selection?.files.every((file) => isWithin(child(pack.path, DEVICE_TESTS), file));
  if (kind === "e2e" && selection && !isOnDevice) return null;
  return kind === "e2e" && !selection ? { ...plan, operands: model?.run.operands ?? [] } : plan;
}

function start({ context }: Site, step: Step, { tool }: Plan): Step {
  const argv = tool.id === "build_runner" ? ["dart", "run", ...step.argv] : step.argv;
  return { ...step, argv: usesFvm(context) && argv[0] !== "melos" ? ["fvm", ...argv] : argv };
}

function cautionsOf({ pack, members }: Site): Caution[] {
  return members.length === 0 && declares(pack, "flutter_test") && !declares(pack, "test")
    ? [{ avoid: "dart test", reason: "these tests need the Flutter SDK's runner" }]
    : [];
}

export function describe(site: Site): Description {
  const { context: { repo }, pack, melos } = site;
  return {
    notes: melos?.head.length === 1 ? ["the commands need Melos on PATH: dart pub global activate melos"] : [],
    tools: (found) => toolsOf(site, found),
    inspect,
    refine: (plan) => refine(site, plan),
    start: (step, plan) => start(site, step, plan),
    inEveryMember: (kind) => inEveryMember(site, kind),
    // A runner takes one package at a time.
    members: () => hasTests(site, pack) ? [] : testedMembers(site),
    unreached: (kind) => kind === "test" ? testedMembers(site) : [],
    setup: (bench) => generationAsSetup(bench, GENERATED_SAMPLES),
    conventions: () => ({
      testPatterns: hasTests(site, pack) ? fact(["test/**/*_test.dart"], pack.evidence) : null,
      configFiles: CONFIG_FILES.map((name) => child(pack.path, name)).filter((file) => repo.has(file)),
    }),
    cautions: () => cautionsOf(site),
  };
}
