import { diskSource } from "../core/disk-source.ts";
import type { FileSource } from "../core/source.ts";
import { analyze } from "../projects/analysis.ts";
import { detect } from "../stack/detect.ts";
import { findDesignFolders, findDocuments } from "./documents.ts";
import { findHooks } from "./hooks.ts";
import { suggest } from "./suggestions.ts";
import { describeTools } from "./tools.ts";
import type { BranchRules, Fingerprint, FingerprintReport } from "./types.ts";
import { findDependabot, findRenovate, findToolVersionsManager } from "./upkeep.ts";
import { findWorkTree, type WorkTree } from "./work-tree.ts";

export function unknownRules(reason: string): BranchRules {
  return { state: "unknown", mayApply: false, reason };
}

/** Whatever is wrong in the repository becomes a note: a fingerprint is taken even of a broken one. */
export async function takeFingerprint(
  source: FileSource,
  workTree: WorkTree,
  rules: BranchRules,
): Promise<Fingerprint> {
  const analysis = await analyze(source, { faultyOverrides: "note" });
  const [stack, context] = [await detect(analysis), await analysis.context()];
  const { repo } = analysis;
  const tools = describeTools(context, stack);
  const found = {
    schema_version: "1" as const,
    primary_language: tools.primary_language,
    package_manager: tools.package_manager,
    tool_versions_manager: findToolVersionsManager(repo),
    ci_present: tools.ci_present,
    ci_files: tools.ci_files,
    ...await findDependabot(repo),
    branch_rules: rules.state,
    hooks_present: await findHooks(repo, workTree),
    test_framework: tools.test_framework,
    lint_setup: tools.lint_setup,
    ...findDocuments(repo),
    trdd_support: findDesignFolders(repo),
  };
  const renovate = found.dependabot_present ? null : findRenovate(context);
  if (renovate) repo.note("Renovate updates the dependencies, so Dependabot is not suggested", { file: renovate });
  if (rules.reason) repo.note(`branch rules are unknown: ${rules.reason}`);
  if (workTree.top !== source.root) {
    const top = workTree.files.shown(workTree.top);
    repo.note(`the work tree's top is ${top}; its CI, documents and other files above this folder were not counted`);
  }
  const suggestions = suggest({ ...found, usesRenovate: renovate !== null, mayApplyRules: rules.mayApply });
  return { ...found, suggestions, notes: repo.notes() };
}

export function toFingerprintReport(fingerprint: Fingerprint): FingerprintReport {
  return { ...fingerprint, is_node_repo: fingerprint.primary_language === "node" };
}

/**
 * Fingerprints a folder without asking GitHub, so `branch_rules` is `unknown`, and without writing anything.
 * Throws an InputError if the folder is not in a git work tree.
 */
export async function fingerprintReport(target: string | FileSource): Promise<FingerprintReport> {
  const source = typeof target === "string" ? diskSource(target) : target;
  return toFingerprintReport(await takeFingerprint(source, findWorkTree(source), unknownRules("GitHub was not asked")));
}
