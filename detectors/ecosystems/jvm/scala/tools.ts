import type { Job, Tool } from "../../../commands/tool.ts";
import { NO_FLAGS } from "../../row-parts.ts";
import { SOURCE_ENDINGS, TEST_FRAMEWORKS } from "../tools.ts";

const TEST_CLASSES = { endings: SOURCE_ENDINGS, takes: "<TestClass>", name: () => [] };
const SCALAFMT = { call: ["scalafmt"], flags: NO_FLAGS, select: { endings: [".scala", ".sbt", ".sc", ".mill"] } };
const SCALAFMT_CHECKS = ["--check", "--test", "--list"];

/** One argument may hold several commands, each after a `;`, a project or a configuration: `"+core/Test/compile; doc"`. */
function sbtJob(commands: readonly string[], pattern: string, more: Partial<Job> = {}): Job {
  return {
    call: ["sbt", ...commands],
    alsoCalled: [["sbtn"]],
    goal: new RegExp(String.raw`(?:^|[\s;/:+~])(?:${pattern})(?:$|[\s;])`),
    flags: { keep: [], switches: ["-*"] },
    watch: { on: ["~*"] },
    ...more,
  };
}

function millJob(words: readonly string[], goal: RegExp, more: Partial<Job> = {}): Job {
  const flags = { keep: [], valued: ["-j", "--jobs", "--import"], switches: ["-*"] };
  return { call: ["mill", ...words], alsoCalled: [["millw"]], goal, flags, watch: { on: ["-w", "--watch"] }, ...more };
}

// deno-fmt-ignore
const SHARED: readonly Tool[] = [
  ...TEST_FRAMEWORKS,
  { id: "scalafmt-cli", name: "Scalafmt", category: "build-tool", isOnMachine: true, files: [".scalafmt.conf"], jobs: {
    lint: { ...SCALAFMT, needs: SCALAFMT_CHECKS, isMinor: true },
    format: { ...SCALAFMT, unless: SCALAFMT_CHECKS },
  } },
  { id: "http4s", name: "http4s", category: "framework", shipped: { jvm: ["org.http4s:*"] } },
  { id: "pekko", name: "Pekko", category: "framework", shipped: { jvm: ["org.apache.pekko:*"] } },
  { id: "akka", name: "Akka", category: "framework", shipped: { jvm: ["com.typesafe.akka:*"] } },
  { id: "zio", name: "ZIO", category: "framework", shipped: { jvm: ["dev.zio:zio", "dev.zio:zio-http"] } },
  { id: "scalatra", name: "Scalatra", category: "framework", shipped: { jvm: ["org.scalatra:scalatra", "org.scalatra:scalatra-ja*"] } },
];

// deno-fmt-ignore
export const SBT_TOOLS: readonly Tool[] = [
  { id: "sbt", name: "sbt", category: "package-manager", programs: ["sbt"], jobs: {
    install: sbtJob(["update"], "update"),
    test: sbtJob(["test"], "test(?:Full|Only|Quick)?", { select: TEST_CLASSES }),
    build: sbtJob(["compile"], "compile|package|assembly|stage|dist"),
    typecheck: sbtJob(["Test/compile"], "[Tt]est[/:]compile"),
  } },
  // sbt-typelevel and zio-sbt bring the plugin with them.
  { id: "scalafmt", name: "Scalafmt", category: "formatter", supersedes: ["scalafmt-cli"], packages: { jvm: ["org.scalameta:sbt-scalafmt", "org.typelevel:sbt-typelevel", "org.http4s:sbt-http4s-org", "dev.zio:zio-sbt-ecosystem"] }, jobs: {
    lint: sbtJob(["scalafmtCheckAll", "scalafmtSbtCheck"], "scalafmt(?:Sbt)?Check(?:All)?"),
    format: sbtJob(["scalafmtAll", "scalafmtSbt"], "scalafmt(?:All|Sbt)?"),
  } },
  { id: "scalafix", name: "Scalafix", category: "linter", packages: { jvm: ["ch.epfl.scala:sbt-scalafix", "org.typelevel:sbt-typelevel-scalafix", "org.http4s:sbt-http4s-org"] }, files: [".scalafix.conf"], jobs: {
    lint: sbtJob(["scalafixAll --check"], "scalafix(?:All)? --check", { unasked: "if-configured" }),
    format: sbtJob(["scalafixAll"], "scalafix(?:All)?(?![^;]{0,200}--check)", { unasked: "never", isMinor: true }),
  } },
  { id: "scalastyle", name: "Scalastyle", category: "linter", packages: { jvm: ["org.scalastyle:scalastyle-sbt-plugin"] }, jobs: {
    lint: sbtJob(["scalastyle"], "scalastyle"),
  } },
  { id: "play", name: "Play", category: "framework", packages: { jvm: ["org.playframework:sbt-plugin", "com.typesafe.play:sbt-plugin"] }, group: "web server framework", servesAssets: true, jobs: {
    dev: sbtJob(["run"], "run"),
  } },
  ...SHARED,
];

// deno-fmt-ignore
export const MILL_TOOLS: readonly Tool[] = [
  { id: "mill", name: "Mill", category: "package-manager", programs: ["mill", "millw"], jobs: {
    install: millJob(["__.prepareOffline"], /\.prepareOffline$/),
    test: millJob(["__.test"], /(?:^|\.)test(?:Forked|Cached|Local|Only)?$/, { select: TEST_CLASSES }),
    build: millJob(["__.compile"], /(?:^|\.)(?:compile|jar|assembly)$/),
  } },
  // It is part of Mill, so its configuration is enough.
  { id: "scalafmt", name: "Scalafmt", category: "formatter", supersedes: ["scalafmt-cli"], files: [".scalafmt.conf"], jobs: {
    lint: millJob(["mill.scalalib.scalafmt.ScalafmtModule/checkFormatAll", "__.sources"], /[./]checkFormat(?:All)?$/),
    format: millJob(["mill.scalalib.scalafmt.ScalafmtModule/reformatAll", "__.sources"], /[./]reformat(?:All)?$|scalafmt(?:\.ScalafmtModule)?\/$/),
  } },
  ...SHARED,
];
