// @ts-check
// npm's `prepare`, the one script that runs both for `npm pack` and for an install from a git URL.
import { spawnSync } from "node:child_process";
import process from "node:process";
import { fileURLToPath } from "node:url";
import { findDeno, startFailure } from "../bin/find-deno.js";

// A clone runs from its sources, so `npm ci` has nothing to build.
if (process.env.npm_command !== "ci") {
  const build = fileURLToPath(new URL("build.ts", import.meta.url));
  const { error, status } = spawnSync(findDeno(), ["run", "--quiet", "--no-config", "--allow-all", build], {
    stdio: "inherit",
  });
  if (error) console.error(startFailure(error));
  process.exitCode = status ?? 1;
}
