import { realRunnerTest } from "../../support/real-runner.ts";

const body = (name) =>
  `File.write(ENV["RAN_LOG"], "${name}\\n", mode: "a")\n${name === "alpha" ? `raise if ENV["MUST_FAIL"]` : ""}`;
const spec = (name) => `require "shop"\nRSpec.describe("${name}") do\n  it "runs" do\n${body(name)}\n  end\nend\n`;
const unit = (name, parent = "Minitest::Test") =>
  `require "test_helper"\nclass Test_${name} < ${parent}\n  def test_it\n${body(name)}\n  end\nend\n`;

const twoTests = (declare) =>
  `${declare("gamma")}\n${body("gamma")}\nend\n${declare("delta")}\n${body("delta")}\nend\n`;
const namedUnits = (parent, declare, name) => ({
  file: "test/names_test.rb",
  content: `require "test_helper"\nclass NamesTest < ${parent}\n${twoTests(declare)}end\n`,
  name,
});
const byMethod = (parent) => namedUnits(parent, (name) => `def test_${name}`, "test_gamma");

// A Gemfile with no source resolves against the installed gems, offline.
const MINITEST = {
  "lib/shop.rb": "",
  "test/test_helper.rb": `require "minitest/autorun"\nrequire "shop"\n`,
  "test/alpha_test.rb": unit("alpha"),
  "test/models/beta_test.rb": unit("beta"),
};

realRunnerTest("RSpec, and a RuboCop task that corrects", {
  programs: ["bundle", "rspec", "rubocop"],
  files: {
    "Gemfile": `gem "rspec"; gem "rake"; gem "rubocop"\n`,
    "Rakefile": `task(:lint) { sh "rubocop -A lib" }\n`,
    ".rubocop.yml": "AllCops:\n  DisabledByDefault: true\nLayout/SpaceAroundOperators:\n  Enabled: true\n",
    "lib/shop.rb": "",
    "spec/alpha_spec.rb": spec("alpha"),
    "spec/beta_spec.rb": spec("beta"),
  },
  install: true,
  alpha: "spec/alpha_spec.rb",
  expected: { test_runner: "rspec", lint_cmd: "bundle exec rubocop lib" },
  byName: {
    file: "spec/names_spec.rb",
    content: `RSpec.describe("names") do\n${twoTests((name) => `it "logs ${name}" do`)}end\n`,
    name: "logs gamma",
  },
  untidy: { file: "lib/price.rb", content: "PRICE=1\n", tidy: "PRICE = 1\n" },
});

realRunnerTest("Minitest through Rake", {
  programs: ["bundle", "rake"],
  files: {
    ...MINITEST,
    "Gemfile": `gem "minitest"\ngem "rake"\n`,
    "Rakefile":
      `require "rake/testtask"\nRake::TestTask.new do |t|\n  t.libs << "test"\n  t.pattern = "test/**/*_test.rb"\nend\n`,
  },
  install: true,
  alpha: "test/alpha_test.rb",
  expected: { test_runner: "minitest", test_cmd: "bundle exec rake test" },
  byName: byMethod("Minitest::Test"),
});

realRunnerTest("Minitest with no Rakefile", {
  programs: ["bundle"],
  files: { ...MINITEST, "Gemfile": `gem "minitest"\n` },
  install: true,
  alpha: "test/alpha_test.rb",
  expected: { test_runner: "minitest" },
});

realRunnerTest("test-unit", {
  programs: ["bundle"],
  files: {
    "Gemfile": `gem "test-unit"\n`,
    "lib/shop.rb": "",
    "test/test_helper.rb": `require "test/unit"\n`,
    "test/alpha_test.rb": unit("alpha", "Test::Unit::TestCase"),
    "test/beta_test.rb": unit("beta", "Test::Unit::TestCase"),
  },
  install: true,
  alpha: "test/alpha_test.rb",
  expected: { test_runner: "test-unit" },
  byName: byMethod("Test::Unit::TestCase"),
});

realRunnerTest("Rails", {
  programs: ["bundle", "rails"],
  files: {
    ...MINITEST,
    "Gemfile": `gem "railties"\n`,
    "bin/rails": `#!/usr/bin/env ruby
APP_PATH = File.expand_path("../config/application", __dir__)
require "bundler/setup"
require "rails/commands"
`,
    "config/application.rb": `require "logger"
require "rails"
require "action_controller/railtie"
require "rails/test_unit/railtie"
class Shop < Rails::Application
  config.root = File.dirname(__dir__)
  config.eager_load = false
end
`,
    "test/test_helper.rb":
      `require_relative "../config/application"\nRails.application.initialize!\nrequire "rails/test_help"\n`,
    "test/system/browser_test.rb": unit("browser"),
  },
  prepare: "chmod +x bin/rails",
  install: true,
  alpha: "test/alpha_test.rb",
  expected: { test_cmd: "bin/rails test", e2e_cmd: "bin/rails test:system" },
  byName: namedUnits("ActiveSupport::TestCase", (name) => `test "logs ${name}" do`, "logs_gamma"),
});
