import { expect, test } from "bun:test";
import { commandForTest, unitIn, workflowRunning } from "../../support/ecosystem-trees.ts";
import { commandFor, detectIn } from "../../support/trees.ts";

const workspace = (rules = 'go_test(name = "cart_test", srcs = ["cart_test.go"])') => ({
  "MODULE.bazel": 'module(name = "shop")\n',
  "cart/BUILD.bazel": `${rules}\n`,
  "cart/cart.go": "",
  "cart/cart_test.go": "",
});
const BESIDE_GO = { ...workspace(), "go.mod": "module shop\n" };

test("MODULE.bazel gives the dependencies", async () => {
  const { dependencies } = await unitIn({
    ...workspace(),
    "MODULE.bazel": 'bazel_dep(name = "rules_go", version = "0.50.1")\n# bazel_dep(name = "old")\n' +
      'bazel_dep(\r\n    name = "gazelle",\r\n    dev_dependency = True,\r\n)\n',
  });
  expect(dependencies.map(({ name, range, scope }) => [name, range, scope]))
    .toEqual([["rules_go", "0.50.1", "runtime"], ["gazelle", null, "dev"]]);
});

test.each([
  ["alone", workspace(), "bazel test //..."],
  ["with no test rule", workspace('build_test(name = "builds")\n# go_test(name = "old")'), null],
  ["whose CI builds remotely", { ...BESIDE_GO, ...workflowRunning("bazel test --config=rbe //a") }, "bazel test //..."],
  ["with Bazel's own CI", { ...BESIDE_GO, ".bazelci/presubmit.yml": "" }, "bazel test //..."],
  ["that nothing uses", BESIDE_GO, "go test ./..."],
  [
    "beside Go's own tests",
    { ...BESIDE_GO, ...workflowRunning("bazel build //...", "go test ./...") },
    "go test ./...",
  ],
])("a workspace %s", async (_, files, test_cmd) => {
  expect(await detectIn(files)).toMatchObject({ primary_stack: "go", test_cmd });
});

test.each([
  ['go_test(\n    name = "unit",\n    srcs = glob(["*_test.go"]),\n)', "bazel test //cart:unit"],
  ['shop_tests(name = "unit", srcs = ["cart_test.go"])', "bazel test //cart:all"],
  ['go_test(name = "unit", srcs = ["tax_test.go"])', null],
])("one file is run by its targets, case %#", async (rules, wanted) => {
  expect(await commandFor(workspace(rules), "cart/cart_test.go")).toBe(wanted);
});

test("one test is a filter on its target", async () => {
  expect(await commandForTest(workspace(), { files: ["cart/cart_test.go"], name: "TestTotal" }))
    .toBe("bazel test --test_filter=TestTotal //cart:cart_test");
});

test.each([
  [{}, null, null],
  [
    { BUILD: 'gazelle(name = "deps", command = "update-repos")\ngazelle(name = "gazelle")' },
    null,
    "bazel run //:gazelle",
  ],
  [{ BUILD: 'buildifier(name = "check", mode = "diff")\nbuildifier(name = "fix")' }, "bazel run //:fix", null],
  [{ "tools/format/BUILD.bazel": 'format_multirun(name = "format")' }, "bazel run //tools/format:format", null],
  [workflowRunning("bazel run //cmd/shop"), null, null],
])("the workspace's own targets format and generate, case %#", async (files, format_cmd, codegen_cmd) => {
  expect(await detectIn({ ...workspace(), ...files })).toMatchObject({ format_cmd, codegen_cmd });
});
