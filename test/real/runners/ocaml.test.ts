import { realRunnerTest } from "../../support/real-runner.ts";

const suite = (name) => ({
  // Dune would otherwise skip a test that passed before.
  [`test/${name}/dune`]: `(test (name test_${name}) (deps (universe)))\n`,
  [`test/${name}/test_${name}.ml`]: `let () =
  let log = open_out_gen [ Open_append ] 0o644 (Sys.getenv "RAN_LOG") in
  output_string log "${name}\\n";
  close_out log;
  if Sys.getenv_opt "MUST_FAIL" <> None then exit 1
`,
});

realRunnerTest("Dune", {
  programs: ["dune"],
  files: { "dune-project": "(lang dune 2.9)\n", ...suite("alpha"), ...suite("beta") },
  expected: { primary_stack: "ocaml", package_manager: "dune" },
  alpha: "test/alpha/test_alpha.ml",
  selector: "test/alpha",
});
