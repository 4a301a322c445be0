import { describe, expect, test } from "bun:test";
import { execFileSync } from "node:child_process";
import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { whatToRun } from "../../mod.ts";
import { pathsIn } from "../../scripts/_lib/what-to-run/path-list.ts";
import { runScript } from "../support/deno.ts";
import { expectValid } from "../support/schema.ts";
import { onDisk, writeFiles } from "../support/trees.ts";

const PROJECT = {
  "web/package.json": {
    scripts: { test: "jest", lint: "eslint ." },
    devDependencies: { jest: "29.0.0", eslint: "9.0.0" },
  },
  "web/src/price.js": "exports.total = 1;\n",
  "web/src/ship.js": "exports.send = 1;\n",
  "web/test/price.test.js": 'require("../src/price");\n',
  "web/test/ship.test.js": 'require("../src/ship");\n',
};

const run = (cwd, args, options) => runScript("what-to-run", args, { cwd, places: { DIR: "." }, ...options });

function repository(files = PROJECT) {
  const folder = onDisk(files);
  const identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"];
  const git = (...args) => execFileSync("git", [...identity, ...args], { cwd: folder, stdio: "pipe" });
  git("init", "-q", "-b", "main");
  git("add", "-A");
  git("commit", "-qm", "First");
  return { folder, git };
}

test("prints a shell script whose every line starts in the current folder", () => {
  expect(run(onDisk(PROJECT), ["web/src/price.js"])).toMatchObject({
    status: 0,
    stderr: "",
    stdout: `# lint: price.js changed
(cd web && npx --no -- eslint src/price.js)
# test: 1 test file related to price.js
(cd web && npx --no -- jest --runTestsByPath test/price.test.js)
`,
  });
});

test("from a sub-folder it reads up to the git root, and answers as mod.ts does", async () => {
  const root = onDisk({ ".git/HEAD": "", ...PROJECT });
  const cwd = join(root, "web/src");
  const report = run(cwd, ["price.js", join(cwd, "ship.js"), "--json"], { grant: [`--allow-read=${root}`] }).json();
  expectValid("what-to-run", report);
  expect(report.files).toEqual(["price.js", "ship.js"]);
  expect(report.tests[0]).toEqual({ file: "../test/price.test.js", because: "price.js", via: "import" });
  expect(report.steps[0]).toMatchObject({ cmd: "cd .. && npx --no -- eslint src/price.js src/ship.js", project: ".." });
  expect(await whatToRun(cwd, ["price.js", "ship.js"])).toEqual(report);
});

test("reads names from stdin, and after --", () => {
  const { files } = run(onDisk(PROJECT), ["-", "--json", "--", "-a.js"], { input: "b\n.js\0c d.js\0" }).json();
  expect(files).toEqual(["-a.js", "b\n.js", "c d.js"]);
  expect(pathsIn('a.js\r\n\r\n"caf\\303\\251 \\"b\\".js"\n')).toEqual(["a.js", 'café "b".js']);
});

test.each([
  [[], "no files were given"],
  [["-"], "no files were given on stdin"],
  [["--base", "main", "a.js"], "--base needs --changed"],
  [["--changed"], "--changed needs a git work tree"],
])("%j exits 64", (args, cause) => {
  const { status, stdout, stderr } = run(onDisk(PROJECT), args, { input: "" });
  expect({ status, stdout }).toEqual({ status: 64, stdout: "" });
  expect(stderr).toContain(cause);
});

describe("--changed", () => {
  test("takes the work tree's changes, and with --base the branch's too", () => {
    const { folder, git } = repository({ ...PROJECT, "a.md": "a", "b.md": "b" });
    expect(run(folder, ["--changed"])).toMatchObject({ status: 0, stdout: "# Nothing to run: no file has changed.\n" });
    git("checkout", "-qb", "topic");
    git("mv", "a.md", "new name.md");
    git("commit", "-qm", "Rename");
    git("checkout", "-q", "main");
    git("rm", "-q", "b.md");
    git("commit", "-qm", "Only on main");
    git("checkout", "-q", "topic");
    writeFiles(folder, { "web/src/price.js": "", "web/src/new/é.js": "" });
    rmSync(join(folder, "web/src/ship.js"));

    const uncommitted = ["src/new/é.js", "src/price.js", "src/ship.js"];
    const inMember = run(join(folder, "web"), ["--changed", "--base", "main", "--json"]).json();
    expect(inMember.files).toEqual(uncommitted);
    expect(inMember.notes.join()).toContain("../a.md and ../new name.md: outside the folder that may be read");
    expect(run(folder, ["--changed", "--json"]).json().files).toEqual(uncommitted.map((path) => `web/${path}`));
    const unknown = run(folder, ["--changed", "--base=nope"]);
    expect(unknown.status).toBe(64);
    expect(unknown.stderr).toContain("--base nope: git knows no such commit");
  });

  test("git runs none of the repository's programs", () => {
    const { folder, git } = repository({ ...PROJECT, ".gitattributes": "price.js filter=a\nship.js filter=b=c\n" });
    const marker = join(onDisk(), "ran");
    const script = `#!/bin/sh\ntouch ${marker}\ncat\n`;
    writeFiles(folder, { ".git/program": script, ".git/hooks/post-index-change": script });
    for (const key of ["core.fsmonitor", "filter.a.clean", "filter.b=c.process", "diff.external"]) {
      git("config", key, join(folder, ".git/program"));
    }
    git("config", "filter.a.required", "true");
    // With the size unchanged, git has to look at the content.
    writeFiles(folder, { "web/src/price.js": "exports.total = 2;\n", "web/src/ship.js": "exports.send = 2;\n" });
    expect(run(folder, ["--changed", "--base", "HEAD", "--json"]).json().files).toHaveLength(2);
    expect(existsSync(marker)).toBe(false);
  });

  test("names the permission that it lacks", () => {
    const { status, stderr } = run(onDisk(PROJECT), ["--changed"], { permissions: ["--allow-read=."] });
    expect(status).toBe(77);
    expect(stderr).toContain("--allow-run=git");
  });
});
