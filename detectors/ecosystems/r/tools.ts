import type { Job, Tool } from "../../commands/tool.ts";
import { NO_FLAGS } from "../row-parts.ts";

export const ENDINGS = [".R", ".r"];

/** A job that is one expression. `goal` knows the others that do it. */
function expressionJob(expression: string, goal: RegExp, more: Partial<Job> = {}): Job {
  return { call: ["Rscript", "-e", expression], alsoCalled: [["R"]], goal, flags: NO_FLAGS, ...more };
}

// deno-fmt-ignore
export const TOOLS: readonly Tool[] = [
  { id: "r-cmd", name: "R CMD", category: "package-manager", jobs: {
    install: expressionJob("pak::local_install_dev_deps()", /\b(?:local_install_dev_deps|install_(?:dev_)?deps)\(/),
  } },
  { id: "renv", name: "renv", category: "package-manager", jobs: { install: expressionJob("renv::restore()", /\brenv::restore\(/) } },
  { id: "r-build", name: "R CMD", category: "build-tool", isBuiltIn: true, jobs: {
    build: { call: ["R", "CMD", "build"], operands: ["."], flags: NO_FLAGS },
  } },
  { id: "testthat", name: "testthat", category: "test-runner", jobs: {
    test: expressionJob("testthat::test_local()", /\b(?:devtools::test|test_(?:local|dir|file|package))\(/, { select: { endings: ENDINGS, takesOnlyOne: true, name: (name, paths) => [name, ...paths] } }),
  } },
  { id: "r-cmd-check", name: "R CMD check", category: "test-runner", jobs: {
    test: { call: ["R", "CMD", "check"], ensures: ["--no-manual"], except: ["--no-tests"], flags: NO_FLAGS },
  } },
  { id: "lintr", name: "lintr", category: "linter", isOnMachine: true, files: [".lintr", ".lintr.R"], jobs: {
    lint: expressionJob("lintr::lint_package()", /\blint_(?:package|dir)\(/),
  } },
  { id: "air-r", name: "Air", category: "formatter", isOnMachine: true, programs: ["posit-dev/setup-air"], jobs: {
    format: { call: ["air", "format"], operands: ["."], unless: ["--check"], flags: { switches: ["--check"] }, select: { endings: ENDINGS } },
    lint: { call: ["air", "format"], operands: ["."], needs: ["--check"], isMinor: true, flags: { switches: ["--check"] }, select: { endings: ENDINGS } },
  } },
  { id: "styler", name: "styler", category: "formatter", isOnMachine: true, packages: { r: ["styler"] }, jobs: {
    format: expressionJob("styler::style_pkg()", /\bstyle_(?:pkg|dir)\(/),
  } },
  { id: "roxygen2", name: "roxygen2", category: "code-generator", jobs: {
    codegen: expressionJob("roxygen2::roxygenise()", /\b(?:roxygeni[sz]e|devtools::document)\(/),
  } },
  { id: "shiny", name: "Shiny", category: "framework", shipped: { r: ["shiny"] } },
  { id: "plumber", name: "Plumber", category: "framework", shipped: { r: ["plumber"] } },
];
