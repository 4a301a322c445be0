import { describe, expect, test } from "bun:test";
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { parseGitConfig } from "../../../detectors/fingerprint/git-config.ts";
import { findGitHubRepository } from "../../../detectors/fingerprint/github-remote.ts";
import { committed, fingerprintOf, GIT, git, HOOK, printedBy, runFingerprint } from "../../support/fingerprint.ts";
import { onDisk, writeFiles } from "../../support/trees.ts";

function hooksIn(folder, ...readable) {
  const grant = readable.map((path) => `--allow-read=${path}`);
  const { hooks_present, notes } = printedBy(runFingerprint(folder, { grant }));
  return notes.some((note) => note.startsWith("installed hooks are unknown")) ? "unknown" : hooks_present;
}

describe("the work tree", () => {
  test("is found from a folder deep inside it", () => {
    const top = writeFiles(committed({ "a/b/main.py": "" }), { ".git/hooks/pre-push": HOOK });
    expect(printedBy(runFingerprint(join(top, "a/b"), { grant: [`--allow-read=${top}`] }))).toMatchObject({
      primary_language: "python",
      hooks_present: ["pre-push"],
      notes: expect.arrayContaining([expect.stringContaining("top is ../..")]),
    });
    expect(runFingerprint(join(top, "a/b"))).toMatchObject({
      status: 64,
      stderr: expect.stringMatching(/--allow-read/),
    });
  });

  test("that is linked shares the main one's hooks, unless config.worktree says otherwise", () => {
    const main = writeFiles(committed(), { ".git/hooks/pre-push": HOOK });
    const linked = join(onDisk(), "linked");
    git(main, "worktree", "add", linked);
    expect(hooksIn(linked)).toBe("unknown");
    expect(hooksIn(linked, join(main, ".git"))).toEqual(["pre-push"]);

    git(main, "config", "extensions.worktreeConfig", "true");
    git(writeFiles(linked, { "own/commit-msg": HOOK }), "config", "--worktree", "core.hooksPath", "own");
    expect(hooksIn(linked, join(main, ".git"))).toEqual(["commit-msg"]);
    expect(hooksIn(main)).toEqual(["pre-push"]);
    git(main, "config", "extensions.worktreeConfig", "false");
    expect(hooksIn(linked, join(main, ".git"))).toEqual(["pre-push"]);
  });

  test("of a submodule has hooks of its own", () => {
    const parent = committed();
    git(parent, "submodule", "add", committed(), "part");
    writeFiles(parent, { ".git/hooks/pre-push": HOOK, ".git/modules/part/hooks/pre-commit": HOOK });
    expect(hooksIn(join(parent, "part"), parent)).toEqual(["pre-commit"]);
  });

  test("may be linked to a bare repository, which is not one itself", () => {
    const folder = onDisk({ ".git": "gitdir: .bare\n" });
    git(onDisk(), "clone", "--bare", committed(), join(folder, ".bare"));
    git(folder, "worktree", "add", "main");
    expect(runFingerprint(folder).status).toBe(64);
    expect(hooksIn(join(folder, "main"), folder)).toEqual([]);
  });

  test.each([
    ["no .git", { "main.py": "" }, "."],
    ["a .git folder that is no repository", { ".git/notes": "" }, "."],
    ["a .git file that names nothing", { ".git": "hello" }, "."],
    ["a .git file whose folder is gone", { ".git": "gitdir: gone\n" }, "."],
    ["a folder inside .git", { ...GIT, ".git/hooks/a": "" }, ".git/hooks"],
  ])("is missing given %s: exit 64, and no state folder", (_, files, path) => {
    const [top, state] = [onDisk(files), join(onDisk(), "state")];
    expect(runFingerprint(join(top, path), { state, grant: [`--allow-read=${top}`] }))
      .toMatchObject({ status: 64, stdout: "", stderr: expect.stringContaining("not in a git work tree") });
    expect(existsSync(state)).toBe(false);
  });
});

describe("installed hooks", () => {
  test("may be links, which count if they lead to a program", () => {
    const links = { ".git/hooks/pre-push": { symlink: "../../check" }, ".git/hooks/commit-msg": { symlink: "gone" } };
    expect(hooksIn(writeFiles(committed({ check: HOOK }), links))).toEqual(["pre-push"]);
  });

  test("outside the folder are looked at only with permission, even through a link", () => {
    const [shared, configured] = [onDisk({ "pre-push": HOOK }), committed()];
    git(configured, "config", "core.hooksPath", shared);
    for (const folder of [configured, onDisk({ ...GIT, ".git/hooks": { symlink: shared } })]) {
      expect(hooksIn(folder)).toBe("unknown");
      expect(hooksIn(folder, shared)).toEqual(["pre-push"]);
    }
  });

  test("are unknown when the config is a FIFO", () => {
    const folder = onDisk(GIT);
    execFileSync("mkfifo", [join(folder, ".git/config")]);
    expect(hooksIn(folder)).toBe("unknown");
  });
});

test("design folders count when empty, ignored or linked", () => {
  const folder = onDisk({ ...GIT, ".gitignore": "design\n", "adr/1.md": "", "design/adrs": { symlink: "../adr" } });
  mkdirSync(join(folder, "design/tasks"));
  expect(printedBy(runFingerprint(folder)).trdd_support).toEqual({ design_tasks: true, design_adrs: true });
});

describe("the config", () => {
  test("is read as Git reads it", () => {
    const text = String.raw`# comment
[Core] HooksPath = "my hooks; #1" ; comment
	bare
[remote "Up \"x\".y"]
	url = a\
b  c # comment
	url=
[a.b]
	c = x\\y\t"" z
`;
    const listed = git(onDisk({ config: text }), "config", "--file=config", "--list", "--null").split("\0").slice(
      0,
      -1,
    );
    expect(parseGitConfig(text, "config")).toEqual(listed.map((entry) => [...entry.split("\n"), "true"].slice(0, 2)));
  });

  test("takes in the files that it includes, and the last value wins", async () => {
    const { hooks_present } = await fingerprintOf({
      ".git/config": "[core]\nhooksPath = first\n[include]\npath = ../.gitconfig\npath = missing\n",
      ".gitconfig": "[core]\r\nhooksPath = second\r\n",
      "first/pre-commit": HOOK,
      "second/pre-push": HOOK,
    });
    expect(hooks_present).toEqual(["pre-push"]);
  });

  test.each([
    ["[include]\npath = config\npath = config\n", "the limit of 16 files"],
    ["[core]\n\n<<<<<<< HEAD\n", ".git/config:3 is not valid"],
  ])("%j is a note", async (text, cause) => {
    expect((await fingerprintOf({ ".git/config": text })).notes).toContainEqual(expect.stringContaining(cause));
  });
});

describe("the GitHub remote", () => {
  const origin = (url) => findGitHubRepository([["remote.origin.url", url]]);

  test.each([
    "https://github.com/acme/app.js",
    "https://user:secret@GitHub.com/acme/app.js.git/",
    "git@github.com:acme/app.js.git",
    "git@github.com-work:acme/app.js.git",
    "ssh://git@ssh.github.com:443/acme/app.js.git",
    "git://github.com/acme/app.js.git",
  ])("may be %s", (url) => {
    expect(origin(url)).toEqual({ owner: "acme", name: "app.js" });
  });

  test.each([
    "https://gitlab.com/acme/app",
    "https://github.com.example.com/acme/app",
    "https://github.com@example.com/acme/app",
    "/srv/github.com/acme/app",
    "https://github.com/acme",
    "https://github.com/acme/..",
    "https://github.com/acme/app/hooks",
    "https://github.com/acme/app?a=1",
    "git@github.com:-X/app",
    "git@github.com:acme/$(id)",
    "git@github.com:{owner}/{repo}",
  ])("is not %s", (url) => {
    expect(Object.keys(origin(url))).toEqual(["reason"]);
  });

  test("is origin if that is on GitHub, and else the first that is", () => {
    const upstream = ["remote.upstream.url", "git@github.com:upstream/app"];
    const ownerWith = (url) => findGitHubRepository([upstream, ["remote.origin.url", url]]).owner;
    expect([ownerWith("git@github.com:acme/app"), ownerWith("/srv/app")]).toEqual(["acme", "upstream"]);
  });
});
