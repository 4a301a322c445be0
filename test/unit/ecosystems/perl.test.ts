import { expect, test } from "bun:test";
import { unitIn } from "../../support/ecosystem-trees.ts";
import { commandFor, detectIn } from "../../support/trees.ts";

const SOURCES = { "lib/Shop.pm": "", "t/cart.t": "use Test::More;\n" };

test("Makefile.PL gives the dependencies and the least Perl", async () => {
  const { name, dependencies, runtimes } = await unitIn({
    "Makefile.PL": `WriteMakefile(
  NAME => 'Shop::Cart',
  MIN_PERL_VERSION => '5.010001',
  PREREQ_PM => { 'JSON::PP' => '2.27', Moo => 0 }, # Old => 1
  TEST_REQUIRES => { 'Test::More' => '0.98' },
);`,
  });
  expect([name, runtimes[0].range]).toEqual(["Shop::Cart", ">=5.10.1"]);
  expect(dependencies.map(({ name, range, scope }) => [name, range, scope]))
    .toEqual([["JSON::PP", ">=2.27", "runtime"], ["Moo", null, "runtime"], ["Test::More", ">=0.98", "dev"]]);
});

test.each([
  ["no tests", { "Makefile.PL": "", "lib/Shop.pm": "" }, null],
  ["no manifest", SOURCES, "prove -lr t"],
  ["Carton", { ...SOURCES, cpanfile: "", "cpanfile.snapshot": "" }, "carton exec prove -lr t"],
  ["XS and Module::Build", { ...SOURCES, "Build.PL": "", "lib/Shop.xs": "" }, "perl Build.PL && ./Build test"],
  ["XS and Dist::Zilla", { ...SOURCES, "dist.ini": "[@Basic]\n", "Shop.xs": "" }, "dzil test"],
  ["a module at the top", { "Makefile.PL": "", "Shop.pm": "", "t/cart.t": "" }, "perl Makefile.PL && make test"],
])("the test command with %s", async (_, files, command) => {
  expect(await detectIn(files)).toMatchObject({ primary_stack: "perl", test_cmd: command });
});

test("one test of an XS module runs against the built copy", async () => {
  expect(await commandFor({ ...SOURCES, "Makefile.PL": "", "Shop.xs": "" }, "t/cart.t"))
    .toBe("perl Makefile.PL && make && prove -br t/cart.t");
});

test("an OpenResty package's dist.ini makes no Perl project", async () => {
  const { projects } = await detectIn({ "dist.ini": "name = shop\n", "lib/cart.lua": "" });
  expect(projects.map(({ stack }) => stack)).toEqual(["lua"]);
});

test("a cpanfile for the tests of a C project does not build the C", async () => {
  const files = { cpanfile: "", Makefile: "all:\n\tcc a.c\n", "a.c": "", "b.c": "", "t/a.t": "" };
  expect(await detectIn(files)).toMatchObject({ primary_stack: "c", package_manager: "make" });
});
