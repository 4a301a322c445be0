import { describe, expect, test } from "bun:test";
import { commandFor, detectIn } from "../../support/trees.ts";

const NPX = "npx --no --";

describe("a package's own build output", () => {
  const library = (imported, files = {}, manifest = {}) => ({
    "package.json": {
      name: "lib",
      exports: { ".": { types: "./dist/index.d.ts", import: "./dist/index.js" } },
      scripts: { build: "tsup", test: "vitest run", lint: "eslint .", typecheck: "tsc --noEmit" },
      ...manifest,
    },
    "src/index.ts": "",
    "test/a.test.ts": `import { a } from "${imported}";`,
    ...files,
  });

  // deno-fmt-ignore
  test.each([
    ["imported by path", library("../dist/index.js"), "npm run build && npm test"],
    ["imported by the package's name", library("lib"), "npm run build && npm test"],
    ["a name that leads to the sources", library("lib", { "vitest.config.ts": "export default { resolve: { alias: { lib: './src' } } }" }), "npm test"],
    ["output that is checked in", library("../dist/index.js", { "dist/index.js": "" }, { scripts: { test: "vitest run" } }), "npm test"],
    ["a script that builds by itself", library("lib", {}, { scripts: { build: "tsup", pretest: "npm run build", test: "vitest run" } }), "npm test"],
    ["tests of the sources", library("../src/index.js"), "npm test"],
  ])("%s", async (_, files, command) => expect((await detectIn(files)).test_cmd).toBe(command));

  test("is built for the checks that read it", async () => {
    const workflow = "jobs:\n  a:\n    steps:\n      - run: npm run build\n      - run: npm run lint\n";
    const checksOf = async (files) => {
      const report = await detectIn(library("lib", files));
      return [report.lint_cmd, report.typecheck_cmd];
    };
    expect(await checksOf({ "tsconfig.json": { include: ["src"] } })).toEqual(["npm run lint", "npm run typecheck"]);
    expect(await checksOf({ "tsconfig.json": {}, ".github/workflows/ci.yml": workflow }))
      .toEqual(["npm run build && npm run lint", "npm run build && npm run typecheck"]);
  });

  test("is built only for the file that reads it", async () => {
    const files = library("lib", { "test/b.test.ts": "", "test/c.test.ts": "" });
    expect(await commandFor(files, "test/a.test.ts")).toBe(`npm run build && ${NPX} vitest run test/a.test.ts`);
    expect(await commandFor(files, "test/b.test.ts")).toBe(`${NPX} vitest run test/b.test.ts`);
  });

  test("holds the tests themselves", async () => {
    const files = library("../src/index.js", {
      "tsconfig.json": { compilerOptions: { rootDir: ".", outDir: "build" } },
    }, {
      scripts: { compile: "tsc", pretest: "npm run compile", test: "mocha build/test" },
    });
    expect(await commandFor(files, "test/a.test.ts")).toBe(`npm run compile && ${NPX} mocha build/test/a.test.js`);
  });

  test("is not deleted and left unbuilt for one file", async () => {
    const scripts = {
      "build:reset": "rimraf dist",
      "build:js": "tsup",
      test: "npm run build:reset && npm run build:js && jest test",
    };
    expect(await commandFor(library("../dist/index.js", {}, { scripts }), "test/a.test.ts"))
      .toBe(`npm run build:js && ${NPX} jest --runTestsByPath test/a.test.ts`);
  });
});

describe("set-up", () => {
  const workspace = (main, scripts = {}, files = {}) => ({
    "package.json": { workspaces: ["packages/*"], scripts: { build: "npm run build -ws", ...scripts } },
    "packages/core/package.json": { name: "@x/core", main, scripts: { build: "tsc" } },
    "packages/core/src/index.ts": "",
    "packages/app/package.json": { name: "@x/app", dependencies: { "@x/core": "*" }, scripts: { test: "jest" } },
    "packages/app/src/a.test.ts": "",
    ...files,
  });
  const withPrisma = (scripts) => ({
    "package.json": { scripts, devDependencies: { prisma: "7" } },
    "prisma/schema.prisma": "",
    "src/index.ts": "",
  });

  // deno-fmt-ignore
  test.each([
    ["a sibling that is not built", workspace("dist/index.js"), "npm run build"],
    ["a sibling that is imported as source", workspace("src/index.ts"), null],
    ["a sibling that the runner maps", workspace("dist/index.js", {}, { "jest.config.js": "module.exports = { moduleNameMapper: { '^@x/(.*)': 'packages/$1/src' } }" }), null],
    ["an install that builds", workspace("dist/index.js", { postinstall: "npm run build" }), null],
    ["a build that CI puts before the tests", workspace("src/index.ts", { test: "jest" }, { ".github/workflows/ci.yml": "jobs:\n  a:\n    steps:\n      - run: npm run build && npm test\n" }), "npm run build"],
    ["Nuxt's generated tsconfig", { "package.json": { scripts: { "dev:prepare": "nuxi prepare" }, devDependencies: { nuxt: "4" } }, "tsconfig.json": { extends: "./.nuxt/tsconfig.json" } }, "npm run dev:prepare"],
    ["Prisma's client", withPrisma({}), `${NPX} prisma generate`],
    ["Prisma's client, by the project's script", withPrisma({ "db:generate": "prisma generate" }), "npm run db:generate"],
    ["Prisma's client, made by the install", withPrisma({ postinstall: "prisma generate" }), null],
  ])("%s", async (_, files, command) => expect((await detectIn(files)).setup_cmd).toBe(command));
});
