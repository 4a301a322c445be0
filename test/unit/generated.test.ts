import { expect, test } from "bun:test";
import { Repo } from "../../detectors/core/repo.ts";
import { generatedEntryFor, generatedPaths } from "../../detectors/facts/generated.ts";
import { inMemory } from "../support/trees.ts";

const listed = (files) => generatedPaths(new Repo(inMemory(files))).map(({ value }) => [value.path, value.generator]);
const empty = (...paths) => Object.fromEntries(paths.map((path) => [path, ""]));

test("linguist-generated lists what is there, but no lockfile and nothing unmarked again", () => {
  const attributes = [
    "/schema.json linguist-generated=true text",
    "sdk/** linguist-generated",
    "src/generated/** linguist-generated",
    "*.pb.go linguist-generated",
    "*.absent linguist-generated",
    "pnpm-lock.yaml linguist-generated",
    "a.js linguist-generated",
    "a.js -linguist-generated",
    "# b.js linguist-generated",
    "b.js linguist-vendored",
  ];
  expect(listed({
    ".gitattributes": attributes.join("\r\n"),
    "web/.gitattributes": "api/{v1,v2}.ts linguist-generated\n",
    ...empty("schema.json", "sdk/a.ts", "src/generated/a.ts", "x/a.pb.go", "pnpm-lock.yaml", "a.js", "b.js"),
    "web/api/v1.ts": "",
  })).toEqual([["**/*.pb.go", null], ["schema.json", null], ["sdk/", null], ["src/generated/", null], [
    "web/api/v1.ts",
    null,
  ]]);
});

test.each([
  ["Buf", "buf.gen.yaml", "plugins:\n  - out: gen\n", "gen/v1/a.go", "gen/"],
  ["Buf", "buf.gen.yaml", "plugins:\n  - out: .\n", "api/a.pb.go", "**/*.pb.*"],
  ["sqlc", "sqlc.yaml", "sql:\n  - gen:\n      go:\n        out: db\n", "db/users.sql.go", "db/"],
  ["gqlgen", "gqlgen.yml", "exec:\n  filename: graph/exec.go\n", "graph/exec.go", "graph/exec.go"],
  ["SQLBoiler", "sqlboiler.toml", 'output = "models"\n', "models/a.go", "models/"],
  ["oapi-codegen", "oapi-codegen.yaml", "output: api.go\n", "api.go", "api.go"],
  ["GraphQL Code Generator", "codegen.yml", "generates:\n  src/types.ts: {}\n", "src/types.ts", "src/types.ts"],
  [
    "GraphQL Code Generator",
    "codegen.ts",
    'x = { generates: { "./gql/": { preset: "client" } } }',
    "gql/gql.ts",
    "gql/",
  ],
  ["Relay", "relay.config.json", '{"artifactDirectory": "./relay"}', "relay/a.ts", "relay/"],
  ["Prisma", "db/schema.prisma", 'generator c {\n  output = "../generated/c"\n}', "generated/c/a.ts", "generated/c/"],
  ["Orval", "orval.config.ts", 'x = { a: { input: { target: "a.yml" }, output: { target: "a.ts" } } }', "a.ts", "a.ts"],
  ["Hey API", "openapi-ts.config.ts", 'x = { output: "src/client" }', "src/client/a.ts", "src/client/"],
  ["OpenAPI Generator", "openapitools.json", '{"generator-cli":{"generators":{"a":{"output":"c"}}}}', "c/a.ts", "c/"],
  ["TanStack Router", "src/routeTree.gen.ts", "", "src/a.ts", "src/routeTree.gen.ts"],
  ["Diesel", "diesel.toml", '[print_schema]\nfile = "src/schema.rs"\n', "src/schema.rs", "src/schema.rs"],
  ["Flutter gen-l10n", "l10n.yaml", "output-dir: l10n\n", "l10n/app_localizations.dart", "l10n/"],
])("%s's output is read from %s", (generator, config, text, output, path) => {
  expect(listed({ [config]: text, [output]: "" })).toEqual([[path, generator]]);
});

test("a folder that a generator shares with people is narrowed to its own files", () => {
  const files = {
    "sqlc.json": { packages: [{ path: "db" }] },
    ...empty("db/users.sql.go", "db/models.go", "db/store.go"),
  };
  expect(listed(files)).toEqual([["db/**/*.sql.go", "sqlc"], ["db/models.go", "sqlc"]]);
  const repo = new Repo(inMemory(files));
  expect(generatedEntryFor(repo, "db/new.sql.go").value.config).toBe("sqlc.json");
  expect(generatedEntryFor(repo, "db/store.go")).toBeNull();
});

test("output that is ignored, absent, outside or an example's is not listed", () => {
  const prisma = (output) => `generator c {\n  output = "${output}"\n}`;
  expect(listed({
    ".gitignore": "generated\n",
    "a/schema.prisma": prisma("generated"),
    "b/schema.prisma": prisma("client"),
    "c/schema.prisma": prisma("../../client"),
    "examples/d/schema.prisma": prisma("client"),
    ...empty("a/generated/a.ts", "examples/d/client/a.ts"),
  })).toEqual([]);
});

test("a file that a later rule unmarks is not generated", () => {
  const attributes = "sdk/** linguist-generated\nsdk/own.ts -linguist-generated\n";
  const repo = new Repo(inMemory({ ".gitattributes": attributes, ...empty("sdk/a.ts", "sdk/own.ts") }));
  expect(["sdk/a.ts", "sdk/own.ts"].map((file) => generatedEntryFor(repo, file)?.value.path)).toEqual([
    "sdk/",
    undefined,
  ]);
});
