import { expect, test } from "bun:test";
import { commandForTest, unitIn } from "../../support/ecosystem-trees.ts";
import { detectIn } from "../../support/trees.ts";

const PACKAGE = { DESCRIPTION: "Package: shop\n", "R/cart.R": "" };
const TESTTHAT = { "tests/testthat/test-cart.R": "test_that()\n" };

test("DESCRIPTION gives the dependencies, less the parts of R", async () => {
  const { dependencies } = await unitIn({
    DESCRIPTION: "Package: shop\nDepends: R (>= 4.1), methods\nImports: cli (>=\n  3.6),\n\tR6\nSuggests: testthat\n",
  });
  expect(dependencies.map(({ name, range, scope }) => [name, range, scope]))
    .toEqual([["cli", ">=3.6", "runtime"], ["R6", null, "runtime"], ["testthat", null, "dev"]]);
});

test.each([
  ["no tests", {}, null],
  [
    "a task that checks an archive that is not there",
    { ...TESTTHAT, Makefile: "test:\n\tR CMD check shop_1.0.tar.gz\n" },
    "Rscript -e 'testthat::test_local()'",
  ],
  ["plain scripts", { "tests/cart.R": "" }, "R CMD build . && R CMD check --no-manual shop_*.tar.gz"],
  [
    "a task that passes on failure",
    { ...TESTTHAT, Makefile: "test:\n\tRscript -e 'devtools::test()'\n" },
    "Rscript -e 'testthat::test_local()'",
  ],
  [
    "a task that fails",
    { ...TESTTHAT, Makefile: "test:\n\tR -e 'devtools::test(stop_on_failure = TRUE)'\n" },
    "make test",
  ],
])("the test command with %s", async (_, files, command) => {
  expect((await detectIn({ ...PACKAGE, ...files })).test_cmd).toBe(command);
});

test("a test's name is an argument, never code", async () => {
  const selection = { files: ["tests/testthat/test-cart.R"], name: 'adds "two")' };
  expect(await commandForTest({ ...PACKAGE, ...TESTTHAT }, selection))
    .toEndWith(`stop_on_failure = TRUE)' 'adds "two")' tests/testthat/test-cart.R`);
});

test("a lockfile with no DESCRIPTION is an application", async () => {
  const lock = { R: { Version: "4.4.1" }, Packages: { shiny: { Version: "1.9.1" } } };
  expect(await detectIn({ "renv.lock": lock, "app.R": "", ...TESTTHAT })).toMatchObject({
    package_manager: "renv",
    install_cmd: "Rscript -e 'renv::restore()'",
    build_cmd: null,
    test_cmd: `Rscript -e 'testthat::test_dir("tests/testthat")'`,
    frameworks: ["shiny"],
    runtimes: { r: "4.4.1" },
  });
});

test("air.toml shows the formatter only in an R project", async () => {
  expect((await detectIn({ ...PACKAGE, "air.toml": "" })).format_cmd).toBe("air format .");
  expect((await detectIn({ "go.mod": "module a\n", "air.toml": "" })).linters).toEqual([]);
});

test("another language's DESCRIPTION makes no R project", async () => {
  expect((await detectIn({ DESCRIPTION: "Name: shop\n", "cart.m": "function cart\n" })).primary_stack).toBe("matlab");
});

test("a library that is copied into inst/ is not the product", async () => {
  const files = { ...PACKAGE, "inst/lib/map/package.json": {}, "inst/lib/map/a.js": "", "inst/lib/map/b.js": "" };
  expect((await detectIn(files)).primary_stack).toBe("r");
});
