// Meson, Autotools, Make and what all builds of C share. CMake has a file of its own.
import { describe, expect, test } from "bun:test";
import { holdsTests } from "../../../detectors/changes/test-files.ts";
import { commandsForFiles, workflowRunning } from "../../support/ecosystem-trees.ts";
import { commandFor, detectIn } from "../../support/trees.ts";

const SOURCES = { "src/shop.c": "", "src/shop.h": "", "tests/cart.c": "" };
const CMAKE = { "CMakeLists.txt": "project(shop)\nenable_testing()\nadd_executable(a tests/cart.c)\nadd_test(a a)\n" };
const meson = (body = "test('cart', executable('cart', 'tests/cart.c'))") => ({
  ...SOURCES,
  "meson.build": `project('shop', 'c')\n${body}\n`,
});
const autotools = (automake = "TESTS = run.sh\n", configure = "") => ({
  ...SOURCES,
  "configure.ac": `AC_INIT([shop], [1])\n${configure}`,
  "Makefile.am": automake,
});

describe("Meson", () => {
  test.each([
    ["'tests', type: 'boolean', value: false", " -Dtests=true"],
    ["'unit-tests',\r\n  type : 'feature',\r\n  value : 'disabled'", " -Dunit-tests=enabled"],
    ["'disable_tests', type: 'boolean', value: true", " -Ddisable_tests=false"],
    ["'tests', type: 'feature', value: 'auto'", ""],
    ["'slow_tests', type: 'boolean', value: false", ""],
    ["'docs', type: 'boolean', value: false, description: 'Build and test the manual'", ""],
  ])("option(%j) adds %j", async (option, flag) => {
    expect((await detectIn({ ...meson(), "meson_options.txt": `option(${option})\n` })).test_cmd)
      .toBe(`meson setup build${flag} && meson test -C build --print-errorlogs`);
  });

  test("a project whose only tests are a subproject's has no test command", async () => {
    const files = { ...meson("# test('old', old)"), "subprojects/z/meson.build": "test('z', z)" };
    expect(await detectIn(files)).toMatchObject({ package_manager: "meson", test_cmd: null });
  });

  test.each([
    ["exe = executable('a', 'tests/cart.c')\ntest('one', exe)\nexe = executable('b', 'b.c')\ntest('two', exe)", "one"],
    [
      "foreach t : ['tax', 'cart']\nexe = executable(t, 'tests' / t + '.c')\ntest('unit-' + t, exe)\nendforeach",
      "unit-cart",
    ],
    ["all = ['cart']\nforeach t : all\ntest(f'@t@s', executable(t, 'tests/@0@.c'.format(t)))\nendforeach", "carts"],
    ["test('tax', executable('tax', 'tests/tax.c'))", null],
  ])("one file's test, case %#", async (body, name) => {
    expect(await commandFor(meson(body), "tests/cart.c"))
      .toBe(name && `meson setup build && meson test -C build --print-errorlogs ${name}`);
  });
});

describe("Autotools", () => {
  const script = { ...autotools(), "autogen.sh": "autoreconf -i\n" };

  test.each([
    [autotools(), "autoreconf -i && ./configure"],
    [{ ...autotools(), configure: "" }, "./configure"],
    [script, "sh autogen.sh && ./configure"],
    [{ ...script, ...workflowRunning("./autogen.sh -s -f", "./autogen.sh -s") }, "sh autogen.sh -s && ./configure"],
    [{ ...script, ...workflowRunning("./autogen.sh --asan", "./autogen.sh") }, "sh autogen.sh && ./configure"],
    [autotools(undefined, "AS_HELP_STRING([--enable-tests], [])"), "autoreconf -i && ./configure --enable-tests"],
    [autotools(undefined, "AS_HELP_STRING([--disable-tests], [])"), "autoreconf -i && ./configure"],
  ])("configures first, case %#", async (files, install) => {
    expect(await detectIn(files)).toMatchObject({ install_cmd: install, test_cmd: `${install} && make && make check` });
  });

  test("`make check` is not given where it would run nothing", async () => {
    expect((await detectIn(autotools("bin_PROGRAMS = shop\n"))).test_cmd).toBeNull();
    expect((await detectIn(autotools("test: shop\n\t./run.sh\n"))).test_cmd).toEndWith("make && make test");
  });

  test("one file is run by the Makefile that lists it", async () => {
    const listed = "check_PROGRAMS = tax \\\n  cart\nTESTS = $(check_PROGRAMS)\n";
    expect(await commandFor({ ...autotools("SUBDIRS = tests\n"), "tests/Makefile.am": listed }, "tests/cart.c"))
      .toBe("autoreconf -i && ./configure && make && make -C tests check TESTS=cart");
  });
});

// deno-fmt-ignore
test.each([
  ["check", { Makefile: "all: shop\ncheck: cart\n\t./cart\n" }, "make", "make check"],
  ["a test target that only compiles", { Makefile: "all: shop\ntest:\n\t$(CC) -o cart tests/cart.c\n" }, "make", null],
  ["a check target that only lints", { Makefile: "all: shop\ncheck:\n\tcppcheck src\n" }, "make", null],
  ["a default goal that installs", { Makefile: "install: all\n\tcp shop /usr/bin\nall: shop\n" }, "make all", null],
  ["a configure script", { Makefile: "all: shop\ncheck:\n\t./cart\n", configure: "" }, "./configure && make", "./configure && make && make check"],
  ["a Makefile among the sources", { "src/Makefile": "all: shop\n" }, "cd src && make", null],
  ["a Makefile among other builds", { "projects/make/Makefile": "all: shop\n" }, "cd projects/make && make", null],
  ["tests with a Makefile of their own", { Makefile: "all: shop\n", "tests/Makefile": "check: cart\n\t./cart\n" }, "make", "make && (cd tests && make check)"],
  ["a Makefile only for the tests", { "tests/Makefile": "all: cart\n\t./cart\n" }, null, "cd tests && make all"],
])("Make, with %s", async (_, files, build_cmd, test_cmd) => {
  expect(await detectIn({ ...SOURCES, ...files })).toMatchObject({ package_manager: "make", build_cmd, test_cmd });
});

test("a `check` target that only tests is no check before a pull request", async () => {
  const files = {
    ...SOURCES,
    Makefile: "check:\n\t$(CC) tests/cart.c\n\t./test_cart\n",
    ...workflowRunning("make check"),
  };
  expect(await detectIn(files)).toMatchObject({ test_cmd: "make check", check_cmd: null });
});

test.each([
  ["CMake before Meson", { ...meson(), ...CMAKE }, "cmake"],
  ["Meson before Autotools", { ...meson(), ...autotools() }, "meson"],
  ["the one that CI calls", { ...autotools(), ...CMAKE, ...workflowRunning("autoreconf -i") }, "autotools"],
  ["Make beside an offer to Swift", { ...SOURCES, Makefile: "all:\n", "Package.swift": "" }, "make"],
  ["Make beside an offer to Zig", { ...SOURCES, Makefile: "all:\n", "build.zig": "" }, "make"],
  ["CMake beside an offer to Bazel", { ...SOURCES, ...CMAKE, "MODULE.bazel": "" }, "cmake"],
])("of several builds: %s", async (_, files, package_manager) => {
  expect(await detectIn(files)).toMatchObject({ primary_stack: "c", package_manager });
});

test("the build that .stackprint.json names gives the commands, whatever CI calls", async () => {
  const files = { ...meson(), ...CMAKE, ...workflowRunning("cmake -B build") };
  expect(await detectIn({ ...files, ".stackprint.json": { package_manager: "meson" } }))
    .toMatchObject({ package_manager: "meson", install_cmd: "meson setup build" });
});

test("one file is never run by the build that lost", async () => {
  expect(await commandFor({ ...autotools(), ...CMAKE, ...workflowRunning("autoreconf -i") }, "tests/cart.c"))
    .toBeNull();
});

describe("clang-format", () => {
  const styled = { ...meson(), ".clang-format": "", "deps/z/z.c": "" };
  const enforced = { ...styled, ...workflowRunning("./ci/clang-format-check") };

  test("gets the project's own sources where CI holds them to the style", async () => {
    expect(await detectIn(enforced)).toMatchObject({
      format_cmd: "clang-format -i src/*.c src/*.h tests/*.c",
      lint_cmd: "clang-format --dry-run --Werror src/*.c src/*.h tests/*.c",
    });
    expect(await commandsForFiles(enforced, "format", ["src/shop.c"])).toEqual(["clang-format -i src/shop.c"]);
  });

  test.each([
    [styled],
    [{ ...styled, ...workflowRunning("git clang-format --diff") }],
  ])("gets only the changed lines elsewhere, case %#", async (files) => {
    expect(await detectIn(files)).toMatchObject({ format_cmd: "git clang-format --force", lint_cmd: null });
    expect(await commandsForFiles(files, "format", ["src/shop.c"])).toEqual(["git clang-format --force -- src/shop.c"]);
  });

  test("yields to a task that runs another formatter", async () => {
    const files = { ...styled, "Makefile": "pretty:\n\tastyle src/*.c\n", "CONTRIBUTING.md": "Run `make pretty`.\n" };
    expect((await detectIn(files)).format_cmd).toBe("make pretty");
  });
});

test.each([
  ["#include <gmock/gmock.h>", "googletest"],
  ["#include <catch2/catch_test_macros.hpp>", "catch2"],
  ['#include "doctest.h"', "doctest-cpp"],
  ["#include <assert.h>", "meson-test"],
])("a test with %s is run by %s", async (line, runner) => {
  expect((await detectIn({ ...meson(), "tests/cart.c": `${line}\n` })).test_runner).toBe(runner);
});

test("the framework is found in the tests' own header, after many tests", async () => {
  const tests = Object.fromEntries(Array.from({ length: 20 }, (_, index) => [`tests/a${index}.c`, ""]));
  expect((await detectIn({ ...meson(), ...tests, "tests/support.h": "#include <cmocka.h>\n" })).test_runner).toBe(
    "cmocka",
  );
});

test.each([
  ["int\nmain (void) {}", true],
  ['TEST_CASE("a") {}', true],
  ["void helper(void) {}", false],
])("whether %j in a test folder is a test", (text, wanted) => {
  expect(holdsTests({ path: "tests/cart.c", text })).toBe(wanted);
});

test("one Meson test is run from the top, though the project's task enters its build folder", async () => {
  const report = await detectIn({
    "meson.build": "project('shop', 'c')\ntest('cart', executable('cart', 'cart.c'))\n",
    "cart.c": "",
    Makefile: "test:\n\tmeson setup out\n\tcd out && meson test\n",
  });
  expect(report.test_name_cmd).toBe("meson setup build && meson test -C build --print-errorlogs '<name>'");
});
