// Takes a run from a proposal to its outcome, and makes the writes.
import { groupBy, sortedUnique, unique } from "../../../detectors/core/lists.ts";
import type { Analysis } from "../../../detectors/projects/analysis.ts";
import { versionText } from "../../../detectors/register/adopted-version.ts";
import { label } from "../../../detectors/register/choice.ts";
import { filesOf } from "../../../detectors/register/inventory.ts";
import { type Change, isWrite, type Plan, planner, type Request } from "../../../detectors/register/plan.ts";
import { Register, REGISTER_FILE } from "../../../detectors/register/register.ts";
import { noteForOwners, noteMention } from "../../../detectors/register/review.ts";
import { isGranted, requireGrant } from "../exit.ts";
import { planUpdate, updateFile, withLock } from "../safe-write.ts";
import { editRegister } from "./edit.ts";
import { guidanceFiles, missingGuidance, openCategories } from "./guidance.ts";
import { askApproval } from "./prompt.ts";
import { summary } from "./record-text.ts";
import { type DecisionRecord, type RecordOptions, RecordShelf } from "./records.ts";
import { details } from "./report.ts";
import { type Result, toResult } from "./result.ts";

export interface Run extends Request, RecordOptions {
  readonly folder: string;
  readonly analysis: Analysis;
  /** True for --approve, false for --reject. */
  readonly approval: boolean | null;
  readonly isForced: boolean;
}

function adoptionFolder({ folder }: Run): string {
  return `${folder === "." ? "" : `${folder.replace(/\/$/, "")}/`}.pair/adoption`;
}

function writeRecords({ folder }: Run, records: readonly DecisionRecord[]): void {
  for (const { path, text } of records) if (text !== null) updateFile(folder, path, (old) => old ?? text);
}

/** Writes the records that decisions already in the register lack. Without permission that is only a note. */
function backfill(run: Run, wanted: (shelf: RecordShelf) => DecisionRecord[]): DecisionRecord[] {
  const { repo } = run.analysis;
  return withLock(run.folder, () => {
    const records = wanted(new RecordShelf(repo, run));
    const missing = records.filter(({ text }) => text !== null);
    if (run.approval !== false && isGranted("write", adoptionFolder(run))) {
      writeRecords(run, missing);
      return records;
    }
    if (missing.length > 0) {
      const remedy = run.approval === false ? "without --reject" : `with --allow-write=${adoptionFolder(run)}`;
      repo.note(`a decision record is missing: to backfill it, run ${remedy}`);
    }
    return records.filter(({ text }) => text === null);
  });
}

function confirm(run: Run, register: Register): Result {
  const named = groupBy(register.core, ({ words }) => words.join(" "));
  const labels = [...named].map(([name, entries]) => {
    const versions = unique(entries.flatMap(({ versions }) => versions.map(versionText)));
    return versions.length > 0 ? `${name}@${versions.join(" or ")}` : name;
  });
  const versioned = labels.filter((text) => text.lastIndexOf("@") > 0);
  const key = versioned.length > 0 ? versioned : labels;
  return toResult({
    mode: run.mode ?? "bootstrap",
    path: "Adoption Exists",
    decision: summary(key),
    adoption: "confirmed",
    records: backfill(run, (shelf) => [shelf.forAdoption(key)]),
    status: "Confirmed existing",
  });
}

function referralNotes(changes: readonly Change[]): string[] {
  const referred = changes.filter(({ action }) => action === "refer");
  return [...groupBy(referred, ({ category }) => category.id).values()].map((own) => {
    const { name, owner } = own[0].category;
    return `not written, since ${owner} keeps the ${name} section: ${own.map(label).join(", ")}`;
  });
}

/** The plan as a result that nobody has decided on yet. */
function describe(run: Run, register: Register, plan: Plan): Result {
  const { repo } = run.analysis;
  const { mode, conflicts } = plan;
  const changes = plan.changes.filter(({ action, isChosen }) => isChosen || action !== "refer");
  const isBootstrap = mode === "bootstrap";
  const isNews = changes.length === 0 || changes.some(({ action }) => action !== "keep");
  const unlisted = changes.flatMap(({ action, declared, identity, versions }) =>
    mode === "review" && action === "add" && declared
      ? [{ name: identity.name, version: versions[0], files: filesOf(declared.uses) }]
      : []
  );
  const unversioned = changes.filter((change) => isWrite(change) && change.versions.length === 0)
    .map(({ identity }) => identity.name);
  const versionNotes = unversioned.length > 0
    ? [`the repository states no version of ${unversioned.join(", ")}; give each with --choice NAME@VERSION`]
    : [];
  return toResult({
    mode,
    missing_versions: unversioned,
    path: run.choices.length > 0 ? "Argument Override" : "Full Assessment",
    decision: summary(changes.map(label)) || "nothing to propose",
    status: changes.length > 0 ? "Awaiting approval" : "Awaiting choices",
    proposal: changes.map(({ category, identity, versions, rationale, action }) => (
      { category: category.name, technology: identity.name, version: versions.join(" or ") || null, rationale, action }
    )),
    open_categories: isBootstrap ? openCategories(register, plan) : [],
    guidance: isBootstrap ? guidanceFiles(repo) : [],
    conflicts: [...conflicts],
    unlisted,
    notes: sortedUnique([
      ...plan.notes,
      ...referralNotes(changes),
      ...versionNotes,
      ...(isNews ? missingGuidance(repo, plan) : []),
    ]),
  });
}

function adoptionOf({ mode, changes }: Plan): Result["adoption"] {
  const actions = changes.map(({ action }) => action);
  if (actions.includes("add")) return mode === "bootstrap" ? "written" : "entry added";
  return actions.includes("update") ? "updated" : actions.includes("keep") ? "confirmed" : "unchanged";
}

/**
 * Plans again under the lock, since another run may have changed the register. Records go first: if the second write
 * fails, the same command finds its record, under the right topic, and adds only the entry.
 */
function carryOut(run: Run, planFor: (register: Register) => Plan): Result {
  const { folder, analysis } = run;
  return withLock(folder, () => {
    const register = new Register(planUpdate(folder, REGISTER_FILE, (text) => text ?? "").before);
    const plan = planFor(register);
    const proposed = describe(run, register, plan);
    if (plan.conflicts.length > 0 && !run.isForced) return { ...proposed, status: "Rejected" };
    const settled = { ...proposed, adoption: adoptionOf(plan), unlisted: [] };
    if (!plan.changes.some(isWrite)) {
      const status = proposed.proposal.some(({ action }) => action === "refer") ? "Referred" : "Confirmed existing";
      return toResult({ ...settled, status, records: backfill(run, (shelf) => shelf.forPlan(plan)) });
    }
    const text = editRegister(register, plan.changes);
    const records = new RecordShelf(analysis.repo, run).forPlan(plan);
    requireGrant("write", adoptionFolder(run));
    writeRecords(run, records);
    updateFile(folder, REGISTER_FILE, () => text);
    return toResult({ ...settled, records, status: plan.mode === "bootstrap" ? "Complete" : "Approved" });
  });
}

/** The cascade: the caller's choices, else the register as it stands, else what the repository shows. */
export async function decide(run: Run, register: Register): Promise<Result> {
  const isAdopted = run.choices.length === 0 && register.isPopulated;
  if (isAdopted && run.mode !== "bootstrap") {
    if (run.approval) {
      run.analysis.repo.note("there is nothing to approve; --mode bootstrap proposes what the register lacks");
    }
    return confirm(run, register);
  }
  const planFor = await planner(run.analysis, run, register);
  const plan = planFor(register);
  const referred = plan.changes.filter(({ action, isChosen }) => action === "refer" && !isChosen);
  noteForOwners(run.analysis, referred.flatMap(({ declared }) => declared ?? []));
  for (const { action, identity } of plan.changes) if (action === "add") noteMention(run.analysis, register, identity);
  if (isAdopted && !plan.changes.some(isWrite)) return confirm(run, register);
  const proposed = describe(run, register, plan);
  if (proposed.status === "Awaiting choices") return proposed;
  if (run.approval === false) return { ...proposed, status: "Rejected" };
  if (plan.conflicts.length > 0 && !run.isForced) return run.approval ? { ...proposed, status: "Rejected" } : proposed;
  const isNews = proposed.proposal.some(({ action }) => action !== "keep");
  const approval = run.approval ?? (isNews ? askApproval(details(proposed)) : true);
  return approval ? carryOut(run, planFor) : approval === null ? proposed : { ...proposed, status: "Rejected" };
}
