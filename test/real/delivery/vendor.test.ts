import { beforeAll, describe, expect, test } from "bun:test";
import { load } from "js-yaml";
import { cpSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { licenceComment } from "../../../scripts/_lib/vendor/licences.ts";
import {
  changedSince,
  denoRun,
  expectWorks,
  MINUTES,
  run,
  SCANNERS,
  snapshot,
  strangersProject,
  succeed,
  vendor,
} from "../../support/delivery.ts";
import { runScript } from "../../support/deno.ts";
import { expectValid } from "../../support/schema.ts";
import { onDisk, ROOT, writeFiles } from "../../support/trees.ts";

const SKILLS = SCANNERS.filter((name) => name !== "command-guard");
const DEST = ".agents/skills";
const OFFLINE = ["--cached-only", "--no-remote", "--no-npm"];

const first = onDisk();
let report, files;

beforeAll(async () => {
  const { status, stdout, stderr } = await vendor(first, [DEST, "--json"]);
  expect(status, stderr).toBe(0);
  report = JSON.parse(stdout);
  files = snapshot(join(first, DEST));
}, 3 * MINUTES);

function withSkills(project) {
  cpSync(join(first, DEST), join(project, DEST), { recursive: true });
  return project;
}

test("it writes a page and one script for each skill", () => {
  expectValid("vendor", report);
  expect(report.skills).toEqual(SKILLS.toSorted());
  const expected = SKILLS.flatMap((name) => [`${name}/SKILL.md`, `${name}/scripts/${name}.js`]).sort();
  expect(Object.keys(files)).toEqual(expected);
  expect(report.files).toEqual(expected.map((path) => ({ path: `${DEST}/${path}`, status: "created" })));
});

describe.each(SKILLS)("%s", (name) => {
  const script = `${DEST}/${name}/scripts/${name}.js`;

  test("SKILL.md follows the Agent Skills format", () => {
    const [, head, body] = /^---\n(.*?)\n---\n(.*)$/s.exec(files[`${name}/SKILL.md`]);
    const { description, compatibility, metadata, ...rest } = load(head);
    expect(rest).toEqual({ name });
    expect(description).toMatch(/^[^<>]{1,1024}$/);
    expect(description).toContain("Use ");
    expect(compatibility.length).toBeLessThanOrEqual(500);
    expect(Object.values(metadata).map((value) => typeof value)).toEqual(["string", "string"]);
    expect(body).toContain(`](scripts/${name}.js)`);
    expect(body.length).toBeLessThan(10_000);
  });

  test("each command in SKILL.md runs as written", async () => {
    const cwd = withSkills(strangersProject({ "releases.json": { date: "2027-01-01", releases: {} } }));
    const git = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false"];
    for (const step of ["init", "commit --allow-empty -m Start"]) await succeed([...git, ...step.split(" ")], { cwd });
    const blanks = {
      SKILL_DIR: `${DEST}/${name}`,
      TEST_FILE: "src/sum.test.ts",
      BASELINE: "releases.json",
      "FILE...": "src/sum.ts",
      REF: "HEAD",
      "NAME@VERSION": "zod@3.22",
    };
    const commands = [...files[`${name}/SKILL.md`].matchAll(/```sh\n(.*)\n```/g)].map(([, command]) => command);
    expect(commands).not.toEqual([]);
    for (const command of commands) {
      const filled = command.replace(
        new RegExp(Object.keys(blanks).join("|").replaceAll(".", "\\."), "g"),
        (blank) => blanks[blank],
      );
      const { status, stdout, stderr } = await run(["sh", "-c", filled], { cwd });
      expect(name === "assess-stack" ? [0, 1] : [0], `${filled}\n${stderr}`).toContain(status);
      expect(stdout).not.toBe("");
    }
  });

  test("the script runs offline with an empty cache, and leaves the host's configuration alone", async () => {
    const env = { DENO_DIR: onDisk() };
    await expectWorks(
      name,
      withSkills(strangersProject()),
      (args, options) => denoRun(name, script, args, { ...options, env, flags: OFFLINE }),
    );
  });

  test("the script holds the licences, no local path and no import", () => {
    const text = files[`${name}/scripts/${name}.js`];
    expect(text).toContain(licenceComment("npm"));
    const localPaths = [resolve(ROOT), first, `${tmpdir()}/stackprint`, `${homedir()}/.`, "file:///"];
    expect(localPaths.filter((path) => text.includes(path))).toEqual([]);
    // The minifier writes "\n" as a line break, and git takes such a line for a merge conflict.
    expect(text).not.toMatch(/^[<=>]{7}/m);
    expect(new Bun.Transpiler().scanImports(text)).toEqual([]);
  });
});

test("a malformed package.json or deno.json in the host does not stop a script", async () => {
  const cwd = withSkills(onDisk({ "package.json": "{", "deno.json": "{" }));
  const { stdout } = await denoRun("stack-detect", `${DEST}/stack-detect/scripts/stack-detect.js`, ["--version"], {
    cwd,
  });
  expect(stdout).toStartWith("stack-detect ");
});

test("vendored scripts are not taken for the host's own code", () => {
  const project = onDisk({ "pyproject.toml": '[project]\nname = "app"\n', "app.py": "print(1)\n" });
  const stacks = () => runScript("primary-stack", [project, "--json"]).json().stacks;
  const before = stacks();
  for (const folder of [DEST, "skills"]) cpSync(join(first, DEST), join(project, folder), { recursive: true });
  expect(stacks()).toEqual(before);
});

test("vendoring again restores our files and leaves others alone", async () => {
  const project = withSkills(onDisk());
  const ours = { "stack-detect/SKILL.md": "edited\n", "gavel-detect/scripts/gavel-detect.js": "// old\n" };
  const theirs = { "deploy/SKILL.md": "mine\n", "stack-detect/NOTES.md": "mine\n", "stack-detect/scripts/x.js": "" };
  writeFiles(join(project, DEST), { ...ours, ...theirs });
  const { stdout } = await vendor(project, [DEST]);
  expect(stdout.match(/^updated/gm)).toHaveLength(2);
  expect(changedSince({ ...files, ...theirs }, join(project, DEST))).toEqual([]);
}, 3 * MINUTES);

test("--skill writes only those skills, also under a loader variable", async () => {
  const project = onDisk();
  await vendor(project, ["out", "--skill", "gavel-detect", "--skill=primary-stack"], {
    env: { LD_LIBRARY_PATH: "/opt/lib" },
  });
  expect(readdirSync(join(project, "out")).sort()).toEqual(["gavel-detect", "primary-stack"]);
});

test("somebody else's skill of the same name is refused, before anything is written", async () => {
  const project = onDisk({ "out/primary-stack/SKILL.md": "---\nname: primary-stack\n---\nmine\n" });
  const before = snapshot(project);
  const { status, stderr } = await vendor(project, ["out", "--skill", "stack-detect", "--skill", "primary-stack"]);
  expect({ status, changed: changedSince(before, project) }).toEqual({ status: 65, changed: [] });
  expect(stderr).toContain("primary-stack/SKILL.md");
});

test("a link out of DEST is not written through", async () => {
  const outside = onDisk();
  const project = onDisk({ "out/stack-detect": { symlink: outside } });
  expect((await vendor(project, ["out", "--skill", "stack-detect"])).status).toBe(65);
  expect(snapshot(outside)).toEqual({});
});

test.each([[[]], [["out", "--skill", "nope"]], [["out", "--hooks", "nope"]], [["file"]]])(
  "%j is wrong usage",
  async (args) => {
    const { status } = await vendor(onDisk({ file: "" }), args, { places: { DEST: "." } });
    expect(status).toBe(64);
  },
);

test.each([
  [["--allow-read=out", "--allow-run=deno"], "--allow-write=out"],
  [["--allow-read=out", "--allow-write=out"], "--allow-run=deno"],
])("with only %j, it names the missing permission", (permissions, missing) => {
  const cwd = onDisk();
  const { status, stderr } = runScript("vendor", ["out"], { cwd, permissions });
  expect(status).toBe(77);
  expect(stderr).toContain(missing);
  expect(existsSync(join(cwd, "out"))).toBe(false);
});

test("the notices match the licence of each package that the scripts import", () => {
  const libs = join(ROOT, "detectors/libs/npm");
  const names = Object.values(snapshot(libs)).flatMap((text) => text.match(/(?<="npm:)@?[^@"]+/g) ?? []);
  expect(names.length).toBeGreaterThan(3);
  const squeezed = (text) => text.replace(/\W+/g, " ").trim();
  const notices = squeezed(licenceComment("npm"));
  for (const name of names) {
    const folder = join(ROOT, "node_modules", name);
    const licence = readFileSync(join(folder, readdirSync(folder).find((file) => /^licen[cs]e/i.test(file))), "utf8");
    const [, copyright, terms] = /(Copyright[^\n]*)\n(.*)/s.exec(licence);
    expect(notices).toContain(squeezed(`${name}: ${copyright}`));
    expect(notices).toContain(squeezed(terms));
  }
});
