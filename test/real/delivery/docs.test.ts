import { expect, test } from "bun:test";
import { load } from "js-yaml";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { AGENTS } from "../../../scripts/_lib/hooks/agents.ts";
import { SCRIPTS } from "../../../scripts/_lib/scripts.ts";
import { SET_UPS } from "../../../scripts/_lib/vendor/set-ups.ts";
import { permissionsTable, TABLE } from "../../../tools/permissions-table.ts";
import { run, strangersProject, vendor } from "../../support/delivery.ts";
import { runScript } from "../../support/deno.ts";
import { ROOT } from "../../support/trees.ts";

const [install, hooks] = ["install", "hooks"].map((name) => readFileSync(join(ROOT, "docs", `${name}.md`), "utf8"));
const unpadded = (table) => table.replace(/-{3,}/g, "---").replace(/ +/g, " ");

test("the table of permissions is current (`deno task docs` rewrites it)", () => {
  expect(unpadded(TABLE.exec(install)[0])).toBe(unpadded(permissionsTable()));
});

test("no task starts a bare `deno`, which Deno would take for the npm package of that name and fail to run", async () => {
  const { tasks } = await Bun.file(join(ROOT, "deno.json")).json();
  expect(Object.values(tasks).filter((line) => /(?:^|&& )deno /.test(line))).toEqual([]);
});

test("every placeholder is explained", () => {
  const paths = Object.values(SCRIPTS).flatMap(({ grants }) => grants).filter(({ access }) =>
    /read|write/.test(access)
  );
  const placeholders = new Set(paths.flatMap(({ targets }) => targets.map((target) => target.split("/")[0])));
  expect([...placeholders].filter((name) => !install.includes(`\n| \`${name}\` `))).toEqual([]);
});

test.each(AGENTS)("the page on hooks says where the hooks of %s go, and what was tested", (agent) => {
  const [setUp, tested] = hooks.split("\n").filter((line) => line.startsWith(`| \`${agent}\``));
  const { file, events = [] } = SET_UPS[agent];
  expect([file, ...events.map(({ name }) => name)].filter((word) => !setUp.includes(`\`${word}\``))).toEqual([]);
  expect(tested).toBeString();
});

test("the commands for pre-commit, lefthook and GitHub Actions fail until the block is written", async () => {
  const [preCommit, lefthook, workflow] = [...hooks.matchAll(/```yaml\n(.*?)```/gs)].map(([, text]) => load(text));
  const commands = [
    preCommit.repos[0].hooks[0].entry,
    lefthook["pre-commit"].commands["stack-detect"].run,
    workflow.jobs.check.steps.at(-1).run,
  ];
  const cwd = strangersProject();
  await vendor(cwd, [".agents/skills", "--skill", "stack-detect"]);
  const statuses = () => Promise.all(commands.map(async (line) => (await run(["sh", "-c", line], { cwd })).status));
  expect(await statuses()).toEqual([1, 1, 1]);
  runScript("stack-detect", [cwd]);
  expect(await statuses()).toEqual([0, 0, 0]);
});
