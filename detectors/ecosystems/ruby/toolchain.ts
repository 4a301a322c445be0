import { command, pathArg } from "../../core/command.ts";
import { choose } from "../../core/facts.ts";
import { firstOf } from "../../core/lists.ts";
import type { Toolchain, ToolCommand } from "../ecosystem.ts";
import { targetCommand } from "../targets.ts";
import { gemIn, lockfileOf } from "./bundle.ts";
import { isRailsApp, started, type Subject } from "./programs.ts";
import { chooseTesting } from "./testing.ts";

/** A gem's program that does a job, and the file without which it cannot. */
interface Tool {
  readonly gem: string;
  readonly name: string;
  readonly argv: readonly [string, ...string[]];
  readonly needs?: string;
}

/** Standard brings RuboCop with it, so it comes first, unless the project configures RuboCop itself. */
const LINTERS: readonly Tool[] = [
  { gem: "standard", name: "Standard Ruby", argv: ["standardrb"], needs: ".standard.yml" },
  { gem: "rubocop", name: "RuboCop", argv: ["rubocop"], needs: ".rubocop.yml" },
  { gem: "standard", name: "Standard Ruby", argv: ["standardrb"] },
  { gem: "rubocop", name: "RuboCop", argv: ["rubocop"] },
];

const TYPE_CHECKERS: readonly Tool[] = [
  { gem: "sorbet", name: "Sorbet", argv: ["srb", "tc"], needs: "sorbet/config" },
  { gem: "steep", name: "Steep", argv: ["steep", "check"], needs: "Steepfile" },
];

const SERVERS: readonly Tool[] = [
  { gem: "hanami", name: "Hanami", argv: ["hanami", "server"], needs: "config.ru" },
  { gem: "rackup", name: "Rack", argv: ["rackup"], needs: "config.ru" },
  { gem: "puma", name: "Puma", argv: ["puma"], needs: "config.ru" },
  { gem: "jekyll", name: "Jekyll", argv: ["jekyll", "serve"], needs: "_config.yml" },
];

const SITE_BUILDERS: readonly Tool[] = [{
  gem: "jekyll",
  name: "Jekyll",
  argv: ["jekyll", "build"],
  needs: "_config.yml",
}];

function firstTool(subject: Subject, tools: readonly Tool[]): ToolCommand | null {
  const { context: { repo }, bundle } = subject;
  return firstOf(tools, ({ gem, name, argv, needs }) => {
    const evidence = needs && !repo.find(bundle.folder, [needs]) ? null : gemIn(repo, bundle, gem);
    return evidence && { ...choose(started(subject, ...argv), "the bundle has it", evidence), tool: name };
  });
}

function devCommand(subject: Subject): ToolCommand | null {
  const { context: { repo }, bundle: { folder } } = subject;
  if (!isRailsApp(subject)) return firstTool(subject, SERVERS);
  const script = repo.find(folder, ["bin/dev"]);
  const steps = script ? command(folder, ["bin/dev"]) : started(subject, "rails", "server");
  const file = script ?? repo.find(folder, ["config/application.rb"]) as string;
  return { ...choose(steps, "how a Rails application is started", { file }), tool: "Rails" };
}

function buildCommand(subject: Subject): ToolCommand | null {
  const { folder, gemspecs: [file] } = subject.bundle;
  if (!file) return firstTool(subject, SITE_BUILDERS);
  const steps = command(folder, ["gem", "build", pathArg(folder, file)]);
  return { ...choose(steps, "the project is a gem", { file }), tool: "RubyGems" };
}

export function chooseToolchain(subject: Subject): Toolchain {
  const { context, bundle } = subject;
  const { gemfile, folder } = bundle.parent ?? bundle;
  const evidence = gemfile && { file: lockfileOf(context.repo, bundle) ?? gemfile };
  const lintTarget = targetCommand(
    context,
    bundle.folder,
    ["lint"],
    ({ program, args }) =>
      /^(?:rubocop|standardrb)$/.test(program) && !args.some((word) => /^-[aA]$|^--(?:auto|fix)/.test(word)),
  );
  return {
    manager: evidence ? choose("bundler", "the project has a Gemfile", evidence) : null,
    managerIsCertain: gemfile !== null,
    // Never bin/setup, which may reset a database or end by starting the server.
    install: evidence
      ? choose(command(folder, ["bundle", "install"]), "the manager's standard command", evidence)
      : null,
    ...chooseTesting(subject),
    build: buildCommand(subject),
    dev: devCommand(subject),
    lint: lintTarget ?? firstTool(subject, LINTERS),
    typecheck: firstTool(subject, TYPE_CHECKERS),
  };
}
