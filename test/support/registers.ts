import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { runScript } from "./deno.ts";
import { expectValid } from "./schema.ts";
import { ROOT } from "./trees.ts";

export const REGISTER = ".pair/adoption/tech/tech-stack.md";
export const LOG = ".pair/adoption/decision-log";
export const MIXED = readFileSync(join(ROOT, "fixtures/registers/mixed.md"), "utf8");

/** Runs the script with `--json`; `exit` is its exit code. */
export function assess(folder, ...args) {
  const { status, stdout, stderr } = runScript("assess-stack", [folder, "--json", ...args]);
  if (stdout === "") return { exit: status, stderr };
  const result = JSON.parse(stdout);
  expectValid("assess-stack", result);
  return { exit: status, stderr, ...result };
}

export function read(folder, path = REGISTER) {
  return readFileSync(join(folder, path), "utf8");
}

export function topics(folder, under = LOG) {
  const names = existsSync(join(folder, under)) ? readdirSync(join(folder, under)) : [];
  return names.map((name) => name.replace(/^\d{4}-\d\d-\d\d-(.+)\.md$/, "$1")).sort();
}

/** Every file under .pair with its text. */
export function snapshot(folder) {
  const root = join(folder, ".pair");
  const entries = existsSync(root) ? readdirSync(root, { recursive: true, withFileTypes: true }) : [];
  const paths = entries.filter((entry) => entry.isFile()).map(({ parentPath, name }) => join(parentPath, name));
  return Object.fromEntries(paths.map((path) => [path, readFileSync(path, "latin1")]));
}

/** A package.json and its lockfile. Each package is a version, or a version and the Node.js range that it needs. */
export function npmProject(packages, more = {}) {
  const entries = Object.entries(packages).map(([name, value]) => [name, ...[value].flat()]);
  return {
    "package.json": {
      name: "app",
      dependencies: Object.fromEntries(entries.map(([name, version]) => [name, `^${version}`])),
      ...more,
    },
    "package-lock.json": {
      lockfileVersion: 3,
      packages: Object.fromEntries(
        entries.map(([name, version, node]) => [`node_modules/${name}`, { version, engines: node && { node } }]),
      ),
    },
    "src/index.js": "",
  };
}
