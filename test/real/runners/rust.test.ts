import { realRunnerTest } from "../../support/real-runner.ts";

const env = { CARGO_NET_OFFLINE: "true" };

function manifest(name, more = "") {
  return `[package]\nname = "${name}"\nversion = "0.1.0"\nedition = "2021"\n${more}`;
}

/** A test that logs `mark`. */
function rustTest(mark) {
  return `#[test]
fn ${mark}() {
    use std::io::Write;
    let path = std::env::var("RAN_LOG").unwrap();
    std::fs::OpenOptions::new().append(true).open(path).unwrap().write_all(b"${mark}\\n").unwrap();
    assert!(${mark !== "alpha"} || std::env::var("MUST_FAIL").is_err());
}
`;
}

function unitTest(mark) {
  return `#[cfg(test)]\nmod tests {\n${rustTest(mark)}}\n`;
}

realRunnerTest("cargo: a package with two integration tests", {
  programs: ["cargo"],
  env,
  install: true,
  files: {
    "Cargo.toml": manifest("shop"),
    "src/lib.rs": "",
    "tests/cart.rs": rustTest("alpha"),
    "tests/cart_tax.rs": rustTest("beta"),
  },
  alpha: "tests/cart.rs",
  selector: "alpha",
  expected: { test_cmd: "cargo test" },
  byName: { file: "tests/names.rs", content: rustTest("gamma") + rustTest("delta"), name: "gamma" },
  untidy: { file: "src/lib.rs", content: "pub fn  one( ){ }", tidy: "pub fn one() {}\n", lintPasses: true },
});

realRunnerTest("cargo: aliases, and a module behind a feature", {
  programs: ["cargo"],
  env,
  files: {
    "Cargo.toml": manifest("shop", "\n[features]\nsvg = []\n"),
    ".cargo/config.toml": '[alias]\ntest-all = "test --all-features"\nlint = "clippy -- -D warnings"\n',
    "src/lib.rs": '#[cfg(feature = "svg")]\nmod svg;\nmod text;\n',
    "src/svg.rs": unitTest("alpha"),
    "src/text.rs": unitTest("beta"),
  },
  alpha: "src/svg.rs",
  selector: "alpha",
  expected: { test_cmd: "cargo test-all", lint_cmd: "cargo lint" },
  untidy: { file: "src/text.rs", content: "fn  unused( ){ }", tidy: "fn unused() {}\n" },
});

const namesakes = {
  "Cargo.toml": manifest("shop"),
  "src/main.rs": "mod cache;\nmod db;\nfn main() {}\n",
  "src/db.rs": unitTest("alpha"),
  "src/cache/mod.rs": "mod db;\n",
  "src/cache/db.rs": unitTest("beta"),
};

realRunnerTest("cargo: unit tests in two modules of the same name", {
  programs: ["cargo"],
  env,
  files: namesakes,
  alpha: "src/db.rs",
  selector: "alpha",
});

realRunnerTest("cargo: a root package that is also a workspace", {
  programs: ["cargo"],
  env,
  install: true,
  files: {
    "Cargo.toml": manifest("shop", '\n[workspace]\nmembers = ["crates/*"]\n'),
    "src/lib.rs": unitTest("beta"),
    "crates/pricing/Cargo.toml": manifest("pricing"),
    "crates/pricing/src/lib.rs": "mod tax;\n",
    "crates/pricing/src/tax.rs": unitTest("alpha"),
  },
  alpha: "crates/pricing/src/tax.rs",
  selector: "tax::",
  expected: { test_cmd: "cargo test --workspace" },
});

realRunnerTest("nextest: a configured project", {
  programs: ["cargo", "cargo-nextest"],
  env,
  files: { ...namesakes, ".config/nextest.toml": "[profile.default]\nfail-fast = false\n" },
  alpha: "src/db.rs",
  selector: "alpha",
  expected: { test_runner: "nextest" },
  byName: { file: "tests/names.rs", content: rustTest("gamma") + rustTest("delta"), name: "gamma" },
});
