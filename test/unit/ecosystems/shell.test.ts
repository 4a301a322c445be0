import { expect, test } from "bun:test";
import { commandFor, detectIn } from "../../support/trees.ts";

const SCRIPT = { "bin/shop.sh": "" };
const BATS = { ...SCRIPT, "test/cart.bats": "@test a {\n}\n" };
const suitesIn = (...folders) => Object.fromEntries(folders.map((name) => [`test/${name}/a.bats`, ""]));

test.each([
  ["no tests", SCRIPT, null],
  ["tests in two folders", { ...BATS, ...suitesIn("cli") }, "bats test test/cli"],
  ["tests in many", { ...BATS, ...suitesIn("a", "b", "c", "d") }, "bats --recursive test"],
  ["a copied helper library", { ...BATS, ...suitesIn("libs/bats-assert/test") }, "bats test"],
  ["ShellSpec", { ...SCRIPT, ".shellspec": "", "spec/cart_spec.sh": "" }, "shellspec"],
])("the test command with %s", async (_, files, command) => {
  expect(await detectIn(files)).toMatchObject({ primary_stack: "shell", test_cmd: command });
});

test("bats as a submodule is fetched first, and called by its path", async () => {
  expect(await detectIn({ ...BATS, ".gitmodules": '[submodule "bats"]\n\tpath = test/bats\n' }))
    .toMatchObject({ setup_cmd: "git submodule update --init", test_cmd: "test/bats/bin/bats test" });
});

test("a package.json installs bats and runs it", async () => {
  const files = { ...BATS, "package.json": { scripts: { test: "bats test" }, devDependencies: { bats: "1" } } };
  expect(await detectIn(files))
    .toMatchObject({
      primary_stack: "shell",
      package_manager: "npm",
      install_cmd: "npm install",
      test_cmd: "npm test",
    });
  expect(await commandFor(files, "test/cart.bats")).toBe("node_modules/.bin/bats test/cart.bats");
});

test("another language's task may run bats", async () => {
  const files = { "go.mod": "module a\n", "a.go": "", Makefile: "test-e2e:\n\tbats test\n", "test/a.bats": "" };
  expect(await detectIn(files)).toMatchObject({ primary_stack: "go", e2e_cmd: "make test-e2e" });
});

test("scripts with nothing to run are a doubt", async () => {
  expect((await detectIn(SCRIPT)).doubts).toEqual(["no build tool is known for the Shell sources"]);
});

test("the installed bats is found from the folder in which the project's task runs it", async () => {
  const files = {
    "bin/shop": "#!/bin/bash\n",
    "test/cart.bats": "",
    "package.json": { scripts: { test: "cd test && bats ." }, devDependencies: { bats: "1" } },
  };
  expect(await commandFor(files, "test/cart.bats")).toBe("cd test && ../node_modules/.bin/bats cart.bats");
});
