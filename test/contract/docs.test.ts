import { expect, test } from "bun:test";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { LIMITS } from "../../detectors/core/limits.ts";
import { catalogPage } from "../../tools/catalog-page.ts";
import { GENERATED_SCHEMAS } from "../../tools/schemas.ts";
import { ROOT } from "../support/trees.ts";

const read = (path) => readFileSync(join(ROOT, path), "utf8");
const pages = readdirSync(join(ROOT, "docs"), { recursive: true }).filter((path) => path.endsWith(".md")).map((path) =>
  join("docs", path)
);

test("docs/detected.md matches the catalog (run `deno task docs`)", () => {
  const unpadded = (text) => text.replace(/\s+|-{2,}/g, "");
  expect(unpadded(read("docs/detected.md"))).toBe(unpadded(catalogPage()));
});

test("docs/limits.md has a row for every limit, with its value, and no other row", () => {
  const stated = (value) => value % 2 ** 20 === 0 ? `${value / 2 ** 20} MiB` : value.toLocaleString("en-US");
  const rows = [...read("docs/limits.md").matchAll(/\| (\d[^|]*?) +\| `(\w+)` +\|$/gm)];
  expect(rows.map(([, value, name]) => `${name}: ${value}`).sort())
    .toEqual(Object.entries(LIMITS).map(([name, value]) => `${name}: ${stated(value)}`).sort());
});

test("every link leads to a file and a heading that exist", () => {
  const anchorsOf = (path) =>
    [...read(path).matchAll(/^#+ (.+)/gm)].map(([, title]) =>
      title.toLowerCase().replace(/[^\w -]/g, "").replaceAll(" ", "-")
    );
  const broken = ["README.md", ...pages].flatMap((page) =>
    [...read(page).replace(/```[^]*?```|`[^`\n]*`/g, "").matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]+))?\)/g)].filter(
      ([, file, anchor]) => {
        const target = file ? join(dirname(page), file) : page;
        return !existsSync(join(ROOT, target)) || (anchor && !anchorsOf(target).includes(anchor));
      },
    ).map(([link]) => `${page} ${link}`)
  );
  expect(broken).toEqual([]);
});

test("the README leads to every page, and the page of ids to each ecosystem's", () => {
  const isLinked = (page) =>
    read("README.md").includes(`(${page})`) || read("docs/detected.md").includes(`(${page.replace("docs/", "")})`);
  expect(pages.filter((page) => !isLinked(page))).toEqual([]);
});

test.each(Object.entries(GENERATED_SCHEMAS))(
  "schemas/%s follows the table of kinds (run `deno task docs`)",
  (name, schema) => {
    expect(JSON.parse(read(`schemas/${name}.schema.json`))).toEqual(schema);
  },
);
