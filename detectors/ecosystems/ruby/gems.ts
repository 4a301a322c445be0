// Which of the rows' tools a bundle has.
import type { Tool } from "../../commands/tool.ts";
import type { PresentTool } from "../../commands/workbench.ts";
import type { Evidence } from "../../core/facts.ts";
import { firstOf, unique } from "../../core/lists.ts";
import { child } from "../../core/paths.ts";
import type { Repo } from "../../core/repo.ts";
import { type Bundle, declaredGem, gemIn } from "./bundle.ts";
import { type Suites, UNIT_RUNNERS } from "./suites.ts";
import { TOOLS } from "./tools.ts";

/** The file without which a gem's program has nothing to work on. */
const NEEDED_FILES = new Map([
  ["sorbet", "sorbet/config"],
  ["steep", "Steepfile"],
  ["hanami", "config.ru"],
  ["rackup", "config.ru"],
  ["puma", "config.ru"],
  ["jekyll", "_config.yml"],
  ["cucumber", "features"],
]);

function evidenceOf(repo: Repo, bundle: Bundle, suites: Suites, tool: Tool): Evidence | null {
  const { id, category, packages, shipped, files = [] } = tool;
  const needed = NEEDED_FILES.get(id);
  if (needed && !repo.has(child(bundle.folder, needed)) && !repo.hasFolder(child(bundle.folder, needed))) return null;
  if (id === "rubygems") return bundle.gemspecs.length > 0 ? { file: bundle.gemspecs[0] } : null;
  if (UNIT_RUNNERS.includes(id) && id !== suites.unitRunner && !suites.byRunner.has(id)) return null;
  if (id === "rails") {
    return { file: repo.find(bundle.folder, ["bin/rails", "config/application.rb", "bin/test"]) as string };
  }
  const gems = (packages ?? shipped)?.ruby ?? [];
  const [sample] = suites.byRunner.get(id) ?? [];
  // Other gems bring runners and linters along. Only tests or a configuration show that such a one is used.
  const isUsed = sample || needed || repo.find(bundle.folder, files) ||
    (bundle.parent && repo.find(bundle.parent.folder, files));
  const own = category === "test-runner" ? { ...bundle, parent: null } : bundle;
  return firstOf(gems, (gem) => isUsed ? gemIn(repo, bundle, gem) : declaredGem(own, gem)) ??
    (sample ? { file: sample } : null);
}

/** The runner with the most tests comes first. Standard brings RuboCop, which then counts only if it is configured. */
export function toolsOf(repo: Repo, bundle: Bundle, suites: Suites, found: readonly PresentTool[]): PresentTool[] {
  const present = TOOLS.flatMap((tool): PresentTool[] => {
    if (tool.category === "package-manager") return found.filter((other) => other.tool === tool);
    const evidence = evidenceOf(repo, bundle, suites, tool);
    return evidence ? [{ tool, evidence }] : [];
  });
  const prefersRubocop = repo.find(bundle.folder, [".rubocop.yml"]) && !repo.find(bundle.folder, [".standard.yml"]);
  const first = [...suites.byRunner.keys(), prefersRubocop ? "rubocop" : "standardrb"];
  return unique([...first.flatMap((id) => present.filter(({ tool }) => tool.id === id)), ...present]);
}
