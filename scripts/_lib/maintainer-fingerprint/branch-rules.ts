// Asks GitHub, through gh, whether the default branch is protected.
import type { GitHubRepository } from "../../../detectors/fingerprint/github-remote.ts";
import { unknownRules } from "../../../detectors/fingerprint/report.ts";
import type { BranchRules } from "../../../detectors/fingerprint/types.ts";
import { valueAt } from "../../../detectors/formats/document.ts";
import { mightPrompt, probe, PROBE_SECONDS, type ProbeResult } from "../probe.ts";

/** The host is fixed, and the user's own settings must not colour or reshape the JSON. */
const GH_ENVIRONMENT = {
  GH_HOST: "github.com",
  GH_PROMPT_DISABLED: "1",
  GH_NO_UPDATE_NOTIFIER: "1",
  GH_TELEMETRY: "false",
  GH_FORCE_TTY: "",
  CLICOLOR_FORCE: "0",
  NO_COLOR: "1",
};

const NOT_LOGGED_IN = "gh is not logged in; run gh auth login";
const PLAN_REFUSES = "the repository's GitHub plan does not include them (HTTP 403: upgrade, or make it public)";
const UNEXPECTED = "gh gave an unexpected answer";
const GH_EXIT_NEEDS_LOGIN = 4;

/** Fixed words for what gh says: its own may hold a token, or a request id that would change the file on every run. */
const FAILURES: readonly (readonly [said: RegExp, reason: string])[] = [
  [/upgrade to github/i, PLAN_REFUSES],
  [/rate limit/i, "GitHub's rate limit is used up"],
  [/HTTP 401|gh auth login|not logged in/i, NOT_LOGGED_IN],
  [/HTTP 403|not accessible/i, "GitHub refused gh's token (HTTP 403)"],
  [/HTTP 404/, "GitHub shows this login no such repository or branch (HTTP 404)"],
  [/error connecting|dial tcp/i, "gh could not reach GitHub"],
];

interface Answer {
  readonly body?: unknown;
  readonly failure?: string;
}

function failureOf(result: ProbeResult): string {
  switch (result.outcome) {
    case "not-installed":
      return "gh is not installed";
    case "not-allowed":
      return "there is no permission to run gh; add --allow-run=gh";
    case "not-started":
      return `gh could not be started (${result.cause})`;
    case "timed-out":
      return `gh timed out after ${PROBE_SECONDS} seconds`;
    case "exited": {
      if (result.code === GH_EXIT_NEEDS_LOGIN) return NOT_LOGGED_IN;
      const known = FAILURES.find(([said]) => said.test(result.stderr) || said.test(result.stdout));
      return known?.[1] ?? `gh failed (${/HTTP \d{3}/.exec(result.stderr)?.[0] ?? `exit code ${result.code}`})`;
    }
  }
}

/** Without a flag, `gh api` can only send a GET. */
async function get(path: string): Promise<Answer> {
  const result = await probe("gh", ["api", path], GH_ENVIRONMENT);
  if (result.outcome !== "exited" || result.code !== 0) return { failure: failureOf(result) };
  try {
    return { body: JSON.parse(result.stdout) };
  } catch {
    return { failure: UNEXPECTED };
  }
}

export async function askBranchRules({ owner, name }: GitHubRepository): Promise<BranchRules> {
  if (mightPrompt("gh")) return unknownRules("gh is not installed, or --allow-run=gh is missing");
  const base = `repos/${owner}/${name}`;
  const repository = await get(base);
  const defaultBranch = valueAt(repository.body, "default_branch");
  if (typeof defaultBranch !== "string" || !defaultBranch) return unknownRules(repository.failure ?? UNEXPECTED);

  // The first leaves out classic protection. The second shows it, and unlike /protection needs no admin.
  const encoded = encodeURIComponent(defaultBranch.toWellFormed());
  const [rules, branch] = await Promise.all([
    get(`${base}/rules/branches/${encoded}`),
    get(`${base}/branches/${encoded}`),
  ]);
  if (rules.failure === PLAN_REFUSES || branch.failure === PLAN_REFUSES) return unknownRules(PLAN_REFUSES);
  // An archived repository is read-only, even for its admins.
  const mayApply = valueAt(repository.body, "permissions", "admin") === true &&
    valueAt(repository.body, "archived") !== true;
  const hasRuleset = Array.isArray(rules.body) ? rules.body.length > 0 : null;
  const isProtected = valueAt(branch.body, "protected");
  if (hasRuleset || isProtected === true) return { state: "active", mayApply };
  if (hasRuleset === false && isProtected === false) return { state: "absent", mayApply };
  return { state: "unknown", mayApply, reason: rules.failure ?? branch.failure ?? UNEXPECTED };
}
