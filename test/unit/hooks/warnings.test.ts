import { expect, test } from "bun:test";
import { diskSource } from "../../../detectors/core/disk-source.ts";
import { Repo } from "../../../detectors/core/repo.ts";
import { oldHookWarnings, sharingWarnings } from "../../../scripts/_lib/vendor/warnings.ts";
import { inMemory, ROOT } from "../../support/trees.ts";

const COPIES = [".claude/skills/a/SKILL.md", ".claude/skills/a/scripts/a.js"];

test.each([
  [{}, []],
  [{ ".gitignore": ".claude/\n", ".prettierrc": "" }, [
    "git ignores .claude/skills",
    "git ignores .claude/settings.json",
  ]],
  [{ ".gitignore": ".claude/*\n!.claude/settings.json\n" }, ["git ignores .claude/skills"]],
  [{ ".gitignore": "*.js\n" }, ["git ignores .claude/skills"]],
  [{ ".prettierrc.json": {} }, ["add .claude/skills to .prettierignore"]],
  [{ "package.json": { devDependencies: { prettier: "3" } }, ".prettierignore": "*.md\n" }, ["Prettier"]],
  [{ ".prettierrc": "", ".prettierignore": ".claude\n" }, []],
  [{ "biome.json": {} }, ["Biome"]],
  [{ "biome.json": { files: { includes: ["**", "!.claude"] } } }, []],
])("%j gives the warnings %j", (files, warnings) => {
  expect(sharingWarnings(new Repo(inMemory(files)), ".claude/skills", COPIES, [".claude/settings.json"]))
    .toEqual(warnings.map((text) => expect.stringContaining(text)));
});

test("the first release's hooks are pointed out for each agent that a run leaves out", () => {
  const repo = new Repo(diskSource(`${ROOT}/fixtures/released/vendored`));
  expect(oldHookWarnings(repo, ".agents/skills", ["claude", "codex"])).toEqual(
    ["--hooks gemini", "--hooks cursor"].map((text) => expect.stringContaining(text)),
  );
});
