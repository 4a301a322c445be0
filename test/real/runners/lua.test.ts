import { realRunnerTest } from "../../support/real-runner.ts";

const spec = (...names) =>
  names.map((name) => `it("${name}", function() require("shop").ran("${name}") end)\n`).join("");

realRunnerTest("busted and Luacheck", {
  programs: ["busted", "luacheck"],
  files: {
    "shop-dev-1.rockspec": 'package = "shop"\nversion = "dev-1"\n',
    ".luacheckrc": 'files["tests"] = { std = "+busted" }\n',
    "src/shop.lua": `return {
  ran = function(name)
    local log = assert(io.open(os.getenv("RAN_LOG"), "a"))
    log:write(name, "\\n")
    log:close()
    assert(not os.getenv("MUST_FAIL"))
  end,
}
`,
    "tests/alpha_spec.lua": spec("alpha"),
    "tests/beta_spec.lua": spec("beta"),
  },
  expected: { primary_stack: "lua", package_manager: "luarocks", test_runner: "busted" },
  alpha: "tests/alpha_spec.lua",
  byName: { file: "tests/more_spec.lua", content: spec("gamma", "delta"), name: "gamma" },
  untidy: { file: "src/untidy.lua", content: "local unused = 1\n" },
});
