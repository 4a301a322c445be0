import { diskSource } from "../detectors/core/disk-source.ts";
import type { FileSource } from "../detectors/core/source.ts";
import { findGitHubRepository } from "../detectors/fingerprint/github-remote.ts";
import { takeFingerprint, toFingerprintReport, unknownRules } from "../detectors/fingerprint/report.ts";
import type { BranchRules } from "../detectors/fingerprint/types.ts";
import { Unreadable } from "../detectors/core/unwalked-files.ts";
import { findWorkTree, NotAWorkTree, type WorkTree } from "../detectors/fingerprint/work-tree.ts";
import { type Input, type Outcome, readableFolder, runScript } from "./_lib/cli.ts";
import { EXIT, Failure, requireGrant } from "./_lib/exit.ts";
import { writeState } from "./_lib/maintainer-fingerprint/state-file.ts";
import { toJson } from "./_lib/output.ts";

const FLAGS = {
  "state-dir": {
    value: "STATE_DIR",
    help:
      "where to write (default: .aimaestro/state in $AIMAESTRO_AGENT_DIR, $CLAUDE_PROJECT_DIR or the current folder)",
  },
};

/** The first of these variables that is set and not empty, or else the current folder. */
function folderFrom(...variables: string[]): string {
  requireGrant("env", ...variables);
  return variables.map((name) => Deno.env.get(name)).find(Boolean) ?? ".";
}

function requireWorkTree(source: FileSource, folder: string): WorkTree {
  try {
    return findWorkTree(source);
  } catch (error) {
    throw error instanceof NotAWorkTree ? new Failure(EXIT.usage, `${folder}: ${error.message}`) : error;
  }
}

async function branchRules({ git }: WorkTree): Promise<BranchRules> {
  if (git instanceof Unreadable) return unknownRules(git.message);
  const repository = findGitHubRepository(git.settings);
  if ("reason" in repository) return unknownRules(repository.reason);
  const { askBranchRules } = await import("./_lib/maintainer-fingerprint/branch-rules.ts");
  return await askBranchRules(repository);
}

async function run(input: Input<keyof typeof FLAGS>): Promise<Outcome> {
  const folder = readableFolder(input.operand ?? folderFrom("TARGET_REPO"));
  const source = diskSource(folder);
  const workTree = requireWorkTree(source, folder);
  const stateFolder = input.value("state-dir") ??
    `${folderFrom("AIMAESTRO_AGENT_DIR", "CLAUDE_PROJECT_DIR")}/.aimaestro/state`;
  const fingerprint = await takeFingerprint(source, workTree, await branchRules(workTree));
  const path = writeState(stateFolder, `${toJson(fingerprint)}\n`, { folder, source });
  return { stdout: toJson({ fingerprint_path: path, ...toFingerprintReport(fingerprint) }), notes: fingerprint.notes };
}

await runScript({ name: "maintainer-fingerprint", flags: FLAGS, run });
