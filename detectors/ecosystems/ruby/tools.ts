import type { Job, Tool } from "../../commands/tool.ts";
import { escapeBetweenSlashes } from "../../formats/regexp.ts";
import { atLine, NO_FLAGS } from "../row-parts.ts";

const RUBY_FILES = [".rb", ".rake", ".gemspec", ".ru", "Gemfile", "Rakefile"];

/** A method's name is matched whole. A description is a part of one, in which Rails has put `_` for each space. */
function byName(name: string, paths: readonly string[]): string[] {
  const pattern = `/${escapeBetweenSlashes(name).replace(/\s/g, ".")}/`;
  return [...paths, "-n", /^test_\w+$/.test(name) ? name : pattern];
}

/** Minitest and test-unit have no program: a test file runs itself. */
const SELF_RUNNING: Job = {
  call: ["ruby"],
  flags: { valued: ["-I", "-r", "-e"], switches: ["-I*", "-r*", "-w", "-W*"], keep: ["-I*", "-r*"] },
  select: { endings: [".rb"], takesOnlyOne: true, name: byName },
};

const RAILS_TESTS = {
  flags: NO_FLAGS,
  select: { endings: ["_test.rb"], takesFolders: true, name: byName, line: atLine },
};

// deno-fmt-ignore
export const CORRECTING: readonly string[] = ["-a", "-A", "-x", "--autocorrect", "--autocorrect-all", "--auto-correct", "--auto-correct-all", "--safe-auto-correct", "--fix-layout"];

// deno-fmt-ignore
const COPS = {
  except: ["--auto-gen-config", "--regenerate-todo", "--generate-todo", "--show-cops", "-V", "-v", "--lsp"],
  flags: {
    valued: ["-c", "--config", "-f", "--format", "-o", "--out", "-r", "--require", "--only", "--except"],
    switches: [...CORRECTING, "--fix", "-P", "--parallel", "-D", "-E", "-S", "--force-exclusion"],
    suiteOnly: ["-f", "--format", "-o", "--out", "-P", "--parallel", "--color", "--cache*"], special: ["--only"],
  },
  // A file that is named is checked even where the configuration excludes it.
  select: { endings: RUBY_FILES, takesFolders: true, files: (paths: readonly string[]) => ["--force-exclusion", ...paths] },
};

// deno-fmt-ignore
export const TOOLS: readonly Tool[] = [
  { id: "bundler", name: "Bundler", category: "package-manager", programs: ["bundle", "rake", "rails"], jobs: {
    // Never bin/setup, which may reset a database or end by starting the server.
    install: { call: ["bundle", "install"] },
  } },
  { id: "rubygems", name: "RubyGems", category: "build-tool", isBuiltIn: true, jobs: { build: { call: ["gem", "build"], flags: NO_FLAGS } } },
  { id: "cucumber", name: "Cucumber", category: "test-runner", packages: { ruby: ["cucumber", "cucumber-rails"] }, programs: ["cucumber"], endToEnd: true, jobs: { e2e: {
    call: ["cucumber"], flags: { valued: ["-r", "--require"], keep: ["-r", "--require"] },
    select: { endings: [".feature"], name: (name, paths) => ["--name", name, ...paths], line: atLine },
  } } },
  { id: "rspec", name: "RSpec", category: "test-runner", packages: { ruby: ["rspec", "rspec-core", "rspec-rails"] }, files: [".rspec"], programs: ["rspec"], jobs: { test: {
    call: ["rspec"], alsoCalled: [["parallel_rspec"], ["turbo_tests"], ["turbo_rspec"], ["flatware", "rspec"]],
    flags: { valued: ["-I", "-r", "--require", "-O", "--options", "--default-path"], keep: ["-I*", "-r", "--require", "-O", "--options", "--default-path"], special: ["--only-failures", "--bisect", "--dry-run"] },
    select: { endings: [".rb"], takesFolders: true, name: (name, paths) => [...paths, "-e", name], line: atLine },
  } } },
  { id: "minitest", name: "Minitest", category: "test-runner", packages: { ruby: ["minitest", "minitest-*"] }, jobs: { test: SELF_RUNNING } },
  { id: "test-unit", name: "test-unit", category: "test-runner", packages: { ruby: ["test-unit"] }, jobs: {
    test: { ...SELF_RUNNING, select: { ...SELF_RUNNING.select, line: (path, line) => [path, `--location=${line}`] } },
  } },
  { id: "rubocop", name: "RuboCop", category: "linter", packages: { ruby: ["rubocop", "rubocop-*"] }, files: [".rubocop.yml"], programs: ["rubocop"], jobs: {
    lint: { call: ["rubocop"], ...COPS, unless: CORRECTING },
    format: { call: ["rubocop"], ...COPS, needs: CORRECTING },
  } },
  { id: "standardrb", name: "Standard Ruby", category: "linter", packages: { ruby: ["standard", "standardrb", "standard-rails"] }, files: [".standard.yml"], programs: ["standardrb"], jobs: {
    lint: { call: ["standardrb"], ...COPS, unless: ["--fix", "--fix-unsafely", ...CORRECTING] },
    format: { call: ["standardrb"], ...COPS, needs: ["--fix", "--fix-unsafely", ...CORRECTING], unless: ["--no-fix"] },
  } },
  { id: "syntax-tree", name: "Syntax Tree", category: "formatter", packages: { ruby: ["syntax_tree"] }, files: [".streerc"], programs: ["stree"], jobs: {
    lint: { call: ["stree", "check"], unasked: "never", isMinor: true },
    format: { call: ["stree", "write"], unasked: "never" },
  } },
  { id: "erb-lint", name: "ERB Lint", category: "linter", packages: { ruby: ["erb_lint"] }, files: [".erb_lint.yml", ".erb-lint.yml"], programs: ["erb_lint", "erblint"], jobs: {
    lint: { call: ["erb_lint"], alsoCalled: [["erblint"]], unless: ["-a", "--autocorrect"], unasked: "never", isMinor: true },
  } },
  { id: "haml-lint", name: "HAML-Lint", category: "linter", packages: { ruby: ["haml_lint"] }, files: [".haml-lint.yml"], programs: ["haml-lint"], jobs: {
    lint: { call: ["haml-lint"], unless: CORRECTING, unasked: "never", isMinor: true },
  } },
  { id: "brakeman", name: "Brakeman", category: "linter", packages: { ruby: ["brakeman"] }, programs: ["brakeman"], jobs: {
    lint: { call: ["brakeman"], ensures: ["--no-pager"], unasked: "never", isMinor: true },
  } },
  { id: "sorbet", name: "Sorbet", category: "type-checker", packages: { ruby: ["sorbet", "sorbet-static", "sorbet-static-and-runtime"] }, programs: ["srb"], jobs: {
    typecheck: { call: ["srb", "tc"], alsoCalled: [["srb", "typecheck"]], unless: ["-a", "--autocorrect"] },
  } },
  { id: "steep", name: "Steep", category: "type-checker", packages: { ruby: ["steep"] }, files: ["Steepfile"], programs: ["steep"], jobs: {
    typecheck: { call: ["steep", "check"], flags: { keep: ["--steepfile", "--severity-level", "--with-expectations"] } },
  } },
  { id: "rswag", name: "rswag", category: "code-generator", packages: { ruby: ["rswag", "rswag-specs"] }, jobs: {
    codegen: { call: ["rake", "rswag:specs:swaggerize"], alsoCalled: [["rails", "rswag:specs:swaggerize"]] },
  } },
  { id: "rails", name: "Rails", category: "framework", shipped: { ruby: ["rails", "railties"] }, group: "web server framework", servesAssets: true, fronts: "minitest", supersedes: ["rackup", "puma"], isOnlyAtHome: true, jobs: {
    test: { call: ["rails", "test"], alsoCalled: [["rails", "t"], ["rails", "test:all"], ["rails", "test:db"], ["rake", "test"]], ...RAILS_TESTS },
    e2e: { call: ["rails", "test:system"], alsoCalled: [["rake", "test:system"]], flags: NO_FLAGS, variables: ["DISABLE_PARALLELIZATION", "PARALLEL_WORKERS"] },
    dev: { call: ["rails", "server"], alsoCalled: [["rails", "s"]], flags: NO_FLAGS },
    check: { call: ["ci"] },
  } },
  { id: "sinatra", name: "Sinatra", category: "framework", shipped: { ruby: ["sinatra"] }, group: "web server framework", servesAssets: true },
  { id: "hanami", name: "Hanami", category: "framework", shipped: { ruby: ["hanami"] }, group: "web server framework", servesAssets: true, jobs: { dev: { call: ["hanami", "server"] } } },
  { id: "rackup", name: "Rack", category: "build-tool", packages: { ruby: ["rackup"] }, jobs: { dev: { call: ["rackup"] } } },
  { id: "puma", name: "Puma", category: "build-tool", packages: { ruby: ["puma"] }, jobs: { dev: { call: ["puma"] } } },
  { id: "jekyll", name: "Jekyll", category: "build-tool", packages: { ruby: ["jekyll", "github-pages"] }, jobs: {
    build: { call: ["jekyll", "build"] },
    dev: { call: ["jekyll", "serve"] },
  } },
];
