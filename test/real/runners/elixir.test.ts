import { realRunnerTest } from "../../support/real-runner.ts";

function mixfile(name, settings) {
  return `defmodule ${name}.MixProject do\n  use Mix.Project\n  def project, do: [${settings}, version: "0.1.0"]\nend\n`;
}

/** A test that logs `mark`. */
function exUnitTest(mark) {
  return `defmodule ${mark.toUpperCase()}Test do
  use ExUnit.Case
  test "${mark}" do
    File.write!(System.get_env("RAN_LOG"), "${mark}\\n", [:append])
    assert ${mark !== "alpha"} or is_nil(System.get_env("MUST_FAIL"))
  end
end
`;
}

realRunnerTest("mix: a project", {
  programs: ["mix"],
  files: {
    "mix.exs": mixfile("Shop", "app: :shop"),
    "test/test_helper.exs": "ExUnit.start()\n",
    "test/alpha_test.exs": exUnitTest("alpha"),
    "test/beta_test.exs": exUnitTest("beta"),
  },
  alpha: "test/alpha_test.exs",
});

realRunnerTest("mix: an umbrella", {
  programs: ["mix"],
  files: {
    "mix.exs": mixfile("Umbrella", 'apps_path: "apps"'),
    "apps/shop/mix.exs": mixfile("Shop", 'app: :shop, build_path: "../../_build"'),
    "apps/shop/test/test_helper.exs": "ExUnit.start()\n",
    "apps/shop/test/alpha_test.exs": exUnitTest("alpha"),
    "apps/web/mix.exs": mixfile("Web", 'app: :web, build_path: "../../_build"'),
    "apps/web/test/test_helper.exs": "ExUnit.start()\n",
    "apps/web/test/beta_test.exs": exUnitTest("beta"),
  },
  alpha: "apps/shop/test/alpha_test.exs",
});
