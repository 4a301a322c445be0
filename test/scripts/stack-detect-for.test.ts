import { expect, test } from "bun:test";
import { join } from "node:path";
import { runScript } from "../support/deno.ts";
import { expectValid } from "../support/schema.ts";
import { onDisk } from "../support/trees.ts";

const tree = {
  ".git/HEAD": "",
  "package.json": { scripts: { test: "vitest" }, devDependencies: { vitest: "3" } },
  "yarn.lock": "",
  "README.md": "# Shop\n",
  "src/cart.js": "export const total = 1;\n",
  "src/cart.test.js": 'test("adds up", () => {});\n',
};
const project = onDisk(tree);
const commandFor = (...flags) => runScript("stack-detect", [project, "--for", ...flags]);

test("prints only the command, however the path is spelled", () => {
  for (const path of ["src/cart.test.js", "./src/cart.test.js", join(project, "src/cart.test.js")]) {
    expect(commandFor(path).stdout).toBe("yarn run vitest run src/cart.test.js\n");
  }
  expectValid("stack-detect-for", commandFor("src/cart.test.js", "--json").json());
});

test("from a folder below the project, the command is typed there", () => {
  const options = { cwd: join(project, "src"), permissions: [`--allow-read=${project}`] };
  expect(runScript("stack-detect", ["--for", "cart.test.js"], options).stdout)
    .toBe("cd .. && yarn run vitest run src/cart.test.js\n");
});

test("--name, PATH::NAME and PATH:LINE narrow it to one test", () => {
  const byName = "yarn run vitest run -t 'adds up' src/cart.test.js\n";
  expect(commandFor("src/cart.test.js", "--name", "adds up").stdout).toBe(byName);
  expect(commandFor("src/cart.test.js::adds up").stdout).toBe(byName);
  expect(commandFor("src/cart.test.js:1").stdout).toBe("yarn run vitest run src/cart.test.js:1\n");
  expect(commandFor("src/cart.test.js:1", "--name", "adds up").status).toBe(64);
});

test.each(["README.md", "src/cart.js"])("%s holds no test, so there is only a note", (file) => {
  expect(commandFor(file)).toMatchObject({ status: 0, stdout: "", stderr: expect.stringContaining("what-to-run") });
});

test("commands that are set by hand are filled in", () => {
  const dir = onDisk({
    ...tree,
    ".stackprint.json": { test_single_cmd: "./one", test_name_cmd: "./one <file> -k '<name>'" },
  });
  expect(runScript("stack-detect", [dir, "--for", "src/cart.test.js"]).stdout).toBe("./one src/cart.test.js\n");
  expect(runScript("stack-detect", [dir, "--for", "src/cart.test.js::it's $x"]).stdout)
    .toBe("./one src/cart.test.js -k 'it'\\''s $x'\n");
});
