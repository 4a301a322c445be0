#!/usr/bin/env node
// @ts-check
// Starts one script under Deno. This file is JavaScript because Node runs it; the decisions are made in plan.ts.
import { spawn, spawnSync } from "node:child_process";
import { existsSync, readdirSync, statSync } from "node:fs";
import { constants } from "node:os";
import { join } from "node:path";
import process from "node:process";
import { fileURLToPath } from "node:url";
import { findDeno, startFailure } from "./find-deno.js";

const EXIT_INTERNAL = 70;
const SOURCE_FOLDERS = ["bin", "scripts", "detectors"];
const root = fileURLToPath(new URL("..", import.meta.url));
const planner = new URL("../dist/launcher.js", import.meta.url);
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
 * Whether anything in a folder has changed since a time. A folder's own time shows a deletion.
 *
 * @param {string} folder
 * @param {number} time
 * @returns {boolean}
 */
function hasChangedSince(folder, time) {
  return statSync(folder).mtimeMs > time || readdirSync(folder, { withFileTypes: true }).some((entry) => {
    const path = `${folder}/${entry.name}`;
    return entry.isDirectory() ? hasChangedSince(path, time) : statSync(path).mtimeMs > time;
  });
}

/** Whether dist/ is there and, in a clone, newer than every source. */
function isBuilt() {
  const time = statSync(planner, { throwIfNoEntry: false })?.mtimeMs;
  if (time === undefined) return false;
  const isClone = existsSync(join(root, "tools/build.ts"));
  return !isClone || !SOURCE_FOLDERS.some((folder) => hasChangedSince(join(root, folder), time));
}

/**
 * dist/ holds the planner as JavaScript. Without it, Deno is started once more, to run the planner's source.
 *
 * @param {string[]} args
 * @returns {Promise<import("./plan.ts").Plan>}
 */
async function planFor(args) {
  if (isBuilt()) {
    const { planLaunch } = await import(planner.href);
    return planLaunch(args, { root, isBuilt: true, deno, env: process.env });
  }
  const source = join(root, "bin/print-plan.ts");
  const denoArgs = ["run", "--quiet", "--no-config", "--allow-read", "--allow-env", source, root, ...args];
  const { error, status, stdout, stderr } = spawnSync(deno, denoArgs, { encoding: "utf8", stdio: ["ignore"] });
  return status === 0 ? JSON.parse(stdout) : fail(error ? startFailure(error) : stderr);
}

/** @param {import("./plan.ts").Launch} launch */
function start({ denoArgs }) {
  const child = spawn(deno, denoArgs, { stdio: "inherit", env: { ...process.env, DENO_NO_UPDATE_CHECK: "1" } });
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
