import { expect, test } from "bun:test";
import { commandForTest, unitIn } from "../../support/ecosystem-trees.ts";
import { reasonFor } from "../../support/guard.ts";
import { commandFor, detectIn, inMemory } from "../../support/trees.ts";

const REBAR = { "rebar.config": "{deps, []}.\n", "src/cart.erl": "" };
const SUITE = { "test/cart_SUITE.erl": "-module(cart_SUITE).\n" };
const EUNIT = { "test/cart_tests.erl": "-module(cart_tests).\n" };
const ERLANG_MK = { ...REBAR, Makefile: "PROJECT = shop\nDEPS = cowlib ranch\nTEST_DEPS = gun\ninclude erlang.mk\n" };

test("only the top-level deps ship", async () => {
  const { dependencies } = await unitIn({
    "rebar.config": `{deps, [
  jsx, % {old, "1.0"},
  {cowboy, "2.12.0"},
  {near, {git, "https://example.test/near.git", {tag, "1"}}}
]}.
{profiles, [{test, [{deps, [meck]}]}]}.
`,
  });
  expect(dependencies.map(({ name, range, scope }) => [name, range, scope])).toEqual([
    ["jsx", null, "runtime"],
    ["cowboy", "2.12.0", "runtime"],
    ["near", null, "runtime"],
    ["meck", null, "dev"],
  ]);
});

test.each([
  ["no tests", {}, null],
  ["a suite", SUITE, "rebar3 ct"],
  ["tests inside a module", { "src/cart.erl": "empty_test() -> ok.\n" }, "rebar3 eunit"],
  ["both kinds", { ...SUITE, ...EUNIT }, "rebar3 eunit && rebar3 ct"],
  ["its own copy of rebar3", { ...SUITE, ...EUNIT, rebar3: "" }, "./rebar3 eunit && ./rebar3 ct"],
  [
    "a task under a profile",
    { ...SUITE, Makefile: ".PHONY: test\ntest:\n\trebar3 as test do ct, cover\n" },
    "make test",
  ],
])("the test command with %s", async (_, files, command) => {
  expect((await detectIn({ ...REBAR, ...files })).test_cmd).toBe(command);
});

test("each file goes to its own framework", async () => {
  const files = { ...REBAR, ...SUITE, ...EUNIT, "test/shop_test.erl": "helper() -> ok.\n" };
  expect(await commandFor(files, "test/shop_test.erl")).toBeNull();
  expect(await commandFor(files, "test/cart_tests.erl")).toBe("rebar3 eunit --module cart_tests");
  expect(await commandFor(files, "test/cart_SUITE.erl")).toBe("rebar3 ct --suite test/cart_SUITE.erl");
});

test("erlang.mk comes before the rebar.config that it writes", async () => {
  const files = { ...ERLANG_MK, ...SUITE, ...EUNIT };
  expect(await detectIn(files)).toMatchObject({
    package_manager: "make",
    build_cmd: "make app",
    test_cmd: "make tests",
  });
  expect(await commandForTest(files, { files: ["test/cart_SUITE.erl"], name: "adds" })).toBe("make ct-cart c=adds");
  expect((await unitIn(files)).dependencies.map(({ scope }) => scope)).toEqual(["runtime", "runtime", "dev"]);
});

test("a mix.exs for Elixir's users does not make the project Elixir", async () => {
  expect(await detectIn({ ...REBAR, ...SUITE, "mix.exs": "" }))
    .toMatchObject({ primary_stack: "erlang", test_cmd: "rebar3 ct" });
});

test("the guard stops Common Test where it would find no suite", async () => {
  expect(await reasonFor(inMemory({ ...REBAR, ...EUNIT }), "rebar3 ct")).toContain("rebar3 eunit");
  expect(await reasonFor(inMemory({ ...REBAR, ...EUNIT, ...SUITE }), "rebar3 ct")).toBeNull();
});
