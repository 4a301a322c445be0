// Pants builds each tool's environment itself, so its goals take the place of every other tool.
import type { Plan } from "../../commands/plan.ts";
import { firstOf } from "../../core/lists.ts";
import { child, dirname, join, relative, selfAndParents } from "../../core/paths.ts";
import type { Repo } from "../../core/repo.ts";
import { withoutComments } from "../../formats/source-code.ts";
import type { Site } from "./site.ts";

/** A goal with no backend to serve it does nothing, and passes. */
const BACKENDS: Readonly<Partial<Record<Plan["kind"], RegExp>>> = {
  lint: /pants\.backend\.[\w.]{0,80}\.lint\./,
  format: /pants\.backend\.[\w.]{0,80}\.lint\.(?:black|isort|yapf|ruff\.format|ruff["'])/,
  typecheck: /pants\.backend\.[\w.]{0,80}\.typecheck\./,
};

function settingsIn(repo: Repo, file: string): string {
  return withoutComments(repo.text(file) ?? "", "hash");
}

/** The pants.toml in a folder, if it builds Python. */
export function pantsFileIn(repo: Repo, folder: string): string | null {
  const file = child(folder, "pants.toml");
  return repo.has(file) && settingsIn(repo, file).includes("pants.backend.python") ? file : null;
}

export function pantsFileOver({ context: { repo }, own }: Site): string | null {
  return firstOf(selfAndParents(own.folder), (folder) => pantsFileIn(repo, folder));
}

/** Pants runs at its root, and is told which folder or files to work on. */
export function pantsPlan(site: Site, plan: Plan): Plan | null {
  const file = pantsFileOver(site);
  if (!file || BACKENDS[plan.kind]?.test(settingsIn(site.context.repo, file)) === false) return null;
  const [root, { folder }] = [dirname(file), site.own];
  const [goal, ...selected] = plan.operands;
  const { files = [], isTemplate } = plan.selection ?? {};
  const fromRoot = (word: string): string =>
    !isTemplate && files.includes(join(folder, word)) ? relative(root, join(folder, word)) : word;
  const everything = root === folder ? "::" : `${relative(root, folder)}::`;
  const specs = [...(files.length > 0 ? [] : [everything]), ...selected.map(fromRoot)];
  return { ...plan, cwd: root, operands: [goal, ...specs] };
}
