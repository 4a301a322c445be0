// Puts the probe's answer into the text of CLAUDE.md. Every other character stays.
import { type ComposeForm, findComposeRecord } from "../../../detectors/facts/compose.ts";
import { type MarkdownLine, markdownLines } from "../../../detectors/formats/markdown.ts";
import { lineEndingOf } from "../lossless-text.ts";

export interface ComposeFinding {
  readonly form: ComposeForm;
  /** Of the standalone program. */
  readonly version?: string;
}

export const INSTALL_ADVICE =
  "Docker Compose is not installed. Install Docker Desktop or Docker's Compose plugin, then run primary-stack --reprobe.";

/** The form, the markup that closes around it, and the version that an earlier probe put beside it. */
const RECORDED_VALUE = /(?:docker compose|docker-compose|none)([*`"]*)(?: \(version [\d.]+\))?/;

function valueOf({ form, version }: ComposeFinding, closing = ""): string {
  return `${form || "none"}${closing}${version ? ` (version ${version})` : ""}`;
}

function withAdvice(record: string, { form }: ComposeFinding, ending: string): string {
  return form === "" ? `${record}${ending}${INSTALL_ADVICE}` : record;
}

function replaceRecord(text: string, line: MarkdownLine, finding: ComposeFinding): string {
  const next = markdownLines(text).at(line.number);
  const last = next?.text === INSTALL_ADVICE ? next : line;
  const record = line.text.replace(RECORDED_VALUE, (_, closing: string) => valueOf(finding, closing));
  return text.slice(0, line.start) + withAdvice(record, finding, lineEndingOf(text)) +
    text.slice(last.start + last.text.length);
}

function addRecord(text: string, finding: ComposeFinding): string {
  const ending = lineEndingOf(text);
  const record = withAdvice(`DOCKER_COMPOSE: ${valueOf(finding)}`, finding, ending) + ending;
  const lines = markdownLines(text);
  const last = lines.at(-1);
  const gap = last ? Number(!/[\r\n]$/.test(text)) + Number(last.text.trim() !== "") : 0;
  const appended = text + ending.repeat(gap) + record;
  if (findComposeRecord(appended)) return appended;
  // The text ends inside a fence or a block that is never closed, where no later run would find the record.
  return text.slice(0, lines[0].start) + record + ending + text.slice(lines[0].start);
}

export function withComposeRecord(text: string, finding: ComposeFinding): string {
  const existing = findComposeRecord(text);
  return existing ? replaceRecord(text, existing.line, finding) : addRecord(text, finding);
}
