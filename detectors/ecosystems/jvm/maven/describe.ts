import type { Kind } from "../../../commands/kinds.ts";
import { hasRealFiles, type Plan, type Selection } from "../../../commands/plan.ts";
import type { PresentTool } from "../../../commands/workbench.ts";
import { pathArg } from "../../../core/command.ts";
import { type Fact, fact } from "../../../core/facts.ts";
import { firstOf, maxBy, unique } from "../../../core/lists.ts";
import type { Dependency } from "../../../core/manifest.ts";
import { once } from "../../../core/memo.ts";
import type { Repo } from "../../../core/repo.ts";
import type { Context } from "../../ecosystem.ts";
import { goalsOf, type JvmTool, MAVEN } from "../jobs.ts";
import { type BuildCall, type ModuleDescription, testFilesIn } from "../module.ts";
import { chooseRunner, testClassesIn } from "../tests.ts";
import { TOOLS } from "../tools.ts";
import { flagsAgainstRewriting, goalsOfChecker, isBound, pluginsOf } from "./plugins.ts";
import type { Pom } from "./pom.ts";
import type { Membership } from "./reactor.ts";
import { featureFlag, pluginRunning, selectingWords } from "./selection.ts";
import { failsafeOf, isIntegrationTest, needsVerify, suiteFlags, surefireFlags } from "./test-plugins.ts";

export interface MavenModule extends Membership {
  readonly path: string;
  readonly root: string;
  readonly pom: Pom;
  readonly dependencies: readonly Dependency[];
}

/** The goals by which a plugin does a job in a module. `isShown`: the project's own calls use the plugin. */
function pluginGoals(
  repo: Repo,
  module: MavenModule,
  covered: readonly MavenModule[],
  kind: Kind,
  tool: JvmTool,
  isShown: boolean,
): readonly Fact<string>[] {
  const { pom } = module;
  const plugin = pluginsOf(pom).find((other) => other.tool === tool);
  const plain = goalsOf(tool.jobs?.[kind], MAVEN).map((goal) => fact(goal, plugin?.mentions[0].evidence ?? []));
  if (kind === "codegen") {
    const binds = ({ pom }: MavenModule): boolean => pluginsOf(pom).some((one) => one.tool === tool && isBound(one));
    return covered.some(binds) ? plain : [];
  }
  if (kind !== "dev") {
    const configured = plugin ? goalsOfChecker(plugin, kind) : [];
    return configured.length === 0 && isShown ? plain : configured;
  }
  // A parent hands its plugins to libraries too, so only a module with an application's settings inherits a server.
  const isApplication = plugin?.mentions.some(({ evidence }) => evidence.file === pom.file) ||
    (plugin && repo.find(module.path, ["src/main/resources/application.*"]));
  return isApplication && pom.lineage[0].textAt("packaging") !== "pom" ? plain : [];
}

export function describeMaven(context: Context, module: MavenModule, build: readonly MavenModule[]): ModuleDescription {
  const { repo } = context;
  const { pom } = module;
  const isMember = module.path !== module.root;
  const isReactor = isMember || build.length > 1;
  const covered = isMember ? [module] : build;
  const testsIn = ({ path }: MavenModule): readonly string[] => testFilesIn(context, path);
  const tested = once(() => covered.filter((other) => testsIn(other).length > 0));
  const unitTested = once(() => tested().filter((other) => !needsVerify(other.pom, testsIn(other))));
  const integrationTested = once(() =>
    tested().filter((other) => testsIn(other).some((file) => isIntegrationTest(other.pom, file)))
  );

  /** A member also builds the modules that it needs, unless it is to run alone. */
  function call(operands: readonly string[], { isAlone = false } = {}): BuildCall {
    const profiles = module.profiles.length > 0 ? [[`-P${module.profiles.join(",")}`]] : [];
    const selection = isMember ? [["-pl", pathArg(".", module.selector)], ...isAlone ? [] : [["-am"]]] : [];
    return { flags: [...profiles, ...selection], operands };
  }

  function suiteCall(): BuildCall | null {
    if (unitTested().length === 0 && (isMember || tested().length > 0)) return null;
    const suite = firstOf(unitTested(), (other) => suiteFlags(context, other.pom));
    return { ...call(["test", ...surefireFlags(pom)]), trailing: suite?.value ?? [], evidence: suite?.evidence };
  }

  function integrationCall(): BuildCall | null {
    const setups = integrationTested().filter(({ profiles }) => isMember || profiles.length === 0)
      .flatMap((other) => failsafeOf(other.pom) ?? []);
    const plainest = maxBy(setups, ({ flags }) => -flags.length);
    return plainest && call(["verify", ...plainest.flags]);
  }

  function usualPlugin(kind: Kind, subject: MavenModule): "failsafe" | "scalatest" | "surefire" {
    if (kind === "e2e") return "failsafe";
    return testsIn(subject).some((file) => pluginRunning(subject, file) === "scalatest") ? "scalatest" : "surefire";
  }

  function selectingCall(kind: Kind, selection: Selection): BuildCall | null {
    const isOfFiles = hasRealFiles(selection);
    const subject = isOfFiles ? module : (kind === "e2e" ? integrationTested() : unitTested())[0] ?? module;
    if (!isOfFiles && !(kind === "e2e" ? integrationCall() : suiteCall())) return null;
    const plugin = isOfFiles ? pluginRunning(module, selection.files[0]) : usualPlugin(kind, subject);
    if (plugin === "cucumber") {
      const flag = selection.name === undefined ? featureFlag(module, selection) : null;
      return flag ? call([needsVerify(pom, testsIn(module)) ? "verify" : "test", flag], { isAlone: true }) : null;
    }
    const words = selection.line ? null : selectingWords(repo, subject, plugin, selection, isReactor);
    return words && call(words);
  }

  function ownCall({ kind, selection, job }: Plan): BuildCall | null {
    if (selection) return selectingCall(kind, selection);
    if (kind === "test") return suiteCall();
    if (kind === "e2e") return integrationCall();
    // Modules find each other in the local repository.
    if (kind === "install" && isReactor) return call(["install", "-DskipTests"]);
    if (kind === "build") return call(["package", "-DskipTests"]);
    const flags = kind === "typecheck" ? unique(covered.flatMap((other) => flagsAgainstRewriting(other.pom))) : [];
    return call([...goalsOf(job, MAVEN), ...flags]);
  }

  return {
    plugins: once((): PresentTool[] => {
      const failsafe = firstOf(integrationTested(), (other) => failsafeOf(other.pom));
      const found = covered.flatMap((other) => pluginsOf(other.pom));
      return TOOLS.flatMap((tool) => {
        const source = tool.id === "failsafe" ? failsafe : found.find((plugin) => plugin.tool === tool)?.mentions[0];
        return source ? [{ tool, evidence: source.evidence }] : [];
      });
    }),
    ownCall,
    pluginCall(kind, tools, shown) {
      const found = tools.flatMap((tool) => pluginGoals(repo, module, covered, kind, tool, shown.includes(tool)));
      if (found.length === 0) return null;
      const goals = unique(found.map(({ value }) => value));
      return { ...call(goals, { isAlone: kind !== "codegen" }), evidence: found.flatMap(({ evidence }) => evidence) };
    },
    findsTests: () => tested().length > 0,
    groupOf: (file) =>
      file.endsWith(".feature") || testClassesIn(repo, file).length > 0 ? pluginRunning(module, file) : "no test",
    testFramework: () =>
      chooseRunner(
        repo,
        (tested().length > 0 ? tested() : covered).flatMap(({ dependencies }) => dependencies),
        tested().flatMap(testsIn),
      ),
    testFiles: () => tested().flatMap(testsIn),
    configFiles: () => [pom.file],
  };
}
