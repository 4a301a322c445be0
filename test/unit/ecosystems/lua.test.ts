import { expect, test } from "bun:test";
import { commandFor, detectIn } from "../../support/trees.ts";

const SPEC = { "tests/cart_spec.lua": "describe()\n" };
const PLUGIN = { "lua/shop.lua": "vim.api.nvim_command('')\n", ...SPEC };

test.each([
  [["shop-1.0-1.rockspec", "shop-scm-1.rockspec"], "shop-scm-1.rockspec"],
  [["rockspecs/shop-0.9-1.rockspec", "rockspecs/shop-0.10-1.rockspec"], "rockspecs/shop-0.10-1.rockspec"],
])("of %j, the current rockspec is built", async (names, current) => {
  const files = { "cart.lua": "", ...Object.fromEntries(names.map((name) => [name, ""])) };
  expect((await detectIn(files)).build_cmd).toBe(`luarocks make --local ${current}`);
});

test.each([
  ["specs outside spec/", { "cart.lua": "", ...SPEC }, "busted tests"],
  ["a configuration", { "cart.lua": "", ".busted": "", ...SPEC }, "busted"],
  ["busted declared and no specs", { "cart.lua": "", "a-dev-1.rockspec": 'test_dependencies = {"busted"}' }, null],
  [
    "a rockspec's own command",
    { "cart.lua": "", "a-dev-1.rockspec": 'test = { type = "command" }' },
    "luarocks test --local a-dev-1.rockspec",
  ],
  ["a Neovim plug-in", { ...PLUGIN, ".busted": "return {}" }, null],
  ["busted set up to run in Neovim", { ...PLUGIN, ".busted": 'return { _all = { lua = "nlua" } }' }, "busted"],
  [
    "a plug-in's task",
    { ...PLUGIN, Makefile: 'test:\n\tnvim --headless -c "PlenaryBustedDirectory tests"\n' },
    "make test",
  ],
  ["a task in another language", { "lib/cart.lua": "", Makefile: "test:\n\tpytest\n" }, "make test"],
])("the test command with %s", async (_, files, command) => {
  expect(await detectIn(files)).toMatchObject({ primary_stack: "lua", test_cmd: command });
});

test("a rockspec among the specs makes no project of their folder", async () => {
  const files = { "a-dev-1.rockspec": "", "cart.lua": "", "tests/sample-1.0-1.rockspec": "", ...SPEC };
  expect(await commandFor(files, "tests/cart_spec.lua")).toBe("busted tests/cart_spec.lua");
});
