import { expect, test } from "bun:test";
import { commandForTest, unitIn, workflowRunning } from "../../support/ecosystem-trees.ts";
import { reasonFor } from "../../support/guard.ts";
import { commandFor, detectIn, inMemory } from "../../support/trees.ts";

const suite = (name, framework) => `Test-Suite ${name}\n  Build-Depends: base, ${framework}\n`;
const cabal = (name, ...suites) => `name: ${name}\nlibrary\n  build-depends: base\n${suites.join("")}`;
const PACKAGE = { "shop.cabal": cabal("shop", suite("spec", "hspec")), "src/Shop.hs": "" };
const STACK = { "stack.yaml": "resolver: lts-22.1\n" };

test("dependencies come through common stanzas, conditions and continued lines", async () => {
  const { dependencies } = await unitIn({
    "shop.cabal": `name: shop
common tests
  build-depends: tasty
library
  build-depends: aeson >=2.1
                   && <2.3,
                 lens ^>= { 5.1, 5.2 }
  if os(windows)
    build-depends: Win32
test-suite unit
  import: tests
  build-depends: shop, aeson
`,
  });
  expect(dependencies.map(({ name, range, scope, internal }) => [name, range, scope, internal])).toEqual([
    ["aeson", ">=2.1 && <2.3", "runtime", false],
    ["lens", "^>= { 5.1, 5.2 }", "runtime", false],
    ["Win32", null, "runtime", false],
    ["shop", null, "dev", true],
    ["tasty", null, "dev", false],
  ]);
});

test.each([
  ["no stack.yaml", {}, "cabal"],
  ["only Stack has a project file", STACK, "stack"],
  ["both have one", { ...STACK, "cabal.project": "packages: .\n" }, "cabal"],
  ["CI builds with Cabal", { ...STACK, ...workflowRunning("cabal v2-test") }, "cabal"],
  ["CI builds with Stack", { ...STACK, "cabal.project": "", ...workflowRunning("stack --no-terminal test") }, "stack"],
  ["it is set by hand", { ...STACK, ".stackprint.json": { package_manager: "cabal" } }, "cabal"],
])("the manager when %s", async (_, files, manager) => {
  const { package_manager, test_cmd } = await detectIn({ ...PACKAGE, ...files });
  expect([package_manager, test_cmd.split(" ")[0]]).toEqual([manager, manager]);
});

test("a package.yaml with no Cabal file needs Stack, whatever CI calls", async () => {
  const hpack = "name: shop\ntests:\n  spec:\n    source-dirs: test\n    dependencies: [tasty]\n";
  expect(await detectIn({ "package.yaml": hpack, "src/A.hs": "", ...STACK, ...workflowRunning("cabal build") }))
    .toMatchObject({ test_cmd: "stack test", test_name_cmd: `stack test '--test-arguments=--pattern="<name>"'` });
});

test("another tool's stack.yaml makes no project", async () => {
  const { projects } = await detectIn({ "go.mod": "module a\n", "a.go": "", "stack.yaml": "services: {}\n" });
  expect(projects.map(({ stack }) => stack)).toEqual(["go"]);
});

test("a package with no test suite has no test command", async () => {
  expect((await detectIn({ ...PACKAGE, ...STACK, "shop.cabal": cabal("shop") })).test_cmd).toBeNull();
});

test("a project tests all its packages, and a member only itself", async () => {
  const report = await detectIn({
    "cabal.project": "with-compiler: ghc-9.6.6\npackages:\n  libs/*/*.cabal\n",
    "libs/cart/cart.cabal": cabal("cart", suite("spec", "hspec")),
    "libs/cart/src/Cart.hs": "",
  });
  expect(report.runtimes).toEqual({ ghc: "9.6.6" });
  expect(report.projects.map(({ test_cmd }) => test_cmd))
    .toEqual(["cabal test all --enable-tests", "cd libs/cart && cabal test --enable-tests"]);
});

test("a name goes only to the suites whose framework takes the flag", async () => {
  const files = { ...PACKAGE, "shop.cabal": cabal("shop", suite("spec", "hspec"), suite("docs", "doctest")) };
  expect(await commandForTest(files, { files: [], name: "adds" }))
    .toBe("cabal test shop:test:spec --enable-tests --test-option=--match=adds");
});

test("without hspec-discover, a file cannot be named", async () => {
  expect(await commandFor({ ...PACKAGE, "test/CartSpec.hs": "module CartSpec where\n" }, "test/CartSpec.hs"))
    .toBeNull();
});

test("the guard stops Stack only where there is no stack.yaml", async () => {
  expect(await reasonFor(inMemory(PACKAGE), "stack test")).toContain("cabal test all --enable-tests");
  expect(await reasonFor(inMemory({ ...PACKAGE, ...STACK, "cabal.project": "" }), "stack test")).toBeNull();
});
