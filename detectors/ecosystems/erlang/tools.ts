import type { Tool } from "../../commands/tool.ts";
import { basename } from "../../core/paths.ts";
import { flagBeforeEach } from "../../formats/flags.ts";
import { NO_FLAGS } from "../row-parts.ts";

export function moduleOf(file: string): string {
  return basename(file).replace(/\.erl$/, "");
}

// rebar3's tasks may follow `as PROFILE` or `do`, hence the goals.
// deno-fmt-ignore
export const TOOLS: readonly Tool[] = [
  { id: "rebar3", name: "rebar3", category: "package-manager", programs: ["rebar3"], jobs: {
    install: { call: ["rebar3", "get-deps"], flags: NO_FLAGS },
    build: { call: ["rebar3", "compile"], flags: NO_FLAGS },
  } },
  { id: "make", name: "Make", category: "package-manager", isOnlyAtHome: true, jobs: {
    install: { call: ["make", "deps"], flags: NO_FLAGS },
    build: { call: ["make", "app"], flags: NO_FLAGS },
  } },
  { id: "common-test", name: "Common Test", category: "test-runner", jobs: { test: {
    call: ["rebar3", "ct"], goal: /^ct,?$/, flags: { keep: [], special: ["--suite", "--case", "--group"] },
    select: { endings: ["_SUITE.erl"], files: (paths) => ["--suite", paths.join(",")], name: (name, paths) => ["--case", name, ...flagBeforeEach("--suite", paths)] },
  } } },
  { id: "eunit", name: "EUnit", category: "test-runner", jobs: { test: {
    call: ["rebar3", "eunit"], goal: /^eunit,?$/, flags: { keep: [], special: ["--module", "--file"] },
    select: { endings: [".erl"], takes: "<module>", files: (paths) => ["--module", paths.map(moduleOf).join(",")] },
  } } },
  { id: "elvis", name: "Elvis", category: "linter", packages: { erlang: ["rebar3_lint"] }, jobs: {
    lint: { call: ["rebar3", "lint"], goal: /^lint,?$/, flags: NO_FLAGS },
  } },
  { id: "xref", name: "Xref", category: "linter", isOnMachine: true, jobs: {
    lint: { call: ["rebar3", "xref"], goal: /^xref,?$/, flags: NO_FLAGS },
  } },
  { id: "dialyzer", name: "Dialyzer", category: "type-checker", isOnMachine: true, jobs: {
    typecheck: { call: ["rebar3", "dialyzer"], goal: /^dialyzer,?$/, flags: NO_FLAGS },
  } },
  { id: "erlfmt", name: "erlfmt", category: "formatter", packages: { erlang: ["erlfmt"] }, jobs: {
    format: { call: ["rebar3", "fmt"], ensures: ["--write"], unless: ["--check", "-c"], flags: NO_FLAGS, select: { endings: [".erl", ".hrl"] } },
    lint: { call: ["rebar3", "fmt"], needs: ["--check", "-c"], unless: ["--write", "-w"], isMinor: true, flags: NO_FLAGS },
  } },
  { id: "rebar3-format", name: "rebar3_format", category: "formatter", packages: { erlang: ["rebar3_format"] }, jobs: {
    format: { call: ["rebar3", "format"], unless: ["--verify"], flags: NO_FLAGS },
    lint: { call: ["rebar3", "format"], needs: ["--verify"], isMinor: true, flags: NO_FLAGS },
  } },
  { id: "cowboy", name: "Cowboy", category: "framework", shipped: { erlang: ["cowboy"] } },
];
