import { sortedUnique } from "../detectors/core/lists.ts";
import { redactSecrets } from "../detectors/core/redact.ts";
import { type Analysis, analyze } from "../detectors/projects/analysis.ts";
import { type NameAndVersion, parseChoice } from "../detectors/register/choice.ts";
import type { Mode } from "../detectors/register/plan.ts";
import { haltWithoutRegister, readRegister, type Register } from "../detectors/register/register.ts";
import { review } from "../detectors/register/review.ts";
import { doubtIn } from "../detectors/register/standing.ts";
import { tokensOf } from "../detectors/register/tokens.ts";
import { report } from "./_lib/assess-stack/report.ts";
import { isSettled, type Result, toResult } from "./_lib/assess-stack/result.ts";
import { type Input, type Outcome, readableFolder, runScript, usageError } from "./_lib/cli.ts";
import { EXIT } from "./_lib/exit.ts";
import { toJson } from "./_lib/output.ts";

const MODES: readonly Mode[] = ["bootstrap", "implementation", "review"];

const FLAGS = {
  choice: { value: "NAME@VERSION", repeatable: true, help: "a technology to adopt, such as zod@3.22 or node@20" },
  mode: { value: "MODE", choices: MODES, help: "detected if left out" },
  category: { value: "NAME", help: "the choices' section (default: the catalog's, else core libraries)" },
  rationale: { value: "TEXT", help: "why; recorded as not given if left out" },
  architectural: { help: "write the record to tech/adr instead of decision-log" },
  approve: { help: "write the proposal and its record" },
  reject: { help: "turn the proposal down; write nothing and exit 1" },
  force: { help: "let an approval stand despite a conflict" },
};

type Options = Input<keyof typeof FLAGS>;

function choicesOf(input: Options): NameAndVersion[] {
  const choices = new Map<string, NameAndVersion>();
  for (const text of input.values("choice")) {
    const choice = parseChoice(text);
    if (typeof choice === "string") throw usageError(`--choice ${text}: ${choice}`);
    const earlier = choices.get(choice.name.toLowerCase());
    if (earlier && earlier.version !== choice.version) {
      throw usageError(`--choice gives two versions of ${choice.name}`);
    }
    choices.set(choice.name.toLowerCase(), choice);
  }
  return [...choices.values()];
}

function oneLine(text: string | undefined): string | null {
  return text?.replace(/\s+/g, " ").trim() || null;
}

function today(): string {
  const now = new Date();
  return [now.getFullYear(), now.getMonth() + 1, now.getDate()].map((part) => `${part}`.padStart(2, "0")).join("-");
}

/** A review with no choice only reports. */
async function gate(analysis: Analysis, register: Register, input: Options): Promise<Result> {
  if (input.has("approve")) analysis.repo.note("--approve does nothing in a review without a --choice");
  const findings = await review(analysis, register);
  const count = findings.unlisted.length;
  const unsettled = input.has("reject") ? "Rejected" : "Awaiting approval";
  return toResult({
    mode: "review",
    path: "Adoption Exists",
    decision: `${count || "no"} unlisted ${count === 1 ? "dependency" : "dependencies"}`,
    adoption: count > 0 ? "unchanged" : "confirmed",
    status: count > 0 ? unsettled : "Complete",
    ...findings,
  });
}

async function run(input: Options): Promise<Outcome> {
  if (input.has("approve") && input.has("reject")) throw usageError("--approve and --reject cannot be combined");
  const [category, rationale] = [oneLine(input.value("category")), oneLine(input.value("rationale"))];
  if (category && doubtIn(tokensOf(category)) === "refused") {
    throw usageError(`--category ${category} would list it as not approved`);
  }
  const choices = choicesOf(input);
  const mode = (input.value("mode") ?? null) as Mode | null;
  const folder = readableFolder(input.operand);
  const analysis = await analyze(folder);
  const register = readRegister(analysis.repo);
  if (mode === "implementation" || mode === "review") haltWithoutRegister(register);

  const given = { folder, analysis, mode, choices, category, rationale: rationale && redactSecrets(rationale) };
  const outcome = mode === "review" && choices.length === 0
    ? await gate(analysis, register, input)
    : await (await import("./_lib/assess-stack/decide.ts")).decide({
      ...given,
      approval: input.has("approve") ? true : input.has("reject") ? false : null,
      isForced: input.has("force"),
      isArchitectural: input.has("architectural"),
      date: today(),
    }, register);
  const result = { ...outcome, notes: sortedUnique([...outcome.notes, ...analysis.repo.notes()]) };
  return {
    stdout: input.has("json") ? toJson(result) : report(result),
    notes: result.notes,
    exitCode: isSettled(result) ? EXIT.done : EXIT.found,
  };
}

await runScript({ name: "assess-stack", flags: FLAGS, run });
