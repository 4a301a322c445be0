import type { Repo } from "../core/repo.ts";
import { type Fact, fact } from "../core/facts.ts";
import { pathMatcher } from "../core/glob.ts";
import { child } from "../core/paths.ts";

export interface CiSystem {
  readonly id: string;
  readonly name: string;
  /** Folder, and the names in it that configure the system. */
  readonly places: readonly (readonly [folder: string, pattern: string])[];
}

// deno-fmt-ignore
export const CI_SYSTEMS: readonly CiSystem[] = [
  { id: "github-actions", name: "GitHub Actions", places: [[".github/workflows", "*.{yml,yaml}"]] },
  { id: "gitlab-ci", name: "GitLab CI", places: [[".", ".gitlab-ci.{yml,yaml}"]] },
  { id: "jenkins", name: "Jenkins", places: [[".", "{Jenkinsfile*,jenkinsfile,JenkinsFile}"], [".jenkins", "Jenkinsfile*"], ["jenkins", "Jenkinsfile*"], ["ci", "Jenkinsfile*"]] },
  { id: "azure-devops", name: "Azure DevOps", places: [[".", "{,.}azure-pipelines*.{yml,yaml}"], [".azure-pipelines", "*.{yml,yaml}"]] },
  { id: "circleci", name: "CircleCI", places: [[".circleci", "config.{yml,yaml}"]] },
  { id: "travis", name: "Travis CI", places: [[".", ".travis.yml"]] },
  { id: "bitbucket-pipelines", name: "Bitbucket Pipelines", places: [[".", "bitbucket-pipelines.yml"]] },
];

/** The CI systems configured in the scanned folder, in the table's order, each with all of its files. */
export function findCiSystems(repo: Repo): Fact<string>[] {
  return CI_SYSTEMS.flatMap(({ id, places }) => {
    const files = places.filter(([folder]) => repo.hasFolder(folder)).flatMap(([folder, pattern]) =>
      repo.namesIn(folder).filter(pathMatcher([pattern])).map((name) => ({ file: child(folder, name) }))
    );
    return files.length > 0 ? [fact(id, files)] : [];
  });
}
