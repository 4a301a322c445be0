import { expect, test } from "bun:test";
import { BLOCK_BEGIN, BLOCK_END } from "../../../detectors/formats/markdown.ts";
import { analyze } from "../../../detectors/projects/analysis.ts";
import { AGENTS } from "../../../scripts/_lib/hooks/agents.ts";
import { contextFor } from "../../../scripts/_lib/hooks/start-up.ts";
import { notePlacement } from "../../../scripts/_lib/stack-detect/placement.ts";
import { inMemory } from "../../support/trees.ts";

const blockOf = (...lines) => [BLOCK_BEGIN, "", ...lines, "", BLOCK_END].join("\n");
const BLOCK = blockOf("- Run one file with `jest <file>`");
const repoOf = async (files) => (await analyze(inMemory(files))).repo;

async function agentsThatGetContext(files) {
  const repo = await repoOf(files);
  return AGENTS.filter((agent) => contextFor(repo, BLOCK, agent) !== null);
}

test.each([
  ["no file", {}, AGENTS],
  ["a stale block", { "AGENTS.md": blockOf("- Run `mocha`") }, AGENTS],
  ["broken markers", { "AGENTS.md": BLOCK_BEGIN }, AGENTS],
  ["a current block", { "AGENTS.md": `# Ours\n\n${BLOCK}\n` }, ["gemini"]],
  ["a CLAUDE.md that hides it", { "AGENTS.md": BLOCK, "CLAUDE.md": "x" }, ["claude", "gemini"]],
  ["imports", { "AGENTS.md": BLOCK, "CLAUDE.md": "@AGENTS.md\n", "GEMINI.md": "@./AGENTS.md\n" }, []],
  ["an override", { "AGENTS.md": BLOCK, "AGENTS.override.md": "x" }, ["codex", "gemini", "hermes"]],
  ["a file too long", { "AGENTS.md": `${"x\n".repeat(20_000)}${BLOCK}` }, ["codex", "gemini", "hermes"]],
  ["the block in CLAUDE.md", { "CLAUDE.md": BLOCK }, ["codex", "gemini", "cursor", "copilot"]],
])("with %s, the block goes to the agents that do not read it themselves", async (_, files, agents) => {
  expect(await agentsThatGetContext(files)).toEqual([...agents]);
});

test("a sub-agent gets the block whatever the files hold", async () => {
  expect(contextFor(await repoOf({ "CLAUDE.md": BLOCK }), BLOCK, "claude", true)).toBe(BLOCK);
});

test("Gemini CLI gets no angle brackets, which it would turn into entities", async () => {
  const block = blockOf("> Generated", "- `jest <file> -t <name>`", "- Python `>=3.10, <4`");
  expect(contextFor(await repoOf({}), block, "gemini").trim()).toBe(
    "Generated\n- `jest FILE -t NAME`\n- Python `at least 3.10, below 4`",
  );
});

test("a block over the cap loses whole lines, the longest first", async () => {
  const block = blockOf("- short", `- ${"long ".repeat(2000)}`, "- last");
  expect(contextFor(await repoOf({}), block, "codex")).toBe(blockOf("- short", "- last"));
});

test.each([["Be brief.\n", 1], ["@./AGENTS.md\n", 0]])("a GEMINI.md of %j gets %d notes", async (text, count) => {
  const repo = await repoOf({ "GEMINI.md": text });
  notePlacement(repo, "AGENTS.md", BLOCK);
  expect(repo.notes().filter((note) => note.startsWith("GEMINI.md: Gemini CLI"))).toHaveLength(count);
});
