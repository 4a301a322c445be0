// The hooks that a repository asks for through pre-commit, husky or lefthook.
import { extension } from "../core/paths.ts";
import type { Repo } from "../core/repo.ts";
import { type Doc, stringsOf, valueAt } from "../formats/document.ts";
import { readJson } from "../formats/json.ts";

export const GIT_HOOKS = ["commit-msg", "pre-commit", "pre-push"] as const;
export type GitHook = typeof GIT_HOOKS[number];

export interface Declaration {
  readonly tool: "pre-commit" | "husky" | "lefthook";
  readonly hooks: readonly GitHook[];
}

const PRE_COMMIT_FILES = [".pre-commit-config.yaml", ".pre-commit-config.yml"];
const OLD_STAGE_NAMES = new Map([["commit", "pre-commit"], ["push", "pre-push"]]);
const HUSKY_4_FILES = [".huskyrc", ".huskyrc.*", "husky.config.*"];
const LEFTHOOK_FILES = ["lefthook", ".lefthook", ".config/lefthook"].flatMap((stem) =>
  [".yml", ".yaml", ".toml", ".json", ".jsonc"].map((ending) => stem + ending)
);

async function readConfig(repo: Repo, file: string): Promise<Doc> {
  if (extension(file) === ".toml") return (await import("../formats/toml.ts")).readToml(repo, file);
  if (extension(file).startsWith(".json")) return (await import("../formats/jsonc.ts")).readJsonc(repo, file);
  return (await import("../formats/yaml.ts")).readYaml(repo, file);
}

/** The hook types that a pre-commit config names, and `pre-commit` itself for whatever names none. */
function preCommitStages(config: Doc): string[] {
  const installed = config.strings("default_install_hook_types");
  const defaults = config.strings("default_stages");
  const fallback = defaults.length > 0 ? defaults : installed.length > 0 ? installed : ["pre-commit"];
  const hooks = config.list("repos").flatMap((_, index) => config.list("repos", index, "hooks"));
  const staged = hooks.map((hook) => stringsOf(valueAt(hook, "stages")));
  const needsFallback = staged.length === 0 || staged.some((stages) => stages.length === 0);
  return [...installed, ...staged.flat(), ...(needsFallback ? fallback : [])]
    .map((stage) => OLD_STAGE_NAMES.get(stage) ?? stage);
}

async function preCommit(repo: Repo): Promise<Declaration | null> {
  const file = repo.find(".", PRE_COMMIT_FILES);
  if (!file) return null;
  const stages = preCommitStages(await readConfig(repo, file));
  return { tool: "pre-commit", hooks: GIT_HOOKS.filter((hook) => stages.includes(hook)) };
}

/** Husky keeps one file for each hook; up to version 4, it kept a table in package.json or in a file of its own. */
function husky(repo: Repo): Declaration | null {
  const manifest = readJson(repo, "package.json");
  const file = repo.find(".", HUSKY_4_FILES);
  if (!repo.hasFolder(".husky") && !manifest.has("husky") && !file) return null;
  // That file may be JSON, YAML or JavaScript, which write a key alike.
  const lines = (file && repo.text(file) || "").split("\n").filter((line) => !/^(?:#|\/\/)/.test(line.trimStart()));
  const isKey = (hook: GitHook): boolean => lines.some((line) => new RegExp(`(?<![\\w-])${hook}["']?:`).test(line));
  const hooks = GIT_HOOKS.filter((hook) =>
    repo.has(`.husky/${hook}`) || manifest.has("husky", "hooks", hook) || isKey(hook)
  );
  return { tool: "husky", hooks };
}

async function lefthook(repo: Repo): Promise<Declaration | null> {
  const file = repo.find(".", LEFTHOOK_FILES);
  if (!file) return null;
  const config = await readConfig(repo, file);
  return { tool: "lefthook", hooks: GIT_HOOKS.filter((hook) => config.get(hook)) };
}

export async function declaredHooks(repo: Repo): Promise<Declaration[]> {
  return [await preCommit(repo), husky(repo), await lefthook(repo)].filter((found) => found !== null);
}
