// What can be checked of the @std build without JSR. docs/install.md says how to run the script tests against it.
import { afterAll, expect, test } from "bun:test";
import { join } from "node:path";
import { withinDepth } from "../../../detectors/core/nesting.ts";
import { SCRIPTS } from "../../../scripts/_lib/scripts.ts";
import { serveFiles, snapshot, succeed, vendor } from "../../support/delivery.ts";
import { DENO } from "../../support/deno.ts";
import { onDisk, ROOT } from "../../support/trees.ts";

const emptyRegistry = serveFiles(onDisk());
afterAll(emptyRegistry.stop);

function exportsIn(build) {
  return Object.entries(snapshot(join(ROOT, "detectors/libs", build))).map(([file, text]) => {
    const types = text.match(/(?<=^export (?:interface|type) )\w+/gm) ?? [];
    return [file, [...new Bun.Transpiler({ loader: "ts" }).scan(text).exports, ...types].sort()];
  });
}

test("both builds have the same files, which export the same names", () => {
  expect(exportsIn("std")).toEqual(exportsIn("npm"));
});

test.each(["mod.ts", ...Object.keys(SCRIPTS).map((name) => `scripts/${name}.ts`)])(
  "with deno.std.json, %s imports only pinned @std modules",
  async (entry) => {
    const info = [DENO, "info", "--json", "--no-config", "--import-map=deno.std.json", entry];
    const { modules } = JSON.parse(await succeed(info, { cwd: ROOT, env: { JSR_URL: emptyRegistry.url } }));
    const specifiers = modules.map(({ specifier }) => specifier);
    expect(specifiers.filter((specifier) => specifier.includes("/libs/npm/"))).toEqual([]);
    const outside = specifiers.filter((specifier) => !specifier.startsWith("file:"));
    expect(outside).not.toEqual([]);
    expect(outside.filter((specifier) => !/^jsr:@std\/\w+@\d+\.\d+\.\d+(?:\/|$)/.test(specifier))).toEqual([]);
  },
);

test("vendor --std bundles from JSR, and writes nothing if that fails", async () => {
  const project = onDisk();
  const { status, stderr } = await vendor(project, ["out", "--std"], { env: { JSR_URL: emptyRegistry.url } });
  expect(status).toBe(73);
  expect(stderr).toContain("@std/");
  expect(snapshot(project)).toEqual({});
});

test("the depth check that the std parsers use stops at the limit, and visits shared values once", () => {
  const nested = (depth) => Array.from({ length: depth }).reduce((inner) => [inner, inner], 0);
  expect(withinDepth(nested(100), 100)).toHaveLength(2);
  expect(() => withinDepth(nested(101), 100)).toThrow(RangeError);
});
