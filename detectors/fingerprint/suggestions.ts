import type { Fingerprint, Suggestion } from "./types.ts";

export interface Findings extends Omit<Fingerprint, "suggestions" | "notes"> {
  readonly usesRenovate: boolean;
  readonly mayApplyRules: boolean;
}

const RULES: readonly (Suggestion & { when(found: Findings): boolean })[] = [
  {
    when: (found) => !found.ci_present,
    skill: "workflow-bootstrap",
    reason: "no CI",
  },
  {
    when: (found) => found.docs_missing.includes("README.md"),
    skill: "maintainer-generate-docs",
    file: "README.md",
    reason: "no README",
  },
  {
    when: (found) => !found.hooks_present.includes("commit-msg") && found.primary_language !== "generic",
    skill: "maintainer-commit-msg-why",
    mode: "install",
    reason: "no commit-msg hook",
  },
  {
    when: (found) => found.ci_present && !found.dependabot_present && !found.usesRenovate,
    skill: "workflow-bootstrap",
    mode: "seed-dependabot",
    file: ".github/dependabot.yml",
    reason: "CI is set up, but Dependabot is not",
  },
  {
    when: (found) => found.branch_rules !== "active" && found.mayApplyRules,
    skill: "workflow-protect-branch",
    mode: "APPLY",
    reason: "no rule is known to protect the default branch",
  },
];

export function suggest(found: Findings): Suggestion[] {
  return RULES.flatMap(({ when, ...suggestion }) => when(found) ? [suggestion] : []);
}
