import { workflowRunning } from "../../support/ecosystem-trees.ts";
import { realRunnerTest } from "../../support/real-runner.ts";

/** A test program that logs its argument, or else its name. */
const program = (name) =>
  `#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
  FILE *log = fopen(getenv("RAN_LOG"), "a");
  fprintf(log, "%s\\n", argc > 1 ? argv[1] : "${name}");
  fclose(log);
  return ${name === "alpha" ? 'getenv("MUST_FAIL") != NULL' : "0"};
}
`;
const sources = {
  "src/shop.c": "int total(void) { return 0; }\n",
  "tests/alpha.c": program("alpha"),
  "tests/beta.c": program("beta"),
};

const testList = `foreach(name alpha beta)
  add_executable(\${name} \${name}.c)
  add_test(NAME \${name} COMMAND \${name})
endforeach()
`;
const cmake = {
  ...sources,
  "CMakeLists.txt": `cmake_minimum_required(VERSION 3.20)
project(shop C)
option(SHOP_BUILD_TESTS "Build the tests" OFF)
add_library(shop src/shop.c)
if(SHOP_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
`,
  "tests/CMakeLists.txt": testList,
};

realRunnerTest("CMake with its tests behind an option, and clang-format", {
  programs: ["cmake", "cc", "clang-format"],
  files: { ...cmake, ".clang-format": "BasedOnStyle: LLVM\n", ...workflowRunning("ci/clang-format.sh") },
  install: true,
  alpha: "tests/alpha.c",
  selector: "alpha",
  expected: { package_manager: "cmake" },
  byName: {
    file: "tests/CMakeLists.txt",
    content: `${testList}add_test(NAME gamma COMMAND beta gamma)\nadd_test(NAME delta COMMAND beta delta)\n`,
    name: "gamma",
  },
  untidy: { file: "src/untidy.c", content: "int   count ;\n", tidy: "int count;\n" },
});

realRunnerTest("CMake with presets", {
  programs: ["cmake", "cc"],
  files: {
    ...cmake,
    "CMakePresets.json": {
      version: 3,
      configurePresets: [{ name: "dev", binaryDir: "out/dev" }],
      buildPresets: [{ name: "dev", configurePreset: "dev" }],
      testPresets: [{ name: "unit", configurePreset: "dev" }],
    },
  },
  alpha: "tests/alpha.c",
  selector: "alpha",
  expected: { install_cmd: "cmake --preset dev -DSHOP_BUILD_TESTS=ON" },
});

const mesonTests = `test('alpha', executable('alpha', 'alpha.c'))
beta = executable('beta', 'beta.c')
test('beta', beta)
`;

realRunnerTest("Meson with its tests behind a feature", {
  programs: ["meson", "ninja", "cc"],
  files: {
    ...sources,
    "meson.build": `project('shop', 'c')
library('shop', 'src/shop.c')
if get_option('tests').enabled()
  subdir('tests')
endif
`,
    "meson_options.txt": "option('tests', type: 'feature', value: 'disabled')\n",
    "tests/meson.build": mesonTests,
  },
  install: true,
  alpha: "tests/alpha.c",
  selector: "alpha",
  expected: { package_manager: "meson" },
  byName: {
    file: "tests/meson.build",
    content: `${mesonTests}test('gamma', beta, args: 'gamma')\ntest('delta', beta, args: 'delta')\n`,
    name: "gamma",
  },
});

const automakeTests = (names) => `check_PROGRAMS = ${names}\nTESTS = $(check_PROGRAMS)\n`;

realRunnerTest("Autotools with no configure committed", {
  programs: ["autoreconf", "automake", "make", "cc"],
  files: {
    ...sources,
    "configure.ac": `AC_INIT([shop], [1.0])
AM_INIT_AUTOMAKE([foreign])
AC_PROG_CC
AC_CONFIG_FILES([Makefile tests/Makefile])
AC_OUTPUT
`,
    "Makefile.am": "SUBDIRS = tests\n",
    "tests/Makefile.am": automakeTests("alpha beta"),
    "tests/gamma.c": program("gamma"),
    "tests/delta.c": program("delta"),
  },
  alpha: "tests/alpha.c",
  selector: "TESTS=alpha",
  expected: { package_manager: "autotools", test_single_takes: "TESTS=<program>" },
  byName: { file: "tests/Makefile.am", content: automakeTests("gamma delta"), name: "gamma" },
});

realRunnerTest("Make with a check target", {
  programs: ["make", "cc"],
  files: { ...sources, Makefile: "all: src/shop.o\n\ncheck: tests/alpha tests/beta\n\ttests/alpha\n\ttests/beta\n" },
  expected: { package_manager: "make", build_cmd: "make" },
});

realRunnerTest("Make with a Makefile among the tests", {
  programs: ["make", "cc"],
  files: { ...sources, "Makefile": "all: src/shop.o\n", "tests/Makefile": "run: alpha beta\n\t./alpha\n\t./beta\n" },
  expected: { test_cmd: "make && (cd tests && make run)" },
});
