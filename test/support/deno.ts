// Bun checks no permissions, so scripts are tested in real Deno with exactly the flags they document.
import { spawn, spawnSync } from "node:child_process";
import { join } from "node:path";
import { permissionFlags, requiredGrants } from "../../scripts/_lib/scripts.ts";
import { ROOT } from "./trees.ts";

/** STACKPRINT_DENO runs the script tests on another Deno, such as the oldest that we support. */
export const DENO = process.env.STACKPRINT_DENO || join(ROOT, "node_modules/.bin/deno");

/** STACKPRINT_IMPORT_MAP runs the script tests against another build, such as the one on @std. */
const importMap = process.env.STACKPRINT_IMPORT_MAP ? [`--import-map=${process.env.STACKPRINT_IMPORT_MAP}`] : [];

/** The permissions that a script documents for these arguments. `places` fills in DIR, STATE_DIR and the like. */
export function documentedPermissions(name, args, places) {
  const flags = args.filter((arg) => arg.startsWith("--")).map((arg) => arg.slice(2).split("=")[0]);
  return permissionFlags(
    requiredGrants(name, flags),
    (target) => [target.replace(/^[A-Z_]+/, (word) => places[word] ?? word)],
  );
}

/** Deno's arguments for a script. Its first argument is taken for DIR unless `permissions` or `places` says more. */
export function denoArgs(name, args, { permissions, places, grant = [] } = {}) {
  const flags = permissions ?? documentedPermissions(name, args, { DIR: args[0], ...places });
  return [
    "run",
    "--quiet",
    "--no-config",
    "--no-prompt",
    ...importMap,
    ...flags,
    ...grant,
    join(ROOT, "scripts", `${name}.ts`),
    ...args,
  ];
}

function environment(env) {
  return { ...process.env, NO_COLOR: "1", DENO_NO_UPDATE_CHECK: "1", LD_LIBRARY_PATH: undefined, ...env };
}

/** Runs a script to its end. Options: permissions, places, grant (further flags), cwd, env, input. */
export function runScript(name, args, options = {}) {
  const { cwd, env, input } = options;
  const { status, stdout, stderr } = spawnSync(DENO, denoArgs(name, args, options), {
    cwd,
    input,
    env: environment(env),
    encoding: "utf8",
    timeout: 60_000,
    maxBuffer: 1 << 28,
  });
  return { status, stdout, stderr, json: () => JSON.parse(stdout) };
}

/** Starts a script without waiting. `done` resolves to its exit code. */
export function startScript(name, args, options = {}) {
  const child = spawn(DENO, denoArgs(name, args, options), {
    cwd: options.cwd,
    env: environment(options.env),
    stdio: "ignore",
  });
  return { child, done: new Promise((resolve) => child.on("close", resolve)) };
}
