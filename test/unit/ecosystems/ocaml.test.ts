import { expect, test } from "bun:test";
import { unitIn } from "../../support/ecosystem-trees.ts";
import { reasonFor } from "../../support/guard.ts";
import { commandFor, detectIn, inMemory } from "../../support/trees.ts";

const PROJECT = { "dune-project": "(lang dune 3.0)\n", "lib/cart.ml": "" };

test("an opam file gives the dependencies, also from the opam folder", async () => {
  const { dependencies, runtimes } = await unitIn({
    ...PROJECT,
    "opam/shop.opam": `depends: [
  "ocaml" {>= "4.14"}
  "lwt" {>= "5.0" & < "6"} # "old"
  "ounit2" {with-test}
]`,
  });
  expect(dependencies.map(({ name, range, scope }) => [name, range, scope]))
    .toEqual([["lwt", ">=5.0 <6", "runtime"], ["ounit2", null, "dev"]]);
  expect(runtimes).toMatchObject([{ runtime: "ocaml", range: ">=4.14" }]);
});

test.each([
  [{ "lib/dune": "(library (name cart))\n; (test (name old))\n" }, null],
  [{ "lib/dune": "(library (name cart) (inline_tests))\n" }, "dune runtest"],
  [{ "test/dune": "(rule (alias runtest) (action (run ./a.exe)))\n" }, "dune runtest"],
  [{ "test/cli.t/run.t": "" }, "dune runtest"],
])("the test command for %j is %p", async (files, command) => {
  expect((await detectIn({ ...PROJECT, ...files })).test_cmd).toBe(command);
});

test("a file is run through the nearest folder that declares tests", async () => {
  const files = { ...PROJECT, "test/dune": "(tests (names a))\n", "test/cart/test_a.ml": "let () = ()\n" };
  expect(await commandFor(files, "test/cart/test_a.ml")).toBe("dune runtest test");
});

test("a project inside a cram test is that test's input", async () => {
  const { projects } = await detectIn({ ...PROJECT, "cli.t/dune-project": "", "cli.t/run.t": "" });
  expect(projects.filter(({ stack }) => stack === "ocaml").map(({ path }) => path)).toEqual(["."]);
});

test("a task that promotes new output is not the tests", async () => {
  const files = { ...PROJECT, "test/dune": "(test (name a))\n", Makefile: "test:\n\tdune runtest --auto-promote\n" };
  expect((await detectIn(files)).test_cmd).toBe("dune runtest");
});

test("without Dune, opam installs and Make tests", async () => {
  expect(await detectIn({ "shop.opam": "", "cart.ml": "", Makefile: "test:\n\t./run-tests\n" }))
    .toMatchObject({ package_manager: "opam", build_cmd: null, test_cmd: "make test" });
});

test("the guard stops a test run that watches", async () => {
  const source = inMemory({ ...PROJECT, "test/dune": "(test (name a))\n" });
  expect(await reasonFor(source, "opam exec -- dune runtest -w")).toContain("never exits");
});
