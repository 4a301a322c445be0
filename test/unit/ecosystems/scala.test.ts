import { describe, expect, test } from "bun:test";
import { stackReport } from "../../../detectors/stack/report.ts";
import { commandForTest, workflowRunning } from "../../support/ecosystem-trees.ts";
import { commandFor, inMemory } from "../../support/trees.ts";

const reportOf = (files) => stackReport(inMemory(files));
const suite = (parent = "munit.FunSuite") => `package shop\n\nclass CartSuite extends ${parent} {}\n`;
const SUITE = "src/test/scala/CartSuite.scala";
const sources = (folder = "") => ({ [`${folder}src/main/scala/Cart.scala`]: "class Cart", [folder + SUITE]: suite() });
const plugin = (group, name) => `addSbtPlugin("${group}" % "${name}" % "1.0.0")\n`;

describe("sbt", () => {
  test("reads libraries and versions through constants, and skips comments", async () => {
    const report = await reportOf({
      ...sources(),
      "build.sbt": `\uFEFFThisBuild / scalaVersion := Versions.scala3\r\n// "org.specs2" %% "specs2-core" % "4.0"\r\n`,
      "project/Versions.scala": `object Versions { val scala3 = "3.3.4"
        val all = Seq("org.postgresql" % "postgresql" % "42.7.0", "org.scalameta" %%% "munit" % "1.0.0" % Test) }`,
      ".java-version": "21\n",
    });
    expect(report).toMatchObject({
      primary_stack: "scala",
      package_manager: "sbt",
      test_runner: "munit",
      test_cmd: "sbt test",
      test_single_takes: "'testOnly <TestClass>'",
      runtimes: { scala: "3.3.4", java: "21" },
    });
    expect(report.databases).toHaveLength(1);
  });

  test.each([
    ["sbt 2 skips what has passed", { "project/build.properties": "sbt.version = 2.0.1\n" }, "sbt testFull"],
    ["a committed launcher", { sbt: "#!/usr/bin/env bash\n" }, "./sbt test"],
    [
      "a root for each platform",
      { "build.sbt": "lazy val root = tlCrossRootProject.aggregate(core)" },
      "sbt rootJVM/test",
    ],
    [
      "a root that aggregates nothing",
      { "build.sbt": 'lazy val root = project.in(file("."))\nlazy val core = project' },
      "sbt core/test",
    ],
    [
      "an alias for each platform",
      { "build.sbt": 'addCommandAlias("testJS", "coreJS/test")\naddCommandAlias("testJVM", "coreJVM/test; web/test")' },
      "sbt testJVM",
    ],
    ["a project's own settings", { "core/build.sbt": 'name := "core"' }, "sbt test"],
  ])("the suite: %s", async (_, files, expected) => {
    const report = await reportOf({ "build.sbt": "lazy val core = project", ...sources("core/"), ...files });
    expect([report.test_cmd, report.projects.length]).toEqual([expected, 1]);
  });

  test.each([
    ['lazy val core = (project in file("lib"))', "lib/", "core/"],
    ['lazy val `shop-core` = project\n  .in(file("lib"))', "lib/", "shop-core/"],
    ['lazy val core = Project(id = "shop-core", base = file("lib"))', "lib/", "shop-core/"],
    ["lazy val lib = crossProject(JVMPlatform, JSPlatform)", "lib/shared/", "libJVM/"],
    ["lazy val lib = crossProject(JVMPlatform, JSPlatform)", "lib/js/", "libJS/"],
    ["lazy val lib = crossProject(JVMPlatform).withoutSuffixFor(JVMPlatform)", "lib/shared/", "lib/"],
    ["lazy val lib = projectMatrix", "lib/", ""],
  ])("one file under %s, in %s", async (script, folder, scope) => {
    const files = { "build.sbt": script, ...sources(folder) };
    expect(await commandFor(files, folder + SUITE)).toBe(`sbt '${scope}testOnly shop.CartSuite'`);
  });

  test.each([
    ["org.scalatest", '-z "adds up"'],
    ["munit", '"--tests=adds up"'],
    ["zio.test", '-t "adds up"'],
  ])("one test by name, with %s", async (library, filter) => {
    const files = { "build.sbt": "", [SUITE]: `import ${library}._\n${suite("Base")}` };
    expect(await commandForTest(files, { files: [SUITE], name: "adds up" }))
      .toBe(`sbt 'testOnly shop.CartSuite -- ${filter}'`);
  });

  const linted = {
    ...sources(),
    "project/plugins.sbt": plugin("org.scalameta", "sbt-scalafmt") + plugin("ch.epfl.scala", "sbt-scalafix"),
    ".scalafmt.conf": "",
    ".scalafix.conf": "",
  };

  test("one call runs every linter that is ready to run", async () => {
    expect(await reportOf({ ...linted, "build.sbt": "semanticdbEnabled := true" })).toMatchObject({
      lint_cmd: "sbt scalafmtCheckAll scalafmtSbtCheck 'scalafixAll --check'",
      format_cmd: "sbt scalafmtAll scalafmtSbt",
    });
    expect((await reportOf({ ...linted, "build.sbt": "" })).lint_cmd).toBe("sbt scalafmtCheckAll scalafmtSbtCheck");
  });

  test("an alias is known by what it runs", async () => {
    const script = `addCommandAlias("fmt", "all scalafmtSbt scalafmt")
      addCommandAlias("lint", "; fmt; scalafixAll")
      addCommandAlias("validate", ";scalafmtCheckAll;test")`;
    expect(await reportOf({ ...linted, "build.sbt": script })).toMatchObject({
      format_cmd: "sbt fmt",
      lint_cmd: "sbt scalafmtCheckAll scalafmtSbtCheck",
      check_cmd: "sbt validate",
    });
  });

  test("without the plugin, Scalafmt is a program of its own", async () => {
    expect(await reportOf({ ...sources(), "build.sbt": "", ".scalafmt.conf": "" }))
      .toMatchObject({ format_cmd: "scalafmt", lint_cmd: "scalafmt --check" });
  });

  test("JUnit tests of a Java API do not outvote the Scala ones", async () => {
    const report = await reportOf({
      "build.sbt": 'Seq("org.scalatest" %% "scalatest" % "3.2.0" % Test, "junit" % "junit" % "4.13" % Test)',
      "src/test/java/ApiTest.java": "import org.junit.Test;",
      [SUITE]: suite("ShopSuite"),
      "src/test/scala/OrderSuite.scala": suite("ShopSuite"),
    });
    expect(report.test_runner).toBe("scalatest");
  });

  test("compiling is no mere check where it formats", async () => {
    expect((await reportOf({ ...sources(), "build.sbt": "scalafmtOnCompile := true" })).typecheck_cmd).toBeNull();
  });

  test("CI decides between sbt and Maven", async () => {
    const files = { ...sources(), "build.sbt": "", "pom.xml": "<project><artifactId>a</artifactId></project>" };
    expect((await reportOf({ ...files, ...workflowRunning("sbt test") })).test_cmd).toBe("sbt test");
    expect(await reportOf({ ...files, ...workflowRunning("mvn test") }))
      .toMatchObject({ primary_stack: "scala", test_cmd: "mvn test" });
  });
});

describe("Mill", () => {
  const SCRIPT = `object app extends ScalaModule {
  def scalaVersion = "3.3.4"
  object test extends ScalaTests { def mvnDeps = Seq(mvn"com.lihaoyi::utest:0.8.4") }
}
object core extends Cross[CoreModule]("2.13.15", "3.3.4")
object io extends Module {
  object jvm extends Cross[IoModule]("3.3.4")
}`;

  test("every module is tested, and the formatter needs no plugin", async () => {
    const files = {
      "build.mill": SCRIPT,
      ".scalafmt.conf": "",
      "app/src/A.scala": "",
      "app/test/src/CartSuite.scala": suite(),
    };
    expect(await reportOf(files)).toMatchObject({
      package_manager: "mill",
      test_runner: "utest",
      test_cmd: "mill __.test",
      format_cmd: "mill mill.scalalib.scalafmt.ScalafmtModule/reformatAll __.sources",
      runtimes: { scala: "3.3.4" },
    });
  });

  test.each([
    ["app/test/src", "mill app.test.testOnly shop.CartSuite"],
    ["core/src/test/scala", "mill 'core[__].test.testOnly' shop.CartSuite"],
    ["io/test/src", "mill 'io.jvm[__].test.testOnly' shop.CartSuite"],
    ["web/test/src", "mill web.test.testOnly shop.CartSuite"],
    ["undeclared/test/src", null],
  ])("a file in %s", async (folder, expected) => {
    const file = `${folder}/CartSuite.scala`;
    const files = { "build.sc": SCRIPT, "web/package.mill": "object `package` extends ScalaModule", [file]: suite() };
    expect(await commandFor(files, file)).toBe(expected);
  });
});

test("Scala under Gradle", async () => {
  const script = "apply plugin: 'scala'\ndependencies { implementation 'org.scala-lang:scala-library:2.13.15' }";
  const files = { ...sources(), "build.gradle": script };
  expect(await reportOf(files))
    .toMatchObject({ primary_stack: "scala", test_runner: "munit", runtimes: { scala: "2.13.15" } });
  expect(await commandFor(files, SUITE)).toBe("gradle test --tests shop.CartSuite");
});
