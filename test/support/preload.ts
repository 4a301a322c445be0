// Bun cannot resolve `npm:` specifiers, so each one in detectors/libs/npm is pointed at the installed package.
import { afterAll, mock } from "bun:test";
import { readdirSync, readFileSync } from "node:fs";

const folder = new URL("../../detectors/libs/npm/", import.meta.url);

for (const file of readdirSync(folder)) {
  const text = readFileSync(new URL(file, folder), "utf8");
  for (const [, specifier, name, subPath = ""] of text.matchAll(/"(npm:(.+)@[\d.]+(\/[^"]+)?)"/g)) {
    const installed = await import(name + subPath);
    mock.module(specifier, () => installed);
  }
}

const { removeTrees } = await import("./trees.ts");
afterAll(removeTrees);
