import { expect, test } from "bun:test";
import { unitIn, workflowRunning } from "../../support/ecosystem-trees.ts";
import { commandFor, detectIn } from "../../support/trees.ts";

const STEP = '_ = b.step("test", "Run the tests");\n';
const project = (script = STEP) => ({ "build.zig": script, "src/shop.zig": 'test "total" {}\n' });

test("build.zig.zon gives the name and the dependencies", async () => {
  const unit = await unitIn({
    ...project(),
    "build.zig.zon": `.{ .name = .shop, .dependencies = .{
      .@"zig-money" = .{ .url = "https://example.test/money.tar.gz" },
      // .old = .{ .url = "" },
      .near = .{ .path = "pkg/near" } } }`,
  });
  expect(unit).toMatchObject({
    name: "shop",
    dependencies: [{ name: "zig-money", internal: false }, { name: "near", internal: true }],
  });
});

// deno-fmt-ignore
test.each([
  [STEP, "zig build test", null],
  ['_ = b.step(\r\n    "unit",\r\n    "",\r\n);', "zig build unit", null],
  [`// ${STEP}`, null, null],
  [`${STEP}_ = b.option([]const []const u8, "test-filter", "");`, "zig build test", "zig build test '-Dtest-filter=<name>'"],
  [`${STEP}_ = b.addTest(.{ .filters = b.args orelse &.{} });`, "zig build test", "zig build test -- '<name>'"],
])("only the steps and filters that the build declares are used, case %#", async (script, test_cmd, test_name_cmd) => {
  expect(await detectIn(project(script))).toMatchObject({ test_cmd, test_name_cmd });
});

test("one file has no command, since `zig test` would miss the build's modules", async () => {
  expect(await commandFor(project(), "src/shop.zig")).toBeNull();
});

test("the formatter keeps to the folders that CI checks", async () => {
  expect(await detectIn({ ...project(), ...workflowRunning("zig fmt --check src") }))
    .toMatchObject({ lint_cmd: "zig fmt --check src" });
});
