import { realRunnerTest } from "../../support/real-runner.ts";

const PROJECT = {
  "rebar.config": "{deps, []}.\n",
  "src/shop.app.src": '{application, shop, [{vsn, "1"}, {applications, [kernel, stdlib]}]}.\n',
  "src/shop.erl": `-module(shop).
-export([ran/1]).
ran(Name) ->
    ok = file:write_file(os:getenv("RAN_LOG"), [Name, "\\n"], [append]),
    true = Name =/= "alpha" orelse os:getenv("MUST_FAIL") =:= false.
`,
};
const suite = (module, ...names) =>
  `-module(${module}_SUITE).
-export([all/0, ${names.map((name) => `${name}/1`)}]).
all() -> [${names}].
${names.map((name) => `${name}(_) -> shop:ran("${name}").\n`).join("")}`;
const eunit = (name) =>
  `-module(${name}_tests).\n-include_lib("eunit/include/eunit.hrl").\n${name}_test() -> shop:ran("${name}").\n`;
const env = (cwd) => ({ REBAR_CACHE_DIR: `${cwd}/.cache` });

realRunnerTest("rebar3 with Common Test and EUnit", {
  programs: ["rebar3"],
  files: { ...PROJECT, "test/alpha_SUITE.erl": suite("alpha", "alpha"), "test/beta_tests.erl": eunit("beta") },
  env,
  install: true,
  expected: { primary_stack: "erlang", package_manager: "rebar3" },
  alpha: "test/alpha_SUITE.erl",
  byName: { file: "test/more_SUITE.erl", content: suite("more", "gamma", "delta"), name: "gamma" },
});

realRunnerTest("rebar3 with EUnit", {
  programs: ["rebar3"],
  files: { ...PROJECT, "test/alpha_tests.erl": eunit("alpha"), "test/beta_tests.erl": eunit("beta") },
  env,
  expected: { test_runner: "eunit" },
  alpha: "test/alpha_tests.erl",
  selector: "alpha_tests",
});
