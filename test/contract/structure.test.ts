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

/** A module may import from its own layer and from earlier ones. */
const LAYERS = [
  /^detectors\/(?:core|libs)\//,
  /^detectors\/formats\//,
  /^detectors\/catalog\//,
  /^detectors\/tasks\//,
  /^detectors\/commands\//,
  /^detectors\/ecosystems\//,
  /^detectors\//,
  /^scripts\//,
];
const layerOf = (path) => LAYERS.findIndex((pattern) => pattern.test(path));
const ecosystemOf = (path) => /^detectors\/ecosystems\/(\w+)\//.exec(path)?.[1];

const edges = sources.flatMap(({ path, imports }) =>
  imports.filter((to) => to.startsWith(".")).map((to) => [path, join(dirname(path), to)])
);

test("imports run one way", () => {
  expect(edges.length).toBeGreaterThan(500);
  expect(edges.filter(([from, to]) => layerOf(to) > layerOf(from))).toEqual([]);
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
