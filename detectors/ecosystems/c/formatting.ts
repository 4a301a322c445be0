// What clang-format is run on. Many projects keep a style file and have never applied it to their older code.
import { findCiSystems } from "../../catalog/ci.ts";
import type { Plan } from "../../commands/plan.ts";
import { sortedUnique } from "../../core/lists.ts";
import { dirname, extension, isWithin, relative, segmentsOf } from "../../core/paths.ts";
import type { Repo } from "../../core/repo.ts";
import { roleOfPath } from "../../core/roles.ts";
import { withoutComments } from "../../formats/source-code.ts";
import { isCopiedFolder } from "./project.ts";
import { SOURCE_ENDINGS } from "./tools.ts";

const MOST_PATTERNS = 12;

/** Whether CI or a hook holds whole files to the style, and not only the lines that changed. */
function isEnforced(repo: Repo): boolean {
  const files = findCiSystems(repo).flatMap(({ evidence }) => evidence.map(({ file }) => file));
  const text = [...files, repo.find(".", [".pre-commit-config.yaml"]) ?? []].flat()
    .map((file) => withoutComments(repo.text(file) ?? "", "hash")).join("\n");
  return /clang[-_]format/.test(text) && !/git[ -]clang-format|clang-format-diff/.test(text);
}

/** clang-format takes no folders, so it gets a pattern for each kind of file in each folder of the project's own. */
function sourcePatterns(repo: Repo, folder: string): string[] {
  const isOwn = (path: string): boolean =>
    ["product", "test"].includes(roleOfPath(dirname(path))) &&
    !segmentsOf(dirname(path)).some((name) => isCopiedFolder(name) || !/^\w[\w.-]*$/.test(name));
  const files = SOURCE_ENDINGS.flatMap((ending) => repo.withExtension(ending)).filter((file) => isWithin(folder, file));
  return sortedUnique(
    files.map((file) => relative(folder, file)).filter(isOwn)
      .map((path) => `${path.slice(0, path.lastIndexOf("/") + 1)}*${extension(path)}`),
  );
}

/** Formats the lines changed since the last commit. As a check, it would pass having read nothing. */
function overChangedLines(plan: Plan): Plan | null {
  const operands = plan.selection ? ["--", ...plan.operands] : [];
  return plan.kind === "format" ? { ...plan, head: ["git", "clang-format"], flags: [["--force"]], operands } : null;
}

export function formatting(repo: Repo, plan: Plan): Plan | null {
  if (!plan.model && !isEnforced(repo)) return overChangedLines(plan);
  if (plan.selection) return plan;
  const patterns = sourcePatterns(repo, plan.cwd);
  if (patterns.length > MOST_PATTERNS) return overChangedLines(plan);
  return patterns.length > 0 ? { ...plan, operands: patterns } : null;
}
