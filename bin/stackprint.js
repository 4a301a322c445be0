#!/usr/bin/env node
// @ts-check
// Starts one script under Deno. This file is JavaScript because Node runs it; the decisions are made in plan.ts.
import { spawn, spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { constants } from "node:os";
import { delimiter, dirname, join } from "node:path";
import process from "node:process";
import { fileURLToPath } from "node:url";
import { findDeno, startFailure } from "./find-deno.js";

const EXIT_INTERNAL = 70;
const root = fileURLToPath(new URL("..", import.meta.url));
const deno = findDeno();

/**
 * @param {string} message
 * @returns {never}
 */
function fail(message) {
  console.error(message);
  process.exit(EXIT_INTERNAL);
}

/**
 * A built package carries the planner as JavaScript. Deno runs its source instead in a clone, whose dist/ may be stale,
 * and in a package that was installed from git without being built.
 *
 * @param {string[]} args
 * @returns {Promise<import("./plan.ts").Plan>}
 */
async function planFor(args) {
  const built = new URL("../dist/launcher.js", import.meta.url);
  const isClone = existsSync(join(root, "tools/build.ts"));
  if (!isClone && existsSync(built)) {
    const { planLaunch } = await import(built.href);
    return planLaunch(args, { root, isBuilt: true, env: process.env });
  }
  const source = join(root, "bin/print-plan.ts");
  const planner = ["run", "--quiet", "--no-config", "--allow-read", "--allow-env", source, root, ...args];
  const { error, status, stdout, stderr } = spawnSync(deno, planner, { encoding: "utf8", stdio: ["ignore"] });
  return status === 0 ? JSON.parse(stdout) : fail(error ? startFailure(error) : stderr);
}

/** @param {import("./plan.ts").Launch} launch */
function start({ denoArgs, runsDeno }) {
  const path = runsDeno && deno !== "deno" ? { PATH: `${dirname(deno)}${delimiter}${process.env.PATH ?? ""}` } : {};
  const child = spawn(deno, denoArgs, {
    stdio: "inherit",
    env: { ...process.env, DENO_NO_UPDATE_CHECK: "1", ...path },
  });
  for (const signal of /** @type {const} */ (["SIGINT", "SIGTERM", "SIGHUP"])) {
    process.on(signal, () => child.kill(signal));
  }
  child.on("error", (error) => fail(startFailure(error)));
  child.on("exit", (code, signal) => process.exit(signal ? 128 + constants.signals[signal] : code));
}

const plan = await planFor(process.argv.slice(2));
if ("denoArgs" in plan) start(plan);
else {
  (plan.exitCode === 0 ? console.log : console.error)(plan.message);
  process.exitCode = plan.exitCode;
}
