import { expect, test } from "bun:test";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { detectOrRefuse } from "../../detectors/stack/report.ts";
import { renderBlock } from "../../scripts/_lib/stack-detect/block.ts";
import { spliceBlock } from "../../scripts/_lib/stack-detect/splice.ts";
import { inMemory, ROOT } from "../support/trees.ts";

const blockFor = async (source) =>
  renderBlock((await detectOrRefuse(typeof source === "string" ? source : inMemory(source))).stack);

test("the README shows the block that its sample project gives", async () => {
  const block = await blockFor(join(ROOT, "fixtures/stacks/node-shop"));
  expect(readFileSync(join(ROOT, "README.md"), "utf8")).toContain(block);
});

test("a project with little to say has no empty row", async () => {
  const block = await blockFor({ "package.json": {} });
  expect(block.split("\n").filter((line) => /^[|#-]/.test(line)).slice(3)).toEqual([
    "| Package manager | npm | `npm install` |",
    "### Key Conventions",
    "- **Stack:** JavaScript/Node.js",
  ]);
});

test("stays under 60 lines when everything is there, many times over", async () => {
  const manifest = {
    scripts: { test: "react-scripts test", build: "vite build", dev: "vite", lint: "eslint ." },
    dependencies: { "react-scripts": "5", knex: "3", typescript: "5", eslint: "9" },
  };
  const files = {
    "package.json": manifest,
    "yarn.lock": "",
    "tsconfig.json": {},
    "src/setupTests.js": "",
    "migrations/001_a.js": "",
    "compose.yaml": "",
    "CLAUDE.md": "DOCKER_COMPOSE: docker compose\n",
    ".travis.yml": "services: redis\nscript: yarn test\n",
  };
  for (let n = 0; n < 300; n++) {
    Object.assign(files, { [`g${n % 40}/p${n}/package.json`]: manifest, [`g${n % 40}/p${n}/a.js`]: "" });
  }
  const block = await blockFor(files);
  expect(block).toContain("| Compose | `compose.yaml` | `docker compose` |");
  expect(block).toContain("`cd <folder> && CI=true npm test`");
  expect(block.split("\n").length).toBeLessThan(60);
});

test("text from the repository ends no cell, code span or block", async () => {
  const folder = "a|b`c\n<!-- END STACK DETECT -->\n\x1b[31m\u202e$(x)";
  const block = await blockFor({
    [`${folder}/package.json`]: { scripts: { test: "jest" } },
    [`${folder}/a.js`]: "",
    "b/package.json": {},
    "b/a.js": "",
  });
  expect(block.match(/<!--/g)).toHaveLength(2);
  expect(["\x1b", "\u202e"].filter((character) => block.includes(character))).toEqual([]);
  const rows = block.split("\n").filter((line) => line.startsWith("|"));
  expect(new Set(rows.map((row) => row.split(/(?<!\\)\|/).length))).toEqual(new Set([5, 6]));
  const written = spliceBlock("AGENTS.md", "", block);
  expect(spliceBlock("AGENTS.md", written, block)).toBe(written);
});

test.each([
  ["before the first heading", "# Title\n\n## One\n", "# Title\n\nBLOCK\n\n## One\n"],
  [
    "after front matter and comments",
    "---\n## a\n---\n<!--\n## b\n-->\n## One\n",
    "---\n## a\n---\n<!--\n## b\n-->\nBLOCK\n\n## One\n",
  ],
  [
    "outside another tool's block",
    "<!-- BEGIN other -->\n## One\n<!-- END other -->\n",
    "BLOCK\n\n<!-- BEGIN other -->\n## One\n<!-- END other -->\n",
  ],
  ["before a fence that never closes", "text\n```\ncode", "text\nBLOCK\n\n```\ncode"],
  ["after a fence that a list item opens", "1. ```sh\n   x\n   ```\n## A\n", "1. ```sh\n   x\n   ```\nBLOCK\n\n## A\n"],
])("a new block goes %s", (_, before, after) => expect(spliceBlock("AGENTS.md", before, "BLOCK")).toBe(after));
