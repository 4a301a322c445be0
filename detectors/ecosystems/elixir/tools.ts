import type { Tool } from "../../commands/tool.ts";
import { NO_FLAGS } from "../row-parts.ts";

const SOURCES = { endings: [".ex", ".exs", ".heex"] };
const FORMAT = {
  call: ["mix", "format"],
  unasked: "if-configured",
  flags: { switches: ["--check-formatted", "--dry-run"] },
  select: SOURCES,
} as const;

// deno-fmt-ignore
export const TOOLS: readonly Tool[] = [
  { id: "mix", name: "Mix", category: "package-manager", programs: ["mix"], files: [".formatter.exs"], jobs: {
    install: { call: ["mix", "deps.get"] },
    build: { call: ["mix", "compile"] },
    format: { ...FORMAT, unless: ["--check-formatted", "--dry-run"] },
    lint: { ...FORMAT, needs: ["--check-formatted"], isMinor: true },
  } },
  { id: "exunit", name: "ExUnit", category: "test-runner", isBuiltIn: true, jobs: { test: {
    call: ["mix", "test"], alsoCalled: [["mix", "coveralls"], ["mix", "coveralls.json"], ["mix", "coveralls.html"]],
    flags: { valued: ["--include", "--exclude", "--only"], keep: ["--exclude", "--no-start"], special: ["--only", "--partitions", "--failed"] },
    select: { endings: ["_test.exs"], takesFolders: true, name: (name, paths) => ["--only", `test:test ${name}`, ...paths], line: (path, line) => [`${path}:${line}`] },
  } } },
  { id: "credo", name: "Credo", category: "linter", packages: { elixir: ["credo"] }, files: [".credo.exs"], jobs: {
    lint: { call: ["mix", "credo"], flags: { keep: ["--strict"], switches: ["--strict"] }, select: SOURCES },
  } },
  { id: "dialyzer", name: "Dialyzer", category: "type-checker", packages: { elixir: ["dialyxir"] }, jobs: {
    typecheck: { call: ["mix", "dialyzer"], flags: NO_FLAGS },
  } },
  { id: "phoenix", name: "Phoenix", category: "framework", shipped: { elixir: ["phoenix", "phoenix_live_view"] }, servesAssets: true, jobs: {
    dev: { call: ["mix", "phx.server"] },
  } },
];
