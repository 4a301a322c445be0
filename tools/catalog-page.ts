// Writes docs/detected.md from the catalog. Run it with `deno task docs`.
import { AUTOMATION_FRAMEWORKS } from "../detectors/catalog/automation.ts";
import { CI_SYSTEMS } from "../detectors/catalog/ci.ts";
import { DATABASES } from "../detectors/catalog/databases.ts";
import { STACKS } from "../detectors/catalog/stacks.ts";
import type { Technology } from "../detectors/catalog/technology.ts";
import { unique } from "../detectors/core/lists.ts";
import { ECOSYSTEMS, FRAMEWORKS, LINTERS, MANAGERS, RUNNERS } from "../detectors/ecosystems/all.ts";
import { code, table } from "../scripts/_lib/markdown-text.ts";

function section<Row extends { id: string; name: string }>(
  title: string,
  column: string,
  rows: readonly Row[],
  detail: (row: Row) => string,
): string {
  return `## ${title}\n\n${
    table(["Id", "Name", column], rows.map((row) => [code(row.id), row.name, detail(row)])).join("\n")
  }`;
}

function signsOf({ packages, shipped, files, programs }: Technology): string {
  const ecosystems = unique(Object.keys({ ...shipped, ...packages }));
  const signs = [
    ecosystems.length > 0 && `packages (${ecosystems.join(", ")})`,
    files && "files",
    programs && "commands",
  ];
  return signs.filter(Boolean).join(", ") || "its ecosystem's reader";
}

export function catalogPage(): string {
  return [
    "# What is detected",
    "Generated from the rows in `detectors/` by `deno task docs`. [Extending](extending.md) shows how to add a row.",
    section(
      "Stacks",
      "Sources",
      STACKS,
      ({ endings, claims }) =>
        [...endings, ...claims ? [claims.ending] : []].map(code).join(" ") || "those of its project",
    ),
    section(
      "Package managers",
      "Ecosystem",
      MANAGERS,
      ({ ecosystem }) =>
        `[${ecosystem}](ecosystems/${ECOSYSTEMS.find(({ id }) => id === ecosystem)?.page ?? ecosystem}.md)`,
    ),
    section("Test runners", "Shown by", RUNNERS, signsOf),
    section("Frameworks", "Shown by", FRAMEWORKS, signsOf),
    section("Databases", "Shown by", DATABASES, signsOf),
    section("Linters", "Shown by", LINTERS, signsOf),
    section(
      "CI systems",
      "Files",
      CI_SYSTEMS,
      ({ places: [[folder, pattern]] }) => code(folder.length > 1 ? `${folder}/${pattern}` : pattern),
    ),
    section("Automation frameworks", "Ecosystem", AUTOMATION_FRAMEWORKS, ({ ecosystem }) => ecosystem),
  ].join("\n\n") + "\n";
}

if (import.meta.main) Deno.writeTextFileSync("docs/detected.md", catalogPage());
