// What the delivery tests share: a stranger's project, one run of each script on it, and a static file server.
import { expect } from "bun:test";
import { readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { AGENTS } from "../../scripts/_lib/hooks/agents.ts";
import { SCRIPTS } from "../../scripts/_lib/scripts.ts";
import { hookFilesOf } from "../../scripts/_lib/vendor/set-ups.ts";
import { DENO, documentedPermissions } from "./deno.ts";
import { onDisk, ROOT } from "./trees.ts";

export const MINUTES = 60_000;
export const SCANNERS = Object.keys(SCRIPTS).filter((name) => name !== "vendor");

/** A PATH with the system's tools and only these programs besides. */
export function pathWith(programs) {
  const folder = onDisk();
  for (const [name, target] of Object.entries(programs)) symlinkSync(target, join(folder, name));
  return `${folder}:/usr/bin:/bin`;
}

const PATH = pathWith({ deno: DENO });
const AGENT_VARIABLES = ["CLAUDE_PROJECT_DIR", "CURSOR_PROJECT_DIR", "AIMAESTRO_AGENT_DIR", "TARGET_REPO"];

/** Runs a program without blocking this process, which may be serving it files. */
export async function run(argv, { cwd, env, input = "" } = {}) {
  const inherited = Object.entries(process.env).filter(([name]) =>
    !AGENT_VARIABLES.includes(name) && !/^npm_(?!config_)/.test(name)
  );
  const child = Bun.spawn(argv, {
    cwd,
    env: { ...Object.fromEntries(inherited), PATH, NO_COLOR: "1", DENO_NO_UPDATE_CHECK: "1", ...env },
    stdin: Buffer.from(input),
    stderr: "pipe",
  });
  const [stdout, stderr, status] = await Promise.all([child.stdout.text(), child.stderr.text(), child.exited]);
  return { status, stdout, stderr };
}

/** Like `run`, for a step that has to succeed. Gives its output. */
export async function succeed(argv, options) {
  const { status, stdout, stderr } = await run(argv, options);
  expect(status, `${argv.join(" ")}\n${stdout}${stderr}`).toBe(0);
  return stdout;
}

/** Runs a script's file or URL from the project's root, with the permissions that it documents. */
export function denoRun(name, entry, args, { flags = [], places, ...options }) {
  const permissions = documentedPermissions(name, args, { DIR: ".", STATE_DIR: ".aimaestro/state", ...places });
  return run([DENO, "run", "--quiet", "--no-config", "--no-prompt", ...flags, ...permissions, entry, ...args], options);
}

export function vendor(cwd, args, { entry = join(ROOT, "scripts/vendor.ts"), env, places } = {}) {
  const PLUGIN_DIR = args[args.indexOf("--plugin") + 1];
  const hookFiles = hookFilesOf(args.includes("--hooks") ? args : AGENTS);
  const SETTINGS_DIR = hookFiles.map((file) => file.split("/")[0]).join(",") || args[0];
  const settings = {
    DEST: args[0] === "--plugin" ? PLUGIN_DIR : args[0],
    PLUGIN_DIR,
    PROJECT: ".",
    SETTINGS_DIR,
    ...places,
  };
  return denoRun("vendor", entry, args, { cwd, env, places: settings });
}

/** A project that takes every parser to read, and whose configuration would break or hijack a careless `deno run`. */
export function strangersProject(files = {}) {
  return onDisk({
    ".git/HEAD": "ref: refs/heads/main\n",
    "package.json": {
      type: "commonjs",
      packageManager: "pnpm@10.0.0",
      scripts: { test: "vitest" },
      devDependencies: { vitest: "3.0.0", "@playwright/test": "1.61.0" },
    },
    "pnpm-lock.yaml": "lockfileVersion: '9.0'\n",
    "pnpm-workspace.yaml": "packages:\n  - packages/*\n",
    "deno.json": { nodeModulesDir: "auto", imports: { "node:path": "./hijack.js", "node:module": "./hijack.js" } },
    "hijack.js": 'console.log("hijacked");\n',
    "tsconfig.json": '{\n  // strict\n  "compilerOptions": { "strict": true, "target": "es5" },\n}\n',
    "src/sum.ts": "export const sum = 1 + 1;\n".repeat(100),
    "src/sum.test.ts": 'import { test } from "vitest";\n',
    "api/pyproject.toml": '[project]\nname = "api"\ndependencies = ["flask"]\n',
    "jvm/pom.xml": "<project><artifactId>jvm</artifactId></project>\n",
    ...files,
  });
}

export function beforeTool(command, cwd) {
  return JSON.stringify({ hook_event_name: "PreToolUse", tool_name: "Bash", tool_input: { command }, cwd });
}

/** A run of each script on `strangersProject`: its arguments, something that it prints, and the files that it writes. */
const RUNS = {
  "stack-detect": { args: ["--json"], prints: '"test_runner": "vitest"', writes: /^AGENTS\.md$/ },
  "what-to-run": { args: ["package.json"], prints: "pnpm install" },
  "primary-stack": { args: ["--json"], prints: '"primary_stack": "typescript"' },
  "maintainer-fingerprint": { prints: '"package_manager": "pnpm"', writes: /^\.aimaestro\/state\/[\w-]+\.json$/ },
  "gavel-detect": { args: ["--json"], prints: '"framework": "playwright"' },
  "check-profile-freshness": { args: ["--json"], prints: '"installed": "1.61.0"' },
  "assess-stack": {
    args: ["--approve", "--json"],
    prints: '"adoption": "written"',
    writes: /^\.pair\/adoption\/.*\.md$/,
  },
  "command-guard": { command: "npm install", prints: "pnpm install" },
};

/** Every file under a folder, with its text. */
export function snapshot(folder) {
  const files = readdirSync(folder, { recursive: true }).filter((path) => statSync(join(folder, path)).isFile());
  return Object.fromEntries(files.sort().map((path) => [path, readFileSync(join(folder, path), "utf8")]));
}

export function changedSince(before, folder) {
  const after = snapshot(folder);
  return Object.keys({ ...before, ...after }).filter((path) => before[path] !== after[path]);
}

/** Asserts that `start(args, options)` runs the script to a right answer, and leaves only the script's own output. */
export async function expectWorks(name, cwd, start) {
  const { args = [], command, prints, writes } = RUNS[name];
  const before = snapshot(cwd);
  const { status, stdout, stderr } = await start(args, { cwd, input: command && beforeTool(command, cwd) });
  expect(status, stderr).toBe(0);
  expect(stdout).toContain(prints);
  expect(stdout + stderr).not.toMatch(/hijacked|not valid|permission is missing/);
  const changed = changedSince(before, cwd);
  expect(changed.filter((path) => !writes?.test(path))).toEqual([]);
  expect(changed.length > 0).toBe(Boolean(writes));
}

/** Serves a folder's files on loopback as plain text, as a raw-file host would. */
export function serveFiles(folder) {
  const requests = [];
  const server = Bun.serve({
    hostname: "127.0.0.1",
    port: 0,
    async fetch(request) {
      const { pathname } = new URL(request.url);
      requests.push(pathname);
      const file = Bun.file(join(folder, pathname));
      if (!await file.exists()) return new Response("not found", { status: 404 });
      return new Response(await file.bytes(), { headers: { "content-type": "text/plain; charset=utf-8" } });
    },
  });
  return { url: server.url.href, requests, stop: () => server.stop(true) };
}
