import { expect, test } from "bun:test";
import { reviewReport } from "../../../detectors/register/review.ts";
import { npmProject, REGISTER } from "../../support/registers.ts";
import { inMemory } from "../../support/trees.ts";

const reviewOf = (register, files) => reviewReport(inMemory({ ...files, [REGISTER]: register }));

test("every member of a workspace is reviewed; examples, internal packages and types are not", async () => {
  const { unlisted, notes } = await reviewOf("- zod v3.22", {
    "package.json": { devDependencies: { "@types/node": "20.1.0", vitest: "2.1.0" } },
    "pnpm-workspace.yaml": "packages: [apps/*, tools/*, examples/*]\ncatalog:\n  dotenv: 16.4.5\n",
    "apps/api/package.json": {
      dependencies: { zod: "3.22.4", dotenv: "catalog:", lint: "workspace:*", openai: "4.6.0" },
    },
    "apps/api/index.js": "",
    "apps/website/package.json": { dependencies: { dotenv: "catalog:", anything: "*" } },
    "tools/lint/package.json": { name: "lint", dependencies: { globals: "^15.0.0" } },
    "examples/demo/package.json": { dependencies: { jquery: "3.7.0" } },
    "worker/go.mod": "module worker\n\nrequire (\n\tgithub.com/a/b v1.8.0\n\tgithub.com/c/d v1.0.0 // indirect\n)\n",
    "worker/main.go": "package main\n",
  });
  expect(unlisted).toEqual([
    { name: "anything", version: null, files: ["apps/website/package.json"] },
    { name: "dotenv", version: "16.4.5", files: ["apps/api/package.json", "apps/website/package.json"] },
    { name: "github.com/a/b", version: "1.8.0", files: ["worker/go.mod"] },
    { name: "globals", version: "15.0.0", files: ["tools/lint/package.json"] },
  ]);
  expect(notes).toEqual([
    expect.stringMatching(/assess-ai keeps: openai@4.6.0$/),
    expect.stringMatching(/assess-testing keeps: vitest@2.1.0$/),
  ]);
});

test.each([
  ["v3.22.4", "3.22.4", false],
  ["v3.22.4", "3.22.5", true],
  ["v3.22", "3.22.9", false],
  ["v3.2", "3.22.0", true],
  ["v3.x", "3.25.0", false],
  ["v3", "4.0.0", true],
  ["^3.22.0", "3.25.0", false],
  ["^3.22.0", "3.21.0", true],
  ["^0.4.1", "0.5.0", true],
  ["~3.22.0", "3.23.0", true],
  ["v3.22+", "4.1.0", false],
  ["v3.1 or v4.0", "4.0.2", false],
  ["v4.0.0-beta.1", "4.0.0-beta.2", true],
  ["", "4.0.0", false],
  ["3.20–3.22", "3.21.4", false],
  ["3.20-3.22", "3.22.4", false],
  ["3.20 to 3.22", "3.23.0", true],
  [">=3.20 <4", "4.0.0", true],
])("adopted %s and locked %s drift: %p", async (adopted, locked, hasDrifted) => {
  const { drift } = await reviewOf(`# Stack\n- zod ${adopted}`, npmProject({ zod: locked }));
  expect(drift).toMatchObject(hasDrifted ? [{ name: "zod", locked, files: ["package.json"], line: 2 }] : []);
});

test("a range with no lockfile drifts only when it cannot give the adopted version", async () => {
  const { drift } = await reviewOf("- zod v3.22.4\n- pino v8.1", {
    "package.json": { dependencies: { zod: "^3.0.0", pino: "^9.0.0" } },
  });
  expect(drift.map(({ name }) => name)).toEqual(["pino"]);
});

test("pinned runtimes and managers drift too", async () => {
  const files = { ...npmProject({}, { packageManager: "pnpm@9.1.0+sha512.abc" }), ".nvmrc": "v22.3.0\n" };
  const { drift } = await reviewOf("- Node.js v20.11\n- pnpm v9.1.0", files);
  expect(drift).toEqual([{ name: "Node.js", adopted: "20.11", locked: "22.3.0", files: [".nvmrc"], line: 1 }]);
});

test("a template's manifest is a note", async () => {
  const files = { ...npmProject({}), "gen/input/package.json": '{ "name": "a" {% if b %} }', "gen/input/a.js": "" };
  expect((await reviewOf("- zod v3.22", files)).notes).toContainEqual(expect.stringMatching(/^gen.*template/));
  await expect(reviewOf("- zod v3.22", { ...files, "gen/input/package.json": "{" })).rejects.toThrow("gen/input");
});

test("no verdict rests on a missing register or a broken manifest", async () => {
  await expect(reviewReport(inMemory(npmProject({})))).rejects.toThrow("No tech stack defined");
  await expect(reviewOf("- zod v3.22", { "package.json": "{" })).rejects.toThrow("package.json:1");
  await expect(reviewOf("<<<<<<< a\n=======\n>>>>>>> b\n", npmProject({}))).rejects.toThrow("tech-stack.md:1");
});
