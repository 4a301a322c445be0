// Asks the machine how Docker Compose is called.
import type { Repo } from "../../../detectors/core/repo.ts";
import {
  COMPOSE_RECORD_FILE,
  type ComposeForm,
  findComposeRecord,
  recordedCompose,
} from "../../../detectors/facts/compose.ts";
import { linesOutsideBlock } from "../../../detectors/formats/markdown.ts";
import { EXIT, Failure } from "../exit.ts";
import { probe, PROBE_SECONDS, type ProbeResult } from "../probe.ts";
import { updateFile } from "../safe-write.ts";
import { type ComposeFinding, INSTALL_ADVICE, withComposeRecord } from "./compose-record.ts";

async function ask(repo: Repo, program: string, ...args: string[]): Promise<ProbeResult> {
  const result = await probe(program, args);
  if (result.outcome === "not-allowed") {
    throw new Failure(EXIT.noPermission, "a permission is missing: add --allow-run=docker,docker-compose");
  }
  if (result.outcome === "timed-out") repo.note(`${program} timed out after ${PROBE_SECONDS} seconds`);
  if (result.outcome === "not-started") repo.note(`${program} could not be started (${result.cause})`);
  return result;
}

/** Null when a program gave no answer: recording `none` then would be a guess that is never checked again. */
async function probeCompose(repo: Repo): Promise<ComposeFinding | null> {
  const plugin = await ask(repo, "docker", "compose", "version");
  if (plugin.outcome === "exited" && plugin.code === 0) return { form: "docker compose" };
  const standalone = await ask(repo, "docker-compose", "--version");
  if (standalone.outcome === "exited") {
    const version = standalone.code === 0 ? /\d{1,4}(?:\.\d{1,4}){1,3}/.exec(standalone.stdout)?.[0] : undefined;
    if (!version) repo.note("docker-compose is installed, but did not state its version; check that it works");
    return { form: "docker-compose", version };
  }
  const lacksPlugin = plugin.outcome === "exited" || plugin.outcome === "not-installed";
  return lacksPlugin && standalone.outcome === "not-installed" ? { form: "" } : null;
}

function noteForeignRecords(repo: Repo, text: string): void {
  for (const line of linesOutsideBlock(text)) {
    if (line.kind !== "prose" || !line.text.startsWith("DOCKER_COMPOSE:") || findComposeRecord(line.text)) continue;
    repo.note("this is not docker compose, docker-compose or none, so it was left alone and not used", {
      file: COMPOSE_RECORD_FILE,
      line: line.number,
    });
  }
}

async function probeAndRecord(repo: Repo, folder: string, again: boolean): Promise<ComposeForm | null> {
  const finding = await probeCompose(repo);
  if (!finding) {
    repo.note("the Docker Compose probe got no answer, so nothing was recorded");
    return null;
  }
  const besideAgentsFile = repo.has("AGENTS.md") || repo.info("AGENTS.md")?.kind === "file";
  const { after } = updateFile(folder, COMPOSE_RECORD_FILE, (text) => {
    // Another run may have recorded its answer since the scan.
    if (text !== null && !again && findComposeRecord(text)) return text;
    // Claude Code stops reading AGENTS.md once a CLAUDE.md exists, unless that imports it.
    return withComposeRecord(text ?? (besideAgentsFile ? "@AGENTS.md\n" : ""), finding);
  });
  noteForeignRecords(repo, after);
  return findComposeRecord(after)?.form ?? null;
}

/** The recorded form, after probing and recording if there is no record yet or `again` is set. */
export async function settleCompose(
  repo: Repo,
  folder: string,
  { again }: { again: boolean },
): Promise<ComposeForm | null> {
  const recorded = recordedCompose(repo)?.value ?? null;
  const form = recorded === null || again ? await probeAndRecord(repo, folder, again) ?? recorded : recorded;
  if (form === "") repo.note(INSTALL_ADVICE);
  return form;
}
