// @ts-check
// npm's `prepare`, the one script that runs for `npm ci`, for `npm pack` and for an install from a git URL.
import { spawnSync } from "node:child_process";
import process from "node:process";
import { fileURLToPath } from "node:url";
import { findDeno, startFailure } from "../bin/find-deno.js";

// After `npm ci`, the build only makes the launcher quicker: a clone needs no API, and can run from its sources.
const isOptional = process.env.npm_command === "ci";
const build = [fileURLToPath(new URL("build.ts", import.meta.url)), ...(isOptional ? ["--scripts-only"] : [])];
const { error, status } = spawnSync(findDeno(), ["run", "--quiet", "--no-config", "--allow-all", ...build], {
  stdio: "inherit",
});
if (error) console.error(startFailure(error));
process.exitCode = isOptional ? 0 : status ?? 1;
