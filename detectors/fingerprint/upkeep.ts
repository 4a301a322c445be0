// What pins a repository's tool versions, and what updates its dependencies.
import { sortedUnique } from "../core/lists.ts";
import type { Repo } from "../core/repo.ts";
import type { Context } from "../ecosystems/ecosystem.ts";
import { MISE_PIN_FILES } from "../facts/pins.ts";
import { stringsOf, valueAt } from "../formats/document.ts";
import { readJson } from "../formats/json.ts";
import type { Fingerprint } from "./types.ts";

const ASDF_FILE = ".tool-versions";
const DEPENDABOT_FILES = [".github/dependabot.yml", ".github/dependabot.yaml"];
const RENOVATE_FILES = ["renovate", ".github/renovate", ".gitlab/renovate", ".renovaterc"]
  .flatMap((stem) => [`${stem}.json`, `${stem}.json5`, `${stem}.jsonc`]).concat(".renovaterc");
const RENOVATE_ACTION = "renovatebot/github-action";

export function findToolVersionsManager(repo: Repo): Fingerprint["tool_versions_manager"] {
  const mise = repo.find(".", MISE_PIN_FILES);
  if (!repo.has(ASDF_FILE)) return mise ? "mise" : "none";
  if (mise) repo.note(`both asdf (${ASDF_FILE}) and mise (${mise}) pin tool versions; mise is preferred`);
  return mise ? "mise" : "asdf";
}

export async function findDependabot(
  repo: Repo,
): Promise<Pick<Fingerprint, "dependabot_present" | "dependabot_ecosystems">> {
  const file = repo.find(".", DEPENDABOT_FILES);
  if (!file) return { dependabot_present: false, dependabot_ecosystems: [] };
  const { readYaml } = await import("../formats/yaml.ts");
  const config = readYaml(repo, file);
  const ecosystems = config.list("updates").flatMap((update, index) => {
    const [name = ""] = stringsOf(valueAt(update, "package-ecosystem"));
    if (/^[\w-]{1,40}$/.test(name)) return [name];
    repo.note("this update names no valid package-ecosystem", config.cite("updates", index));
    return [];
  });
  return { dependabot_present: true, dependabot_ecosystems: sortedUnique(ecosystems) };
}

/** The file that configures or runs Renovate. */
export function findRenovate({ repo, usage }: Context): string | null {
  const action = usage.jobs.flatMap(({ actions }) => actions).find(({ value }) => value === RENOVATE_ACTION);
  return repo.find(".", RENOVATE_FILES) ??
    (readJson(repo, "package.json").has("renovate") ? "package.json" : action?.evidence[0].file ?? null);
}
