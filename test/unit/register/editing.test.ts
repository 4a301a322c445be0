import { expect, test } from "bun:test";
import { cpSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { analyze } from "../../../detectors/projects/analysis.ts";
import { parseChoice } from "../../../detectors/register/choice.ts";
import { planner } from "../../../detectors/register/plan.ts";
import { Register } from "../../../detectors/register/register.ts";
import { review } from "../../../detectors/register/review.ts";
import { editRegister } from "../../../scripts/_lib/assess-stack/edit.ts";
import { MIXED, npmProject } from "../../support/registers.ts";
import { inMemory, onDisk, ROOT } from "../../support/trees.ts";

async function planned(text, choices, { files = npmProject({}), source = inMemory(files), ...more } = {}) {
  const [analysis, register] = [await analyze(source), new Register(text)];
  const request = {
    mode: "implementation",
    choices: choices.map(parseChoice),
    category: null,
    rationale: null,
    ...more,
  };
  const plan = (await planner(analysis, request, register))(register);
  return { ...plan, analysis, edited: editRegister(register, plan.changes) };
}

test.each([
  ["@scope/name@1.2", { name: "@scope/name", version: "1.2" }],
  ["org.slf4j:slf4j-api@2.0.9", { name: "org.slf4j:slf4j-api", version: "2.0.9" }],
  ["org.hibernate:hibernate-core:6.4.1.Final", { name: "org.hibernate:hibernate-core", version: "6.4.1.Final" }],
  ["github.com/jackc/pgx/v5@v5.5.0", { name: "github.com/jackc/pgx/v5", version: "5.5.0" }],
  ["node@20", { name: "node", version: "20.x" }],
  ["node@v20.x", { name: "node", version: "20.x" }],
  ["uvicorn[standard]@0.30", { name: "uvicorn", version: "0.30" }],
])("the choice %s is read", (text, choice) => expect(parseChoice(text)).toEqual(choice));

test.each([
  "zod",
  "zod@",
  "zod@3.",
  "zod@latest",
  "zod@^3.2",
  "@scope/name",
  "@1.2",
  "../../a@1.2",
  "a\n# b@1.2",
])(
  "the choice %j is refused",
  (text) => expect(parseChoice(text)).toBeString(),
);

test.each([
  ["tailwindcss@4.1", "Tailwind CSS v3.4.17", "Tailwind CSS v4.1"],
  ["next@16.0", "Next.js v15", "Next.js v16.0"],
  ["node@22.3", "Node.js 20", "Node.js 22.3"],
  ["typescript@6.0", "v5.x", "v6.0"],
  ["react-hook-form@7.54", "@7.53.0", "@7.54"],
  ["prisma@6.1.0", "^5.10.0", "^6.1.0"],
  ["typescript@5.4", "", ""],
  ["zod@3.23.8", "", ""],
  ["vitest@3.0", "", ""],
  ["langchain@0.3", "", ""],
  ["bun@1.1", "pnpm 9.12\n", "pnpm 9.12\n* bun v1.1 is adopted.\n"],
  ["pg@8.11", "|                  |\n", "|                  |\n| Database | pg | v8.11 |  |\n"],
])("%s changes %j to %j and nothing else", async (choice, before, after) => {
  expect((await planned(MIXED, [choice])).edited).toBe(MIXED.replace(before, after));
});

test.each([
  ["- zod is adopted.", "- zod v3.22 is adopted."],
  ["- zod is adopted (no version stated).", "- zod v3.22 is adopted."],
  ["- `zod`", "- `zod` v3.22"],
  ["- zod is adopted since 12.03.2024", "- zod v3.22 is adopted since 12.03.2024"],
  ["- zod is adopted as of 2024.03.12", "- zod v3.22 is adopted as of 2024.03.12"],
  ["- zod >=2.20 <3", "- zod >=3.22 <4"],
  ["- `zod>=3.1,<3.3`", "- `zod>=3.22,<3.23`"],
  ["- zod >=3.20 <4", "- zod >=3.20 <4"],
  ["- zod 3.10–3.12", "- zod 3.22"],
  ["- zod <3", "- zod v3.22"],
  [
    "## Libraries\n| Name | Version | Approved |\n|-|-|-|\n| a | 1.0 | Yes |\n",
    "## Libraries\n| Name | Version | Approved |\n|-|-|-|\n| a | 1.0 | Yes |\n| zod | v3.22 | Adopted |\n",
  ],
  ["- zod v2.1 or v3.1", "- zod v2.1 or v3.22"],
  ["| Name | Version |\n|-|-|\n| zod | latest |\n", "| Name | Version |\n|-|-|\n| zod | v3.22 |\n"],
  ["## Libraries\r\n- a v1.0", "## Libraries\r\n- a v1.0\r\n- zod v3.22 is adopted.\r\n"],
  [
    "## Libraries\n- a v1.0\n\n  More.\n\nEnd.\n",
    "## Libraries\n- a v1.0\n\n  More.\n- zod v3.22 is adopted.\n\nEnd.\n",
  ],
  ["## Libraries\n\n## AI\n", "## Libraries\n\n- zod v3.22 is adopted.\n\n## AI\n"],
  ["## Web\n- a v1.0", "## Web\n- a v1.0\n\n## Core libraries\n\n- zod v3.22 is adopted.\n"],
  [
    "# Stack\n\n## Testing\n### Libraries\n",
    "# Stack\n\n## Core libraries\n\n- zod v3.22 is adopted.\n\n## Testing\n### Libraries\n",
  ],
])(
  "zod@3.22 turns %j into %j",
  async (before, after) => expect((await planned(before, ["zod@3.22"])).edited).toBe(after),
);

test("--category finds a section by its heading, or makes one", async () => {
  const text = "## Frameworks\n\n- a v1.0\n\n## UI frameworks\n\n- b v1.0\n";
  const edited = async (category) => (await planned(text, ["c@1.0"], { category })).edited;
  expect(await edited("ui frameworks")).toBe(`${text}- c v1.0 is adopted.\n`);
  expect(await edited("Logging")).toBe(`${text}\n## Logging\n\n- c v1.0 is adopted.\n`);
  expect(await edited("testing")).toBe(text);
});

test("a rationale stays one line of text", async () => {
  const { edited } = await planned("## Libraries\n", ["zod@3.22"], { rationale: "a\n## Testing <!-- `b`" });
  expect(edited).toBe("## Libraries\n\n- zod v3.22 is adopted. Rationale: a ## Testing &lt;!-- \\`b\\`.\n");
});

test("an entry that would land in an open code block is refused", async () => {
  await expect(planned("- a v1.0\n```\n", ["zod@3.22"])).rejects.toThrow("would not be read back");
});

const PYTHON = {
  "pyproject.toml": '[tool.poetry]\nname = "a"\n[tool.poetry.dependencies]\nnumpy = "^2.1"\n',
  "poetry.lock": '[[package]]\nname = "numpy"\nversion = "2.1.0"\npython-versions = ">=3.10"\n',
};
const NEEDS_20 = npmProject({ undici: ["7.1.0", ">=20.18.1"] });

test.each([
  ["- Prisma v5.1", ["drizzle-orm@0.30"], undefined, ["category Prisma"]],
  ["- @prisma/client v5.1", ["typeorm@0.3"], undefined, ["category Prisma"]],
  ["- a v1.0", ["prisma@5.1", "typeorm@0.3"], undefined, ["category Prisma"]],
  ["- pnpm v9.1", ["yarn@4.1"], undefined, ["category pnpm"]],
  ["- Prisma v5.1", ["@prisma/client@5.2"], undefined, []],
  ["- Prisma v5.1\n- knex v3.0", ["knex@3.1"], undefined, []],
  ["- Django v5.0", ["express@4.18"], undefined, []],
  ["- PostgreSQL v16.1", ["pg@8.11"], undefined, []],
  ["- Node.js v18.19", ["undici@7.1"], NEEDS_20, ["runtime Node.js"]],
  ["- Node.js v18.0+", ["undici@7.1"], NEEDS_20, ["runtime Node.js"]],
  ["- Node.js v20", ["undici@7.1"], NEEDS_20, []],
  ["- Node.js v18.19", ["undici@6.0"], NEEDS_20, []],
  ["- Node.js v18.19", ["undici@7.1", "node@22.1"], NEEDS_20, []],
  ["- Node.js v22.1", ["node@18.19"], NEEDS_20, ["runtime undici"]],
  ["- a v1.0", ["undici@7.1"], { ...NEEDS_20, ".nvmrc": "18" }, ["runtime Node.js"]],
  ["- a v1.0", ["undici@7.1"], npmProject({ undici: ["7.1.0", ">=20"] }, { engines: { node: ">=18" } }), []],
  ["- Python 3.9", ["numpy@2.1"], PYTHON, ["runtime Python"]],
])("%j with %j", async (text, choices, files, expected) => {
  const { conflicts } = await planned(text, choices, { files });
  expect(conflicts.map((conflict) => `${conflict.kind} ${conflict.with}`)).toEqual(expected);
});

test("a requirement is not verified unless that very version states it", async () => {
  const notesFor = async (choice) => (await planned("- Node.js v22.1", [choice], { files: NEEDS_20 })).notes;
  expect(await notesFor("undici@7.1")).toEqual([]);
  expect(await notesFor("undici@6.0")).toEqual([expect.stringContaining("not verified")]);
});

async function expectCleanAfterBootstrap(source) {
  const { analysis, edited } = await planned(null, [], { mode: "bootstrap", source });
  expect(await review(analysis, new Register(edited))).toEqual({ unlisted: [], drift: [] });
  expect((await planned(edited, [], { mode: "bootstrap", source })).edited).toBe(edited);
}

const STACKS = join(ROOT, "fixtures/stacks");

test.each(readdirSync(STACKS).filter((name) => !name.endsWith(".json")))(
  "a review after bootstrapping %s is clean",
  (name) => {
    const copy = onDisk({ ".git/HEAD": "" });
    cpSync(join(STACKS, name), copy, { recursive: true });
    return expectCleanAfterBootstrap(copy);
  },
);

test.each([["main.zig", "Zig"], ["main.cpp", "C++"], ["main.c", "C"], ["main.nim", "Nim"], ["a.R", "R"]])(
  "a bootstrap of %s adopts %s",
  async (file, name) => {
    const { edited } = await planned(null, [], { mode: "bootstrap", files: { [`src/${file}`]: "x" } });
    expect(edited).toContain(`## Language\n\n- ${name} is adopted`);
    expect(new Register(edited).isPopulated).toBeTrue();
  },
);

test("so is one of packages whose names read as grammar, versions or markup", () => {
  const names = [
    "is",
    "not",
    "rationale",
    "v8",
    "1.2",
    "__proto__",
    "a\n## AI",
    "a`b",
    "*x*",
    "a|b",
    "_",
    "~~a~~",
    "a.",
  ];
  const dependencies = Object.fromEntries(names.flatMap((name) => [[name, "1.0.0"], [`${name}2`, "*"]]));
  return expectCleanAfterBootstrap(inMemory({ "package.json": { dependencies } }));
});

test.each([
  ["## Core libraries\nDo not use:\n- joi\n", "## Core libraries\n\n- zod v3.22 is adopted.\n\nDo not use:\n- joi\n"],
  [
    "## Core libraries\n- pino v9.0\n\nBanned:\n\n- joi\n",
    "## Core libraries\n- pino v9.0\n- zod v3.22 is adopted.\n\nBanned:\n\n- joi\n",
  ],
])("an entry stays out of the list of what is refused in %j", async (text, expected) => {
  expect((await planned(text, ["zod@3.22"])).edited).toBe(expected);
});
