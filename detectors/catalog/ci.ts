import { type Fact, fact } from "../core/facts.ts";
import { expandBraces, nameMatcher } from "../core/glob.ts";
import { oncePer } from "../core/memo.ts";
import { child } from "../core/paths.ts";
import type { Repo } from "../core/repo.ts";
import { roleOfName } from "../core/roles.ts";

export interface CiSystem {
  readonly id: string;
  readonly name: string;
  /** A folder and the names in it that configure the system. `*` is the root and each folder directly in it. */
  readonly places: readonly (readonly [folder: string, pattern: string])[];
}

// deno-fmt-ignore
export const CI_SYSTEMS: readonly CiSystem[] = [
  { id: "github-actions", name: "GitHub Actions", places: [[".github/workflows", "*.{yml,yaml}"]] },
  { id: "gitlab-ci", name: "GitLab CI", places: [[".", ".gitlab-ci.{yml,yaml}"]] },
  { id: "jenkins", name: "Jenkins", places: [["*", "Jenkinsfile*"], [".", "{jenkinsfile,JenkinsFile}"]] },
  { id: "azure-devops", name: "Azure DevOps", places: [["*", "{,.}azure*pipeline*.{yml,yaml}"], [".azure-pipelines", "*.{yml,yaml}"]] },
  { id: "circleci", name: "CircleCI", places: [[".circleci", "config.{yml,yaml}"]] },
  { id: "travis", name: "Travis CI", places: [[".", ".travis.yml"]] },
  { id: "bitbucket-pipelines", name: "Bitbucket Pipelines", places: [[".", "bitbucket-pipelines.yml"]] },
  { id: "buildkite", name: "Buildkite", places: [[".buildkite", "*.{yml,yaml}"]] },
  { id: "drone", name: "Drone", places: [[".", ".drone.{yml,yaml,star,jsonnet}"]] },
  { id: "woodpecker", name: "Woodpecker", places: [[".", ".woodpecker.{yml,yaml}"], [".woodpecker", "*.{yml,yaml}"]] },
  { id: "appveyor", name: "AppVeyor", places: [[".", "{,.}appveyor.{yml,yaml}"]] },
  { id: "cirrus", name: "Cirrus CI", places: [[".", ".cirrus.{yml,yaml,star}"]] },
  { id: "forgejo-actions", name: "Forgejo or Gitea Actions", places: [[".forgejo/workflows", "*.{yml,yaml}"], [".gitea/workflows", "*.{yml,yaml}"]] },
];

function mayHoldCi(folder: string): boolean {
  return roleOfName(folder) === "product" || roleOfName(folder) === "tooling";
}

/** The CI systems configured in the scanned folder, in the table's order, each with all of its files. */
export const findCiSystems: (repo: Repo) => readonly Fact<string>[] = oncePer((repo: Repo) => {
  return CI_SYSTEMS.flatMap(({ id, places }) => {
    const files = places.flatMap(([place, pattern]) => {
      const folders = place === "*"
        ? [".", ...repo.foldersIn(".").filter(mayHoldCi)]
        : [place].filter((path) => repo.hasFolder(path));
      const matchers = folders.length > 0 ? expandBraces(pattern).map(nameMatcher) : [];
      return folders.flatMap((folder) =>
        repo.namesIn(folder).filter((name) => matchers.some((fits) => fits(name))).map((name) => ({
          file: child(folder, name),
        }))
      );
    });
    return files.length > 0 ? [fact(id, files)] : [];
  });
});
