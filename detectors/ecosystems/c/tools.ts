// Every call is put together from the build files, and copies no flags: what CI passes is for its own machines.
import type { PackageNames } from "../../catalog/technology.ts";
import type { Tool } from "../../commands/tool.ts";
import { NO_FLAGS } from "../row-parts.ts";

const COMPILED = [".c", ".cc", ".cpp", ".cxx", ".c++", ".cu", ".m", ".mm"];
export const SOURCE_ENDINGS: readonly string[] = [...COMPILED, ".h", ".hh", ".hpp", ".hxx", ".cuh", ".ipp"];

const CLANG_FORMAT = {
  call: ["clang-format"],
  unasked: "if-configured",
  flags: { keep: [], switches: ["-i", "-n", "--dry-run", "--Werror", "-Werror"] },
  select: { endings: SOURCE_ENDINGS },
} as const;

function inEveryBuild(...names: string[]): PackageNames {
  return { cmake: names, meson: names, autotools: names, make: names };
}

/** Its files and settings are the project's own affair, so it is only recognised. */
function onlyInTasks(id: string, name: string, category: "linter" | "formatter"): Tool {
  const job = { call: [id], unasked: "never", flags: NO_FLAGS, except: ["--dry-run", "--check"] } as const;
  return { id, name, category, jobs: category === "linter" ? { lint: job } : { format: job } };
}

/** What a C or C++ project may have, whatever builds it. */
// deno-fmt-ignore
export const C_TOOLS: readonly Tool[] = [
  { id: "googletest", name: "GoogleTest", category: "test-runner", packages: inEveryBuild("gtest", "googletest") },
  { id: "catch2", name: "Catch2", category: "test-runner", packages: inEveryBuild("catch2") },
  { id: "doctest-cpp", name: "doctest", category: "test-runner", packages: inEveryBuild("doctest") },
  { id: "boost-test", name: "Boost.Test", category: "test-runner", packages: inEveryBuild("boost-test") },
  { id: "cmocka", name: "cmocka", category: "test-runner", packages: inEveryBuild("cmocka") },
  { id: "unity-test", name: "Unity", category: "test-runner" },
  { id: "conan", name: "Conan", category: "build-tool", files: ["conanfile.txt", "conanfile.py"] },
  { id: "vcpkg", name: "vcpkg", category: "build-tool", files: ["vcpkg.json"] },
  onlyInTasks("astyle", "Artistic Style", "formatter"), onlyInTasks("uncrustify", "Uncrustify", "formatter"),
  onlyInTasks("cppcheck", "Cppcheck", "linter"), onlyInTasks("cpplint", "cpplint", "linter"),
  { id: "clang-tidy", name: "clang-tidy", category: "linter", isOnMachine: true, isOnlyAtHome: true, files: [".clang-tidy"], jobs: { lint: {
    call: ["run-clang-tidy"], alsoCalled: [["clang-tidy"]], unasked: "if-configured", ensures: ["-quiet"],
    unless: ["-fix", "--fix", "--fix-errors"], flags: NO_FLAGS, select: { endings: COMPILED },
  } } },
  { id: "clang-format", name: "clang-format", category: "formatter", isOnMachine: true, isOnlyAtHome: true, files: [".clang-format", "_clang-format"], jobs: {
    format: { ...CLANG_FORMAT, needs: ["-i"], unless: ["--dry-run", "-n"] },
    lint: { ...CLANG_FORMAT, needs: ["--dry-run", "-n"], unless: ["-i"], ensures: ["--Werror"], isMinor: true },
  } },
];

// deno-fmt-ignore
export const CMAKE_TOOLS: readonly Tool[] = [
  { id: "cmake", name: "CMake", category: "package-manager", jobs: {
    install: { call: ["cmake"], except: ["--build", "--install", "--workflow", "-E", "-P"], flags: NO_FLAGS },
    // With a target it may be any job.
    build: { call: ["cmake", "--build"], except: ["--target", "-t"], flags: NO_FLAGS },
  } },
  { id: "ctest", name: "CTest", category: "test-runner", isBuiltIn: true, jobs: { test: {
    call: ["ctest"], except: ["-N", "--show-only"], ensures: ["--output-on-failure", "--no-tests=error"], flags: NO_FLAGS,
    select: { takes: "<pattern>", endings: COMPILED, files: (paths) => ["-R", ...paths], name: (name) => ["-R", name] },
  } } },
];

// deno-fmt-ignore
export const MESON_TOOLS: readonly Tool[] = [
  { id: "meson", name: "Meson", category: "package-manager", jobs: {
    install: { call: ["meson", "setup"], flags: NO_FLAGS },
    build: { call: ["meson", "compile"], flags: NO_FLAGS },
  } },
  { id: "meson-test", name: "Meson", category: "test-runner", isBuiltIn: true, jobs: { test: {
    call: ["meson", "test"], except: ["--list", "--benchmark"], ensures: ["--print-errorlogs"], flags: NO_FLAGS,
    select: { takes: "<test>", endings: COMPILED, name: (name) => [name] },
  } } },
];

const MAKE_BUILD = { call: ["make"], except: ["*"], flags: NO_FLAGS };

// deno-fmt-ignore
export const AUTOTOOLS_TOOLS: readonly Tool[] = [
  { id: "autotools", name: "Autotools", category: "package-manager", isOnlyAtHome: true, jobs: {
    install: { call: ["./configure"], flags: NO_FLAGS },
    build: MAKE_BUILD,
    test: {
      call: ["make", "check"], flags: NO_FLAGS,
      select: { takes: "TESTS=<program>", endings: [...COMPILED, ".sh", ".test"], name: (name) => [`TESTS=${name}`] },
    },
  } },
];

// deno-fmt-ignore
export const MAKE_TOOLS: readonly Tool[] = [
  { id: "make", name: "Make", category: "package-manager", isOnlyAtHome: true, jobs: {
    install: { call: ["./configure"], flags: NO_FLAGS },
    build: MAKE_BUILD,
    test: { call: ["make", "test"], flags: NO_FLAGS },
  } },
];
