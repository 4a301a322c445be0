// A console block under `<!-- in FOLDER -->` is run in a copy of that fixture, and must show what it prints.
import { expect, test } from "bun:test";
import { spawnSync } from "node:child_process";
import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { SCRIPTS } from "../../scripts/_lib/scripts.ts";
import { DENO } from "../support/deno.ts";
import { expectFile } from "../support/expected.ts";
import { onDisk, ROOT } from "../support/trees.ts";

const EXAMPLE = /(<!-- in (\S+) -->\n\n```console\n)([^]*?)(?=^```$)/gm;
const STACKPRINT = `stackprint() { name=$1; shift; "$DENO" run -q --no-config -RWE "$ROOT/scripts/$name.ts" "$@"; }`;

const pages = ["README.md", ...readdirSync(join(ROOT, "docs"), { recursive: true }).map((path) => `docs/${path}`)]
  .filter((path) => path.endsWith(".md")).map((path) => [path, readFileSync(join(ROOT, path), "utf8")]);

function replayed(fixture, session) {
  const cwd = onDisk({ ".git/HEAD": "" });
  cpSync(join(ROOT, fixture), cwd, { recursive: true });
  const env = { ...process.env, TARGET_REPO: cwd, AIMAESTRO_AGENT_DIR: cwd, DENO, ROOT, NO_COLOR: "1" };
  return session.split("\n").filter((line) => line.startsWith("$ ")).map((line) => {
    const { stdout } = spawnSync("sh", ["-c", `${STACKPRINT}\n${line.slice(2)}`], { cwd, env, encoding: "utf8" });
    return `${line}\n${stdout.replace(/^\n+|(?<=\n)\n+$/g, "")}`;
  }).join("");
}

test.each(pages.filter(([, text]) => text.match(EXAMPLE)))("the examples of %s are real", (path, text) => {
  expectFile(join(ROOT, path), text.replace(EXAMPLE, (_, head, fixture, session) => head + replayed(fixture, session)));
});

test("no page shows a session that is not run", () => {
  const count = (text, pattern) => text.match(pattern)?.length ?? 0;
  const unchecked = pages.filter(([, text]) => count(text, /^```console$/gm) !== count(text, EXAMPLE));
  expect(unchecked.map(([path]) => path)).toEqual([]);
});

test("each script's page shows it at work", () => {
  const shown = (name) => pages.some(([path, text]) => path === `docs/${name}.md` && text.match(EXAMPLE));
  // vendor takes seconds to bundle; the delivery tests run it.
  expect(Object.keys(SCRIPTS).filter((name) => !shown(name))).toEqual(["vendor"]);
});
