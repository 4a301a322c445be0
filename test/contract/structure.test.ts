// The shape that docs/architecture.md describes.
import { expect, test } from "bun:test";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { ROOT } from "../support/trees.ts";

const sources = ["detectors", "scripts"].flatMap((folder) =>
  readdirSync(join(ROOT, folder), { recursive: true }).filter((path) => path.endsWith(".ts")).map((path) =>
    join(folder, path)
  )
).map((path) => {
  // A template literal that starts with code is the text of a module that we write for others.
  const text = readFileSync(join(ROOT, path), "utf8").replace(/`(?:import |\/\*\* @)(?:[^`\\]|\\.)*`/gs, "");
  return {
    path,
    text,
    imports: [...text.matchAll(/(?:^(?:import|export|\})[^"\n]* from |\bimport\()"([^"]+)"/gm)].map((match) =>
      match[1]
    ),
  };
});

const REGISTERED = sources.find(({ path }) => path === "detectors/ecosystems/registry.ts").imports
  .map((to) => join("detectors/ecosystems", to).replace(/(?:\/mod)?\.ts$/, ""))
  .filter((place) => !place.endsWith("/none"));

/** The folders in each row of the page's table of layers. */
const LAYERS = readFileSync(join(ROOT, "docs/architecture.md"), "utf8").split(/^## /m)
  .find((section) => section.startsWith("Layers")).split("\n").filter((line) => line.startsWith("| `"))
  .map((row) => row.split("|")[1].match(/[\w/-]+\//g));
const layerOf = (path) => LAYERS.findIndex((folders) => folders.some((folder) => path.startsWith(folder)));
const folderOf = (path) => LAYERS.flat().find((folder) => path.startsWith(folder));
const ecosystemOf = (path) => REGISTERED.find((place) => path === `${place}.ts` || path.startsWith(`${place}/`));

const edges = sources.flatMap(({ path, imports }) =>
  imports.filter((to) => to.startsWith(".")).map((to) => [path, join(dirname(path), to)])
);

test("every module lies in a layer, and every layer has modules", () => {
  expect(new Set(sources.map(({ path }) => folderOf(path)))).toEqual(new Set(LAYERS.flat()));
});

test.each(LAYERS.flat())("%s imports only from itself and the layers above it", (folder) => {
  // The walk reaches the disk through a library, and libraries throw the core's errors.
  const isAllowed = (to) => to.startsWith(folder) || layerOf(to) < layerOf(folder) || layerOf(to) === 0;
  expect(edges.filter(([from, to]) => from.startsWith(folder) && !isAllowed(to))).toEqual([]);
});

test("only the registry knows the ecosystems", () => {
  const reaching = edges.filter(([from, to]) => ecosystemOf(to) && ecosystemOf(to) !== ecosystemOf(from));
  expect([...new Set(reaching.map(([from]) => from))]).toEqual(["detectors/ecosystems/registry.ts"]);
});

test("third-party modules are named only in detectors/libs, at the versions that the tests install", () => {
  const { devDependencies } = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));
  const foreign = sources.flatMap(({ path, imports }) =>
    imports.filter((to) => !to.startsWith(".")).map((to) => [path, to])
  );
  expect(foreign.filter(([path]) => !path.startsWith("detectors/libs/"))).toEqual([]);
  for (const [, to] of foreign.filter(([path]) => path.startsWith("detectors/libs/npm/"))) {
    const [, name, version] = /^npm:(.+)@([\d.]+)/.exec(to);
    expect(devDependencies[name], name).toBe(version);
  }
});
