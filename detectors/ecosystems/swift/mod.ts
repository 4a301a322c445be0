// Swift and Objective-C, built by SwiftPM or by Xcode.
import type { Tool } from "../../commands/tool.ts";
import type { Ecosystem } from "../ecosystem.ts";
import { NO_FLAGS } from "../row-parts.ts";

const SWIFT = { endings: [".swift"] };
const SWIFTFORMAT = {
  call: ["swiftformat"],
  operands: ["."],
  unasked: "if-configured",
  flags: { switches: ["--lint"] },
  select: SWIFT,
} as const;
const SWIFT_FORMAT = { operands: ["."], unasked: "if-configured", flags: NO_FLAGS, select: SWIFT } as const;
const XCODEBUILD = {
  call: ["xcodebuild"],
  flags: { valued: ["-scheme", "-project", "-workspace", "-destination", "-sdk"], keep: [] },
};

// deno-fmt-ignore
const TOOLS: readonly Tool[] = [
  { id: "swiftpm", name: "SwiftPM", category: "package-manager", jobs: {
    install: { call: ["swift", "package", "resolve"], flags: NO_FLAGS },
    build: { call: ["swift", "build"], flags: NO_FLAGS },
    test: {
      call: ["swift", "test"], flags: { keep: ["--no-parallel"], special: ["--filter", "--package-path"] },
      select: { ...SWIFT, takes: "<TestClass>", files: (names) => ["--filter", ...names], name: (name) => ["--filter", name] },
    },
  } },
  { id: "xcode", name: "Xcode", category: "package-manager" },
  { id: "cocoapods", name: "CocoaPods", category: "package-manager", files: ["Podfile"], jobs: {
    install: { call: ["pod", "install"], flags: NO_FLAGS },
  } },
  { id: "xctest", name: "XCTest", category: "test-runner" },
  { id: "swift-testing", name: "Swift Testing", category: "test-runner" },
  { id: "quick", name: "Quick", category: "test-runner" },
  { id: "swiftlint", name: "SwiftLint", category: "linter", isOnMachine: true, files: [".swiftlint.yml", ".swiftlint.yaml"], jobs: { lint: {
    call: ["swiftlint", "lint"], alsoCalled: [["swiftlint"]], except: ["autocorrect", "version", "analyze"], unless: ["--fix", "--autocorrect"],
    flags: { keep: ["--strict", "--config"], switches: ["--strict", "--quiet"], valued: ["--config"] }, select: SWIFT,
  } } },
  { id: "swiftformat", name: "SwiftFormat", category: "formatter", isOnMachine: true, files: [".swiftformat"], jobs: {
    format: { ...SWIFTFORMAT, unless: ["--lint", "--dryrun"] },
    lint: { ...SWIFTFORMAT, needs: ["--lint"], isMinor: true },
  } },
  { id: "swift-format", name: "swift-format", category: "formatter", isOnMachine: true, files: [".swift-format"], jobs: {
    format: { ...SWIFT_FORMAT, call: ["swift", "format"], alsoCalled: [["swift-format"]], except: ["lint"], ensures: ["--in-place", "--recursive"] },
    lint: { ...SWIFT_FORMAT, call: ["swift", "format", "lint"], alsoCalled: [["swift-format", "lint"]], ensures: ["--strict", "--recursive"], isMinor: true },
  } },
  // A package for iOS alone needs it too.
  { id: "xcodebuild", name: "xcodebuild", category: "build-tool", isBuiltIn: true, jobs: {
    build: { ...XCODEBUILD, call: ["xcodebuild", "build"], goal: /^build$/ },
    test: { ...XCODEBUILD, call: ["xcodebuild", "test"], goal: /^test$/, select: { endings: [".swift", ".m", ".mm"], takes: "<Target/TestClass>", name: (name) => [name] } },
  } },
];

export const swift: Ecosystem = {
  id: "swift",
  languages: ["swift", "objective-c"],
  programs: ["swift", "xcodebuild", "fastlane"],
  yieldsTo: ["cmake", "meson", "autotools"],
  manifests: /^(?:Package\.swift|project\.pbxproj|project\.yml)$/,
  tools: TOOLS,
  read: async (repo, manifests) => (await import("./units.ts")).read(repo, manifests),
};
