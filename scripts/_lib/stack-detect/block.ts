// The block that agents read, in format 2. It stays under 60 lines, and holds no count and no order by size.
import { DATABASES } from "../../../detectors/catalog/databases.ts";
import { nameOf } from "../../../detectors/catalog/match.ts";
import { PLATFORMS } from "../../../detectors/catalog/products.ts";
import { STACKS } from "../../../detectors/catalog/stacks.ts";
import { ALL_KINDS, keyOf, type Kind, KINDS } from "../../../detectors/commands/kinds.ts";
import type { Fact } from "../../../detectors/core/facts.ts";
import { FRAMEWORKS, LINTERS, MANAGERS, RUNNERS } from "../../../detectors/ecosystems/all.ts";
import { BLOCK_BEGIN, BLOCK_END } from "../../../detectors/formats/markdown.ts";
import type { TextChoice } from "../../../detectors/stack/answers.ts";
import type { DetectedStack } from "../../../detectors/stack/detect.ts";
import { code, plain } from "../markdown-text.ts";
import { instructions, oneFileCommand } from "./instructions.ts";
import { paddedTable, wrapped } from "./layout.ts";
import { listed } from "./listed.ts";
import { projectTable } from "./project-table.ts";

export interface BlockOptions {
  /** The name in the heading of the instructions. */
  readonly agent?: string;
  /** The line that starts what-to-run. */
  readonly pointer?: string;
}

const MOST_LINES = 59;
const MOST_PROJECT_ROWS = 10;
const FEWEST_PROJECT_ROWS = 3;
const MOST_RUNTIMES = 3;

function names(rows: readonly { id: string; name: string }[], ids: readonly Fact<string>[]): string {
  return listed(ids.map(({ value }) => nameOf(rows, value)), plain);
}

function commandRows(stack: DetectedStack): string[][] {
  const { answers } = stack;
  const manager = answers.package_manager?.value ? nameOf(MANAGERS, answers.package_manager.value) : null;
  const runner = answers.test_runner?.value ? nameOf(RUNNERS, answers.test_runner.value) : null;
  const row = (label: string, choice: TextChoice | null, tool?: string | null, text = choice?.value): string[][] =>
    text ? [[label, plain(tool ?? choice?.tool ?? manager ?? "project's own"), code(text)]] : [];
  const rowsOf = (kind: Kind, label: string): string[][] => {
    if (kind === "install") return row(label, answers.install_cmd, manager);
    if (kind === "typecheck") return row(label, answers.typecheck_cmd ?? answers.tsc_cmd);
    if (kind !== "test") return row(label, answers[keyOf(kind)]);
    const { test_cmd: suite, test_single_cmd: oneFile, test_name_cmd: byName } = answers;
    return [
      ...row(label, suite, runner),
      ...row("Test (single file)", oneFile, oneFile?.tool ?? runner, oneFileCommand(stack)),
      ...row("Test (by name)", byName, byName?.tool ?? runner),
    ];
  };
  return ALL_KINDS.flatMap((kind) => KINDS[kind].label ? rowsOf(kind, KINDS[kind].label) : []);
}

function commandTable(stack: DetectedStack): string[] {
  const { answers, compose } = stack;
  const database = names(DATABASES, answers.databases.slice(0, 1)) || "SQL";
  const [path, pattern] = [answers.migration_path?.value, answers.migration_pattern?.value];
  const services = stack.testNeeds().value.start_cmd;
  const rows = [
    ...[...answers.runtimes].slice(0, MOST_RUNTIMES)
      .map((
        [id, { value }],
      ) => [
        "Runtime",
        plain(nameOf([...PLATFORMS, ...STACKS, ...MANAGERS], id)),
        `version ${value.split(/ *\|\| */).map(code).join(" or ")}`,
      ]),
    ...commandRows(stack),
    ...(services ? [["Services", "Compose", code(services)]] : []),
    ...(path ? [["Database", database, `migrations in ${code(path)}`]] : []),
    ...(path && pattern ? [["Migration naming", database, `e.g. ${code(pattern)}`]] : []),
    ...(compose?.form.value ? [["Compose", code(compose.file), code(compose.form.value)]] : []),
  ];
  return rows.length > 0 ? paddedTable(["Category", "Tool", "Command"], rows) : [];
}

/** The last goes first when the block is too long. */
function conventions(stack: DetectedStack): string[] {
  const { answers } = stack;
  const { testPatterns, testEnvironment, setupFiles, configFiles } = stack.details();
  return Object.entries({
    "Stack": plain(nameOf(STACKS, answers.primary_stack?.value ?? "")),
    "Test file location": listed(testPatterns?.value ?? [], code),
    "Generated, do not edit": listed(answers.generated_paths.map(({ value }) => value), code, 3),
    "Frameworks": names(FRAMEWORKS, answers.frameworks),
    "Databases": names(DATABASES, answers.databases),
    "Linters": names(LINTERS, answers.linters),
    "Test environment": testEnvironment ? code(testEnvironment.value) : "",
    "Setup files": listed(setupFiles?.value ?? [], code, 3),
    "Config files": listed(configFiles ?? [], code, 3),
  }).filter(([, text]) => text !== "").map(([label, text]) => `**${label}:** ${text}`);
}

function section(heading: string | null, lines: readonly string[]): string[] {
  return lines.length === 0 ? [] : ["", ...(heading ? [heading, ""] : []), ...lines];
}

function bullets(items: readonly string[]): string[] {
  return items.flatMap((item) => wrapped(item, "- "));
}

/** The block with "\n" line endings and none at its end. */
export function renderBlock(stack: DetectedStack, { agent = "Agent", pointer }: BlockOptions = {}): string {
  const [commands, facts] = [commandTable(stack), conventions(stack)];
  let projects = projectTable(stack, MOST_PROJECT_ROWS);
  const { needed, repeated } = instructions(stack, [...commands, ...projects].join("\n"), pointer);
  const lines = (): string[] => [
    BLOCK_BEGIN,
    "",
    "## Project Stack (auto-detected by stack-detect)",
    "",
    "> Auto-generated — do not edit manually. Correct it in `.stackprint.json`.",
    ...section(null, commands),
    ...section("### Projects", projects),
    ...section("### Key Conventions", bullets(facts)),
    ...section(`### ${plain(agent)} Instructions`, bullets([...repeated, ...needed])),
    "",
    BLOCK_END,
  ];
  const isTooLong = (): boolean => lines().length > MOST_LINES;
  if (isTooLong()) repeated.length = 0;
  while (isTooLong() && facts.length > 2) facts.pop();
  for (let rows = MOST_PROJECT_ROWS - 1; isTooLong() && rows >= FEWEST_PROJECT_ROWS; rows--) {
    projects = projectTable(stack, rows);
  }
  if (isTooLong()) facts.length = 1;
  if (isTooLong()) projects = [];
  while (isTooLong() && needed.length > 1) needed.pop();
  return lines().join("\n");
}
