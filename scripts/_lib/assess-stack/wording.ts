// How an entry is put into Markdown.
import { redactSecrets } from "../../../detectors/core/redact.ts";
import type { Candidate } from "../../../detectors/register/choice.ts";
import { tokensOf } from "../../../detectors/register/tokens.ts";
import { code, plain } from "../markdown-text.ts";

export const UNVERSIONED = "is adopted (no version stated)";

/** A name goes in backticks when it would otherwise read as markup, a version or a word of grammar. */
export function nameText({ identity: { name } }: Candidate): string {
  const tokens = tokensOf(name);
  const isProse = tokens.every(({ kind }) => kind === "word") && tokens.map(({ text }) => text).join(" ") === name;
  return isProse && !/\*|__|\/\//.test(name) ? name : code(name);
}

export function versionsText({ versions }: Candidate): string {
  return versions.map((version) => `v${version}`).join(" or ");
}

export function rationaleText(rationale: string): string {
  return plain(redactSecrets(rationale).replace(/\s+/g, " ").trim()).replace(/(?<=[a-z\d])\\_(?=[a-z\d])/gi, "_");
}

export function withFullStop(text: string): string {
  return /[.!?]$/.test(text) ? text : `${text}.`;
}

/** The reader stops at "Rationale:", so a package that the rationale names is not approved by it. */
export function entryText(candidate: Candidate): string {
  const { versions, rationale } = candidate;
  const adoption = versions.length > 0 ? `${versionsText(candidate)} is adopted.` : `${UNVERSIONED}.`;
  return `${nameText(candidate)} ${adoption}${
    rationale ? ` Rationale: ${withFullStop(rationaleText(rationale))}` : ""
  }`;
}
