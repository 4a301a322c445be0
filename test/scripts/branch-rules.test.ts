import { expect, test } from "bun:test";
import { DENO, denoArgs } from "../support/deno.ts";
import { GIT, github, printedBy, runFingerprint, suggested, withRemote } from "../support/fingerprint.ts";
import { HANG, standIns } from "../support/stand-ins.ts";
import { runOnTerminal } from "../support/terminal.ts";
import { onDisk } from "../support/trees.ts";

const UPGRADE = "Upgrade to GitHub Pro or make this repository public to enable this feature. (HTTP 403)";
const REFUSED = "Resource not accessible by integration (HTTP 403)";

function ask(gh, { files = withRemote(), ...options } = {}) {
  const result = runFingerprint(onDisk(files), { gh, grant: ["--allow-run=gh"], ...options });
  const printed = printedBy(result);
  // A flag is the only way to make `gh api` send anything but a GET.
  for (const call of result.calls) expect(call).toMatch(/^gh api repos\/acme\/app\S*$/);
  return {
    state: printed.branch_rules,
    apply: suggested(printed).includes("workflow-protect-branch APPLY"),
    reason: printed.notes.find((note) => note.startsWith("branch rules are unknown: ")),
    calls: result.calls.sort(),
    output: result.stdout + result.stderr,
  };
}

test.each([
  ["a ruleset", { rules: [{ type: "deletion" }] }, "active", false],
  ["classic protection", { branch: { protected: true } }, "active", false],
  ["classic protection and unreadable rulesets", { rules: REFUSED, branch: { protected: true } }, "active", false],
  ["neither", {}, "absent", true],
  ["neither, for a writer", { repository: { default_branch: "main", permissions: { admin: false } } }, "absent", false],
  [
    "neither, when archived",
    { repository: { default_branch: "main", archived: true, permissions: { admin: true } } },
    "absent",
    false,
  ],
  ["neither, for an unknown role", { repository: { default_branch: "main" } }, "absent", false],
])("%s", (_, answers, state, apply) => {
  expect(ask(github(answers))).toMatchObject({ state, apply, reason: undefined });
});

test.each([
  ["no gh", undefined, /not installed/, false],
  ["no login", "exit 4", /not logged in/, false],
  ["a stale login", github({ repository: "Bad credentials (HTTP 401)" }), /not logged in/, false],
  ["a hidden repository", github({ repository: "Not Found (HTTP 404)" }), /HTTP 404/, false],
  ["an answer that is not JSON", "echo '<html>'", /unexpected answer/, false],
  ["a plan without rules", github({ rules: UPGRADE }), /plan/, false],
  ["a refused token", github({ rules: REFUSED }), /HTTP 403/, true],
  ["no ruleset and an unreadable branch", github({ branch: "Oops (HTTP 502)" }), /HTTP 502/, true],
  ["rules that are no list", github({ rules: { message: "a" } }), /unexpected answer/, true],
  ["a gh that hangs", HANG, /timed out/, false],
])("%s leaves the rules unknown", (_, gh, reason, apply) => {
  const start = Date.now();
  expect(ask(gh)).toMatchObject({ state: "unknown", apply, reason: expect.stringMatching(reason) });
  expect(Date.now() - start).toBeLessThan(30_000);
});

test("gh is not started without permission, a GitHub remote or a valid name", () => {
  const unasked = (reason) => ({ state: "unknown", calls: [], reason: expect.stringMatching(reason) });
  expect(ask(github(), { grant: [] })).toMatchObject(unasked(/--allow-run=gh/));
  expect(ask(github(), { files: GIT })).toMatchObject(unasked(/no GitHub remote/));
  expect(ask(github(), { files: withRemote("git@github.com:acme/app -X PUT") })).toMatchObject(unasked(/no valid/));
});

test("a terminal is not asked for permission to run gh", async () => {
  const [folder, state, programs] = [onDisk(withRemote()), onDisk(), standIns({ gh: github() })];
  const args = denoArgs("maintainer-fingerprint", [folder, "--state-dir", state], { places: { STATE_DIR: state } });
  const command = [DENO, ...args.filter((arg) => arg !== "--no-prompt")].map((word) => `'${word}'`).join(" ");
  expect(await runOnTerminal(`PATH='${programs.folder}' ${command}`, { seconds: 30 }))
    .toMatchObject({ status: 0, output: expect.stringContaining("--allow-run=gh") });
  expect(programs.calls()).toEqual([]);
});

test("three reads ask github.com about the default branch with telemetry off, whatever the environment says", () => {
  const gh = `[ "$GH_HOST $GH_TELEMETRY" = "github.com false" ] || exit 1\n${
    github({ repository: { default_branch: "v1/{x} #" } })
  }`;
  expect(ask(gh, { env: { GH_HOST: "example.invalid", GH_TELEMETRY: "true", LD_LIBRARY_PATH: "/opt/lib" } }))
    .toMatchObject({
      state: "absent",
      calls: [
        "gh api repos/acme/app",
        "gh api repos/acme/app/branches/v1%2F%7Bx%7D%20%23",
        "gh api repos/acme/app/rules/branches/v1%2F%7Bx%7D%20%23",
      ],
    });
});

test("neither the remote's credentials nor gh's own words are repeated", () => {
  const files = withRemote("https://me:hunter2@github.com/acme/app");
  const { output, calls } = ask(github({ repository: "request hunter2 failed" }), { files });
  expect(calls).toEqual(["gh api repos/acme/app"]);
  expect(output).not.toContain("hunter2");
});
