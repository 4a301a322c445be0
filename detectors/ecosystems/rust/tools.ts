import type { FlagPolicy, Job, Tool } from "../../commands/tool.ts";
import { NO_FLAGS } from "../row-parts.ts";

export const FEATURE_FLAGS = ["--all-features", "--features", "-F", "--no-default-features"];
export const SCOPE_FLAGS = ["--workspace", "--all", "--exclude"];
export const PACKAGE_FLAGS = ["-p", "--package"];

const SOURCES = { endings: [".rs"] };
const VARIABLES = ["RUSTFLAGS", "RUST_MIN_STACK", "RUST_TEST_THREADS"];
// deno-fmt-ignore
const CARGO: FlagPolicy = {
  valued: ["--features", "-F", "--exclude", ...PACKAGE_FLAGS, "--test", "--bin", "--example", "--bench", "--profile", "--target", "--manifest-path", "--target-dir", "-E"],
  switches: [
    "--all*", "--workspace", "--lib", "--bins", "--tests", "--benches", "--examples", "--doc", "--release", "--locked", "--frozen",
    "--offline", "--verbose", "-v", "--quiet", "-q", "--check", "--fix", "--nocapture",
  ],
  special: ["--target", "--manifest-path", "--example", "--bench"],
  suiteOnly: ["--release", "--message-format", "--color", "--profile"],
  hasTrailing: true,
};
// deno-fmt-ignore
const TEST: Omit<Job, "call"> = {
  flags: {
    ...CARGO, keep: [...FEATURE_FLAGS, ...SCOPE_FLAGS, "--test-threads"],
    special: [...CARGO.special ?? [], "--doc", "--no-run", "--ignored", "--run-ignored", "--benches", "--examples", "--archive-file"],
  },
  variables: VARIABLES,
  // `refine` turns files into a target and filters.
  select: { ...SOURCES, takes: "<module or test name>", name: (name) => [name], line: (path) => [path] },
};
const FORMAT = { call: ["cargo", "fmt"], flags: CARGO, select: SOURCES };

/** A check of the dependencies, which only the project's own tasks run. */
function audit(name: string, ...call: string[]): Tool {
  return {
    id: name,
    name,
    category: "linter",
    jobs: { lint: { call, isMinor: true, unasked: "never", unless: ["--fix"] } },
  };
}

// deno-fmt-ignore
export const TOOLS: readonly Tool[] = [
  { id: "cargo", name: "Cargo", category: "package-manager", programs: ["cargo"], jobs: {
    install: { call: ["cargo", "fetch"], flags: NO_FLAGS },
    build: { call: ["cargo", "build"], alsoCalled: [["cargo", "b"]], flags: { ...CARGO, keep: [...FEATURE_FLAGS, ...SCOPE_FLAGS] }, variables: VARIABLES },
    typecheck: { call: ["cargo", "check"], alsoCalled: [["cargo", "c"]], flags: CARGO, variables: VARIABLES, select: SOURCES },
    dev: { call: ["cargo", "run"], alsoCalled: [["cargo", "r"]], flags: CARGO },
  } },
  { id: "nextest", name: "nextest", category: "test-runner", isOnMachine: true, programs: ["cargo:nextest"], jobs: {
    test: { ...TEST, call: ["cargo", "nextest", "run"], alsoCalled: [["cargo", "nextest", "r"], ["cargo", "llvm-cov", "nextest"]] },
  } },
  { id: "cargotest", name: "cargo test", category: "test-runner", isBuiltIn: true, programs: ["cargo:test"], jobs: {
    test: { ...TEST, call: ["cargo", "test"], alsoCalled: [["cargo", "t"]] },
  } },
  { id: "insta", name: "cargo-insta", category: "test-runner", fronts: "cargotest", jobs: {
    test: { ...TEST, call: ["cargo", "insta", "test"], unless: ["--accept", "--force-update-snapshots", "--review"], unasked: "never" },
  } },

  { id: "clippy", name: "Clippy", category: "linter", isBuiltIn: true, files: ["clippy.toml", ".clippy.toml"], programs: ["cargo:clippy", "clippy", "actions-rs/clippy-check"], jobs: {
    lint: { call: ["cargo", "clippy"], unless: ["--fix", "--allow-dirty", "--allow-staged"], flags: CARGO, variables: VARIABLES, select: SOURCES },
  } },
  { id: "rustfmt", name: "rustfmt", category: "formatter", isBuiltIn: true, files: ["rustfmt.toml", ".rustfmt.toml"], jobs: {
    format: { ...FORMAT, unless: ["--check"] },
    lint: { ...FORMAT, needs: ["--check"], isMinor: true },
  } },
  audit("cargo-deny", "cargo", "deny", "check"), audit("cargo-machete", "cargo", "machete"), audit("cargo-shear", "cargo", "shear"),

  { id: "trunk", name: "Trunk", category: "build-tool", files: ["Trunk.toml"], jobs: { dev: { call: ["trunk", "serve"] } } },
  { id: "axum", name: "axum", category: "framework", shipped: { rust: ["axum"] }, group: "web server framework" },
  { id: "actix", name: "Actix Web", category: "framework", shipped: { rust: ["actix-web"] }, group: "web server framework" },
  { id: "rocket", name: "Rocket", category: "framework", shipped: { rust: ["rocket"] }, group: "web server framework" },
  { id: "warp", name: "warp", category: "framework", shipped: { rust: ["warp"] }, group: "web server framework" },
  { id: "poem", name: "Poem", category: "framework", shipped: { rust: ["poem"] }, group: "web server framework" },
];
