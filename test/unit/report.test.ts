// The parts of the report that no one ecosystem owns: corrections, basis, doubts, runtimes and what tests need.
import { describe, expect, test } from "bun:test";
import { changeReport } from "../../detectors/changes/report.ts";
import { blockFor, unpadded } from "../support/blocks.ts";
import { workflowRunning } from "../support/ecosystem-trees.ts";
import { commandFor, detectIn, inMemory } from "../support/trees.ts";

const web = (folder) => ({
  [`${folder}package.json`]: {
    scripts: { test: "jest", lint: "eslint ." },
    devDependencies: { jest: "29", eslint: "9" },
  },
  [`${folder}package-lock.json`]: {},
  [`${folder}src/a.js`]: "",
  [`${folder}src/a.test.js`]: 'test("a", () => {});\n',
});
const api = {
  "go.mod": "module example.com/api\n\ngo 1.22\n",
  ...Object.fromEntries(["a", "b", "c", "d", "e"].map((name) => [`${name}.go`, "package api\n"])),
  "a_test.go": "package api\n",
};
const projectIn = (report, folder) => report.projects.find(({ path }) => path === folder);

describe(".stackprint.json", () => {
  const corrected = (settings) => ({ ...api, ...web("web/"), ".stackprint.json": settings });

  test("a top-level command is the lead's too, and no other project's", async () => {
    const files = corrected({ test_cmd: "./check" });
    const report = await detectIn(files);
    expect([report, projectIn(report, "."), projectIn(report, "web")].map(({ test_cmd }) => test_cmd))
      .toEqual(["./check", "./check", "cd web && npm test"]);
    expect(report.basis.test_cmd).toBe("override");
    expect(await blockFor(files)).not.toContain("`go test ./...`");
  });

  test("a project's own answers reach its row, the block, --for and what-to-run", async () => {
    const files = corrected({
      projects: { "./web/": { test_cmd: "cd web && ./all", test_single_cmd: "cd web && ./one" } },
    });
    expect(projectIn(await detectIn(files), "web").test_cmd).toBe("cd web && ./all");
    expect(await blockFor(files)).toContain("`cd web && ./all`");
    expect(await commandFor(files, "web/src/a.test.js")).toBe("cd web && ./one src/a.test.js");
    expect((await changeReport(inMemory(files), ["web/src/a.test.js"])).steps.at(-1).cmd)
      .toBe("cd web && ./one src/a.test.js");
  });

  test("a one-file command that is set by hand removes the detected by-name command", async () => {
    expect((await detectIn(corrected({ test_single_cmd: "./one" }))).test_name_cmd).toBeNull();
  });

  test("a role takes a project out of the product", async () => {
    const report = await detectIn(corrected({ projects: { web: { role: "example" } } }));
    expect([projectIn(report, "web").role, report.linters]).toEqual([
      "example",
      expect.not.arrayContaining(["eslint"]),
    ]);
  });

  test("an ignored folder is not seen", async () => {
    expect((await detectIn(corrected({ ignore: ["web/"] }))).projects.map(({ path }) => path)).toEqual(["."]);
  });

  test("test_needs and runtimes can be set", async () => {
    const files = corrected({ test_needs: { start_cmd: "./up" }, runtimes: { go: "1.25" } });
    expect(await detectIn(files)).toMatchObject({
      test_needs: { start_cmd: "./up", services: [] },
      runtimes: { go: "1.25" },
    });
    expect(await blockFor(files)).toContain("`./up`");
  });

  test.each([
    [{ projects: { web: { tset_cmd: "x" } } }, /unknown key .*tset_cmd/],
    [{ projects: { web: { role: "main" } } }, /role.* must be/],
    [{ projects: ["web"] }, /"projects" must be/],
    [{ test_needs: { services: "db" } }, /services.* must be a list/],
    [{ runtimes: { node: 20 } }, /runtimes.* must be/],
    [{ ignore: "web" }, /"ignore" must be a list/],
    [{ test_cmd: "a\nb" }, /"test_cmd" must be/],
  ])("%j is refused with its key and cause", async (settings, message) => {
    await expect(detectIn(corrected(settings))).rejects.toThrow(message);
  });
});

test.each([
  ["task", {}],
  ["ci", workflowRunning("npm test")],
  ["guide", { ...workflowRunning("npm test"), "CONTRIBUTING.md": "Run the tests:\n\n```sh\nnpm test\n```\n" }],
])("the basis of a script can be %s", async (expected, files) => {
  expect((await detectIn({ ...web(""), ...files })).basis).toMatchObject({
    test_cmd: expected,
    test_single_cmd: expect.any(String),
  });
});

test("a command that we put together has the default basis", async () => {
  expect((await detectIn(api)).basis.test_cmd).toBe("default");
});

test.each([
  ["a plain project", web(""), []],
  ["a language with no build tool", { "a.nim": "" }, ["no build tool is known for the Nim sources"]],
  ["a suite with no tests", { "package.json": { scripts: { test: "jest" } }, "a.js": "" }, [
    "test_cmd: it has no tests to find",
  ]],
  ["two like projects", { ...web("a/"), ...web("b/") }, [expect.stringContaining("leads by a close call")]],
  [
    "a guide that forbids the suite",
    { ...web(""), "AGENTS.md": "- Never run `npm test`.\n" },
    expect.arrayContaining(["test_cmd: the guide forbids the usual task, and gives no other"]),
  ],
])("doubts about %s", async (_, files, doubts) => expect((await detectIn(files)).doubts).toEqual(doubts));

test.each([
  [{ ".nvmrc": "v22.3.0\n" }, "v22.3.0"],
  [{ ".tool-versions": "nodejs 20.11.1 # pinned\r\n" }, "20.11.1"],
  [{ "mise.toml": '[tools]\nnode = "24"\n' }, "24"],
  [{ "package.json": { volta: { node: "18.1.0" }, engines: { node: ">=16" } } }, "18.1.0"],
  [{ "package.json": { engines: { node: ">=16" } }, "mise.toml": '[tools]\nnode = "latest"\n' }, ">=16"],
])("the runtime of %j is as written", async (files, version) => {
  const tree = { ...web(""), ...files };
  expect((await detectIn(tree)).runtimes).toEqual({ node: version });
  expect(unpadded(await blockFor(tree))).toContain(`| Runtime | Node.js | version \`${version}\` |`);
});

test("the runtimes at the top leave out those of bindings", async () => {
  const pinned = (folder) => ({ ...api, ...web(folder), [`${folder}.nvmrc`]: "22\n" });
  expect((await detectIn(pinned("web/"))).runtimes).toEqual({ go: "1.22", node: "22" });
  expect((await detectIn(pinned("bindings/node/"))).runtimes).toEqual({ go: "1.22" });
});

test("one member's check is not the repository's", async () => {
  const member = web("packages/a/");
  member["packages/a/package.json"].scripts.verify = "eslint . && jest";
  const report = await detectIn({ "package.json": { workspaces: ["packages/*"] }, ...member });
  expect([report.check_cmd, projectIn(report, "packages/a").check_cmd]).toEqual([
    null,
    "cd packages/a && npm run verify",
  ]);
});

test("a tested package at the top outweighs side projects that add up to more", async () => {
  const files = { ...api, ...Object.assign({}, ...["a", "b", "c", "d"].map((name) => web(`plugins/${name}/`))) };
  expect((await detectIn(files)).primary_stack).toBe("go");
});

test.each([
  ["- NEVER run `npm test` (it runs all packages).", null],
  ["- Never run `npm test`, which stays in watch mode.", "npm test -- --run"],
  ["- Never run `npm test`.\n- Run `npm test -- --run`.", "npm test -- --run"],
])("a task that watches, under the guide %j, gives %j", async (guide, command) => {
  const manifest = { scripts: { test: "vitest" }, devDependencies: { vitest: "3" } };
  expect((await detectIn({ ...web(""), "package.json": manifest, "AGENTS.md": guide })).test_cmd).toBe(command);
});

describe("what tests need", () => {
  const compose = { "compose.yaml": "services:\n  db:\n    image: postgres:16\n" };
  const needs = async (files) => (await detectIn({ ...web(""), ...files })).test_needs;

  test("an example file of variables, unless the real one is tracked", async () => {
    expect((await needs({ ".env.example": "A=1\n" })).env_file).toBe(".env.example");
    expect((await needs({ ".env.example": "A=1\n", ".env": "A=1\n" })).env_file).toBeNull();
  });

  test("the project's task starts the services, else a Compose file that builds nothing", async () => {
    expect((await needs({ ...compose, "Makefile": "db-up:\n\tdocker compose up -d db\n" })).start_cmd).toBe(
      "make db-up",
    );
    expect((await needs(compose)).start_cmd).toBe("docker compose up -d");
    expect((await needs({ "compose.yaml": `${compose["compose.yaml"]}  app:\n    build: .\n` })).start_cmd).toBeNull();
  });
});
