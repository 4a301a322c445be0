import { realRunnerTest } from "../../support/real-runner.ts";

function mixfile(name, settings) {
  return `defmodule ${name}.MixProject do\n  use Mix.Project\n  def project, do: [${settings}, version: "0.1.0"]\nend\n`;
}

/** A module whose tests each log their mark. */
function exUnitTest(...marks) {
  const tests = marks.map((mark) => `
  test "${mark}" do
    File.write!(System.get_env("RAN_LOG"), "${mark}\\n", [:append])
    assert ${mark !== "alpha"} or is_nil(System.get_env("MUST_FAIL"))
  end
`);
  return `defmodule ${marks[0].toUpperCase()}Test do\n  use ExUnit.Case\n${tests.join("")}end\n`;
}

realRunnerTest("mix: a project", {
  programs: ["mix"],
  files: {
    "mix.exs": mixfile("Shop", "app: :shop"),
    ".formatter.exs": '[inputs: ["lib/*.ex"]]\n',
    "test/test_helper.exs": "ExUnit.start()\n",
    "test/alpha_test.exs": exUnitTest("alpha"),
    "test/beta_test.exs": exUnitTest("beta"),
  },
  alpha: "test/alpha_test.exs",
  byName: { file: "test/names_test.exs", content: exUnitTest("gamma", "delta"), name: "gamma" },
  untidy: { file: "lib/shop.ex", content: "defmodule  Shop  do\nend", tidy: "defmodule Shop do\nend\n" },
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
