import { expect, test } from "bun:test";
import { changeReport } from "../../../detectors/changes/report.ts";
import { detectOrRefuse } from "../../../detectors/stack/report.ts";
import { renderBlock } from "../../../scripts/_lib/stack-detect/block.ts";
import { workflowRunning } from "../../support/ecosystem-trees.ts";
import { detectIn, inMemory } from "../../support/trees.ts";

const MODULE = { "main.tf": "", "variables.tf": "" };
const TESTS = { "tests/a.tftest.hcl": "run a {}\n" };
const blockFor = async (files) => renderBlock((await detectOrRefuse(inMemory(files))).stack);

test.each([
  ["nothing else", {}, "terraform test"],
  ["a .tofu file", { "extra.tofu": "" }, "tofu test"],
  ["CI that calls tofu", workflowRunning("tofu init"), "tofu test"],
  ["CI that calls both", workflowRunning("tofu init", "terraform init"), "terraform test"],
  ["a task that applies", { Makefile: "test:\n\tterraform apply -auto-approve\n" }, "terraform test"],
])("the test command with %s", async (_, files, command) => {
  expect((await detectIn({ ...MODULE, ...TESTS, ...files })).test_cmd).toBe(command);
});

test("a command that would pass having done nothing is left out", async () => {
  expect((await detectIn(MODULE)).test_cmd).toBeNull();
  expect(await detectIn({ "modules/a/main.tf": "", "modules/a/tests/a.tftest.hcl": "" }))
    .toMatchObject({ install_cmd: null, typecheck_cmd: null, test_cmd: null, format_cmd: "terraform fmt -recursive" });
});

test("tests that may create infrastructure say so", async () => {
  expect(await blockFor({ ...MODULE, ...TESTS })).toContain("billable");
  const { steps } = await changeReport(inMemory({ ...MODULE, ...TESTS }), ["tests/a.tftest.hcl"]);
  expect(steps.at(-1)).toMatchObject({ kind: "test", reason: expect.stringContaining("billable") });
  const terratest = {
    ...MODULE,
    "test/go.mod": "module a\nrequire github.com/gruntwork-io/terratest v0.46.0\n",
    "test/a_test.go": "",
  };
  expect(await detectIn(terratest)).toMatchObject({ primary_stack: "terraform", test_cmd: "cd test && go test ./..." });
  expect(await blockFor(terratest)).toContain("billable");
});

test("Terraform beside an application makes no project", async () => {
  const { projects } = await detectIn({ "go.mod": "module a\n", "a.go": "", "infra/main.tf": "", "infra/b.tf": "" });
  expect(projects.map(({ stack }) => stack)).toEqual(["go"]);
});
