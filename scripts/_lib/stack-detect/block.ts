// The block that agents read. Each part has a cap, so the whole stays under 60 lines.
import { DATABASES } from "../../../detectors/catalog/databases.ts";
import { nameOf } from "../../../detectors/catalog/match.ts";
import { STACKS } from "../../../detectors/catalog/stacks.ts";
import type { Fact } from "../../../detectors/core/facts.ts";
import { FRAMEWORKS, LINTERS, MANAGERS, RUNNERS } from "../../../detectors/ecosystems/all.ts";
import type { Caution } from "../../../detectors/ecosystems/ecosystem.ts";
import { BLOCK_BEGIN, BLOCK_END } from "../../../detectors/formats/markdown.ts";
import type { TextChoice } from "../../../detectors/stack/answers.ts";
import type { DetectedStack } from "../../../detectors/stack/detect.ts";
import { code, plain, table } from "../markdown-text.ts";
import { printedCommand, projectTable } from "./project-table.ts";

const MOST_LISTED = 6;
const MOST_CAUTIONS = 4;

function listed(items: readonly string[], show: (item: string) => string): string {
  const more = items.length > MOST_LISTED ? ` and ${items.length - MOST_LISTED} more` : "";
  return items.slice(0, MOST_LISTED).map(show).join(", ") + more;
}

function names(rows: readonly { id: string; name: string }[], ids: readonly Fact<string>[]): string {
  return listed(ids.map(({ value }) => nameOf(rows, value)), plain);
}

function oneFileCommand({ answers, toolchain }: DetectedStack): string | null {
  const prefix = answers.test_single_cmd?.value;
  return prefix ? `${prefix} ${toolchain.testOneTakes ?? "<file>"}` : null;
}

function commandTable(stack: DetectedStack): string[] {
  const { answers, compose } = stack;
  const manager = answers.package_manager?.value ? nameOf(MANAGERS, answers.package_manager.value) : null;
  const runner = answers.test_runner?.value ? nameOf(RUNNERS, answers.test_runner.value) : null;
  const row = (category: string, choice: TextChoice | null, tool?: string | null, text = choice?.value): string[][] =>
    text ? [[category, plain(tool ?? choice?.tool ?? manager ?? "project's own"), code(text)]] : [];
  const database = names(DATABASES, answers.databases.slice(0, 1)) || "SQL";
  const [path, pattern] = [answers.migration_path?.value, answers.migration_pattern?.value];
  const rows = [
    ...row("Package manager", answers.install_cmd, manager),
    ...row("Test runner", answers.test_cmd, runner),
    ...row(
      "Test (single file)",
      answers.test_single_cmd,
      answers.test_single_cmd?.tool ?? runner,
      oneFileCommand(stack),
    ),
    ...row("Build", answers.build_cmd),
    ...row("Dev server", answers.dev_cmd),
    ...row("Lint", answers.lint_cmd),
    ...row("TypeCheck", answers.typecheck_cmd ?? answers.tsc_cmd),
    ...(path ? [["Database", database, `migrations in ${code(path)}`]] : []),
    ...(path && pattern ? [["Migration naming", database, `e.g. ${code(pattern)}`]] : []),
    ...(compose?.form.value ? [["Compose", code(compose.file), code(compose.form.value)]] : []),
  ];
  return rows.length > 0 ? table(["Category", "Tool", "Command"], rows) : [];
}

function conventions({ answers, toolchain }: DetectedStack): string[] {
  const environment = toolchain.testEnvironment?.value;
  return Object.entries({
    "Stack": plain(nameOf(STACKS, answers.primary_stack?.value ?? "")),
    "Frameworks": names(FRAMEWORKS, answers.frameworks),
    "Databases": names(DATABASES, answers.databases),
    "Linters": names(LINTERS, answers.linters),
    "Test file location": listed(toolchain.testPatterns?.value ?? [], code),
    "Test environment": environment ? code(environment) : "",
    "Setup files": listed(toolchain.setupFiles?.value ?? [], code),
    "Config files": listed(toolchain.configFiles ?? [], code),
  }).filter(([, text]) => text !== "").map(([label, text]) => `- **${label}:** ${text}`);
}

function needsLine({ testNeeds }: DetectedStack): string | null {
  if (!testNeeds) return null;
  const { services, steps } = testNeeds.value;
  const parts = [
    ...(services.length > 0 ? [`starts ${listed(services, code)}`] : []),
    ...(steps.length > 0 ? [`runs ${steps.map(code).join(", then ")}`] : []),
  ];
  return `Before the tests, CI ${parts.join(" and ")}`;
}

/** A warning against what another project of the product needs would be wrong there. */
function cautionsOf(stack: DetectedStack): Caution[] {
  const { toolchain, context, lead } = stack;
  const others = context.projects.filter((project) =>
    project.role === "product" && project !== lead?.project && project !== lead?.tested
  );
  const inUse = others.flatMap((
    project,
  ) => [printedCommand(stack, project, "install"), printedCommand(stack, project, "test")])
    .flatMap((text) => text?.replace(/^cd \S+ && /, "") ?? []);
  const byCommand = new Map(toolchain.cautions?.map((caution) => [caution.avoid, caution]));
  return [...byCommand.values()].filter(({ avoid }) => !inUse.includes(avoid)).slice(0, MOST_CAUTIONS);
}

/** `shown` is the text of the tables above. */
function instructions(stack: DetectedStack, shown: string): string[] {
  const { answers, toolchain, compose } = stack;
  const [oneFile, suite] = [oneFileCommand(stack), answers.test_cmd?.value];
  const changesFolder = oneFile?.startsWith("cd ") && /file|folder/.test(toolchain.testOneTakes ?? "file");
  return [
    oneFile && `Run single test file with: ${code(oneFile)}${changesFolder ? " (path relative to that folder)" : ""}`,
    suite && `Run full suite with: ${code(suite)}`,
    needsLine(stack),
    ...cautionsOf(stack).map(({ avoid, reason }) => `NEVER use ${code(avoid)} — ${reason}`),
    /\bCI=true /.test(shown) && "`CI=true` in the commands above is REQUIRED — do not omit it",
    compose?.form.value === "" && "Docker Compose is not installed here, so do not run Compose commands",
  ].filter((line) => typeof line === "string").map((line) => `- ${line}`);
}

function section(heading: string | null, lines: readonly string[]): string[] {
  return lines.length === 0 ? [] : ["", ...(heading ? [heading] : []), ...lines];
}

/** The block with "\n" line endings and none at its end. */
export function renderBlock(stack: DetectedStack, agent = "Agent"): string {
  const tables = [...section(null, commandTable(stack)), ...section("### Projects", projectTable(stack))];
  return [
    BLOCK_BEGIN,
    "## Project Stack (auto-detected by stack-detect)",
    "",
    "> Auto-generated — do not edit manually. Re-run `stack-detect` to refresh.",
    ...tables,
    ...section("### Key Conventions", conventions(stack)),
    ...section(`### ${plain(agent)} Instructions`, instructions(stack, tables.join("\n"))),
    BLOCK_END,
  ].join("\n");
}
