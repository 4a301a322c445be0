// GitHub Actions' workflows, which Forgejo shares.
import { fact } from "../../core/facts.ts";
import { basename, join } from "../../core/paths.ts";
import type { Repo } from "../../core/repo.ts";
import type { CiJob, SeenCall } from "../../core/usage.ts";
import { type Doc, type Key, scalarText, stringsOf, valueAt } from "../../formats/document.ts";
import { readYaml } from "../../formats/yaml.ts";
import { folderFrom, NAMED_FOR_CHECKS, NAMED_FOR_SHIPPING, scriptAt, shipsOnly, toJob } from "./job.ts";

/** Workflows that never show how the code is tested. Not parsing them is most of the time saved on CI files. */
// deno-fmt-ignore
const CHORES = [
  "stale", "label", "codeql", "scorecard", "dependabot", "renovate", "greet", "lock", "triage", "issue", "comment",
  "assign", "sync", "docker", "bench", "fuzz", "changelog", "translat", "crowdin", "claude", "copilot", "autofix",
];

function isChore(name: string): boolean {
  return /docs?\b/i.test(name) || CHORES.some((word) => name.toLowerCase().includes(word));
}

/** Conditions that never hold, or hold only on Windows. */
const NEVER_HERE = /^(?:false|0|!true|(?:runner|matrix)\.(?:os|platform) ?== ?'windows[\w-]*')$/i;

/** The variables that these tables set to a literal, the later table winning. */
function variablesAt(doc: Doc, ...paths: Key[][]): Record<string, string> {
  const written = paths.flatMap((path) => doc.entries(...path)).filter(([, value]) => typeof value !== "object");
  return Object.fromEntries(
    written.map(([name, value]) => [name, String(value)]).filter(([, text]) => !text.includes("$")),
  );
}

function isSwitchedOff(doc: Doc, path: Key[]): boolean {
  const condition = scalarText(doc.get(...path, "if")).replace(/^\s*\$\{\{|\}\}\s*$/g, "").trim();
  return !condition.includes("||") && condition.split("&&").some((part) => NEVER_HERE.test(part.trim()));
}

function githubSteps(repo: Repo, doc: Doc, path: Key[], folder: string | null, isNested = false): SeenCall[] {
  const steps = doc.get(...path);
  return (Array.isArray(steps) ? steps : []).flatMap((_, index) => {
    const step = [...path, index];
    const local = /^\.\/(.+)/.exec(doc.string(...step, "uses") ?? "")?.[1];
    const action = local && !isNested ? repo.find(join(local), ["action.yml", "action.yaml"]) : null;
    if (action) return githubSteps(repo, readYaml(repo, action), ["runs", "steps"], null, true);
    const isNoShell = /python|node/.test(doc.string(...step, "shell") ?? "");
    if (isNoShell || isSwitchedOff(doc, step) || shipsOnly(doc.string(...step, "name") ?? "")) return [];
    const ambientEnv = variablesAt(doc, ["env"], [...path.slice(0, -1), "env"], [...step, "env"]);
    return scriptAt(doc, [...step, "run"], folderFrom(doc.string(...step, "working-directory") ?? folder))
      .map((call) => ({ ...call, ambientEnv }));
  });
}

export function githubJobs(repo: Repo, file: string): CiJob[] {
  const name = basename(file);
  if ((NAMED_FOR_SHIPPING.test(name) || isChore(name)) && !NAMED_FOR_CHECKS.test(name)) return [];
  const doc = readYaml(repo, file);
  const defaultFolder = (...path: Key[]): string | null => doc.string(...path, "defaults", "run", "working-directory");
  return doc.entries("jobs").filter(([id]) => !isSwitchedOff(doc, ["jobs", id])).map(([id, definition]) => {
    const steps = valueAt(definition, "steps");
    const actions = (Array.isArray(steps) ? steps : []).flatMap((step, index) =>
      stringsOf(valueAt(step, "uses")).map((uses) =>
        fact(uses.split("@")[0].toLowerCase(), doc.cite("jobs", id, "steps", index, "uses"))
      )
    );
    const calls = githubSteps(repo, doc, ["jobs", id, "steps"], defaultFolder("jobs", id) ?? defaultFolder());
    return toJob(id, doc.cite("jobs", id), valueAt(definition, "services"), calls, actions);
  });
}
