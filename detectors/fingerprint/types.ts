/** The languages that readers of the fingerprint know. Any other is `generic`, and is named in `notes`. */
export type FingerprintLanguage = "python" | "node" | "rust" | "go" | "ruby" | "php" | "elixir" | "dart" | "generic";

/** A Git hook that is installed or declared, or a way of managing hooks that the repository uses. */
export type FingerprintHook = "pre-commit" | "pre-push" | "commit-msg" | "githooks-dir" | "pre-commit-fwk" | "husky";

/** A skill that is worth running on the repository next. */
export interface Suggestion {
  skill: string;
  mode?: "install" | "APPLY" | "seed-dependabot";
  /** The file that the skill would create. */
  file?: string;
  reason: string;
}

/** The content of stack-fingerprint.json. Its readers refuse unknown keys, so none is ever added. */
export interface Fingerprint {
  schema_version: "1";
  primary_language: FingerprintLanguage;
  /** stack-detect's id, except that plain Python is `setuptools` and unknown is `none`. */
  package_manager: string;
  tool_versions_manager: "asdf" | "mise" | "none";
  /** Whether any CI system is configured. */
  ci_present: boolean;
  ci_files: string[];
  dependabot_present: boolean;
  dependabot_ecosystems: string[];
  /** Whether a ruleset or classic protection covers the default branch on GitHub. */
  branch_rules: "active" | "absent" | "unknown";
  hooks_present: FingerprintHook[];
  /** stack-detect's id, or `none`. */
  test_framework: string;
  lint_setup: string[];
  /** With `docs_missing`, exactly the six customary documents, by their customary names. */
  docs_present: string[];
  docs_missing: string[];
  /** Whether the folders design/tasks and design/adrs exist. */
  trdd_support: { design_tasks: boolean; design_adrs: boolean };
  suggestions: Suggestion[];
  /** Conflicts, what could not be read, and why an answer is unknown. */
  notes: string[];
}

/** What maintainer-fingerprint prints, less the path of the file that it wrote. */
export interface FingerprintReport extends Fingerprint {
  /** Whether `primary_language` is `node`. The file does not hold this key. */
  is_node_repo: boolean;
}

/** What GitHub said about the default branch. */
export interface BranchRules {
  readonly state: Fingerprint["branch_rules"];
  /** The user is an admin, the repository is not archived, and its plan has not refused rules. */
  readonly mayApply: boolean;
  /** Why the state is unknown. */
  readonly reason?: string;
}
