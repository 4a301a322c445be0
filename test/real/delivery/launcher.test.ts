import { expect, test } from "bun:test";
import { lstatSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { VALUED_FLAGS } from "../../../bin/grants.ts";
import { planLaunch } from "../../../bin/plan.ts";
import { SCRIPTS, VERSION } from "../../../scripts/_lib/scripts.ts";
import { run } from "../../support/delivery.ts";
import { DENO, runScript } from "../../support/deno.ts";
import { onDisk, ROOT } from "../../support/trees.ts";

const NAMES = Object.keys(SCRIPTS);
const APP = { "package.json": { scripts: { test: "node --test" } } };

/** The permission flags for a command line, with `~` for the folder. */
function granted(folder, line, env = {}) {
  const args = line.split(" ").map((arg) => arg.replace("~", folder));
  const { denoArgs } = planLaunch(args, { root: ROOT, isBuilt: false, deno: "deno", env });
  return denoArgs.filter((arg) => arg.startsWith("--allow-")).join(" ").replaceAll(folder, "~")
    .replaceAll(process.cwd(), "HERE");
}

function stackprint(args, options) {
  return run([Bun.which("node"), join(ROOT, "bin/stackprint.js"), ...args], options);
}

test.each([
  ["stack-detect ~", "--allow-read=~ --allow-write=~/AGENTS.md,~/AGENTS.md.tmp"],
  ["stack-detect --agent Codex ~ --dry-run", "--allow-read=~"],
  ["stack-detect --for a.test.js ~", "--allow-read=~"],
  ["stack-detect ~ --file=GEMINI.md", "--allow-read=~ --allow-write=~/GEMINI.md,~/GEMINI.md.tmp"],
  ["stack-detect ~ --file new/A.md", "--allow-read=~ --allow-write=~/new"],
  ["stack-detect ~ --file ../A.md", "--allow-read=~"],
  ["stack-detect ~ --help", ""],
  ["primary-stack ~", "--allow-read=~"],
  [
    "primary-stack ~ --probe",
    "--allow-read=~ --allow-write=~/CLAUDE.md,~/CLAUDE.md.tmp --allow-run=docker,docker-compose",
  ],
  ["check-profile-freshness --baseline /etc/b.json ~", "--allow-read=~,/etc/b.json"],
  ["assess-stack ~ --approve", "--allow-read=~ --allow-write=~/.pair/adoption"],
  ["assess-stack ~ --reject", "--allow-read=~"],
  ["vendor ~/out", "--allow-read=~/out,HERE --allow-write=~/out --allow-run=deno"],
  ["vendor --plugin ~/out --check", "--allow-read=~/out,HERE --allow-run=deno"],
  [
    "vendor ~/.agents/skills --hooks codex --hooks hermes --hooks pi",
    "--allow-read=~/.agents/skills,~ --allow-write=~/.agents/skills,~/.codex,~/.pi/extensions --allow-run=deno",
  ],
  ["--allow-read=/srv command-guard ~", "--allow-read=~ --allow-read=/srv"],
])("%s is granted %s", (line, flags) => {
  expect(granted(onDisk(), line)).toBe(flags);
});

test.each(NAMES)("every placeholder of %s is resolved", (name) => {
  const flags = granted(onDisk(), `${name} ~/.agents/skills --probe --hooks=claude --plugin=/p --baseline=/b.json`, {
    PATH: "/bin",
  });
  expect(flags.replace(/--allow-env=\S+|HERE/g, "")).not.toMatch(/[=,][A-Z_]{3}/);
});

test("a write grant follows a link inside DIR, and none is given for a link out of it", () => {
  const folder = onDisk({ "AGENTS.md": { symlink: "docs/A.md" }, "docs/B.md": "", "CLAUDE.md": { symlink: onDisk() } });
  expect(granted(folder, "stack-detect ~")).toBe("--allow-read=~ --allow-write=~/docs/A.md,~/docs/A.md.tmp");
  expect(granted(folder, "primary-stack ~ --probe")).not.toContain("--allow-write");
});

test("the fingerprint's variables, and a linked work tree's git folders, are followed", () => {
  const folder = onDisk({
    "main/.git/HEAD": "",
    "main/.git/worktrees/tree/HEAD": "",
    "main/.git/worktrees/tree/commondir": "../..\n",
    "tree/.git": "gitdir: ../main/.git/worktrees/tree\n",
    "tree/sub/a": "",
    "liar/.git": "gitdir: /etc\n",
  });
  const env = { TARGET_REPO: `${folder}/tree/sub`, AIMAESTRO_AGENT_DIR: `${folder}/agent`, CLAUDE_PROJECT_DIR: "/no" };
  expect(granted(folder, "maintainer-fingerprint", env)).toStartWith(
    "--allow-read=~/tree/sub,~/agent/.aimaestro/state,~/tree,~/main/.git/worktrees/tree,~/main/.git " +
      "--allow-write=~/agent/.aimaestro/state ",
  );
  expect(granted(folder, "maintainer-fingerprint ~/liar --state-dir ~/s", env)).not.toContain("/etc");
});

test.each(NAMES)("the launcher knows which flags of %s take a value", (name) => {
  const { stdout } = runScript(name, ["--help"], { permissions: [] });
  expect(stdout).toContain("Flags:");
  expect((stdout.match(/(?<=^ {2}--)[\w-]+(?= \S)/gm) ?? []).sort()).toEqual(VALUED_FLAGS[name].toSorted());
});

test("a member of a workspace is read with its root, through a link and a comma", async () => {
  const cwd = onDisk({
    "a,b/.git/HEAD": "",
    "a,b/package.json": {},
    "a,b/pnpm-workspace.yaml": "packages: [packages/*]\n",
    "a,b/pnpm-lock.yaml": "",
    "a,b/packages/app/package.json": APP["package.json"],
    "a,b/packages/app/AGENTS.md": { symlink: "CLAUDE.md" },
    link: { symlink: "a,b/packages/app" },
  });
  const { status, stdout, stderr } = await stackprint(["stack-detect", "link", "--json"], { cwd });
  expect(status, stderr).toBe(0);
  expect(JSON.parse(stdout).package_manager).toBe("pnpm");
  expect(lstatSync(join(cwd, "link/AGENTS.md")).isSymbolicLink()).toBe(true);
  expect(readFileSync(join(cwd, "link/CLAUDE.md"), "utf8")).toContain("pnpm install");
});

test("a comma in a folder above the current one does not widen a grant", async () => {
  const cwd = join(onDisk({ "a,b/.git/HEAD": "", "a,b/app/package.json": {} }), "a,b/app");
  const planner = [DENO, "run", "--no-config", "-RE", join(ROOT, "bin/print-plan.ts"), ROOT, "stack-detect"];
  const { denoArgs } = JSON.parse((await run(planner, { cwd })).stdout);
  expect(denoArgs.slice(4, 6)).toEqual(["--allow-read=.,..", "--allow-write=AGENTS.md,AGENTS.md.tmp"]);
});

test("hooks are merged through a linked DEST and a linked settings file", async () => {
  const cwd = onDisk({
    ".agents/skills/.keep": "",
    ".agents/claude.json": "{}\n",
    ".claude/skills": { symlink: "../.agents/skills" },
    ".claude/settings.json": { symlink: "../.agents/claude.json" },
  });
  const args = ["vendor", ".claude/skills", "--hooks", "claude", "--skill", "stack-detect"];
  expect(await stackprint(args, { cwd })).toMatchObject({ status: 0, stderr: "" });
  expect(readFileSync(join(cwd, ".agents/claude.json"), "utf8")).toContain("command-guard.js");
  expect(lstatSync(join(cwd, ".agents/skills/stack-detect/SKILL.md")).isFile()).toBe(true);
});

test("an --allow flag before the script adds to its grants", async () => {
  const cwd = onDisk({ "pnpm-workspace.yaml": "packages: [app]\n", "package.json": {}, "app/package.json": {} });
  const { stdout } = await stackprint(["--allow-read=.", "stack-detect", "app", "--json", "--dry-run"], { cwd });
  expect(JSON.parse(stdout).package_manager).toBe("pnpm");
});

test.each([
  [["--help"], 0],
  [[], 64],
  [["constructor"], 64],
  [["stack-detect", "missing"], 64],
  [["stack-detect", "--check"], 1],
  [["stack-detect", "--file", "new/folder/A.md"], 0],
])("stackprint %j exits %d", async (args, status) => {
  expect((await stackprint(args, { cwd: onDisk(APP) })).status).toBe(status);
});

test("the package and the scripts have one version", async () => {
  expect(JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8")).version).toBe(VERSION);
  expect((await stackprint(["--version"])).stdout).toBe(`stackprint ${VERSION}\n`);
});
