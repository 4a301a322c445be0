import { realRunnerTest } from "../../support/real-runner.ts";

const tests = (...names) =>
  names.map((name) => `test "${name}" {\n    try @import("log.zig").ran("${name}");\n}\n`).join("\n");

realRunnerTest("Zig", {
  programs: ["zig"],
  files: {
    "build.zig": `const std = @import("std");

pub fn build(b: *std.Build) void {
    const filters = b.option([]const []const u8, "test-filter", "Run only these") orelse &.{};
    const module = b.createModule(.{
        .root_source_file = b.path("src/shop.zig"),
        .target = b.standardTargetOptions(.{}),
        .link_libc = true,
    });
    const run = b.addRunArtifact(b.addTest(.{ .root_module = module, .filters = filters }));
    run.has_side_effects = true;
    b.step("test", "Run the tests").dependOn(&run.step);
}
`,
    "src/shop.zig": tests("alpha", "beta"),
    "src/log.zig": `const c = @import("std").c;

pub fn ran(comptime name: []const u8) !void {
    const log = c.fopen(c.getenv("RAN_LOG").?, "a").?;
    defer _ = c.fclose(log);
    _ = c.fwrite(name ++ "\\n", 1, name.len + 1, log);
    if (c.getenv("MUST_FAIL") != null) return error.Failed;
}
`,
  },
  install: true,
  expected: { primary_stack: "zig", package_manager: "zig" },
  byName: { file: "src/shop.zig", content: tests("gamma", "delta"), name: "gamma" },
  untidy: { file: "src/untidy.zig", content: "const   count=1;\n", tidy: "const count = 1;\n" },
});
