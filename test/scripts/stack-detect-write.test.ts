// The write, through real Deno with only the documented permissions.
import { expect, test } from "bun:test";
import {
  chmodSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  watch,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { runScript, startScript } from "../support/deno.ts";
import { onDisk } from "../support/trees.ts";

const [BEGIN, END] = ["<!-- BEGIN STACK DETECT -->", "<!-- END STACK DETECT -->"];
const project = (files = {}) => onDisk({ ".git/HEAD": "", "package.json": { scripts: { test: "jest" } }, ...files });
const agents = (dir, encoding = "utf8") => readFileSync(join(dir, "AGENTS.md"), encoding);
const blockOf = (dir) => runScript("stack-detect", [dir, "--dry-run"]).stdout.trimEnd();
const writing = (dir, name) => ({
  permissions: [`--allow-read=${dir}`, `--allow-write=${dir}/${name},${dir}/${name}.tmp`],
});

test("creates AGENTS.md, and leaves it untouched when nothing changed", () => {
  const dir = project();
  expect(runScript("stack-detect", [dir]).stdout).toContain("AGENTS.md created");
  expect(agents(dir)).toBe(`${blockOf(dir)}\n`);
  const { ino } = statSync(join(dir, "AGENTS.md"));
  expect(runScript("stack-detect", [dir]).stdout).toContain("AGENTS.md unchanged");
  expect(statSync(join(dir, "AGENTS.md")).ino).toBe(ino);
  expect(readdirSync(dir).sort()).toEqual([".git", "AGENTS.md", "package.json"]);
});

test("works on the current folder with relative grants", () => {
  const dir = project();
  const run = runScript("stack-detect", [], {
    cwd: dir,
    permissions: ["--allow-read=.", "--allow-write=AGENTS.md,AGENTS.md.tmp"],
  });
  expect([run.status, agents(dir).startsWith(BEGIN)]).toEqual([0, true]);
});

test("keeps the byte-order mark, line endings, invalid bytes and mode", () => {
  const [head, tail] = ["\xef\xbb\xbf# Caf\xe9\r\n\r\n", "## Rules\r\nno final newline"];
  const dir = project({ "AGENTS.md": Buffer.from(head + tail, "latin1") });
  chmodSync(join(dir, "AGENTS.md"), 0o640);
  runScript("stack-detect", [dir]);
  const block = Buffer.from(`${blockOf(dir)}\n\n`.replaceAll("\n", "\r\n")).toString("latin1");
  expect(agents(dir, "latin1")).toBe(head + block + tail);
  expect(statSync(join(dir, "AGENTS.md")).mode & 0o777).toBe(0o640);
  expect(runScript("stack-detect", [dir, "--check"]).status).toBe(0);
});

test("keeps UTF-16", () => {
  const dir = project({ "AGENTS.md": Buffer.from("\ufeff# Notes\n", "utf16le") });
  runScript("stack-detect", [dir]);
  expect(agents(dir, "utf16le")).toBe(`\ufeff# Notes\n\n${blockOf(dir)}\n`);
});

test("markers in code or within a line are text", () => {
  const text = `Mind ${BEGIN} here.\n\n\`\`\`md\n${BEGIN}\n## Not a heading\n\`\`\`\n`;
  const dir = project({ "AGENTS.md": text });
  runScript("stack-detect", [dir]);
  expect(agents(dir)).toBe(`${text}\n${blockOf(dir)}\n`);
});

test.each([
  [`a\n${BEGIN}\n`, "AGENTS.md:2: the BEGIN marker has no END"],
  [`${END}\n${BEGIN}\n`, "AGENTS.md:1: the END marker has no BEGIN"],
  [`${BEGIN}\n${BEGIN}\n${END}\n`, "AGENTS.md:2: the BEGIN marker is repeated"],
  [`${BEGIN}\n${END}\n${BEGIN}\n${END}\n`, "AGENTS.md:3: a marker is repeated"],
])("refuses damaged markers %#", (text, message) => {
  const dir = project({ "AGENTS.md": text });
  const { status, stderr } = runScript("stack-detect", [dir]);
  expect([status, agents(dir)]).toEqual([65, text]);
  expect(stderr).toContain(message);
});

test("writes through a link inside the folder, given the permission that it names", () => {
  const dir = project({ "CLAUDE.md": "# Notes\n", "AGENTS.md": { symlink: "CLAUDE.md" } });
  const refused = runScript("stack-detect", [dir]);
  expect(refused.status).toBe(77);
  expect(refused.stderr).toContain(`--allow-write=${dir}/CLAUDE.md,${dir}/CLAUDE.md.tmp`);
  expect(runScript("stack-detect", [dir], writing(dir, "CLAUDE.md")).status).toBe(0);
  expect(lstatSync(join(dir, "AGENTS.md")).isSymbolicLink()).toBe(true);
  expect(readFileSync(join(dir, "CLAUDE.md"), "utf8")).toContain(BEGIN);
});

test("never writes through a link that leaves the folder, be it the file, a parent or the temporary file", () => {
  const outside = onDisk({ "notes.md": "theirs" });
  const link = { symlink: join(outside, "notes.md") };
  expect(runScript("stack-detect", [project({ "AGENTS.md": link })]).status).toBe(65);
  const viaParent = project({ docs: { symlink: outside } });
  expect(runScript("stack-detect", [viaParent, "--file", "docs/notes.md"], writing(viaParent, "docs/notes.md")).status)
    .toBe(65);
  expect(runScript("stack-detect", [project({ "AGENTS.md.tmp": link })]).status).toBe(0);
  expect(readFileSync(join(outside, "notes.md"), "utf8")).toBe("theirs");
});

test("--file and --agent", () => {
  const dir = project();
  runScript("stack-detect", [dir, "--file", "GEMINI.md", "--agent", "Pi"], writing(dir, "GEMINI.md"));
  expect(readFileSync(join(dir, "GEMINI.md"), "utf8")).toContain("### Pi Instructions");
  expect(existsSync(join(dir, "AGENTS.md"))).toBe(false);
});

test("a write that fails gives 73 and leaves the old file", () => {
  const dir = project({ "AGENTS.md": "mine\n" });
  mkdirSync(join(dir, "AGENTS.md.tmp/busy"), { recursive: true });
  expect([runScript("stack-detect", [dir]).status, agents(dir)]).toEqual([73, "mine\n"]);
});

test("a path that the system refuses gives 73", () => {
  const [dir, name] = [project(), "n".repeat(300)];
  expect(runScript("stack-detect", [dir, "--file", name], writing(dir, name)).status).toBe(73);
});

test("eight runs at once leave one block and all of the user's text", async () => {
  const dir = project({ "AGENTS.md": "# Mine\n" });
  const codes = await Promise.all(
    Array.from({ length: 8 }, (_, n) => startScript("stack-detect", [dir, "--agent", `A${n}`]).done),
  );
  expect(codes).toEqual(Array(8).fill(0));
  expect(agents(dir).replace(/### A\d+/, "### Agent")).toBe(`# Mine\n\n${blockOf(dir)}\n`);
});

test("a run that is killed while writing leaves the old file or the new one, and blocks nothing", async () => {
  // Many bytes make the write slow enough to interrupt; few lines keep the reading quick.
  const old = `## Long\n${`${"text".repeat(250)}\n`.repeat(2000)}`;
  const dir = project();
  const fresh = `${blockOf(dir)}\n\n${old}`;
  for (const delay of [0, 1, 3]) {
    writeFileSync(join(dir, "AGENTS.md"), old);
    const { child, done } = startScript("stack-detect", [dir]);
    const { promise: started, resolve } = Promise.withResolvers();
    const watcher = watch(dir, (_, name) => name === "AGENTS.md.tmp" && resolve());
    await Promise.race([started, done]);
    watcher.close();
    await Bun.sleep(delay);
    child.kill("SIGKILL");
    await done;
    expect([old, fresh].includes(agents(dir))).toBe(true);
    expect([runScript("stack-detect", [dir]).status, agents(dir) === fresh]).toEqual([0, true]);
  }
}, 180_000);

test("notes what would keep an agent from the block", () => {
  const notes = (files) => runScript("stack-detect", [project(files), "--json", "--dry-run"]).json().notes.join("\n");
  expect(notes({ "CLAUDE.md": "# Notes\n" })).toContain("add the line @AGENTS.md");
  expect(notes({ "CLAUDE.md": "@AGENTS.md\n" })).toBe("");
  expect(notes({ "AGENTS.md": "text\n".repeat(7000) })).toContain("past 32 KiB");
});
