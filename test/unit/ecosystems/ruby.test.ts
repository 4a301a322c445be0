import { expect, test } from "bun:test";
import { analyze } from "../../../detectors/projects/analysis.ts";
import { commandFor, detectIn, inMemory } from "../../support/trees.ts";

const gems = (...names) => ({ "Gemfile": names.map((name) => `gem "${name}"\n`).join(""), "lib/shop.rb": "" });
const RAILS = { "config/application.rb": "", "bin/rails": "" };
const LOAD_ALL = `-e 'Dir["./test/**/*_test.rb"].sort.each { |file| require file }'`;
const UNIT = "bundle exec ruby -Ilib -Itest";

// deno-fmt-ignore
test.each([
  ["RSpec", gems("rspec"), "spec/a_spec.rb", "rspec", "bundle exec rspec", "bundle exec rspec"],
  ["Rails", { ...gems("rails"), ...RAILS }, "test/a_test.rb", "minitest", "bin/rails test", "bin/rails test"],
  ["Rails with RSpec", { ...gems("rails", "rspec-rails"), ...RAILS, "test/test_helper.rb": "" }, "spec/a_spec.rb", "rspec", "bundle exec rspec", "bundle exec rspec"],
  ["Minitest's spec style", { ...gems("minitest", "rake"), "Rakefile": "Rake::TestTask.new(:spec) { |t| t.pattern = 'spec/*_spec.rb' }" }, "spec/a_spec.rb", "minitest", "bundle exec rake spec", "bundle exec ruby -Ilib -Ispec"],
  ["test-unit", { ...gems("test-unit", "rake"), "Rakefile": "Rake::TestTask.new do |t|\nend" }, "test/test_a.rb", "test-unit", "bundle exec rake test", UNIT],
  ["a Rakefile, but no Rake in the bundle", { ...gems("minitest"), "Rakefile": "Minitest::TestTask.create" }, "test/a_test.rb", "minitest", `${UNIT} ${LOAD_ALL}`, UNIT],
  ["a test task in a namespace", { ...gems("minitest", "rake"), "Rakefile": "namespace :ci do\n  Rake::TestTask.new\nend" }, "test/test_a.rb", "minitest", "bundle exec rake ci:test", UNIT],
  ["features beside specs", { ...gems("rspec", "cucumber"), "spec/a_spec.rb": "" }, "features/a.feature", "rspec", "bundle exec rspec", "bundle exec cucumber"],
  ["a gemspec with no Gemfile", { "shop.gemspec": `s.add_development_dependency "rspec"`, "lib/shop.rb": "" }, "spec/a_spec.rb", "rspec", "rspec", "rspec"],
])("%s", async (_, project, file, test_runner, test_cmd, prefix) => {
  const files = { ...project, [file]: "" };
  expect(await detectIn(files)).toMatchObject({ test_runner, test_cmd });
  expect(await commandFor(files, file)).toBe(`${prefix} ${file}`);
});

test("a gem below a Gemfile is tested in its own folder, with that bundle", async () => {
  const files = { ...gems("rspec"), "core/core.gemspec": "", "core/spec/a_spec.rb": "" };
  expect(await commandFor(files, "core/spec/a_spec.rb")).toBe("cd core && bundle exec rspec spec/a_spec.rb");
});

test("a Gemfile for fastlane is tooling", async () => {
  const report = await detectIn({ ...gems("fastlane"), "requirements.txt": "", "main.py": "" });
  expect(report.primary_stack).toBe("python");
  expect(report.projects.find(({ stack }) => stack === "ruby").role).toBe("tooling");
});

test("a library's Gemfile does not make it a Rails application", async () => {
  expect(await detectIn({ ...gems("rails", "pg"), "shop.gemspec": "" })).toMatchObject({
    frameworks: [],
    databases: [],
  });
});

test("Standard wins over the RuboCop that it brings", async () => {
  const files = { ...gems("standard"), "Gemfile.lock": "GEM\n  specs:\n    rubocop (1.60.0)\n" };
  expect((await detectIn(files)).lint_cmd).toBe("bundle exec standardrb");
});

test("groups, options, includes and locked versions", async () => {
  const { projects: [{ unit }] } = await analyze(inMemory({
    "Gemfile": `ruby "3.3.0"
# gem "sinatra"
group :development, :test do
  if ENV["X"]
    gem "pry"
  end
  gem "rspec", "~> 3.0", ">= 3.1", require: "3rd"
end
gem "rubocop", :group => :development
gem "core", path: "core"
eval_gemfile "Gemfile.more"
`,
    "Gemfile.more": `gem 'nokogiri'\neval_gemfile "Gemfile"`,
    "Gemfile.lock": "GEM\n  specs:\n    loofah (2.0)\n      nokogiri (>= 1.5)\n    nokogiri (1.16.2-x86_64-linux)\n",
  }));
  expect(unit.dependencies.map(({ name, range, scope, internal }) => [name, range, scope, internal])).toEqual([
    ["pry", null, "dev", undefined],
    ["rspec", "~> 3.0, >= 3.1", "dev", undefined],
    ["rubocop", null, "dev", undefined],
    ["core", null, "runtime", true],
    ["nokogiri", null, "runtime", undefined],
  ]);
  expect(unit.runtimes).toEqual([{ runtime: "ruby", range: "3.3.0", evidence: { file: "Gemfile", line: 1 } }]);
  expect(unit.lockedVersion("nokogiri")).toEqual({ value: "1.16.2", evidence: [{ file: "Gemfile.lock", line: 5 }] });
});
