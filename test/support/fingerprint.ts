import { expect } from "bun:test";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fingerprintReport } from "../../detectors/fingerprint/report.ts";
import { runScript } from "./deno.ts";
import { expectValid } from "./schema.ts";
import { standIns } from "./stand-ins.ts";
import { inMemory, onDisk } from "./trees.ts";

export const GIT = { ".git/HEAD": "ref: refs/heads/main\n" };
export const HOOK = "#!/bin/sh\nexit 0\n";
export const CI = { ".github/workflows/ci.yml": "on: push\njobs: {}\n" };
export const NO_VARIABLES = { TARGET_REPO: undefined, AIMAESTRO_AGENT_DIR: undefined, CLAUDE_PROJECT_DIR: undefined };

export function withRemote(url = "git@github.com:acme/app.git") {
  return { ...GIT, ".git/config": `[remote "origin"]\n\turl = ${url}\n` };
}

/** Runs the real Git, without the user's configuration. */
export function git(folder, ...args) {
  const env = { PATH: process.env.PATH, GIT_CONFIG_GLOBAL: "/dev/null", GIT_CONFIG_NOSYSTEM: "1" };
  const settings = ["user.name=a", "user.email=a@example.com", "protocol.file.allow=always"].flatMap((s) => ["-c", s]);
  return execFileSync("git", [...settings, ...args], { cwd: folder, env, encoding: "utf8", stdio: "pipe" });
}

export function committed(files = {}) {
  const folder = onDisk(files);
  git(folder, "init");
  git(folder, "add", ".");
  git(folder, "commit", "--allow-empty", "--message=start");
  return folder;
}

/** The fingerprint of a work tree in memory. */
export async function fingerprintOf(files) {
  const { is_node_repo, ...fingerprint } = await fingerprintReport(inMemory({ ...GIT, ...files }));
  expectValid("stack-fingerprint", fingerprint);
  expect(is_node_repo).toBe(fingerprint.primary_language === "node");
  return fingerprint;
}

/** Runs the script with a new state folder, unless `state` names one. `gh` is the body of a stand-in. */
export function runFingerprint(folder, { state = join(onDisk(), "new/state"), gh, env, grant = [] } = {}) {
  const programs = standIns(gh ? { gh } : {});
  const result = runScript("maintainer-fingerprint", [folder, "--state-dir", state], {
    places: { STATE_DIR: state },
    env: { ...programs.env, ...env },
    grant,
  });
  programs.endChildren();
  return { ...result, calls: programs.calls() };
}

/** The output of a run that must succeed, checked against both schemas and against the file. */
export function printedBy(result) {
  expect(result).toMatchObject({ status: 0 });
  const { fingerprint_path, is_node_repo: _, ...shared } = result.json();
  expectValid("maintainer-fingerprint", result.json());
  expectValid("stack-fingerprint", shared);
  expect(JSON.parse(readFileSync(fingerprint_path, "utf8"))).toEqual(shared);
  return result.json();
}

/** A stand-in gh for acme/app. An answer is a JSON value, or a string to fail with. */
export function github({
  repository = { default_branch: "main", permissions: { admin: true } },
  rules = [],
  branch = { protected: false },
} = {}) {
  const reply = (answer) =>
    typeof answer === "string" ? `echo 'gh: ${answer}' >&2; exit 1` : `echo '${JSON.stringify(answer)}'`;
  return `case "$2" in
    repos/acme/app) ${reply(repository)};;
    repos/acme/app/rules/branches/*) ${reply(rules)};;
    repos/acme/app/branches/*) ${reply(branch)};;
    *) exit 9;;
  esac`;
}

export function suggested({ suggestions }) {
  return suggestions.map(({ skill, mode }) => mode ? `${skill} ${mode}` : skill);
}
