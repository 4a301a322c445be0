import { expect, test } from "bun:test";
import { unitIn } from "../../support/ecosystem-trees.ts";
import { reasonFor } from "../../support/guard.ts";
import { detectIn, inMemory } from "../../support/trees.ts";

const PACKAGE = { "Project.toml": 'name = "Shop"\nuuid = "1"\n', "src/Shop.jl": "" };
const TESTS = { "test/runtests.jl": "" };

test("the tests' own project adds dependencies and is no project", async () => {
  const files = {
    "Project.toml": 'name = "Shop"\n[deps]\nJSON = "1"\n[compat]\nJSON = "0.21, 1"\n',
    "test/Project.toml": '[deps]\nAqua = "2"\nJSON = "1"\nShop = "3"\n',
    "Manifest.toml": '[[deps.JSON]]\nversion = "1.2.0"\n',
    ...TESTS,
  };
  const unit = await unitIn(files);
  expect(unit.dependencies.map(({ name, range, scope }) => [name, range, scope]))
    .toEqual([["JSON", "^0.21 || ^1", "runtime"], ["Aqua", null, "dev"]]);
  expect(unit.lockedVersion("JSON").value).toBe("1.2.0");
  expect((await detectIn(files)).projects).toHaveLength(1);
});

test.each([
  ["a package with no tests", PACKAGE, null],
  ["a package", { ...PACKAGE, ...TESTS }, "julia --project -e 'using Pkg; Pkg.test()'"],
  ["an environment", { "Project.toml": "[deps]\n", "a.jl": "", ...TESTS }, "julia --project test/runtests.jl"],
])("the test command of %s", async (_, files, command) => {
  expect((await detectIn(files)).test_cmd).toBe(command);
});

test("the guard stops Pkg.test() outside the project", async () => {
  const source = inMemory({ ...PACKAGE, ...TESTS });
  expect(await reasonFor(source, "julia -e 'using Pkg; Pkg.test()'")).toContain("julia --project");
  expect(await reasonFor(source, `julia -e 'using Pkg; Pkg.activate("."); Pkg.test()'`)).toBeNull();
  expect(await reasonFor(source, "julia --project=. -e 'using Pkg; Pkg.test()'")).toBeNull();
});
