import { realRunnerTest } from "../../support/real-runner.ts";

const body = (name) =>
  `File.write(ENV["RAN_LOG"], "${name}\\n", mode: "a")\n${name === "alpha" ? `raise if ENV["MUST_FAIL"]` : ""}`;
const spec = (name) => `require "shop"\nRSpec.describe("${name}") do\n  it "runs" do\n${body(name)}\n  end\nend\n`;
const unit = (name) =>
  `require "test_helper"\nclass Test_${name} < Minitest::Test\n  def test_it\n${body(name)}\n  end\nend\n`;

// A Gemfile with no source resolves against the installed gems, offline.
const MINITEST = {
  "lib/shop.rb": "",
  "test/test_helper.rb": `require "minitest/autorun"\nrequire "shop"\n`,
  "test/alpha_test.rb": unit("alpha"),
  "test/models/beta_test.rb": unit("beta"),
};

realRunnerTest("RSpec", {
  programs: ["bundle", "rspec"],
  files: {
    "Gemfile": `gem "rspec"\n`,
    "lib/shop.rb": "",
    "spec/alpha_spec.rb": spec("alpha"),
    "spec/beta_spec.rb": spec("beta"),
  },
  install: true,
  alpha: "spec/alpha_spec.rb",
  expected: { test_runner: "rspec" },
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
});

realRunnerTest("Minitest with no Rakefile", {
  programs: ["bundle"],
  files: { ...MINITEST, "Gemfile": `gem "minitest"\n` },
  install: true,
  alpha: "test/alpha_test.rb",
  expected: { test_runner: "minitest" },
});
