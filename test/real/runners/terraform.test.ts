import { realRunnerTest } from "../../support/real-runner.ts";

const run = (name) => `run "${name}" {\n  variables {\n    name = "${name}"\n  }\n}\n`;

// terraform_data is built in, so nothing is downloaded and nothing is created.
realRunnerTest("OpenTofu", {
  programs: ["tofu"],
  files: {
    ".opentofu-version": "1.8.0\n",
    "main.tf": `variable "name" {}

resource "terraform_data" "log" {
  provisioner "local-exec" {
    command = "echo \${var.name} >> $RAN_LOG && test -z \\"$MUST_FAIL\\""
  }
}
`,
    "tests/alpha.tftest.hcl": run("alpha"),
    "tests/beta.tftest.hcl": run("beta"),
  },
  install: true,
  expected: { primary_stack: "terraform", package_manager: "opentofu" },
  alpha: "tests/alpha.tftest.hcl",
  untidy: { file: "modules/untidy/main.tf", content: "locals {\ncount=1\n}\n", tidy: "locals {\n  count = 1\n}\n" },
});
