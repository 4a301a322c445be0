import { realRunnerTest } from "../../support/real-runner.ts";

realRunnerTest("Julia", {
  programs: ["julia"],
  files: {
    "Project.toml": `name = "Shop"
uuid = "00000000-0000-4000-8000-000000000001"

[extras]
Test = "8dfed614-e22c-5e08-85e1-65c5234f0b40"

[targets]
test = ["Test"]
`,
    "src/Shop.jl": 'module Shop\nran(name) = open(log -> println(log, name), ENV["RAN_LOG"], "a")\nend\n',
    "test/runtests.jl": 'using Shop, Test\nShop.ran("alpha")\nShop.ran("beta")\n@test !haskey(ENV, "MUST_FAIL")\n',
    // With one registry there, however empty, Pkg fetches none.
    ".depot/registries/Empty/Registry.toml":
      'name = "Empty"\nuuid = "00000000-0000-4000-8000-000000000002"\nrepo = ""\n\n[packages]\n',
  },
  env: (cwd) => ({ JULIA_DEPOT_PATH: `${cwd}/.depot:`, JULIA_PKG_OFFLINE: "true", JULIA_PKG_SERVER: "" }),
  install: true,
  expected: { primary_stack: "julia", package_manager: "julia-pkg" },
});
