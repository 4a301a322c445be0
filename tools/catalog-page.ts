// Writes docs/detected.md from the catalog. Run it with `deno task docs`.
import { AUTOMATION_FRAMEWORKS } from "../detectors/catalog/automation.ts";
import { STACKS } from "../detectors/catalog/stacks.ts";
import { compareText, groupBy, sortedUnique } from "../detectors/core/lists.ts";
import { ECOSYSTEMS } from "../detectors/ecosystems/all.ts";
import { CATALOG } from "../detectors/facts/catalog.ts";
import { code, table } from "../scripts/_lib/markdown-text.ts";

const INTRODUCTION = `# What is detected

The ids that the reports use. \`stack-detect --json\` lists each technology that the product uses in \`tools\`:

\`\`\`json
{ "id": "react-router", "name": "React Router", "category": "framework", "version": "7.1.0" }
\`\`\`

Fixtures and examples do not count, and a docs site or a test project counts only for its own kind of tool. \`version\`
comes from the lockfile, the manifest, a version manager's pin or, for a server, its image's tag. It is \`null\` when only
a client, a plugin or an open range such as \`>=2\` shows the technology.

\`deno task docs\` writes this page from the rows in \`detectors/\`. [Extending](extending.md) shows how to add one.`;

function ids(rows: readonly { id: string }[]): string {
  return sortedUnique(rows.map(({ id }) => id)).map(code).join(" ");
}

function ecosystemTable(): string {
  const pages = groupBy(ECOSYSTEMS.filter(({ tools }) => tools.length > 0), ({ id, page }) => page ?? id);
  const rows = [...pages].sort(([a], [b]) => compareText(a, b)).map(([page, own]) => [
    `[${page}](ecosystems/${page}.md)`,
    ids(own.flatMap(({ tools }) => tools).filter(({ category }) => category === "package-manager")),
  ]);
  return table(["Page", "Package managers and build systems"], rows).join("\n");
}

function technologyList(): string {
  const byCategory = groupBy([...CATALOG.values()].map(([row]) => row), ({ category }) => category);
  return [...byCategory].sort(([a], [b]) => compareText(a, b))
    .map(([category, rows]) => `- **${category}:** ${ids(rows)}`).join("\n");
}

export function catalogPage(): string {
  return [
    INTRODUCTION,
    "## Ecosystems",
    ecosystemTable(),
    "## Stacks",
    ids(STACKS),
    "## Technologies",
    technologyList(),
    "## Automation frameworks",
    ids(AUTOMATION_FRAMEWORKS),
  ].join("\n\n") + "\n";
}

if (import.meta.main) Deno.writeTextFileSync("docs/detected.md", catalogPage());
