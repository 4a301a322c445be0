// The outcome of a run, as `--json` prints it. schemas/assess-stack.schema.json describes each field.
import type { Conflict } from "../../../detectors/register/choice.ts";
import type { Change, Mode } from "../../../detectors/register/plan.ts";
import type { StackReview } from "../../../detectors/register/review.ts";
import type { DecisionRecord } from "./records.ts";

export interface ProposalRow {
  category: string;
  technology: string;
  version: string | null;
  rationale: string | null;
  action: Change["action"];
}

export interface Result extends StackReview {
  mode: Mode;
  path: "Argument Override" | "Adoption Exists" | "Full Assessment";
  decision: string;
  adoption: "written" | "confirmed" | "updated" | "entry added" | "unchanged";
  record: string | null;
  status:
    | "Complete"
    | "Confirmed existing"
    | "Approved"
    | "Referred"
    | "Rejected"
    | "Awaiting approval"
    | "Awaiting choices";
  records: Pick<DecisionRecord, "path" | "state">[];
  proposal: ProposalRow[];
  missing_versions: string[];
  open_categories: string[];
  guidance: string[];
  conflicts: Conflict[];
}

type Verdict = Pick<Result, "mode" | "path" | "decision" | "status">;

/** A result with every field, in a fixed order. */
export function toResult({ mode, path, decision, status, ...given }: Verdict & Partial<Result>): Result {
  const records = (given.records ?? []).map(({ path, state }) => ({ path, state }));
  return {
    mode,
    path,
    decision,
    adoption: given.adoption ?? "unchanged",
    record: records[0]?.path ?? null,
    status,
    records,
    proposal: given.proposal ?? [],
    missing_versions: given.missing_versions ?? [],
    open_categories: given.open_categories ?? [],
    guidance: given.guidance ?? [],
    conflicts: given.conflicts ?? [],
    unlisted: given.unlisted ?? [],
    drift: given.drift ?? [],
    notes: given.notes ?? [],
  };
}

export function isSettled({ status }: Result): boolean {
  return ["Complete", "Confirmed existing", "Approved", "Referred"].includes(status);
}
