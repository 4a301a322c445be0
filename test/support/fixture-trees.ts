import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "./trees.ts";

const folder = join(ROOT, "fixtures/stacks");

/** Every tree of fixtures/stacks as [name, { path: text }]. */
export const FIXTURE_TREES = readdirSync(folder).filter((name) => !name.endsWith(".json")).sort().map((name) => {
  const paths = readdirSync(join(folder, name), { recursive: true }).filter((path) =>
    statSync(join(folder, name, path)).isFile()
  );
  return [name, Object.fromEntries(paths.sort().map((path) => [path, readFileSync(join(folder, name, path), "utf8")]))];
});
