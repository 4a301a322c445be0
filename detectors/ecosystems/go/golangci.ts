// golangci-lint's configuration, which it looks for in every folder up to the top.
import type { Evidence } from "../../core/facts.ts";
import { firstOf } from "../../core/lists.ts";
import { oncePer, oncePerKey } from "../../core/memo.ts";
import { selfAndParents } from "../../core/paths.ts";
import type { Repo } from "../../core/repo.ts";
import type { Usage } from "../../tasks/usage.ts";
import type { Site } from "./site.ts";

export const GOLANGCI_CONFIGS = [".golangci.yml", ".golangci.yaml", ".golangci.toml", ".golangci.json"];
export const KEEPS_FILES = "--fix=false";

export interface Golangci {
  /** Null when neither a file nor CI shows it. */
  readonly evidence: Evidence | null;
  /** `run` rewrites files unless it is told not to. */
  readonly fixes: boolean;
  /** It is version 2, with formatters for `fmt` to run. */
  readonly formats: boolean;
}

const settingsIn = oncePer((repo: Repo) =>
  oncePerKey((file: string): Golangci => {
    const text = repo.text(file) ?? "";
    return {
      evidence: { file },
      fixes: /^ {0,4}"?fix"? ?[:=] ?true/m.test(text),
      formats: /^(?:formatters:[ \t]*\n(?:(?:[ #].*)?\n){0,200}? {1,4}enable:|\[formatters\])/m.test(text),
    };
  })
);

const actionIn = oncePer(({ jobs }: Usage) =>
  firstOf(jobs, ({ actions }) => actions.find(({ value }) => value.startsWith("golangci/"))?.evidence[0])
);

export function golangciOf({ repo, context, module }: Site): Golangci {
  const file = firstOf(selfAndParents(module.path), (folder) => repo.find(folder, GOLANGCI_CONFIGS));
  return file ? settingsIn(repo)(file) : { evidence: actionIn(context.usage), fixes: false, formats: false };
}
