// fixtures/released/block holds an AGENTS.md, a CLAUDE.md line and a .stackprint.json from commit a0deb1f.
import { expect, test } from "bun:test";
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { runScript } from "../support/deno.ts";
import { onDisk, ROOT, writeFiles } from "../support/trees.ts";

function released() {
  const dir = onDisk({ ".git/HEAD": "" });
  cpSync(join(ROOT, "fixtures/released/block"), dir, { recursive: true });
  return dir;
}

const agents = (dir) => readFileSync(join(dir, "AGENTS.md"), "utf8");
const around = (text) => text.split(/<!-- BEGIN[^]*END STACK DETECT -->/);

test("a block of format 1 passes --check, with a note, until one of its commands changes", () => {
  const dir = released();
  expect(runScript("stack-detect", [dir, "--check"]))
    .toMatchObject({ status: 0, stderr: expect.stringContaining("the block is in format 1") });
  writeFiles(dir, { ".stackprint.json": { build_cmd: "./release.sh" } });
  expect(runScript("stack-detect", [dir, "--check"]).status).toBe(1);
});

test("a write upgrades it, and keeps the text around it", () => {
  const dir = released();
  const before = agents(dir);
  expect(runScript("stack-detect", [dir]).stdout).toContain("AGENTS.md updated");
  expect(around(agents(dir))).toEqual(around(before));
  expect(agents(dir)).toContain("Correct it in `.stackprint.json`");
  expect(runScript("stack-detect", [dir, "--check"])).toMatchObject({ status: 0, stderr: "" });
});

test("the settings and the Compose record are read whole", () => {
  expect(runScript("stack-detect", [released(), "--json", "--dry-run"]).json()).toMatchObject({
    build_cmd: "./release.sh --local",
    dev_cmd: null,
    frameworks: ["express"],
    docker_compose: "docker compose",
  });
});
