// The walk against real git: what `git ls-files` shows, we see.
import { describe, expect, test } from "bun:test";
import { spawnSync } from "node:child_process";
import { chmodSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { diskSource } from "../../detectors/core/disk-source.ts";
import { Repo } from "../../detectors/core/repo.ts";
import { stackReport } from "../../detectors/stack/report.ts";
import { seeded } from "../support/random.ts";
import { onDisk, writeFiles } from "../support/trees.ts";

const env = { PATH: process.env.PATH, GIT_CONFIG_GLOBAL: "/dev/null", GIT_CONFIG_NOSYSTEM: "1" };
const SETTINGS = ["-c", "user.name=Test", "-c", "user.email=test@example.test", "-c", "protocol.file.allow=always"];

function git(cwd, ...args) {
  const { stdout, stderr, status } = spawnSync("git", [...SETTINGS, ...args], { cwd, env, encoding: "utf8" });
  if (status > 1) throw new Error(stderr);
  return stdout;
}

/** A repository that tracks these files, whatever its rules say. */
function tracking(files, ...initFlags) {
  const dir = onDisk(files);
  git(dir, "init", "-q", ...initFlags);
  git(dir, "add", "-f", ".");
  return dir;
}

const empty = (...paths) => Object.fromEntries(paths.map((path) => [path, ""]));
const open = (dir) => new Repo(diskSource(dir));
const seenByUs = (dir) => [...open(dir).filesUnder(".")].sort();
const seenByGit = (dir) =>
  git(dir, "ls-files", "-z", "--cached", "--others", "--exclude-standard").split("\0").slice(0, -1).sort();
const confinedTo = (dir) => ({ ...diskSource(dir), mayRead: (path) => !path.startsWith("..") });

test("random rules over random trees hide what they hide from git", () => {
  const random = seeded(16);
  const folders = ["a", "b", "ab", "c.d"];
  const names = ["x", "y.o", "xy.o", "a.x", "B1", "x y", "x ", "#x", "!x", "[x]", "*", "]", "-"];
  const wild = [
    ...["*", "*", "**", "**", "***", "?", "*.o", "x*", "*y*", "a*", "*.?", "**.o", ".", "[", "x\\", "x  "],
    ...[
      "[a-b]",
      "[Bb]*",
      "[!a]*",
      "[^x]",
      "[]x]",
      "[x-]",
      "[[:upper:]][[:digit:]]",
      "[[:punct:]]*",
      "[\\]]",
      "*.[ox]",
      "[a.]x",
    ],
    ...["\\#x", "\\!x", "\\[x]", "\\*", "x\\ ", "x\t"],
  ];
  const some = (most, make) => Array.from({ length: random.below(most + 1) }, make);
  const segment = () => random.pick(random.pick([folders, names, wild, wild]));
  const rule = () =>
    random.pick(["", "", "!"]) + random.pick(["", "", "/"]) +
    [...some(random.below(3), () => random.pick([...folders, "*", "**", "a*"])), segment()].join("/") +
    random.pick(["", "", "", "/"]);
  const rules = () => some(6, rule).join(random.pick(["\n", "\r\n"]));
  const path = () => [...some(3, () => random.pick(folders)), random.pick(names)].join("/");
  for (let round = 0; round < 3; round++) {
    // One repository holds many trees, since starting git costs more than all else.
    const trees = Array.from({ length: 40 }, (_, tree) => `tree${tree}`);
    const files = Object.fromEntries(trees.flatMap((tree) => [
      ...some(30, () => [`${tree}/${path()}`, ""]),
      ...["", "a/", "b/a/"].map((folder) => [`${tree}/${folder}.gitignore`, rules()]),
    ]));
    const dir = onDisk({ ...files, ".gitignore": "B1\n/tree1/a\n" });
    git(dir, "init", "-q");
    writeFiles(dir, { ".git/info/exclude": "xy.o\n!B1\n" });
    git(dir, "update-index", "--add", "--", ...Object.keys(files).filter(() => random.below(8) === 0));
    git(dir, "update-index", `--index-version=${2 + round % 3}`);
    const expected = seenByGit(dir);
    const seen = seenByUs(dir);
    for (const tree of trees) {
      const within = (paths) => paths.filter((file) => file.startsWith(`${tree}/`));
      const written = JSON.stringify(Object.entries(files).filter(([file, text]) => within([file])[0] && text));
      expect(within(seen), written).toEqual(within(expected));
      expect(seenByUs(join(dir, tree)).map((file) => `${tree}/${file}`), written).toEqual(within(expected));
    }
    const repo = open(dir);
    expect(Object.keys(files).filter((file) => !repo.isIgnored(file)).sort()).toEqual(expected.slice(1));
  }
});

describe("a tracked file counts though a rule matches it", () => {
  const many = Array.from({ length: 150 }, (_, index) => `lib/${"long-".repeat(30)}/é${index}.js`);
  const files = { ".gitignore": "*.lock\nlib/\n", ...empty("yarn.lock", "lib/a.js", "lib/gone.js", ...many) };
  const untracked = empty("other.lock", "lib/built.js", "lib/new/b.js");

  test.each([
    ["version 2", [], () => {}],
    ["version 3", [], (dir) => git(dir, "add", "-fN", "other.lock")],
    ["version 4", [], (dir) => git(dir, "update-index", "--index-version=4")],
    ["SHA-256", ["--object-format=sha256"], () => {}],
    ["split", [], (dir) => {
      git(dir, "config", "splitIndex.maxPercentChange", "100");
      git(dir, "update-index", "--split-index");
      git(dir, "rm", "-qf", "--cached", "lib/gone.js", ...many.slice(0, 140));
      git(dir, "update-index", "--chmod=+x", "lib/a.js");
      git(dir, "add", "-f", "lib/new/b.js");
    }],
    ["sparse", [], (dir) => {
      git(dir, "commit", "-qm", "Start");
      git(dir, "clean", "-qfdx");
      git(dir, "sparse-checkout", "set", "--sparse-index", "docs");
    }],
  ])("in an index that is %s", (form, initFlags, change) => {
    const dir = writeFiles(tracking(files, ...initFlags), untracked);
    change(dir);
    expect(seenByUs(dir)).toEqual(form === "sparse" ? [".gitignore", "yarn.lock"] : seenByGit(dir));
    expect(open(dir).notes()).toEqual([]);
  });

  test("in a linked work tree and in a submodule; where their git folder may not be read, a note says so", () => {
    const main = tracking(files);
    git(main, "commit", "-qm", "Start");
    writeFiles(main, { ".git/info/exclude": "mine\n" });
    const [linked, outer] = [join(onDisk(), "linked"), tracking({ a: "" })];
    git(main, "worktree", "add", "-q", linked);
    git(outer, "submodule", "add", "-q", main, "inner");
    for (const dir of [linked, join(outer, "inner")]) {
      writeFiles(dir, { ...untracked, mine: "" });
      expect(seenByUs(dir)).toEqual(seenByGit(dir));
      expect(new Repo(confinedTo(dir)).notes()).toContainEqual(
        expect.stringMatching(/^yarn.lock: passed over as ignored, though git may track it: .* --allow-read$/),
      );
    }
  });

  test("and a damaged index gives a note, never a crash", () => {
    const dir = tracking({ ".gitignore": "*.lock\n", "yarn.lock": "" });
    const [index, random] = [join(dir, ".git/index"), seeded(4)];
    const whole = readFileSync(index);
    writeFileSync(index, whole.subarray(0, 90));
    expect(open(dir).notes()).toEqual([
      "yarn.lock: passed over as ignored, though git may track it: .git/index cannot be read (it is damaged or cut short)",
    ]);
    for (let round = 0; round < 300; round++) {
      writeFileSync(index, whole.map((byte) => random.below(30) === 0 ? random.below(256) : byte));
      expect(open(dir).has(".gitignore")).toBe(true);
    }
  });

  test.each([
    [{ "package.json": { scripts: { test: "jest" } }, "yarn.lock": "# yarn lockfile v1\n" }, "yarn.lock", "yarn"],
    [{ "go.mod": "module a\n", "a.go": "package a\n" }, "*.mod", "go"],
    [{ "requirements.txt": "flask\n", "a.py": "" }, "*.txt", "pip"],
  ])("so the manager is found in %j", async (tree, rule, manager) => {
    expect((await stackReport(tracking({ ...tree, ".gitignore": rule }))).install_cmd).toContain(manager);
  });
});

test("the index is not read while nothing is ignored but what is never walked", () => {
  const dir = writeFiles(tracking({ ".gitignore": "node_modules\n", a: "" }), empty("node_modules/a"));
  const [source, opened] = [diskSource(dir), []];
  new Repo({ ...source, read: (path) => (opened.push(path), source.read(path)) });
  expect(opened).toContain(".gitignore");
  expect(opened).not.toContain(".git/index");
});

test("a folder that git ignores is scanned whole when it is the one named", () => {
  const dir = writeFiles(tracking({ ".gitignore": "*\n" }), empty("scratch/go.mod"));
  expect(seenByUs(join(dir, "scratch"))).toEqual(["go.mod"]);
});

test("a path that does not exist yet is known to be ignored", () => {
  const repo = open(tracking({ ".gitignore": "dist/\nlib\n", "web/.gitignore": "/out\n", "lib/a.js": "" }));
  const paths = ["dist", "web/dist/a.js", "web/out", "out", "lib/a.js", "lib/b.js", "lib"];
  expect(paths.filter((path) => repo.isIgnored(path))).toEqual(["dist", "web/dist/a.js", "web/out", "lib/b.js"]);
});

describe("a laptop and CI", () => {
  const commandsOf = (report) => Object.entries(report).filter(([key]) => key.endsWith("_cmd"));
  const GO = { "go.mod": "module a\n", "a_test.go": "package a\n", ".gitignore": "local.mk\nCLAUDE.md\n" };

  test.each([
    ["local.mk", "test:\n\tgo test -tags local ./...\n"],
    ["CLAUDE.md", "Run the tests:\n\n```sh\ngo test -tags local ./...\n```\n"],
  ])("agree beside an ignored %s, or a note names it", async (name, text) => {
    const dir = writeFiles(tracking({ ...GO, Makefile: "-include local.mk\n" }), { [name]: text });
    const laptop = await stackReport(dir);
    rmSync(join(dir, name));
    const isNamed = laptop.notes.some((note) => note.startsWith(`${name}: it was read though git ignores it`));
    if (!isNamed) expect(commandsOf(laptop)).toEqual(commandsOf(await stackReport(dir)));
  });

  test("agree on how to start a wrapper, whose mode is the one that git records", async () => {
    const dir = onDisk({ "build.gradle": "plugins { id 'java' }\n", "src/test/java/ATest.java": "", gradlew: "" });
    git(dir, "init", "-q");
    git(dir, "add", ".");
    chmodSync(join(dir, "gradlew"), 0o755);
    expect((await stackReport(dir)).test_cmd).toBe("sh ./gradlew test");
    git(dir, "add", ".");
    chmodSync(join(dir, "gradlew"), 0o644);
    expect(await stackReport(dir)).toMatchObject({
      test_cmd: "./gradlew test",
      notes: ["gradlew: git records it as executable, but here it is not"],
    });
  });
});
