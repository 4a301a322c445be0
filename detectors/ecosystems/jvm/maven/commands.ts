import { type Command, command, pathArg } from "../../../core/command.ts";
import { choose, type Evidence, type Fact, fact } from "../../../core/facts.ts";
import { firstOf } from "../../../core/lists.ts";
import type { Dependency } from "../../../core/manifest.ts";
import { versionNumbers } from "../../../core/versions.ts";
import type { XmlElement } from "../../../formats/xml.ts";
import type { Context, Toolchain, ToolCommand } from "../../ecosystem.ts";
import { launcherFor, MAVEN, testFilesIn } from "../module.ts";
import { withOwnTargets } from "../own-targets.ts";
import { chooseRunner, testClassesIn, testPatterns } from "../tests.ts";
import { pluginElements, type Pom } from "./pom.ts";
import type { Membership } from "./reactor.ts";
import { isIntegrationTest, needsVerify, suiteFlags } from "./test-plugins.ts";

export interface MavenModule extends Membership {
  readonly path: string;
  readonly root: string;
  readonly pom: Pom;
  readonly dependencies: readonly Dependency[];
}

const SERVER_GOALS = {
  "spring-boot-maven-plugin": "spring-boot:run",
  "quarkus-maven-plugin": "quarkus:dev",
  "micronaut-maven-plugin": "mn:run",
  "jetty-maven-plugin": "jetty:run",
};

const LINT_GOALS = {
  "spotless-maven-plugin": "spotless:check",
  "maven-checkstyle-plugin": "checkstyle:check",
  "spring-javaformat-maven-plugin": "spring-javaformat:validate",
  "ktlint-maven-plugin": "ktlint:check",
  "detekt-maven-plugin": "detekt:check",
};

/** Without it, the first module that lacks the named test fails the build. */
const ALLOW_NO_MATCH = "-Dsurefire.failIfNoSpecifiedTests=false";
/** The same for Failsafe, which renamed the property in version 3. */
const ALLOW_NO_IT_MATCH = ["-Dfailsafe.failIfNoSpecifiedTests=false", "-Dit.failIfNoSpecifiedTests=false"];

function isMember({ path, root }: MavenModule): boolean {
  return path !== root;
}

/** Runs goals from the build's root. A member also builds the modules it needs, unless it is to run `alone`. */
function maven({ repo }: Context, module: MavenModule, args: readonly string[], alone = false): Command {
  const profiles = module.profiles.length > 0 ? [`-P${module.profiles.join(",")}`] : [];
  const selection = isMember(module) ? ["-pl", pathArg(".", module.selector), ...(alone ? [] : ["-am"])] : [];
  return command(module.root, [...launcherFor(repo, MAVEN, module.root).argv, ...profiles, ...selection, ...args]);
}

function lintGoals(pom: Pom): Fact<string>[] {
  return Object.entries(LINT_GOALS).flatMap(([artifact, goal]) => {
    const mentions = pluginElements(pom.active, artifact);
    const executions = mentions.flatMap((plugin) => plugin.all("executions", "execution"));
    const isConfigured = (element: XmlElement): boolean => element.all("configuration").length > 0;
    if (executions.length === 0 && !mentions.some(isConfigured)) return [];
    // A goal named on the command line sees an execution's settings only when it is given that execution's id.
    const execution = mentions.some(isConfigured) ? null : executions.find(isConfigured);
    const named = execution ? `${goal}@${execution.textAt("id") ?? "default"}` : goal;
    return [fact(named, mentions[0].all("artifactId")[0].evidence)];
  });
}

/** A parent hands its plugins to libraries too, so only a module with an application's settings inherits a server. */
function serverGoal({ repo }: Context, { pom, path }: MavenModule): Fact<string> | null {
  if (pom.lineage[0].textAt("packaging") === "pom") return null;
  const hasSettings = repo.find(path, ["src/main/resources/application.*"]) !== null;
  return firstOf(Object.entries(SERVER_GOALS), ([artifact, goal]) => {
    const plugin = pluginElements(pom.active, artifact).find(({ evidence }) =>
      hasSettings || evidence.file === pom.file
    );
    return plugin && fact(goal, plugin.all("artifactId")[0].evidence);
  });
}

export function mavenToolchain(context: Context, module: MavenModule, build: readonly MavenModule[]): Toolchain {
  const { repo } = context;
  const launcher = launcherFor(repo, MAVEN, module.root);
  const isReactor = isMember(module) || build.length > 1;
  const run = (args: string[], reason: string, evidence: readonly Evidence[] = [], alone = false): ToolCommand =>
    choose(maven(context, module, args, alone), reason, [{ file: module.pom.file }, ...launcher.evidence, ...evidence]);

  const covered = isMember(module) ? [module] : build;
  const tested = covered.filter(({ path }) => testFilesIn(context, path).length > 0);
  const testFiles = tested.flatMap(({ path }) => testFilesIn(context, path));
  const runner = chooseRunner(
    repo,
    (tested.length > 0 ? tested : covered).flatMap(({ dependencies }) => dependencies),
    testFiles,
  );
  const verifies = tested.length > 0 && tested.every(({ pom, path }) => needsVerify(pom, testFilesIn(context, path)));
  const suite = firstOf(tested, ({ pom }) => suiteFlags(context, pom));
  const phase = verifies ? "verify" : "test";
  const hasTests = !isMember(module) || testFiles.length > 0;
  const server = serverGoal(context, module);
  const checks = lintGoals(module.pom);
  const noMatchFlags = !isReactor ? [] : verifies ? ALLOW_NO_IT_MATCH : [ALLOW_NO_MATCH];

  return withOwnTargets(context, MAVEN, module.path, {
    runner,
    install: isReactor
      ? run(["install", "-DskipTests"], "modules find each other in the local repository")
      : run(["dependency:resolve"], "fetches the dependencies"),
    test: hasTests
      ? run(
        [phase, ...suite?.value ?? []],
        verifies ? "Failsafe runs the tests" : "Maven's test phase",
        suite?.evidence,
      )
      : null,
    testOne: hasTests ? run([phase, ...noMatchFlags], "Maven selects tests by class") : null,
    testOneTakes: verifies ? "-Dit.test=<TestClass>" : "-Dtest=<TestClass>",
    build: run(["package", "-DskipTests"], "Maven's package phase"),
    typecheck: run(["test-compile"], "compiles the code and its tests"),
    dev: server && run([server.value], "the framework's plugin", server.evidence, true),
    lint: checks.length === 0
      ? null
      : run(checks.map(({ value }) => value), "the declared plugins", checks.flatMap(({ evidence }) => evidence), true),
    testPatterns: testPatterns(testFiles),
    configFiles: [module.pom.file],
    cautions: launcher.cautions,
  });
}

/** Cucumber has read `cucumber.features` since version 5. */
function takesFeaturePath({ dependencies }: MavenModule): boolean {
  return dependencies.some(({ name, range }) =>
    name.startsWith("io.cucumber:cucumber-") && versionNumbers(range ?? "")[0] >= 5
  );
}

export function mavenTestFile(
  context: Context,
  module: MavenModule,
  build: readonly MavenModule[],
  file: string,
): Command | null {
  const { pom, path } = module;
  if (file.endsWith(".feature") && takesFeaturePath(module)) {
    const phase = needsVerify(pom, testFilesIn(context, path)) ? "verify" : "test";
    return maven(context, module, [phase, `-Dcucumber.features=${pathArg(path, file)}`], true);
  }
  const classes = testClassesIn(context.repo, file).join(",");
  if (!classes) return null;
  const isReactor = isMember(module) || build.length > 1;
  const args = isIntegrationTest(pom, file)
    ? ["verify", "-Dtest=none", ALLOW_NO_MATCH, ...(isReactor ? ALLOW_NO_IT_MATCH : []), `-Dit.test=${classes}`]
    : ["test", ...(isReactor ? [ALLOW_NO_MATCH] : []), `-Dtest=${classes}`];
  return maven(context, module, args);
}
