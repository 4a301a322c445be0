import { expect, test } from "bun:test";
import { Repo } from "../../../detectors/core/repo.ts";
import { versionText } from "../../../detectors/register/adopted-version.ts";
import { identifyPackage } from "../../../detectors/register/identity.ts";
import { readRegister, Register } from "../../../detectors/register/register.ts";
import { MIXED, REGISTER } from "../../support/registers.ts";
import { inMemory } from "../../support/trees.ts";

/** The adopted versions of a package, or null if it is not listed. */
function adopted(text, name, ecosystem = "node") {
  const { entries, versions } = new Register(text).find(identifyPackage(name, ecosystem));
  return entries.length > 0 ? versions.map(versionText).join(" ") : null;
}

const TABLE = "| Area | Library | Version | Why |\n|---|---|---|---|\n";

test.each([
  ["- zod v3.22.4 is adopted for validation.", "zod", "3.22.4"],
  ["- zod is adopted for validation (zod v3.22.4).", "zod", "3.22.4"],
  ["- zod is adopted for validation (v3.22).", "zod", "3.22"],
  ["- zod is adopted\n  for validation (v3.22).", "zod", "3.22"],
  ["- zod is adopted for parsing and validation (v3.22).", "zod", "3.22"],
  ["- `zod` `v3.22` is adopted.", "zod", "3.22"],
  ["- Validation — zod v3.22", "zod", "3.22"],
  ["- zod — schemas, v3.22", "zod", "3.22"],
  ["1. **Zod**: 3.22", "zod", "3.22"],
  ["- **Validation:** `zod` (3.22)", "zod", "3.22"],
  ["- **zod**@3.22", "zod", "3.22"],
  ["- [zod](https://example.com/v9.9) version 3.22", "zod", "3.22"],
  ["- zod\n  - Version: 3.22", "zod", "3.22"],
  ["# Stack\n### Zod\n\n- **Version**: 3.22", "zod", "3.22"],
  ["- `@scope/name@1.2.3`", "@scope/name", "1.2.3"],
  ["- @scope/name@^1.2.3", "@scope/name", "^1.2.3"],
  ["- eslint v9.34.0 and @eslint/js v9.33.0", "@eslint/js", "9.33.0"],
  ["- ESLint/Prettier v3.1", "eslint", ""],
  ["- husky, lint-staged and commander are adopted.", "lint-staged", ""],
  ["We use Express for HTTP and pino for logs.", "pino", ""],
  ["The server is built on Express.", "express", ""],
  ["- Express.js 4.18", "express", "4.18"],
  ["- Day.js v1.11", "dayjs", "1.11"],
  ["- Prisma ORM v5.1", "@prisma/client", "5.1"],
  ["- React Hook Form v7.5", "react-hook-form", "7.5"],
  ["- Turborepo v2.x", "turbo", "2.x"],
  ["- Angular 17", "@angular/forms", ""],
  ["- React is adopted for UI (peer dependency: ^18.0.0 || ^19.0.0).", "react", "^18.0.0 ^19.0.0"],
  ["- ollama v0.1.34+", "ollama", ">=0.1.34"],
  [`${TABLE}| Forms | yup + formik | ^1.4.0, ^2.4.5 | |`, "formik", "^2.4.5"],
  [`${TABLE}| Auth | passport, bcrypt | bcrypt 5.1 | |`, "bcrypt", "5.1"],
  ["Name | Version\n--- | ---\nzod | v3.22", "zod", "3.22"],
  ["- `pydantic>=2.5,<3`", "pydantic", ">=2.5 <3", "python"],
  ["- typing_extensions 4.9", "typing-extensions", "4.9", "python"],
  ["- com.google.guava:guava:33.0.0-jre", "com.google.guava:guava", "33.0.0-jre", "jvm"],
  ["- Guava v33.0", "com.google.guava:guava", "33.0", "jvm"],
  ["- github.com/jackc/pgx/v5 v5.5.0", "github.com/jackc/pgx/v5", "5.5.0", "go"],
  ["- Cobra 1.8", "github.com/spf13/cobra", "1.8", "go"],
  ["- spf13/cobra 1.8", "github.com/spf13/cobra", "1.8", "go"],
  ["- uvicorn[standard] 0.30", "uvicorn", "0.30", "python"],
  ["- `uvicorn[standard]==0.30`", "uvicorn", "0.30", "python"],
  ["**Validation:** Zod", "zod", ""],
  ["- Validation - Zod", "zod", ""],
  ["- The library for validation is zod v3.22", "zod", "3.22"],
  ["<table><tr><td>zod</td><td>3.22</td></tr></table>", "zod", "3.22"],
  ["- zod v3.22 is adopted (joi was rejected)", "zod", "3.22"],
  ["- zod v3.22 — validation, since joi was dropped", "zod", "3.22"],
  ["- zod v3.22 is adopted and must not be used in the UI", "zod", "3.22"],
  ["- zod v3.22, joi v17 (rejected)", "zod", "3.22"],
  ["- joi was replaced by zod v3.22", "zod", "3.22"],
  ["- Migrated from Joi to Zod v3.22", "zod", "3.22"],
  ["- Not allowed:\n  - joi\n- zod v3.22", "zod", "3.22"],
  ["Do not use:\n\n- joi\n\nAdopted:\n\n- zod v3.22", "zod", "3.22"],
  ["Use these to avoid bugs:\n\n- zod v3.22", "zod", "3.22"],
  ["- Laravel 11", "laravel/framework", "11", "php"],
].map(([text, name, version, ecosystem = "node"]) => [text, name, version, ecosystem]))(
  "%j lists %s at %j",
  (text, name, version, ecosystem) => expect(adopted(text, name, ecosystem)).toBe(version),
);

test.each([
  ["- eslint-plugin-react v7.37 (for React linting)", "react"],
  ["- react-dom v18.2", "react"],
  ["- @types/react v18.2", "react"],
  ["- @vitejs/plugin-react v4.3 is adopted for React refresh.", "react"],
  ["- React Router v6", "react"],
  ["- React Router v6", "router"],
  ["- React v18.2", "react-dom"],
  ["- next-themes v0.4", "next"],
  ["- lodash.get v4.4", "lodash"],
  ["- lodash.get v4.4", "lodash-get"],
  ["- prisma v5.1", "@prisma/client"],
  ["- PostgreSQL v16", "pg"],
  ["- pino v9.0 is adopted for debug output.", "debug"],
  ["- pino v9.0 (debug, info)", "debug"],
  ["- Config: dotenv v16.4", "config"],
  ["- zod v3.22 is adopted instead of joi v17.", "joi"],
  ["- zod v3.22 is adopted. Rationale: smaller, and `joi` v17.1 is slow.", "joi"],
  ["- Do **not** use `moment`.", "moment"],
  ["- moment v2.30 is no longer approved.", "moment"],
  ["- Don't use moment", "moment"],
  ["- moment isn’t allowed", "moment"],
  ["- Banned: moment", "moment"],
  ["- moment v2.30 (rejected)", "moment"],
  ["- moment v2.30 — deprecated, do not use", "moment"],
  ["- moment v2.30 — this library is banned", "moment"],
  ["- moment (v2.30) is banned", "moment"],
  ["- moment and joi are not allowed", "moment"],
  ["- **Not allowed:**\n  - moment v2.30", "moment"],
  ["Libraries to avoid:\n\n- joi\n- moment", "moment"],
  ["**Rejected**\n\n- moment", "moment"],
  ["Note: moment is under discussion", "moment"],
  ["- zod v3.22 (joi is not allowed)", "joi"],
  ["- joi was replaced by zod v3.22", "joi"],
  ["- Migrated from Joi to Zod v3.22", "joi"],
  ["- ~~moment v2.30~~", "moment"],
  ["| Name | Status |\n|-|-|\n| moment | Rejected |", "moment"],
  ["- zod v3.22", "constructor"],
])("%j does not list %s", (text, name) => expect(adopted(text, name)).toBeNull());

test.each(["\n", "\r\n"])("a register in mixed styles, with %j", (ending) => {
  const expected = {
    typescript: "5.x",
    next: "15",
    tailwindcss: "3.4.17",
    "react-router-dom": "6.26",
    "react-hook-form": "7.53.0",
    zod: "3.23",
    "@radix-ui/react-slot": "",
    "@prisma/client": "^5.10.0",
    redis: "",
    vitest: "2.1.0",
    "@playwright/test": "1.48",
    ...Object.fromEntries(
      "react vite typeorm moment axios jquery lodash request".split(" ").map((name) => [name, null]),
    ),
  };
  const text = `\ufeff${MIXED.replaceAll("\n", ending)}`;
  expect(Object.fromEntries(Object.keys(expected).map((name) => [name, adopted(text, name)]))).toEqual(expected);
});

test.each([
  ["", false],
  ["# Tech Stack\n\n## Purpose\n\nAll choices must be documented here.\n\nLast updated 2026", false],
  ["# Tech Stack\n\n## Language\n\n- To be decided\n- [name] vX.Y", false],
  ["# Tech Stack\n\n## Testing\n\n- vitest v2.1\n\n## AI\n\n- openai v4.6", false],
  ["# Tech stack of the AI test bench\n\n- zod v3.22", true],
  ["## Language\n\n- TypeScript", true],
])("%j is populated: %p", (text, isPopulated) => expect(new Register(text).isPopulated).toBe(isPopulated));

test("very long lines are read in linear time", () => {
  for (
    const unit of [
      "a",
      "a ",
      "`",
      "(",
      "|",
      " ",
      "-",
      "1.",
      "v1 ",
      "<!--",
      "](",
      "~~a",
      "is ",
      "A/",
      "*",
      "a: ",
      "(rejected ",
      "a[",
      "n't ",
    ]
  ) {
    const text = `- ${unit.repeat(20_000)}\n\n# ${unit.repeat(20_000)}x\n`;
    const start = process.cpuUsage();
    expect(adopted(`- zod v3.22\n\n${text}`, "zod")).toBe("3.22");
    expect(process.cpuUsage(start).user / 1e6, unit).toBeLessThan(2);
  }
});

test("a register in a folder that may not be entered is not taken for a missing one", () => {
  const source = inMemory({ "go.mod": "" });
  const info = (path) => {
    if (path.startsWith(".pair/")) throw new Error("EACCES: permission denied, lstat '/somewhere'");
    return source.info(path);
  };
  expect(() => readRegister(new Repo({ ...source, info }))).toThrow(
    `${REGISTER}: it cannot be read (permission denied)`,
  );
});
