import { realRunnerTest } from "../../support/real-runner.ts";

const spec = (module, ...names) =>
  `module ${module}Spec (spec) where
import Log
import Test.Hspec
spec :: Spec
spec = do
${names.map((name) => `  it "${name}" (ran "${name}")\n`).join("")}`;

realRunnerTest("Cabal with Hspec", {
  programs: ["cabal", "ghc"],
  files: {
    "shop.cabal": `cabal-version: 2.4
name: shop
version: 0.1

test-suite spec
  type: exitcode-stdio-1.0
  hs-source-dirs: test
  main-is: Spec.hs
  other-modules: AlphaSpec BetaSpec Log
  build-depends: base, hspec
  default-language: Haskell2010
`,
    // With no repository in its configuration, Cabal uses only the packages that are installed.
    "cabal.config": "",
    "test/Spec.hs": "{-# OPTIONS_GHC -F -pgmF hspec-discover #-}\n",
    "test/AlphaSpec.hs": spec("Alpha", "alpha"),
    "test/BetaSpec.hs": spec("Beta", "beta"),
    "test/Log.hs": `module Log where
import System.Environment
import Test.Hspec
ran :: String -> IO ()
ran name = do
  file <- getEnv "RAN_LOG"
  appendFile file (name ++ "\\n")
  lookupEnv "MUST_FAIL" \`shouldReturn\` Nothing
`,
  },
  env: (cwd) => ({ CABAL_CONFIG: `${cwd}/cabal.config`, CABAL_DIR: `${cwd}/.cabal` }),
  expected: { primary_stack: "haskell", package_manager: "cabal", test_runner: "hspec" },
  alpha: "test/AlphaSpec.hs",
  selector: null,
  byName: { file: "test/BetaSpec.hs", content: spec("Beta", "gamma", "delta"), name: "gamma" },
});
