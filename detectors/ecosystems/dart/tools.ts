import type { Job, Tool } from "../../commands/tool.ts";
import { NO_FLAGS } from "../row-parts.ts";

const SOURCES = { endings: [".dart"] };
const TEST: Omit<Job, "call"> = {
  unless: ["--update-goldens"],
  flags: {
    valued: ["-x", "--exclude-tags", "-t", "--tags", "-p", "--platform", "-j", "--concurrency"],
    switches: ["--coverage"],
    keep: ["-x", "--exclude-tags", "--dart-define", "--dart-define-from-file", "--flavor"],
    special: ["-t", "--tags", "-n", "--name", "--plain-name"],
  },
  select: { endings: ["_test.dart"], takesFolders: true, name: (name, paths) => ["--plain-name", name, ...paths] },
};
const ANALYZE: Job = {
  call: ["dart", "analyze"],
  alsoCalled: [["flutter", "analyze"]],
  flags: { switches: ["--fatal-*"] },
  select: SOURCES,
};
const FORMAT: Job = {
  call: ["dart", "format"],
  alsoCalled: [["flutter", "format"]],
  operands: ["."],
  flags: { valued: ["-o", "--output", "-l", "--line-length"], switches: ["--set-exit-if-changed"] },
  select: SOURCES,
};

// deno-fmt-ignore
export const TOOLS: readonly Tool[] = [
  { id: "pub", name: "pub", category: "package-manager", programs: ["dart", "flutter"], jobs: {
    install: { call: ["dart", "pub", "get"], alsoCalled: [["flutter", "pub", "get"]], flags: NO_FLAGS },
  } },
  { id: "flutter-test", name: "flutter test", category: "test-runner", packages: { dart: ["flutter_test"] }, programs: ["flutter:test"], jobs: {
    test: { ...TEST, call: ["flutter", "test"], alsoCalled: [["very_good", "test"]] },
  } },
  { id: "dart-test", name: "dart test", category: "test-runner", packages: { dart: ["test"] }, programs: ["dart:test"], jobs: {
    test: { ...TEST, call: ["dart", "test"] },
  } },
  { id: "dart-analyze", name: "Analyzer", category: "build-tool", isBuiltIn: true, jobs: { lint: ANALYZE, typecheck: ANALYZE } },
  // `--set-exit-if-changed` alone still rewrites the files.
  { id: "dart-format", name: "dart format", category: "formatter", isBuiltIn: true, jobs: {
    format: { ...FORMAT, unless: ["-o", "--output", "--set-exit-if-changed"] },
    lint: { ...FORMAT, needs: ["--output=none", "--output", "-o"], ensures: ["--set-exit-if-changed"], isMinor: true },
  } },
  { id: "build_runner", name: "build_runner", category: "code-generator", packages: { dart: ["build_runner"] }, jobs: {
    // Without the flag, versions before 2.7 stop to ask about files that they did not write.
    codegen: { call: ["build_runner", "build"], ensures: ["--delete-conflicting-outputs"], flags: NO_FLAGS },
  } },
  { id: "flutter", name: "Flutter", category: "framework", shipped: { dart: ["flutter"] }, jobs: {
    // It needs a platform, which only the project's own task can name.
    build: { call: ["flutter", "build"], unasked: "never" },
    dev: { call: ["flutter", "run"] },
  } },
];
