import { expect, test } from "bun:test";
import { reviewReport } from "../../../detectors/register/review.ts";
import { npmProject, REGISTER } from "../../support/registers.ts";
import { inMemory } from "../../support/trees.ts";

const reviewOf = (text, name) => reviewReport(inMemory({ ...npmProject({ [name]: "3.22.4" }), [REGISTER]: text }));
const table = (...rows) => [rows[0], rows[0].replace(/[^|]+/g, "-"), ...rows.slice(1)].join("\n");

// deno-fmt-ignore
const HEADINGS = ["Don't use", "Blocklist", "Hold", "Graveyard", "Trial", "Legacy frontend", "Verboten", "Libraries we regret", "❌ Libraries", "Not yet", "禁止"];
// deno-fmt-ignore
const REMARKS = [
  "is deprecated", "❌", "— under evaluation", "(on its way out)", "is on ice", "will be removed", "?", "(do not use)", ": needs approval",
  "— use dayjs for dates", "→ dayjs", "is adopted (deprecated)", "was used until 2023", "may be adopted", "stinks", "; going to be replaced",
  ". Do not use.", "\n  - Status: on trial", "\n  - deprecated", ", joi v17 (both banned)", "🦖", "for removal", "or dayjs v1.11",
];

test.each([
  ...HEADINGS.map((heading) => `# Stack\n## ${heading}\n- moment v3.22`),
  ...REMARKS.map((remark) => `- moment v3.22 ${remark}`),
  "# Stack\n## Blocklist\n### Frontend\n- moment v3.22 is adopted",
  "- [ ] moment v3.22",
  "- ❌ moment",
  "- <del>moment v3.22</del>",
  "- <s>moment</s>",
  "- Ditch moment v3.22",
  "- Nope: moment",
  "- moment is a security risk",
  "- moment is approved: false",
  "We used to use moment.",
  table("| From | To |", "| moment | dayjs |"),
  table("| Package | Decision |", "| moment | Nope |"),
  "- Candidates\n  - moment",
  "We might use moment v3.22.",
  "We are evaluating the following.\n\n- moment",
  "- dayjs is adopted as the successor to `moment`",
  "- Anything except moment",
  "- zod is adopted, and moment v3.22 is on ice",
  table("| Banned |", "| moment |"),
  table("| Use | Instead of |", "| dayjs | moment |"),
  table("| Allowed | Banned |", "| dayjs | moment |"),
  table("| Package | Approved |", "| moment | No |"),
  table("| Package | Approved |", "| moment | |"),
  table("| Package | Use instead |", "| moment | dayjs |"),
  table("| Package | Status |", "| moment | Simmering |"),
  table("| Package | Notes |", "| moment | being phased out |"),
])("%j does not approve moment, and is cited", async (text) => {
  const line = text.split("\n").findIndex((written) => written.includes("moment")) + 1;
  const { unlisted, notes } = await reviewOf(text, "moment");
  expect(unlisted).toEqual([{ name: "moment", version: "3.22.4", files: ["package.json"], line }]);
  expect(notes).toEqual([`${REGISTER}:${line}: moment is named here, but not plainly as in use`]);
});

test.each([
  "- no deps except zod",
  "- zod/lodash",
  "- lodash/zod",
  "- zod is adopted for forms: no setup required",
  "- [x] zod",
  "- zod (approved 2024-03-12 by Ann)",
  "- zod v3.22 (replaces the deprecated joi)",
  "# Stack\n## What we use\n- only zod",
  "- ✅ zod v3.22",
  "- zod — fast schema validation",
  "- zod (not for the UI) is adopted",
  "- zod v3.22 instead of joi",
  "- zod is adopted, and joi is banned",
  "- zod v3.22. Do not use joi.",
  "- zod v3.22\n- joi (deprecated)",
  "- moment (deprecated), zod",
  "# Stack\n## 🚀 Backend\n- zod",
  "# Stack\n## Zebra\n- zod v3.22 is adopted. Rationale: joi is ❌ deprecated.",
  table("| Use | Instead of |", "| zod | joi |"),
  table("| Allowed | Banned |", "| zod | joi |"),
  table("| Package | Approved |", "| zod | Yes |"),
  table("| Package | Status |", "| `zod` in a Next.js route | In use |"),
  table("| Package | Version | Status |", "| zod | v3.22 | |"),
])("%j approves zod", async (text) => {
  expect(await reviewOf(text, "zod")).toEqual({ unlisted: [], drift: [], notes: [] });
});

test.each(["deprecated", "future", "hold", "none", "except", "stop", "false", "debt"])(
  "a package may be called %s",
  async (name) => {
    const written = name === "none" ? "`none`" : name;
    for (const entry of ["v3.22.4 is adopted.", "is adopted (no version stated)."]) {
      expect((await reviewOf(`- ${written} ${entry}`, name)).unlisted).toEqual([]);
    }
  },
);

test("a family's approval leaves out a member that is refused by name", async () => {
  const text = "## UI\n- `@radix-ui/*`\n## Blocklist\n- `@radix-ui/react-toast`";
  expect((await reviewOf(text, "@radix-ui/react-toast")).unlisted).toMatchObject([{ line: 4 }]);
  expect((await reviewOf(text, "@radix-ui/react-slot")).unlisted).toEqual([]);
});
