import { realRunnerTest } from "../../support/real-runner.ts";

const tests = (...names) => names.map((name) => `@test "${name}" {\n\tbin/shop ${name}\n}\n`).join("");

realRunnerTest("bats and shfmt", {
  programs: ["bats", "shfmt"],
  files: {
    "bin/shop": '#!/bin/sh\necho "$1" >>"$RAN_LOG"\n[ -z "$MUST_FAIL" ]\n',
    "test/alpha.bats": tests("alpha"),
    "test/nested/beta.bats": tests("beta"),
    ".github/workflows/ci.yml": "jobs:\n  lint:\n    steps:\n      - run: shfmt -d bin\n",
  },
  expected: { primary_stack: "shell", test_runner: "bats" },
  alpha: "test/alpha.bats",
  byName: { file: "test/more.bats", content: tests("gamma", "delta"), name: "gamma" },
  untidy: { file: "bin/untidy.sh", content: "echo    1\n", tidy: "echo 1\n" },
});
