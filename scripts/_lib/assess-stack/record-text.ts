// The text of a decision record.
import type { Conflict } from "../../../detectors/register/choice.ts";
import { filesOf } from "../../../detectors/register/inventory.ts";
import type { Change, Mode } from "../../../detectors/register/plan.ts";
import { REGISTER_FILE } from "../../../detectors/register/register.ts";
import { code, plain, table } from "../markdown-text.ts";
import { nameText, rationaleText, versionsText, withFullStop } from "./wording.ts";

export interface Decision {
  readonly title: string;
  readonly context: string;
  readonly decision: string;
  readonly consequences: string;
  readonly impact: string;
}

const NOT_GIVEN = "not given";
const BACKFILLED = "The register already held this decision, but had no record of it; this one was written afterwards.";
const ONLY_LISTED = "Only the technologies in the register are approved; a review reports any other dependency.";
const MOST_IN_SUMMARY = 8;

/** The first few of many, in one line. */
export function summary(labels: readonly string[]): string {
  const more = labels.length - MOST_IN_SUMMARY;
  return `${labels.slice(0, MOST_IN_SUMMARY).join(", ")}${more > 0 ? ` and ${more} more` : ""}`;
}

function labelText(change: Change): string {
  return `${nameText(change)}${change.versions.map((version) => `@${version}`).join(" or ")}`;
}

function despite(conflicts: readonly Conflict[]): string {
  const lines = conflicts.map(({ message }) => `- ${plain(message)}`);
  return lines.length > 0 ? `\n\nApproved despite:\n\n${lines.join("\n")}` : "";
}

export function initialDecision(
  changes: readonly Change[],
  rationale: string | null,
  conflicts: readonly Conflict[],
): Decision {
  const rows = changes.map((change) => [
    plain(change.category.name),
    nameText(change),
    versionsText(change) || "not stated",
    rationaleText(change.rationale ?? NOT_GIVEN),
  ]);
  return {
    title: "Adopt the initial tech stack",
    context: "The project needed a register of its approved technologies.",
    decision: [
      `Initial tech stack adopted: ${summary(changes.map(labelText))}.`,
      `Rationale: ${withFullStop(rationaleText(rationale ?? NOT_GIVEN))}`,
      table(["Category", "Technology", "Version", "Rationale"], rows).join("\n"),
    ].join("\n\n"),
    consequences: `${ONLY_LISTED}${despite(conflicts)}`,
    impact: "the core sections were written.",
  };
}

export function confirmedDecision(labels: readonly string[]): Decision {
  return {
    title: "Adopt the initial tech stack",
    context: BACKFILLED,
    decision: `Initial tech stack adopted: ${labels.map(rationaleText).join(", ")}.\n\nRationale: ${NOT_GIVEN}.`,
    consequences: ONLY_LISTED,
    impact: "no change.",
  };
}

export function entryDecision(change: Change, mode: Mode, isUpdate: boolean, conflicts: readonly Conflict[]): Decision {
  const { action, replaces, declared, category } = change;
  const [label, rationale] = [
    labelText(change),
    withFullStop(rationaleText(change.rationale ?? `rationale ${NOT_GIVEN}`)),
  ];
  const from = action === "update" && replaces.length > 0 ? ` from ${replaces.map(plain).join(" or ")}` : "";
  const found = declared ? ` It is declared in ${filesOf(declared.uses).map(code).join(", ")}.` : "";
  const own = conflicts.filter(({ name }) => name === change.identity.name);
  return {
    title: `${isUpdate ? "Update to" : mode === "review" ? "Approve" : "Add"} ${label}`,
    context: (action === "keep" ? BACKFILLED : `${label} was put forward during ${mode}.`) + found,
    decision: isUpdate
      ? `${label} updated in tech stack${from} — ${rationale}`
      : mode === "review"
      ? `${label} approved during review — added to tech stack — ${rationale}`
      : `${label} added to tech stack — ${rationale}`,
    consequences: `Reviews accept ${nameText(change)} and compare the version in use with this one.${despite(own)}`,
    impact: action === "keep"
      ? "no change."
      : isUpdate
      ? "the entry's version changed."
      : `one entry added (${plain(category.name)}).`,
  };
}

export function recordText(decision: Decision, date: string, isArchitectural: boolean): string {
  const sections = [
    ["Date", date],
    ["Status", "Active"],
    ["Category", isArchitectural ? "Architectural Decision" : "Library Choice"],
    ["Context", decision.context],
    ["Decision", decision.decision],
    ["Alternatives Considered", "None were given."],
    ["Consequences", decision.consequences],
    ["Adoption Impact", `- ${code(REGISTER_FILE)}: ${decision.impact}`],
  ];
  return `# Decision: ${decision.title}\n\n${sections.map(([title, body]) => `## ${title}\n\n${body}\n`).join("\n")}`;
}
