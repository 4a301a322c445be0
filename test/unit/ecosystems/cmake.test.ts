import { describe, expect, test } from "bun:test";
import { unitIn, workflowRunning } from "../../support/ecosystem-trees.ts";
import { commandFor, detectIn } from "../../support/trees.ts";

const project = (body, more = {}) => ({
  "CMakeLists.txt": `cmake_minimum_required(VERSION 3.20)\nproject(shop C)\n${body}\n`,
  "src/shop.c": "",
  ...more,
});
const TESTS = "enable_testing()\nadd_executable(cart tests/cart.c)\nadd_test(NAME cart COMMAND cart)";
const behind = (condition) => `if(${condition})\n${TESTS}\nendif()`;
const CTEST = "ctest --test-dir build --output-on-failure --no-tests=error";
const testedWith = (...flags) => `${["cmake -S . -B build", ...flags].join(" ")} && cmake --build build && ${CTEST}`;

describe("the options that turn the tests on", () => {
  // deno-fmt-ignore
  test.each([
    ["none, where they are on", `option(SHOP_TESTS "" ON)\n${behind("SHOP_TESTS")}`, []],
    ["one that is off", `option(SHOP_TESTS "" OFF)\n${behind("SHOP_TESTS")}`, ["-DSHOP_TESTS=ON"]],
    ["one that is never declared", behind("BUILD_TESTING"), ["-DBUILD_TESTING=ON"]],
    ["none after include(CTest)", `include(CTest)\n${behind("BUILD_TESTING")}`, []],
    ["a cache variable", `set(WITH_TESTS OFF CACHE BOOL "")\n${behind("WITH_TESTS")}`, ["-DWITH_TESTS=ON"]],
    ["a negative one", `option(SHOP_SKIP_TESTS "" ON)\n${behind("NOT SHOP_SKIP_TESTS")}`, ["-DSHOP_SKIP_TESTS=OFF"]],
    ["none for the top-level project", `option(SHOP_TESTS "" \${PROJECT_IS_TOP_LEVEL})\n${behind("SHOP_TESTS")}`, []],
    ["none where the folders are the same", behind("CMAKE_SOURCE_DIR STREQUAL PROJECT_SOURCE_DIR"), []],
    ["one before an early return", `if(NOT shop_DEVELOPER_MODE)\nreturn()\nendif()\n${TESTS}`, ["-Dshop_DEVELOPER_MODE=ON"]],
    ["one that only its help explains", `option(SHOP_EXTRAS "Build tests and tools" OFF)\n${behind("SHOP_EXTRAS")}`, ["-DSHOP_EXTRAS=ON"]],
    ["the one that a dependent option needs", `option(SHOP_DEVELOPMENT "" OFF)\ncmake_dependent_option(SHOP_TESTS "" ON "SHOP_DEVELOPMENT" OFF)\n${behind("SHOP_TESTS")}`, ["-DSHOP_DEVELOPMENT=ON"]],
    ["two together", behind("SHOP_TESTS AND SHOP_DEVELOPER"), ["-DSHOP_TESTS=ON", "-DSHOP_DEVELOPER=ON"]],
    ["the plain one of several", behind("SHOP_TEST_LOCALES OR SHOP_BUILD_TESTS"), ["-DSHOP_BUILD_TESTS=ON"]],
    ["none behind a probe", `find_package(Check)\n${behind("Check_FOUND")}`, []],
    ["one in capitals and CRLF, among comments", `OPTION(SHOP_TESTS "" OFF)\r\n#[[\r\nset(SHOP_TESTS ON) ]]\r\nIF (SHOP_TESTS) # (\r\n${TESTS}\r\nENDIF ()`, ["-DSHOP_TESTS=ON"]],
  ])("%s", async (_, body, flags) => {
    expect((await detectIn(project(body))).test_cmd).toBe(testedWith(...flags));
  });

  test("are followed into modules and folders", async () => {
    const files = project("list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/cmake)\ninclude(Dev)", {
      "cmake/Dev.cmake": "if(SHOP_TESTS)\nenable_testing()\nadd_subdirectory(tests)\nendif()",
      "tests/CMakeLists.txt": "add_test(cart cart)",
    });
    expect((await detectIn(files)).test_cmd).toBe(testedWith("-DSHOP_TESTS=ON"));
  });

  test("come with the one that lets the project's own calls download dependencies", async () => {
    const files = project(`option(SHOP_DOWNLOAD_GTEST "" OFF)\n${TESTS}`, {
      "README.md": "```sh\ncmake -B out -DSHOP_DOWNLOAD_GTEST=on -DFETCH_OTHER=ON -DSHOP_WERROR=ON\n```\n",
    });
    expect((await detectIn(files)).test_cmd).toBe(testedWith("-DSHOP_DOWNLOAD_GTEST=ON"));
  });
});

test.each([
  ["no test is registered", project("enable_testing()")],
  ["testing is never enabled", project("add_test(cart cart)")],
  ["there are only fuzzers", project(behind("SHOP_FUZZ_TESTS"))],
  ["the tests are for Windows", project(behind("WIN32"))],
  ["only a copied library has tests", project("add_subdirectory(deps/z)", { "deps/z/CMakeLists.txt": TESTS })],
  ["a function calls itself for ever", project("function(f)\nf()\nf()\nendfunction()\nf()")],
])("there is no test command when %s", async (_, files) => {
  expect(await detectIn(files)).toMatchObject({ test_cmd: null, build_cmd: expect.stringContaining("cmake --build") });
});

test.each([
  [
    "the folder that enables them",
    project("add_subdirectory(tests)", { "tests/CMakeLists.txt": TESTS }),
    testedWith().replace("--test-dir build", "--test-dir build/tests"),
  ],
  [
    "a project of their own",
    project("", { "test/CMakeLists.txt": `project(tests)\n${TESTS}` }),
    testedWith().replace("-S .", "-S test").replace(/ build\b/g, " build/test"),
  ],
  [
    "a target, when a plain build leaves them out",
    project(`${TESTS.replace("(cart", "(cart EXCLUDE_FROM_ALL")}\nadd_custom_target(check COMMAND ctest DEPENDS cart)`),
    "cmake -S . -B build && cmake --build build --target check",
  ],
  [
    "another folder, when `build` is taken",
    project(TESTS, { "build/notes.txt": "" }),
    testedWith().replace(/ build\b/g, " _build"),
  ],
  [
    "a checkout with its submodules",
    project(TESTS, { ".gitmodules": '[submodule "z"]\n\tpath = deps/z\n' }),
    `git submodule update --init --recursive && ${testedWith()}`,
  ],
  ["CMake, beside an older Makefile", project(TESTS, { Makefile: "test:\n\t./demo\n" }), testedWith()],
  ["a Makefile that fronts CMake", project(TESTS, { Makefile: `test:\n\t${testedWith()}\n` }), "make test"],
  ["a Makefile, when CMake has no tests", project("", { Makefile: "test:\n\t./run\n" }), "make test"],
])("the tests are run in %s", async (_, files, wanted) => {
  expect((await detectIn(files)).test_cmd).toBe(wanted);
});

describe("presets", () => {
  const withPreset = (configure, testPresets = [{ name: "unit", configurePreset: "dev" }]) =>
    project(behind("SHOP_TESTS"), {
      "CMakePresets.json": {
        configurePresets: [
          { name: "base", hidden: true, binaryDir: "out", cacheVariables: { SHOP_TESTS: { value: "ON" } } },
          { name: "dev", inherits: "base", ...configure },
        ],
        buildPresets: [{ name: "dev", configurePreset: "dev" }],
        testPresets,
      },
    });

  test("are used with what they inherit", async () => {
    expect((await detectIn(withPreset({}))).test_cmd).toBe(
      "cmake --preset dev && cmake --build --preset dev && ctest --preset unit --output-on-failure --no-tests=error",
    );
  });

  test.each([
    ["is hidden", withPreset({ hidden: true })],
    ["has a condition", withPreset({ condition: { type: "const", value: false } })],
    ["is for Visual Studio", withPreset({ generator: "Visual Studio 17 2022" })],
    ["has no test preset", withPreset({}, [])],
  ])("are passed over when one %s", async (_, files) => {
    expect((await detectIn(files)).test_cmd).toBe(testedWith("-DSHOP_TESTS=ON"));
  });
});

describe("packages", () => {
  const vcpkg = project("", { "vcpkg.json": { dependencies: ["vcpkg-cmake", { name: "fmt", "version>=": "10" }] } });

  test.each([
    [vcpkg, 'cmake -S . -B build "-DCMAKE_TOOLCHAIN_FILE=$VCPKG_ROOT/scripts/buildsystems/vcpkg.cmake"'],
    [{ ...vcpkg, ...workflowRunning("cmake -S . -B out") }, "cmake -S . -B build"],
    [
      project("", { "conanfile.txt": "[requires]\nfmt/10.2.1\n[generators]\nCMakeToolchain\n" }),
      "conan install . --output-folder=build --build=missing && " +
      "cmake -S . -B build -DCMAKE_TOOLCHAIN_FILE=build/conan_toolchain.cmake -DCMAKE_BUILD_TYPE=Release",
    ],
  ])("are provided, case %#", async (files, wanted) => {
    expect((await detectIn(files)).install_cmd).toBe(wanted);
  });

  test("are read from the manifest and from find_package", async () => {
    const { dependencies } = await unitIn({
      ...vcpkg,
      ...project("find_package(ZLIB 1.2 REQUIRED)\nfind_package(PNG)"),
    });
    expect(dependencies.map(({ name, range, scope }) => [name, range, scope]))
      .toEqual([["fmt", ">=10", "runtime"], ["ZLIB", ">=1.2", "runtime"], ["PNG", null, "optional"]]);
  });
});

// deno-fmt-ignore
test.each([
  ["a loop over a glob", "file(GLOB all tests/*.c)\nforeach(path ${all})\nget_filename_component(name ${path} NAME_WE)\nadd_executable(${name} ${path})\nadd_test(shop.${name} ${name})\nendforeach()", "", "'^shop\\.cart$'"],
  ["a function with keywords", 'function(unit)\ncmake_parse_arguments(U "" "NAME" "SOURCES" ${ARGN})\nstring(TOLOWER ${U_NAME} low)\nadd_executable(${low} ${U_SOURCES})\nadd_test(NAME ${U_NAME} COMMAND $<TARGET_FILE:${low}>)\nendfunction()\nunit(NAME Cart SOURCES tests/cart.c)', "", "'^Cart$'"],
  ["GoogleTest's suites", "add_executable(all tests/cart.c)\ngtest_discover_tests(all)", "TEST(Cart, A) {}\nTEST_P(Tax, B) {}\n", "'Cart[./]|Tax[./]'"],
  ["Catch2's cases", "add_executable(all tests/cart.c)\ncatch_discover_tests(all)", 'TEST_CASE("adds (twice)") {}\n', "'adds \\(twice\\)'"],
  ["nothing, for a name that only CMake can work out", 'string(RANDOM name)\nadd_executable(all tests/cart.c)\nadd_test(${name} all)', "", null],
  ["nothing, for a file of no program", "add_test(all all)", "", null],
])("one file's tests are found through %s", async (_, body, text, pattern) => {
  const files = project(`enable_testing()\n${body}`, { "tests/cart.c": text, "tests/tax.c": "" });
  expect(await commandFor(files, "tests/cart.c")).toBe(pattern && `${testedWith()} -R ${pattern}`);
});

test("the project's own targets format and check, but not one that may only check", async () => {
  const styled = (body) => detectIn(project(body, { ".clang-format": "" }));
  const targets = "add_custom_target(format COMMAND clang-format -i a.c)\nadd_custom_target(format-check COMMAND x)";
  expect(await styled(targets)).toMatchObject({
    format_cmd: "cmake -S . -B build && cmake --build build --target format",
    lint_cmd: "cmake -S . -B build && cmake --build build --target format-check",
  });
  expect((await styled("add_custom_target(format COMMAND x)")).format_cmd).toBe("git clang-format --force");
});

test("clang-tidy gets the compile commands", async () => {
  expect((await detectIn(project("", { ".clang-tidy": "" }))).lint_cmd)
    .toBe("cmake -S . -B build -DCMAKE_EXPORT_COMPILE_COMMANDS=ON && run-clang-tidy -p build -quiet");
});

test("one test is run from the top, though the project's task runs CTest in its own build folder", async () => {
  const Makefile = "test:\n\tcmake -B out/debug\n\tcmake --build out/debug\n\tcd out/debug && ctest\n";
  expect((await detectIn(project(TESTS, { Makefile }))).test_name_cmd).toBe(`${testedWith()} -R '<name>'`);
});
