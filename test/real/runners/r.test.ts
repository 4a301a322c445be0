import { realRunnerTest } from "../../support/real-runner.ts";

const PACKAGE = {
  DESCRIPTION: `Package: shop
Version: 0.1
Title: A Shop
Description: Keeps a cart.
Authors@R: person("Shop", email = "shop@example.test", role = c("aut", "cre"))
License: GPL-3
`,
  NAMESPACE: "",
  "R/ran.R": `ran <- function(name) {
  cat(name, "\\n", sep = "", file = Sys.getenv("RAN_LOG"), append = TRUE)
  Sys.getenv("MUST_FAIL") == ""
}
`,
};
const testthat = (name) => `test_that("${name}", expect_true(ran("${name}")))\n`;

realRunnerTest("testthat and lintr", {
  programs: ["Rscript"],
  files: {
    ...PACKAGE,
    ".lintr": "linters: linters_with_defaults()\n",
    "tests/testthat/test-alpha.R": testthat("alpha"),
    "tests/testthat/test-beta.R": testthat("beta"),
  },
  expected: { primary_stack: "r", package_manager: "r-cmd", test_runner: "testthat" },
  alpha: "tests/testthat/test-alpha.R",
  untidy: { file: "R/untidy.R", content: "count=1\n" },
});

realRunnerTest("R CMD check", {
  programs: ["R"],
  files: {
    ...PACKAGE,
    "tests/alpha.R": 'stopifnot(shop:::ran("alpha"))\n',
    "tests/beta.R": 'stopifnot(shop:::ran("beta"))\n',
    // The check would otherwise ask the registry about cycles among dependencies.
    "no-repositories.Rprofile": 'options(repos = c(CRAN = paste0("file://", Sys.getenv("EMPTY_REPOSITORY"))))\n',
    "repository/src/contrib/PACKAGES": "",
  },
  env: (cwd) => ({ R_PROFILE_USER: `${cwd}/no-repositories.Rprofile`, EMPTY_REPOSITORY: `${cwd}/repository` }),
  expected: { test_runner: "r-cmd-check" },
});
