// Which files a write may change, and what it must keep.
import { expect, test } from "bun:test";
import { chownSync, linkSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { contentFault, destinationFault } from "../../scripts/_lib/editable.ts";
import { runScript } from "../support/deno.ts";
import { onDisk } from "../support/trees.ts";

const project = (files) =>
  onDisk({ ".git/config": "[core]\n", "package.json": { scripts: { test: "jest" } }, ...files });
const write = (dir, ...args) =>
  runScript("stack-detect", [dir, ...args], { permissions: [`--allow-read=${dir}`, `--allow-write=${dir}`] });

test.each([
  [".git/config", { "AGENTS.md": { symlink: ".git/config" } }, [], "it leads to .git/config, which is git's own"],
  ["package.json", { "AGENTS.md": { symlink: "package.json" } }, [], "it links to package.json"],
  ["package.json", {}, ["--file", "package.json"], "would break this file"],
  ["AGENTS.md", { "AGENTS.md": "a\n<<<<<<< ours\nb\n=======\n>>>>>>> theirs\n" }, [], "merge conflict at line 2"],
])("%s is left alone, with exit 65", (victim, files, args, cause) => {
  const dir = project(files);
  const before = readFileSync(join(dir, victim));
  expect(write(dir, ...args)).toMatchObject({ status: 65, stderr: expect.stringContaining(cause) });
  expect(readFileSync(join(dir, victim))).toEqual(before);
});

test.each([
  ["AGENTS.md", "docs/guide.md", true],
  ["AGENTS.md", ".cursorrules", true],
  [".claude/settings.json", ".agents/claude.json", true],
  ["AGENTS.md", "Makefile", false],
  ["AGENTS.md", "requirements.txt", false],
  ["AGENTS.md", "LICENSE", false],
  ["docs/AGENTS.md", "sub/.git/hooks/AGENTS.md", false],
  [".claude/settings.json", "package.json", false],
  ["stack-fingerprint.json", "README.md", false],
])(
  "%s may lead to %s: %p",
  (name, target, isAllowed) => expect(destinationFault(name, target) === null).toBe(isAllowed),
);

test.each([
  ["\x89PNG\r\n\x1a\n\0\0", /binary/],
  ["version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n", /LFS pointer/],
  ["../CLAUDE.md", /link to ..\/CLAUDE.md/],
  ["<<<<<<< ours\r\na\r\n=======\r\n>>>>>>> theirs\r\n", /conflict at line 1/],
])("%j is not edited", (text, cause) => expect(contentFault(text)).toMatch(cause));

test("a guide that shows a conflict, or underlines a title, is edited", () => {
  expect(contentFault("Merging\n=======\n\n```\n<<<<<<< ours\n=======\n>>>>>>> theirs\n```\n")).toBeNull();
});

test("a hard link is not split", () => {
  const dir = project({ "CLAUDE.md": "# Notes\n" });
  linkSync(join(dir, "CLAUDE.md"), join(dir, "AGENTS.md"));
  expect(write(dir)).toMatchObject({ status: 73, stderr: expect.stringContaining("it has other hard links") });
  expect(statSync(join(dir, "AGENTS.md")).nlink).toBe(2);
});

test.if(process.getuid?.() === 0)("root keeps the owner, with only the documented permissions", () => {
  const dir = project({ "AGENTS.md": "# Notes\n" });
  chownSync(join(dir, "AGENTS.md"), 1234, 5678);
  expect(runScript("stack-detect", [dir]).stdout).toContain("AGENTS.md updated");
  expect(statSync(join(dir, "AGENTS.md"))).toMatchObject({ uid: 1234, gid: 5678 });
});
