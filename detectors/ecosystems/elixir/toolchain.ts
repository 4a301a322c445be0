import { command } from "../../core/command.ts";
import { choose, type Evidence, fact } from "../../core/facts.ts";
import { firstOf, words } from "../../core/lists.ts";
import { child } from "../../core/paths.ts";
import type { Call } from "../../core/usage.ts";
import type { Context, Toolchain, ToolCommand } from "../ecosystem.ts";
import { shownCalls, TARGET_NAMES } from "../shown.ts";
import { targetCommand } from "../targets.ts";
import type { Mixfile } from "./mixfile.ts";

const CONFIG_FILES = words("mix.exs config/config.exs config/test.exs .formatter.exs .credo.exs");

function isMix(task: string): (call: Call) => boolean {
  return ({ program, args }) => program === "mix" && args[0] === task;
}

function declared(mixfiles: readonly Mixfile[], name: string): Evidence | null {
  return firstOf(mixfiles, ({ dependencies }) => dependencies.find((item) => item.name === name)?.evidence);
}

function mix({ path }: Mixfile, args: readonly string[], reason: string, evidence: Evidence): ToolCommand {
  return choose(command(path, ["mix", ...args]), reason, evidence);
}

function lintCommand(context: Context, mixfile: Mixfile, credo: Evidence | null): ToolCommand | null {
  const target = targetCommand(context, mixfile.path, TARGET_NAMES.lint, isMix("credo"));
  if (target) return target;
  if (mixfile.lintAlias) return mix(mixfile, ["lint"], "the project's own alias", mixfile.lintAlias);
  if (credo) {
    const strict = shownCalls(context, mixfile.path, [], isMix("credo")).find(({ args }) => args.includes("--strict"));
    const args = strict ? ["credo", "--strict"] : ["credo"];
    return { ...mix(mixfile, args, "Credo is a dependency", strict?.evidence ?? credo), tool: "Credo" };
  }
  const file = child(mixfile.path, ".formatter.exs");
  if (!context.repo.has(file)) return null;
  return mix(mixfile, ["format", "--check-formatted"], "the formatter is configured", { file });
}

/** `apps` are an umbrella's applications: their tasks can be run from its root. */
export function toolchainOf(context: Context, mixfile: Mixfile, apps: readonly Mixfile[]): Toolchain {
  const { repo } = context;
  const { path, evidence, appsPath } = mixfile;
  const [phoenix, credo, dialyxir] = ["phoenix", "credo", "dialyxir"].map((name) => declared([mixfile, ...apps], name));
  const test = mix(mixfile, ["test"], "built into Mix, and a test alias runs under the same name", evidence);
  // A library for Phoenix depends on it too, but has no endpoint to start.
  const hasEndpoint = (): boolean =>
    [mixfile, ...apps].some((app) => repo.text(child(app.path, "config/dev.exs"))?.includes("Endpoint"));
  const helper = child(path, "test/test_helper.exs");
  return {
    manager: choose("mix", "the only manager of Elixir projects", evidence),
    managerIsCertain: true,
    runner: choose("exunit", "built into Elixir", evidence),
    install: mix(mixfile, ["deps.get"], "fetches the dependencies, and needs no database", evidence),
    test: targetCommand(context, path, TARGET_NAMES.test, isMix("test")) ?? test,
    testOne: test,
    build: mix(mixfile, ["compile"], "Mix's own build", evidence),
    dev: phoenix && hasEndpoint()
      ? { ...mix(mixfile, ["phx.server"], "a Phoenix app", phoenix), tool: "Phoenix" }
      : null,
    lint: lintCommand(context, mixfile, credo),
    typecheck: dialyxir && { ...mix(mixfile, ["dialyzer"], "Dialyxir is a dependency", dialyxir), tool: "Dialyzer" },
    testPatterns: fact([`${appsPath ? `${appsPath}/*/` : ""}test/**/*_test.exs`], evidence),
    setupFiles: repo.has(helper) ? fact([helper], { file: helper }) : null,
    configFiles: CONFIG_FILES.map((name) => child(path, name)).filter((file) => repo.has(file)),
  };
}
