// The text report.
import { groupBy } from "../../../detectors/core/lists.ts";
import { printable } from "../../../detectors/core/text.ts";
import { REGISTER_FILE } from "../../../detectors/register/register.ts";
import { table } from "../markdown-text.ts";
import { aligned } from "../output.ts";
import type { ProposalRow, Result } from "./result.ts";

const ACTIONS: Readonly<Record<ProposalRow["action"], string>> = {
  add: "Adding to tech stack",
  update: "Updating in tech stack",
  keep: "Already in tech stack",
  refer: "For another section's owner",
};

function recommendation(rows: readonly ProposalRow[]): string[] {
  const cells = rows.map(({ category, technology, version, rationale }) =>
    [category, technology, version ? `v${version}` : "not stated", rationale ?? "not given"].map(printable)
  );
  if (cells.length === 0) return [];
  return [
    ["Tech Stack Recommendation:", "", ...table(["Category", "Technology", "Version", "Rationale"], cells)].join("\n"),
  ];
}

function choiceDetails({ action, technology, version, category, rationale }: ProposalRow, result: Result): string {
  const hasConflict = result.conflicts.some(({ name }) => name === technology);
  const isUnverified = result.notes.some((note) => note.startsWith(`${technology}@${version}: runtime`));
  const compatible = hasConflict ? "no" : isUnverified ? "no conflict found; runtime not verified" : "yes";
  const details = [
    `- Category: ${category}`,
    `- Compatible: ${compatible}`,
    `- Rationale: ${rationale ?? "not given"}`,
  ];
  const title = result.status === "Rejected" && action !== "keep" ? "Not adopted" : ACTIONS[action];
  const lines = [`${title}: ${technology}@${version}`, ...(action === "keep" ? [] : details)];
  return lines.map(printable).join("\n");
}

function conflictDetails({ conflicts, status }: Result): string[] {
  const options = status === "Rejected" || status === "Awaiting approval"
    ? ["- Options: (a) resolve the conflict, or proceed with --approve --force, (b) reject the addition"]
    : [];
  return [...groupBy(conflicts, ({ name }) => name)].map(([name, own]) =>
    [
      `Compatibility issue: ${name} conflicts with existing stack.`,
      ...own.map(({ message }) => `- Conflict: ${message}`),
      ...options,
    ]
      .map(printable).join("\n")
  );
}

function findings({ unlisted, drift, status }: Result): string[] {
  const options = status === "Rejected"
    ? "Rejected: remove it from the implementation."
    : "Approve one with --mode review --choice NAME@VERSION --approve, or reject it with --reject and remove it.";
  const drifted = drift.map((
    { name, adopted, locked, files },
  ) => [`  ${name}`, `adopted ${adopted}`, `in use ${locked}`, files.join(", ")]);
  return [
    ...unlisted.map(({ name, version, files, line }) =>
      `Unlisted dependency detected: ${printable(version ? `${name}@${version}` : name)}\n  Found in: ${
        printable(files.join(", "))
      }${line ? `\n  Named, but not plainly as in use: ${REGISTER_FILE}:${line}` : ""}`
    ),
    ...(unlisted.length > 0 ? [`Not listed in tech-stack.md. ${options}`] : []),
    ...(drift.length > 0 ? [`Version drift:\n${aligned(drifted)}`] : []),
  ];
}

/** What there is to decide on. */
export function details(result: Result): string {
  const { mode, path, proposal, missing_versions, open_categories, guidance } = result;
  return [
    ...(path === "Adoption Exists" && mode !== "review"
      ? ["Tech stack already adopted. Core sections populated."]
      : []),
    ...findings(result),
    ...(mode === "bootstrap" ? recommendation(proposal) : proposal.map((row) => choiceDetails(row, result))),
    ...(missing_versions.length > 0
      ? [`Missing versions (give each with --choice NAME@VERSION): ${printable(missing_versions.join(", "))}`]
      : []),
    ...(open_categories.length > 0
      ? [`Open categories (fill with --choice NAME@VERSION): ${open_categories.join(", ")}`]
      : []),
    ...(guidance.length > 0 ? [["Read before choosing:", ...guidance].join("\n  ")] : []),
    ...conflictDetails(result),
  ].join("\n\n");
}

function modeText({ mode, path }: Result): string {
  return path === "Adoption Exists" && mode !== "review" ? "Confirmation" : `${mode[0].toUpperCase()}${mode.slice(1)}`;
}

function statusText({ status, conflicts, missing_versions: { length } }: Result): string {
  if (status === "Referred") return "Referred to the section's owner; nothing was written";
  if (status === "Awaiting approval" && conflicts.length > 0) return "Awaiting approval, with a conflict to resolve";
  return status === "Complete" && length > 0
    ? `Written; ${length} ${length === 1 ? "entry lacks" : "entries lack"} a version`
    : status;
}

export function report(result: Result): string {
  const { path, decision, adoption, records, status, proposal, conflicts } = result;
  const rows = [
    ["Domain", "Tech Stack"],
    ["Mode", modeText(result)],
    ["Path", path],
    ["Decision", decision],
    ["Adoption", `${REGISTER_FILE} — ${adoption}`],
    ["Record", records.map(({ path, state }) => `${path} — ${state}`).join(", ") || "none"],
    ["Status", statusText(result)],
  ];
  const tree = rows.map(([name, value], index) =>
    `${index < rows.length - 1 ? "├" : "└"}── ${`${name}:`.padEnd(10)} ${printable(value)}`
  );
  const advice = status === "Awaiting approval" && proposal.length > 0
    ? `Nothing was written. Run again with --approve${conflicts.length > 0 ? " --force" : ""} or --reject.`
    : "";
  return [details(result), advice, ["ASSESSMENT COMPLETE:", ...tree].join("\n")].filter(Boolean).join("\n\n");
}
