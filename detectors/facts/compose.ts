import { type Fact, fact } from "../core/facts.ts";
import { firstOf } from "../core/lists.ts";
import type { Repo } from "../core/repo.ts";
import { linesOutsideBlock, type MarkdownLine } from "../formats/markdown.ts";

/** How Docker Compose is called on this machine; "" when it is not installed. */
export type ComposeForm = "docker compose" | "docker-compose" | "";

export const COMPOSE_RECORD_FILE = "CLAUDE.md";

const RECORD =
  /^(?:[-*+] )?[*`]{0,2}DOCKER_COMPOSE[*`]{0,2}:[*` \t"]{0,8}(docker compose|docker-compose|none)(?![\w-])/;

/** The `DOCKER_COMPOSE:` line in the text of a CLAUDE.md. */
export function findComposeRecord(text: string): { form: ComposeForm; line: MarkdownLine } | null {
  return firstOf(linesOutsideBlock(text), (line) => {
    const form = line.kind === "prose" ? RECORD.exec(line.text.trim())?.[1] : undefined;
    return form === undefined ? null : { form: (form === "none" ? "" : form) as ComposeForm, line };
  });
}

/** The form that a probe recorded; null when none has run. */
export function recordedCompose(repo: Repo): Fact<ComposeForm> | null {
  const record = findComposeRecord(repo.text(COMPOSE_RECORD_FILE) ?? "");
  return record && fact(record.form, { file: COMPOSE_RECORD_FILE, line: record.line.number });
}

export function isComposeFile(path: string): boolean {
  return /(?:^|\/)(?:docker-)?compose(?:[.-][\w.-]{1,40})?\.ya?ml$/.test(path);
}

/** The shallowest Compose file. */
export function findComposeFile(repo: Repo): string | null {
  return firstOf(
    repo.filesUnder(".", (folder) => folder.split("/").length <= 2),
    (path) => isComposeFile(path) ? path : null,
  );
}
