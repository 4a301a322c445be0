// @ts-check
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import process from "node:process";

/**
 * The binary of the `deno` dependency, else the one on PATH. It is taken from the platform's own package, which is
 * complete even when install scripts were not run.
 *
 * @returns {string}
 */
export function findDeno() {
  const { platform, arch } = process;
  try {
    const fromDeno = createRequire(createRequire(import.meta.url).resolve("deno/package.json"));
    const manifest = fromDeno.resolve(`@deno/${platform}-${arch}${platform === "linux" ? "-glibc" : ""}/package.json`);
    const binary = join(dirname(manifest), platform === "win32" ? "deno.exe" : "deno");
    return existsSync(binary) ? binary : "deno";
  } catch {
    return "deno";
  }
}

/**
 * Why Deno did not start, and what to do about it.
 *
 * @param {Error} error
 * @returns {string}
 */
export function startFailure(error) {
  return `stackprint: Deno could not be started (${error.message}); run \`npm ci\` in a clone, or put deno on PATH`;
}
